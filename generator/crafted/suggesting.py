"""Next twins for a setter: the first moves of sketches that begin from their numbers, laid near one cell."""

from collections.abc import Iterator
from itertools import chain, pairwise
from random import Random

from ...model.request.requirements import Requirements
from ...model.request.section import Section
from ...solver import Cell, Grid
from ...solver.grader import start_engine
from ...solver.grid import distance
from ...solver.logic.kernel.board import BROKEN, UNDECIDED
from ...solver.logic.techniques import TECHNIQUES
from .characters import CHARACTERS
from .kernel import calls
from .plans import draw_plan
from .search import CraftedSearch

Twins = dict[Cell, int]

_SKETCHES, _MOST_MOVES, _MOST_TRIES = 60, 4, 300
_NEAR = 30  # so many undecided cells round the cursor may be shaded
_REACH = 4  # steps from the cursor, within which each move must lay a twin


def suggestions(section: Section, cursor: Cell, random: Random) -> list[Twins]:
    """Each shades more, and adds no step above the level. First come those with an idea of it, the nearest first."""
    sketching, before, ranked = _Sketching(section, Requirements(section, "crafted")), _tally(section, {}), {}
    for _ in range(_SKETCHES):
        for earlier, twins in pairwise(chain([{}], sketching.moves(cursor, random))):
            if all(distance(cell, cursor) > _REACH for cell in twins.keys() - earlier.keys()):
                break
            shaded, ideas, harder = (now - old for now, old in zip(_tally(section, twins), before, strict=True))
            if shaded > 0 and harder <= 0:
                ranked[ideas <= 0, sum(2 + distance(cell, cursor) for cell in twins), *sorted(twins)] = twins
                if ideas > 0:
                    break
    return [ranked[rank] for rank in sorted(ranked)]


def _tally(section: Section, twins: Twins) -> tuple[int, int, int]:
    """With these twins: the cells that the grader shades, its steps of the level, and those above."""
    rows = section.given or [[None] * section.size[1]] * section.size[0]
    engine = start_engine(Grid([[twins.get((r, c), one) for c, one in enumerate(row)] for r, row in enumerate(rows)]))
    shaded = 0 if engine.climb() == BROKEN else int(engine.board["shaded"])
    above = [TECHNIQUES[one].level.rank - section.level.rank for one in engine.logged("technique")]
    return shaded, above.count(0), sum(one > 0 for one in above)


class _Sketching(CraftedSearch):
    def moves(self, cursor: Cell, random: Random) -> Iterator[Twins]:
        """After each move that is kept, all the twins so far. The sketch has no goal, so any sound move will do."""
        board, sketch, columns, kept = self._board, self._sketch, self._section.size[1], 0
        nearest = sorted(range(self._cells), key=lambda cell: distance(divmod(cell, columns), cursor))
        self._groundwork.lay(random, False, CHARACTERS[0], is_sealed=True)
        sketch["plan"] = draw_plan(self._section, self._requirements, CHARACTERS[0], random, 0, is_strict=False)
        sketch["plan"]["opening"], sketch["plan"]["climax_from"] = random.randrange(2), random.randrange(2)
        sketch["lottery"]["random"], links, front = random.getrandbits(62), sketch["links"], sketch["front"]
        for tries, _ in enumerate(self._slices(0)):  # with no work to spend, each is one try
            if links["moves"] > kept and any(calls.fill(board, sketch, self._palette, loose) for loose in (0, 1)):
                laid = links["cells"][: links["count"]].tolist()
                yield {divmod(cell, columns): int(self._palette["number"][cell]) for cell in laid}
            kept, undecided = int(links["moves"]), [cell for cell in nearest if board["state"][cell] == UNDECIDED]
            if kept == _MOST_MOVES or tries == _MOST_TRIES:
                return
            front["centre"], front["count"] = nearest[0], min(len(undecided), _NEAR)
            front["cells"][: len(undecided)], sketch["setter"]["leaning"][undecided[_NEAR:]] = undecided, 0
