"""`hitori hint`."""

from functools import partial

from ... import solver
from ...formats import Entry
from ...formats.language.explanations import Teller, told_steps
from ...formats.language.words import Words
from ...solver import Grid, cell_name
from ...solver.logic.scene import scene_of
from ...solver.marks import SHADED, Marks
from .. import flags
from ..console import in_colour
from ..drawing import draw_scene, legend, step_lines
from ..inputs import reply_to_position
from ..replies import Asked, Reply, json_line, paragraph, reply, verdict_text


def hint(
    inputs: flags.Inputs,
    marks: flags.Marks,
    as_json: flags.Json = False,
    language: flags.Language = None,
    from_: flags.From = None,
    number: flags.Number = None,
    time_limit: flags.TimeLimit = flags.TIME_LIMIT,
) -> int:
    """Point out a wrong mark, or give the easiest next step.

    The exit status is 1 if a mark is wrong.

    \b
    Examples:
      hitori hint puzzle.txt --marks marks.txt
      hitori hint pack.json --number 3 --marks marks.txt --json
    """
    asked = Asked(as_json, time_limit, in_colour(), language or "en")
    return reply_to_position(partial(_answer, asked), inputs, from_, number, marks, as_json)


def _answer(asked: Asked, marks: Marks, entry: Entry, grid: Grid) -> Reply:
    result = solver.hint(grid, marks, time_limit=asked.time_limit)
    words, step = Words(asked.language), result.step
    teller = Teller(grid, words)
    only_whites = [words("shading_done")] if step and not step.shaded else []
    if result.solution is None:
        text = f"There is no hint, because the verdict is {verdict_text(result, asked, grid)}."
    elif result.wrong:
        keys = ("wrong_shaded" if marks[row][column] == SHADED else "wrong_white" for row, column in result.wrong)
        text = " ".join(words(key, cell=cell_name(cell)) for key, cell in zip(keys, result.wrong, strict=True))
    else:
        text = " ".join([*only_whites, teller.step(step)]) if step else words("solved")
    succeeded = result.solution is not None and not result.wrong
    if asked.as_json:
        found = result.to_dict() | {"step": step and told_steps([step], grid, words)[0], "text": text}
        return reply(entry, json_line(entry, found), succeeded)
    if not step:
        return reply(entry, paragraph(text), succeeded)
    scene = scene_of(step)
    picture = [draw_scene(grid, marks, scene, asked.colour), *legend([scene], words)]
    return reply(entry, [*only_whites, *step_lines(teller, step), "", *picture], succeeded)
