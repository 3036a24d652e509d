"""From the sets of a proof to its argument: the shortest what-if that uses those twins and no others."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ..grid import Cell, Grid
from ..rules import Rule, Violation
from ..verdicts import Deadline
from ..walls import Walls, behind
from .steps import Assumption, Step, familiar_name, what_if_of
from .techniques import Technique


class _Ending(NamedTuple):
    chain: tuple[Step, ...]
    broken: Violation
    because: tuple[Cell, ...]  # what both rest on, from before the assumption

    @property
    def length(self) -> tuple[int, int]:
        return _length(self.chain), len(self.because)


def _length(chain: Iterable[Step]) -> int:
    return sum(1 + 2 * bool(link.assume) + _length(link.chain) for link in chain)


def bars(walls: Walls, cell: Cell) -> list[Step]:
    """Each reason why a cell cannot be shaded: its shaded neighbours, or else the walls that it would close."""
    touching = [Step(Technique.NEIGHBOUR, (), (cell,), (side,)) for side in walls.beside(cell)]
    return touching or [Step(Technique.WALL, (), (cell,), wall) for wall in walls.closed_by(cell)]


def with_cut_off(grid: Grid, walls: Walls, wall: tuple[Cell, ...]) -> Violation:
    """A closed wall, with the unshaded cells behind it."""
    return Violation(Rule.CUT_OFF, tuple(cell for cell in behind(grid, wall) if cell not in walls), wall=wall)


class Argument:
    """Suppositions about some sets, at the position whose shaded cells are in `walls`. That is left as it was."""

    def __init__(
        self,
        grid: Grid,
        walls: Walls,
        sets: Iterable[Iterable[Cell]],
        deadline: Deadline,
        white: Collection[Cell] = (),
    ) -> None:
        """`white` has the cells that are white already, if any of the sets has one."""
        self._grid, self._walls, self._sets = grid, walls, tuple(sorted(tuple(sorted(twins)) for twins in sets))
        self._cells = sorted({cell for twins in self._sets for cell in twins})
        self._white, self._deadline = set(white), deadline
        self._links: dict[Cell, Step | None] = {}  # how each supposed cell came about, in order; None if assumed

    def step(self, conclusions: Sequence[tuple[Cell, bool]]) -> Step:
        """The step that gives these cells these states: whether each is shaded."""
        first, *also = (self._proof(cell, shaded) for cell, shaded in conclusions)
        return replace(
            first,
            shaded=tuple(cell for cell, shaded in conclusions if shaded),
            white=tuple(cell for cell, shaded in conclusions if not shaded),
            because=tuple(sorted({cell for part in (first, *also) for cell in part.because})),
            name=familiar_name(self._grid, first),
            sets=self._sets,
            also=tuple(also),
        )

    def _proof(self, cell: Cell, shaded: bool) -> Step:
        proofs = (self.what_if(cell, not shaded, depth) for depth in range(len(self._cells) + 1))
        return next(filter(None, proofs))

    def what_if(self, cell: Cell, shaded: bool, depth: int = 0) -> Step | None:
        """The refutation of this state, with what-ifs so deep inside it."""
        start = len(self._links)
        rounds, breaks = self._play(cell, shaded, None)
        ending = self._shortest(breaks, start) if breaks else self._split(start, depth - 1) if depth else None
        self._undo(start)
        if ending is None:
            return None
        decided = ((), (cell,)) if shaded else ((cell,), ())
        assume, rounds = Assumption(cell, "shaded" if shaded else "white"), rounds if breaks else None
        return Step(what_if_of(rounds), *decided, ending.because, (), assume, ending.chain, ending.broken, rounds)

    def _split(self, start: int, depth: int) -> _Ending | None:
        """Where rounds give out: the inner what-if that ends the matter soonest, or else the shortest, and so on."""
        while inner := sorted(filter(None, self._inner_what_ifs(depth)), key=lambda link: _length(link.chain)):
            mark, endings = len(self._links), []
            for link in reversed(inner):
                self._undo(mark)
                if breaks := self._play((*link.shaded, *link.white)[0], bool(link.shaded), link)[1]:
                    endings.append(self._shortest(breaks, start))
            if endings:
                return min(reversed(endings), key=lambda ending: ending.length)
        return None

    def _inner_what_ifs(self, depth: int) -> Iterator[Step | None]:
        for cell in self._undecided(self._cells):
            yield self.what_if(cell, True, depth) or self.what_if(cell, False, depth)

    def _play(self, cell: Cell, shaded: bool, link: Step | None) -> tuple[int, list[Violation]]:
        """Decide a cell, and play rounds. How many, and each rule that breaks in the last."""
        breaks = self._shade(cell, link) if shaded else self._whiten(cell, link)
        rounds, decided = 0, -1
        while not breaks and decided < len(self._links):
            self._deadline.remaining()
            rounds, decided = rounds + 1, len(self._links)
            breaks = self._shade_twins() or self._whiten_barred()
        return max(rounds, 1), breaks

    def _shade_twins(self) -> list[Violation]:
        for twins in self._sets:
            for kept in sorted(self._white.intersection(twins)):
                for cell in self._undecided(twins):
                    if breaks := self._shade(cell, Step(Technique.TWIN, (cell,), (), (kept,))):
                        return breaks
        return []

    def _whiten_barred(self) -> list[Violation]:
        breaks = []
        for cell in self._undecided(self._cells):
            if links := bars(self._walls, cell):
                breaks += self._whiten(cell, min(links, key=lambda link: len(self._support(link.because, 0))))
        return breaks

    def _shade(self, cell: Cell, link: Step | None) -> list[Violation]:
        self._links[cell] = link
        breaks = [Violation(Rule.NEIGHBOURS, tuple(sorted((cell, side)))) for side in self._walls.beside(cell)]
        breaks = breaks or [Violation(Rule.CUT_OFF, (), wall=(*wall, cell)) for wall in self._walls.closed_by(cell)]
        if not breaks:
            self._walls.add(cell)
        return breaks

    def _whiten(self, cell: Cell, link: Step | None) -> list[Violation]:
        self._links[cell] = link
        self._white.add(cell)
        whites = (sorted(self._white.intersection(twins)) for twins in self._sets if cell in twins)
        return [Violation(Rule.TWINS, two) for white in whites for two in combinations(white, 2) if cell in two]

    def _undo(self, mark: int) -> None:
        while len(self._links) > mark:
            cell, _ = self._links.popitem()
            self._white.discard(cell)
            if cell in self._walls:
                self._walls.remove(cell)

    def _undecided(self, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if cell not in self._white and cell not in self._walls]

    def _support(self, cells: Iterable[Cell], start: int) -> dict[Cell, Step]:
        """The links after the assumption at `start` that these cells rest on. One trail ends before the next begins."""
        order = {cell: place for place, cell in enumerate(self._links) if place > start}
        found: dict[Cell, Step] = {}

        def follow(ends: Iterable[Cell]) -> None:
            for cell in sorted(filter(order.__contains__, ends), key=order.__getitem__):
                if cell not in found and (link := self._links[cell]):
                    follow(link.because)
                    found[cell] = link

        follow(cells)
        return found

    def _shortest(self, breaks: Iterable[Violation], start: int) -> _Ending:
        ending = min((self._ending(broken, start) for broken in breaks), key=lambda ending: ending.length)
        wall = ending.broken.wall
        return ending._replace(broken=with_cut_off(self._grid, self._walls, wall)) if wall else ending

    def _ending(self, broken: Violation, start: int) -> _Ending:
        ends = broken.wall or broken.cells
        links = self._support(ends, start).values()
        needed = {*ends, *(cell for link in links for cell in link.because)}
        return _Ending(_twins_joined(links), broken, tuple(sorted(needed.difference(list(self._links)[start:]))))


def _twins_joined(links: Iterable[Step]) -> tuple[Step, ...]:
    """The twins of one white cell are shaded in one link."""
    joined: dict[object, Step] = {}
    for place, link in enumerate(links):
        key = link.because if link.technique is Technique.TWIN else place
        joined[key] = replace(link, shaded=tuple(sorted(joined[key].shaded + link.shaded))) if key in joined else link
    return tuple(joined.values())
