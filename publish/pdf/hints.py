"""Help for a stuck reader. Starters are the first cells that the solve of a puzzle shades.

Hints say where to start, and give the two hardest steps. Each names an idea and a line, never a cell.
"""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache, partial

from ...model.language.explanations import name_of
from ...model.language.phrases import Phrases
from ...model.print_options import Starters
from ...solver import Cell, Grid, Puzzle, Step
from ...solver.grader import walk_of
from ...solver.grid import distance, twin_groups
from ...solver.logic.techniques import PATTERNS
from ...solver.marks import SHADED, Marks, marked, shading
from ..chapters import REMEMBERED, Numbered, steps_of
from ..lessons import ROUTINE, difficulty, lesson_of
from .captions import pointer
from .flow import Flow
from .pages import Later, Link, Mark, Text
from .sheet import Sheet

_NUDGES = 3


def write_hints(flow: Flow, items: Sequence[Numbered], given: Mapping[int, Marks], taught: Container[str]) -> None:
    """Every puzzle has the same room, so it need not be solved until its page is drawn."""
    sheet, size, bold = flow.sheet, flow.sheet.small_size, flow.face.bold
    flow.write(sheet.words("hints_opening") + f" {sheet.words('hints_lessons')}" * bool(taught), size)
    indent = max(bold.width(str(item.number), size) for item in items) + size * 0.7
    leading, gap = (size * 1.2, size * 0.3) if sheet.options.large_print else (size * 1.5, size)
    for number, puzzle, *_ in items:
        flow.need(leading * _NUDGES, gap)
        ys = [flow.y + size + line * leading for line in range(_NUDGES)]
        flow.add(Text(0, ys[0], str(number), size, bold), Link(0, flow.y, indent, leading, "", f"puzzle {number}"))
        flow.add(Later(ys[-1], partial(_lines, sheet, puzzle, given.get(number, ()), taught, indent, ys)))
        flow.y += leading * _NUDGES


def nudges(puzzle: Puzzle, given: Marks) -> list[tuple[int, Step]]:
    """The first step beyond the `given` marks, and the hardest after it, each with the count of cells shaded before."""
    shaded, steps = set(marked(given, SHADED)), []
    for step in steps_of(puzzle):
        steps += [] if shaded.issuperset(step.shaded) else [(len(shaded), step)]
        shaded.update(step.shaded)
    ideas = sorted((one for one in steps[1:] if one[1].kind not in ROUTINE), key=lambda one: -difficulty(one[1]))
    return steps[:1] + sorted(ideas[: _NUDGES - 1], key=steps.index)


def _lines(sheet: Sheet, puzzle: Puzzle, given: Marks, taught: Container[str], x: float, ys: list[float]) -> list[Mark]:
    """Each in the fullest words that fit."""
    marks, words, size, style = [], sheet.words, sheet.small_size, sheet.face.regular
    room = sheet.width - x - sheet.note_size * 3 * bool(taught)
    for y, (count, step) in zip(ys, nudges(puzzle, given), strict=False):
        ideas = [f"{name_of(step.kind, words)}, {place}" for place in _places(Phrases(puzzle.grid, words), step)]
        forms = [words("hint_start" if y == ys[0] else "hint_later", count=count, hint=ideas[0]), *ideas]
        text = next((form for form in forms if len(style.wrap(form, size, room)) == 1), forms[-1])
        marks.append(Text(x, y, style.shorten(text, size, room), size))
        if (lesson := lesson_of(step) or "") in taught:
            marks.append(pointer(sheet, sheet.width, y, "hint_page", f"lesson {lesson}"))
    return marks


def _places(phrases: Phrases, step: Step) -> list[str]:
    """The set that is nearest to what the step decides, and then only its line. A step with no set has its row."""
    cell = next(cell for cells in step.conclusion() for cell in cells)
    in_pattern = [twins for twins in twin_groups(phrases.grid) if len(set(twins).intersection(step.because)) > 1]
    if not (sets := step.sets or in_pattern * (step.technique in PATTERNS)):
        return [phrases.words("line_row", row=cell[0] + 1)]
    nearest = min(sets, key=lambda twins: min(distance(cell, one) for one in twins))
    return [phrases.sets([nearest]), str(phrases.line(nearest)["line"])]


def starters(items: Sequence[Numbered], asked: Starters) -> tuple[dict[int, Marks], list[str]]:
    """The marks for each puzzle's number, and a note if some got fewer: a puzzle keeps one cell to be found."""
    given, fewer = {}, 0
    for number, puzzle, *_ in items:
        if not (count := _count_for(puzzle, asked)):
            continue
        most = max(len(marked(puzzle.solution, SHADED)) - 1, 0)
        given[number] = shading(puzzle.grid, _first_shaded(puzzle.grid, tuple(puzzle.solution), min(count, most)))
        fewer += most < count
    note = f"the starters would finish {fewer} of the puzzles, so those have all but their last shaded cell"
    return given, [note] if fewer else []


def _count_for(puzzle: Puzzle, asked: Starters) -> int:
    if isinstance(asked, int):
        return asked
    return asked.get((puzzle.section, (puzzle.grid.rows, puzzle.grid.columns), puzzle.level), asked[None])


@lru_cache(REMEMBERED)
def _first_shaded(grid: Grid, solution: Marks, count: int) -> tuple[Cell, ...]:
    """In the order of `explain`."""
    cells, most_steps = [], count
    while len(cells) < count:
        steps, most_steps = walk_of(grid, solution, most_steps).steps(closing=False), most_steps * 2
        parts = ([step.conclusion()[0], *(later.shaded for later in step.then)] for step in steps)
        cells = [cell for part in parts for shaded in part for cell in shaded]
    return tuple(cells[:count])
