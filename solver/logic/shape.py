"""The shape of a solve: how its ideas are spread. docs/techniques.md defines the words."""

from typing import NamedTuple


class Idea(NamedTuple):
    rounds: int  # 0 for a wall; for a what-if 1, 2, 4 (3 or 4), or more
    run: int  # how many cells it shades, with the routine after it


class Shape(NamedTuple):
    """The path of a solver who always takes the most rewarding of the easiest ideas on offer."""

    shaded: int  # in the solution
    opening: int  # how many cells routine shades before the first idea
    ideas: tuple[Idea, ...]  # they end early where only a nested what-if goes on

    @property
    def pace(self) -> float:
        """Ideas for each 10 shaded cells."""
        return 10 * len(self.ideas) / max(self.shaded, 1)

    @property
    def longest_run(self) -> float:
        """As a share of the shaded cells."""
        return max((idea.run for idea in self.ideas), default=0) / max(self.shaded, 1)
