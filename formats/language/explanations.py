"""Steps and broken rules in words, made from their data alone."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...solver import Cell, Grid, Rule, Step, Technique, Violation, cell_name
from ...solver.grid import GridLike, as_grid
from .words import Words

_LISTED = 12  # a longer list of cut-off cells is counted, not named


def describe(item: Step | Violation, grid: GridLike, language: str = "en") -> str:
    """A step as a teacher would tell it, or a broken rule, in 'en' or 'it'."""
    teller = Teller(as_grid(grid), Words(language))
    return teller.step(item) if isinstance(item, Step) else sentence(teller.problem(item))


def told_steps(steps: Iterable[Step], grid: Grid, words: Words | None = None) -> list[dict[str, Any]]:
    """Steps as JSON holds them, each with its text."""
    teller = Teller(grid, words or Words())
    return [step.to_dict() | {"text": teller.step(step)} for step in steps]


def sentence(clause: str) -> str:
    starts_with_cell = clause[1:2].isdigit()
    return (clause if starts_with_cell else clause[:1].upper() + clause[1:]) + "."


class Teller:
    def __init__(self, grid: Grid, words: Words) -> None:
        self._grid, self._words = grid, words

    def step(self, step: Step) -> str:
        parts = [self._what_if(step) if step.assume else self._reason(step)]
        twins = [later for later in step.then if later.technique is Technique.TWIN]
        parts += [self._from_cause("twin_then", later) for later in twins]
        beside = sorted(cell for later in step.then if later not in twins for cell in later.white)
        if beside:
            parts.append(self._words("neighbour_then", result=self._state("white", beside)))
        return " ".join(parts)

    def problem(self, broken: Violation) -> str:
        words = self._words
        if broken.rule is Rule.TWINS:
            return words("broken_twins", number=self._grid[broken.cells[0]], cells=self.cells(broken.cells))
        if broken.rule is Rule.NEIGHBOURS:
            return words("broken_neighbours", cells=self.cells(broken.cells))
        if broken.wall and broken.cells:
            return words("broken_wall", wall=self._wall(broken.wall), cells=self._some(broken.cells))
        if broken.groups:
            return words("broken_cut_off", groups="; ".join(map(self._some, reversed(broken.groups))))
        return words("broken_no_white")

    def cells(self, cells: Iterable[Cell]) -> str:
        return self._joined([cell_name(cell) for cell in cells])

    def _wall(self, cells: Sequence[Cell], gap: Cell | None = None) -> str:
        """The cells of a closed wall come in order round it. They are told from one end, then the border."""
        ring = [*cells, gap] if gap else list(cells)
        jumps = (
            i for i, (row, column) in enumerate(ring) if abs(row - ring[i - 1][0]) * abs(column - ring[i - 1][1]) != 1
        )
        start = next(jumps, 0)
        names = [cell_name(cell) for cell in ring[start:] + ring[:start] if cell != gap]
        edges = (0, self._grid.rows - 1), (0, self._grid.columns - 1)
        on_border = sum(row in edges[0] or column in edges[1] for row, column in ring)
        return self._joined([*names, self._words("border")] if on_border > 1 or len(ring) == 1 else names)

    def _some(self, cells: Sequence[Cell]) -> str:
        if len(cells) <= _LISTED:
            return self.cells(cells)
        return self._joined([*map(cell_name, cells[:3]), self._words("more", count=len(cells) - 3)])

    def _joined(self, names: list[str]) -> str:
        return f"{', '.join(names[:-1])} {self._words('and')} {names[-1]}" if len(names) > 1 else "".join(names)

    def _state(self, state: str, cells: Sequence[Cell]) -> str:
        return self._words(f"{'is' if len(cells) == 1 else 'are'}_{state}", cells=self.cells(cells))

    def _result(self, step: Step) -> str:
        by_state = zip(("shaded", "white"), step.conclusion(), strict=True)
        return self._joined([self._state(state, cells) for state, cells in by_state if cells])

    def _from_cause(self, key: str, step: Step) -> str:
        number = self._grid[step.because[0]] if step.because else None
        return self._words(key, number=number, cells=self.cells(step.because), result=self._result(step))

    def _reason(self, step: Step) -> str:
        grid, because, technique = self._grid, step.because, step.technique
        shaded, white = step.conclusion()
        key, decided = technique.value.replace("-", "_"), (shaded or white)[0]
        values: dict[str, object] = {"cell": cell_name(decided), "result": self._result(step)}
        values["cells"] = self.cells(because[:1] if technique is Technique.LAST_EXIT else sorted(because))
        if technique is Technique.WALL:
            values["cells"] = self._wall(because, decided)
        if because:
            values |= {"number": grid[because[0]], "first": cell_name(because[0]), "last": cell_name(because[-1])}
        if technique is Technique.SANDWICH and grid[decided] == grid[because[0]]:
            key = "triple"
        elif technique is Technique.WALL and not because:
            key = "wall_alone"
        elif technique in (Technique.SANDWICH, Technique.FLANKED_PAIR):
            values["other"] = grid[because[1]]
        elif technique is Technique.OFFSET_PAIR:
            values |= dict(zip(("near", "far", "beside", "offset"), map(cell_name, because), strict=True))
            values["other"] = grid[because[2]]
        return self._words(key, **values)

    def _what_if(self, step: Step, depth: str = "") -> str:
        assert step.assume and step.broken
        words, (cell, state) = self._words, step.assume
        parts = [self._familiar(step)] if step.name and not depth else []
        parts.append(words(depth + "suppose", result=self._state(state, [cell])))
        parts += [self._link(link) for link in step.chain]
        parts.append(words("but", problem=self.problem(step.broken)))
        parts.append(words(depth + "conclusion", result=self._result(step)))
        return " ".join(parts)

    def _familiar(self, step: Step) -> str:
        assert step.assume and step.broken and step.name
        cells = step.chain[0].shaded if step.name == "common-twin" else step.broken.cells
        key, cell = step.name.replace("-", "_"), cell_name(step.assume.cell)
        return self._words(key, cells=self.cells(cells), number=self._grid[cells[0]], cell=cell)

    def _link(self, link: Step) -> str:
        if link.assume:
            return f"({self._what_if(link, 'inner_')})"
        if link.technique is Technique.WALL:
            return self._words("link_wall", cells=self._wall(link.because, link.white[0]), result=self._result(link))
        return self._from_cause(f"link_{link.technique}", link)
