"""`explain`: the whole solve, step by step."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ... import solver
from ...formats.selection import Choices
from ...model.language.explanations import WORDING, Teller, told_steps
from ...model.language.words import Words
from ...publish.terminal import draw_position, draw_scene, draw_solution, legend, paragraph, step_lines
from ...solver import Grade, Step, Technique
from ...solver.logic.scene import scene_of
from ...solver.marks import Marks, undecided, with_marks
from ...solver.verdicts import DEFAULT_TIME_LIMIT
from ..inputs import Inputs, Puzzles, Tally
from .answer import Answer
from .asking import Question, T, as_it_is
from .grading import Graded


def explain(
    sources: Puzzles,
    *,
    language: str = "en",
    format: str | None = None,
    key: str | None = None,
    number: Choices = (),
    jobs: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Tally | None = None,
    convert: Callable[[Answer], T] = as_it_is,
) -> Iterator[T]:
    """An answer for each puzzle. Its result is a `Grade` with steps; `to_dict()` has their words."""
    question = Question(_Explained, solver.explain, time_limit, convert, language)
    return Inputs(sources, format, key, number).map(question, jobs, progress)


class _Explained(Graded):
    def _found(self) -> dict[str, Any]:
        grid, words = self._grid, Words(self.language)
        ending = Teller(grid, words).ending(self.result)
        found = self.result.to_dict() | {"steps": told_steps(self.result.steps or (), grid, words)}
        found["wording"] = WORDING
        return found | ({"ending": ending} if ending else {})

    def _lines(self, colour: bool, draw: bool) -> list[str]:
        """Once the last cell is shaded, a puzzle is solved: the closing step only completes the proof."""
        steps = self.result.steps or ()
        told = [step for step in steps if not (self.result.level and step.technique is Technique.CLOSING)]
        return self._told(told, colour, draw)

    def _full_lines(self, colour: bool, draw: bool) -> list[str]:
        return self._told(self.result.steps or (), colour, draw)

    def _told(self, steps: Sequence[Step], colour: bool, draw: bool) -> list[str]:
        grid, result = self._grid, self.result
        teller = Teller(grid, Words(self.language))
        ending = teller.ending(result)
        marks, lines = undecided(grid), [*self._rating(), ""]
        scenes = [scene_of(step, grid) for step in steps] if draw else []
        if result.solution or steps:
            signs = legend(scenes, teller.words) if draw else []
            lines += [draw_position(grid, marks, (), colour), *signs, ""]
        for number, step in enumerate(steps, 1):
            lines += step_lines(teller, step, f"{number:>3}. ")
            if draw:
                lines += ["", draw_scene(grid, marks, scenes[number - 1], colour), ""]
            marks = with_marks(marks, step.shaded, step.white)
        if ending:
            lines += [
                *[""] * (bool(steps) and not draw),
                paragraph(ending),
                *_left(teller, marks, result, colour),
                "",
            ]
        elif result.solution and (not draw or len(steps) < len(result.steps or ())):
            free = [f"* {teller.words('key_free')}"] if result.free else []
            lines += [*[""] * (not draw), draw_solution(grid, result.solution, result.free, colour), *free, ""]
        return lines


def _left(teller: Teller, marks: Marks, result: Grade, colour: bool) -> list[str]:
    """The position at which the steps end, for a grid that is no puzzle."""
    grid, words = teller.grid, teller.words
    if result.broken:
        scene = scene_of(result.broken, grid)
        return ["", draw_scene(grid, marks, scene, colour), *legend([scene], words)]
    starred, key = (result.differ, "key_differs") if result.differ else (result.conflict, "key_conflict")
    return (
        ["", draw_position(grid, marks, set(starred), colour), *legend([], words), f"  * {words(key)}"]
        if starred
        else []
    )
