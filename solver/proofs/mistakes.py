"""Why a mark is wrong: the shortest argument against it from the player's right marks."""

from collections.abc import Iterator

from ..grid import Cell, twin_groups
from ..logic.argument import Argument, bars
from ..logic.engine import Engine
from ..logic.steps import MOST_SETS, Step, deciding
from ..logic.techniques import Technique
from ..marks import SHADED, WHITE, Marks, marked
from ..walls import Walls
from .walk import Walk


def refutations(engine: Engine, right: Marks, wrong: dict[Cell, bool]) -> Iterator[Step]:
    """Steps that overturn one of the wrong marks: the easiest first, and then in reading order. None is nested.

    The engine stands at the position `right`, and knows a solution. `wrong` says whether that shades each cell.
    """
    grid, white, patterns = engine.grid, set(marked(right, WHITE)), engine.patterns()
    walls, walk = Walls(grid, marked(right, SHADED)), Walk(engine)
    for cell, is_shaded in wrong.items():
        twins = (twin for group in twin_groups(grid) if cell in group for twin in group if twin in white)
        yield from (deciding(Technique.TWIN, cell, True, (twin,)) for twin in twins) if is_shaded else bars(walls, cell)
    for cell in sorted(wrong.keys() & patterns):
        technique, because = patterns[cell]
        yield deciding(technique, cell, wrong[cell], because)
    for most in range(1, MOST_SETS + 1):
        for cell, is_shaded in wrong.items():
            if sets := walk.proof_of(engine.cells.index(cell), most):
                yield Argument(grid, walls, sets, engine.deadline, white).step([(cell, is_shaded)])
    unshaded = ([cell for cell in twins if cell not in walls] for twins in twin_groups(grid))
    argument = Argument(grid, walls, (twins for twins in unshaded if len(twins) > 1), engine.deadline, white)
    yield from filter(None, (argument.what_if(cell, not is_shaded) for cell, is_shaded in wrong.items()))
