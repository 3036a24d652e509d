"""The model of a setter's wish: the answers that a puzzle could have, before it has its numbers."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from ..grid import Cell, Grid, neighbours, twin_groups
from ..marks import GIVEN, SHADED, WHITE, Marks, marked
from ..verdicts import Deadline, OutOfTime
from ..walls import BORDER, Walls, corner_links
from .model import add_clause, is_shaded, is_white, new_variable, shaded_in
from .runner import Response, is_infeasible, ortools, solve
from .switches import core_among, shrink, waive_fewest, waived_in

_SECONDS = 3.0  # for each of the three questions: whether, why, and what to change


class Part(NamedTuple):
    """One mark, or one given number."""

    cell: Cell
    kind: str  # SHADED, WHITE or GIVEN


class Answers:
    """The shadings that obey the rules and the symmetry, in which no cell that is wished white could be shaded too.

    Unforced whites are ruled out as they turn up. Each part of the wish has a switch. `images` has, for each cell by
    its row-major index, the one that the symmetry takes it to.
    """

    def __init__(self, given: Grid, marks: Marks, images: Sequence[int] = ()) -> None:
        self._grid, self._corners = given, corner_links(given.rows, given.columns)
        self._model = ortools().CpModelProto()
        for cell in given.cells():
            new_variable(self._model)
            for side in neighbours(given, cell):
                self._forbid([cell, side])
            self._forbid(neighbours(given, cell))
        for cell, image in enumerate(images):
            add_clause(self._model, [~cell, image])
        self.parts: dict[Part, int] = {}
        self._watched: set[Cell] = set()  # the cells that must be shaded or forced
        for cell, image in zip(given.cells(), images, strict=False):
            self.watch([cell] if divmod(image, given.columns) in neighbours(given, cell) else [])
        for kind, literals in ((SHADED, is_shaded), (WHITE, is_white)):
            for cell in marked(marks, kind):
                add_clause(self._model, [*literals(given, [cell]), self._switch(cell, kind)])
        self.watch(marked(marks, WHITE))
        for twins in (twins for group in twin_groups(given) for twins in combinations(group, 2)):
            add_clause(self._model, [*is_shaded(given, twins), *(self._switch(cell, GIVEN) for cell in twins)])

    def _switch(self, cell: Cell, kind: str) -> int:
        if (cell, kind) not in self.parts:
            self.parts[Part(cell, kind)] = new_variable(self._model)
        return self.parts[Part(cell, kind)]

    def watch(self, cells: Iterable[Cell]) -> None:
        """A cell with no shaded neighbour must close a wall, and so meet walls at two corners."""
        for cell in sorted(set(cells) - self._watched):
            self._watched.add(cell)
            for spared in self._corners[cell]:
                others = [corner for corner in self._corners[cell] if corner != spared]
                if BORDER not in others:
                    self._require_one_of([cell, *neighbours(self._grid, cell), *others])

    def _forbid(self, cells: Iterable[Cell]) -> None:
        add_clause(self._model, is_white(self._grid, cells))

    def _require_one_of(self, cells: Iterable[Cell]) -> None:
        add_clause(self._model, is_shaded(self._grid, cells))

    def _solve(self, deadline: Deadline, seconds: float = _SECONDS) -> Response:
        """An answer, or INFEASIBLE. Each round may take so many seconds."""
        while not is_infeasible(response := solve(self._model, Deadline(min(deadline.remaining(), seconds)))):
            if not response.solution:
                raise OutOfTime
            if not self._rule_out(shaded_in(self._grid, response)):
                break
        return response

    def _rule_out(self, shaded: frozenset[Cell]) -> bool:
        """Add clauses against the walls that a shading closes, or else its unforced whites. Whether it has any."""
        walls = Walls(self._grid)
        for cell in sorted(shaded):
            if closed := walls.closed_by(cell):
                self._forbid([cell, *closed[0]])
            else:
                walls.add(cell)
        if not all(cell in walls for cell in shaded):
            return True
        unforced = walls.free(sorted(self._watched))
        for cell in unforced:
            self._require_one_of(sorted({cell, *neighbours(self._grid, cell), *self._fringe(cell, walls)}))
        return bool(unforced)

    def _fringe(self, cell: Cell, walls: Walls) -> Iterator[Cell]:
        """The cells that could extend a wall from `cell`. Of two walls that are to meet, one is not the border's."""
        for corner in self._corners[cell]:
            reached, queue = {cell, corner}, [corner]
            for member in queue:
                if member in walls and member != BORDER:
                    queue += [link for link in self._corners[member] if link not in reached]
                    reached.update(self._corners[member])
            if BORDER not in reached:
                yield from (other for other in reached if other not in walls)

    def core_of(self, parts: Iterable[Part], deadline: Deadline | None = None) -> list[Part] | None:
        """Some of the parts that no answer has together, or None if one has them all."""
        switches = {part: self.parts[part] for part in parts}
        return core_among(self._model, switches, lambda _: self._solve(deadline or Deadline(_SECONDS)))

    def shrunk(self, core: list[Part]) -> list[Part]:
        """Without the parts that can be spared, as far as time allows."""
        deadline = Deadline(_SECONDS)
        with suppress(OutOfTime):
            shrink(core, lambda parts: self.core_of(parts, deadline))
        return core

    def fewest_to_drop(self) -> tuple[list[Part], bool]:
        """Parts without which there is an answer, or none if no such were found; and whether no fewer will do."""
        waive_fewest(self._model, self.parts)
        try:
            response = self._solve(Deadline(_SECONDS), _SECONDS / 15)
        except OutOfTime:
            return [], False
        finally:
            self._model.clear_objective()
        return [] if is_infeasible(response) else waived_in(response, self.parts), response.status.name == "OPTIMAL"
