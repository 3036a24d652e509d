"""Whether a stored step is true, judged by the solution and the three rules, and so under any grader."""

from collections.abc import Iterator
from itertools import combinations, product

from ...solver import Cell, Grid, Rule, Step, Technique, Violation, cell_name
from ...solver.grid import neighbours
from ...solver.logic.steps import Sets
from ...solver.logic.techniques import PATTERNS, WHAT_IFS
from ...solver.marks import SHADED, Marks
from ...solver.walls import Walls, behind

_Known = dict[Cell, bool]  # whether each decided cell is shaded

_LARGEST_PATTERN = 4  # cells


def fault_of(step: Step, grid: Grid, solution: Marks) -> str | None:
    """What is false in it, as a clause that follows 'step 3'."""
    cells = set(cells_of(step))
    for row, column in sorted(cells):
        if not (0 <= row < grid.rows and 0 <= column < grid.columns):
            return f"has the cell [{row}, {column}], which is outside the grid"
    truth = {(row, column): solution[row][column] == SHADED for row, column in cells}
    for part in (step, *step.then):
        for cell, shaded in _decided(part).items():
            if truth[cell] != shaded or cell in part.shaded and cell in part.white:
                return f"contradicts the solution, in which {cell_name(cell)} is {'shaded' if truth[cell] else 'white'}"
    if not any(step.conclusion()) or any(not _decided(part).keys() <= _decided(step).keys() for part in step.then):
        return "does not agree with its own consequences" if step.then else "decides nothing"
    if not all(_follows(part, grid, truth) for part in (step, *step.then)):
        return "does not follow from the cells that it rests on"
    if step.sets and not _keeps_to(step.sets, step, grid):
        return "does not follow from its sets"
    return None


def parts_of(step: Step) -> Iterator[Step]:
    yield step
    for inner in (*step.chain, *step.also, *step.then):
        yield from parts_of(inner)


def cells_of(step: Step) -> Iterator[Cell]:
    for part in parts_of(step):
        yield from (*part.shaded, *part.white, *part.because, *(part.assume or ())[:1])
        yield from (cell for twins in part.sets for cell in twins)
        yield from (*part.broken.cells, *part.broken.wall) if part.broken else ()


def _decided(step: Step) -> _Known:
    return dict.fromkeys(step.shaded, True) | dict.fromkeys(step.white, False)


def _follows(step: Step, grid: Grid, known: _Known) -> bool:
    """For each cell that it concludes, the other state must break a rule. A search is judged by the solution alone."""
    if not known.keys() >= set(step.because) or bool(step.assume) != (step.technique in WHAT_IFS):
        return False
    premises, (shaded, white) = {cell: known[cell] for cell in step.because}, step.conclusion()
    opposites = [(cell, cell in white) for cell in (*shaded, *white)]
    if step.assume:
        assumed = [(part.assume.cell, part.assume.state == "shaded") for part in (step, *step.also) if part.assume]
        is_each_refuted = sorted(opposites) == sorted(assumed) and len(assumed) == 1 + len(step.also)
        is_refuted = is_each_refuted and _is_refuted(step, grid, premises | dict(assumed[:1]))
        return is_refuted and all(_follows(part, grid, premises) for part in step.also)
    if step.technique is Technique.CLOSING:
        return _each_closes_a_wall(grid, premises, step)
    return step.technique is Technique.SEARCH or all(_is_barred(step, grid, premises, *other) for other in opposites)


def _is_barred(step: Step, grid: Grid, premises: _Known, cell: Cell, shaded: bool) -> bool:
    wall = [other for other in premises if premises[other]]
    match step.technique:
        case Technique.NEIGHBOUR:
            return shaded and any(side in wall for side in neighbours(grid, cell))
        case Technique.TWIN:
            return not shaded and any(not premises[other] and _are_twins(grid, cell, other) for other in premises)
        case Technique.WALL:
            return shaded and len(wall) == len(premises) and bool(behind(grid, (*step.because, cell)))
        case Technique.LAST_EXIT:
            return shaded and any({*neighbours(grid, end)}.difference(wall) == {cell} for end in step.because[:1])
    others = [other for other in premises if other != cell]  # a pattern rests on their numbers, whatever their states
    ways = (dict(zip(others, states, strict=True)) for states in product((False, True), repeat=len(others)))
    is_pattern = step.technique in PATTERNS and len(others) <= _LARGEST_PATTERN
    return is_pattern and all(_breaks_a_rule(grid, way | {cell: shaded}) for way in ways)


def _each_closes_a_wall(grid: Grid, premises: _Known, step: Step) -> bool:
    if step.shaded or not all(premises.values()):
        return False
    walls = Walls(grid)
    for cell in premises:
        walls.add(cell)
    return all(map(walls.closed_by, step.white))


def _is_refuted(what_if: Step, grid: Grid, known: _Known) -> bool:
    for link in what_if.chain:
        if link.technique is Technique.SEARCH or link.then or not _follows(link, grid, known):
            return False
        known = known | _decided(link)
    return what_if.broken is not None and _is_broken(what_if.broken, grid, known)


def _is_broken(broken: Violation, grid: Grid, known: _Known) -> bool:
    states = [known.get(cell) for cell in broken.wall or broken.cells]
    if broken.rule is Rule.CUT_OFF:
        return bool(broken.wall and broken.cells) and all(states) and {*broken.cells} <= {*behind(grid, broken.wall)}
    if broken.wall or states != [broken.rule is Rule.NEIGHBOURS] * 2:
        return False
    one, other = broken.cells
    return _are_twins(grid, one, other) if broken.rule is Rule.TWINS else other in neighbours(grid, one)


def _breaks_a_rule(grid: Grid, known: _Known) -> bool:
    shaded = tuple(cell for cell in known if known[cell])
    return (
        any(_are_twins(grid, *two) for two in combinations(known.keys() - shaded, 2))
        or any(other in neighbours(grid, one) for one, other in combinations(shaded, 2))
        or bool(behind(grid, shaded))
    )


def _are_twins(grid: Grid, one: Cell, other: Cell) -> bool:
    return grid[one] is not None and grid[one] == grid[other] and (one[0] == other[0]) != (one[1] == other[1])


def _keeps_to(sets: Sets, step: Step, grid: Grid) -> bool:
    """Whether the sets are twins, and the only twins that the argument uses."""
    allowed = {two for twins in sets for two in combinations(sorted(twins), 2)}
    used = []
    for part in (step, *(part for inner in (*step.chain, *step.also) for part in parts_of(inner))):
        used += product(part.because, part.shaded) if part.technique is Technique.TWIN else ()
        used += [part.broken.cells] if part.broken and part.broken.rule is Rule.TWINS else ()
    are_twins = all(len(twins) > 1 for twins in sets) and all(_are_twins(grid, *two) for two in allowed)
    return bool(step.assume) and are_twins and all(tuple(sorted(two)) in allowed for two in used)
