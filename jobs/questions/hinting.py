"""`hint`: a wrong mark, or the easiest next step."""

from dataclasses import dataclass
from typing import Any

from ... import solver
from ...formats.selection import Choices
from ...model.language.explanations import Teller, told_steps
from ...model.language.words import Words, checked_language
from ...publish.terminal import draw_scene, legend, paragraph, step_lines
from ...solver import Hint, cell_name
from ...solver.logic.scene import scene_of
from ...solver.marks import SHADED, WHITE, Marks, marked, undecided, with_marks
from ...solver.verdicts import DEFAULT_TIME_LIMIT, checked_time_limit
from ..inputs import Inputs, Puzzles
from .answer import Answer, verdict_text
from .asking import Position, position_of


def hint(
    source: Puzzles,
    marks: Position | None = None,
    *,
    language: str = "en",
    format: str | None = None,
    key: str | None = None,
    number: Choices = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Answer:
    """Its result is a `Hint`."""
    asked = checked_time_limit(time_limit), checked_language(language)
    entry, grid, position = position_of(Inputs(source, format, key, number), marks)
    if grid is None:
        return Answer(entry)
    return _Hinted(entry, solver.hint(grid, position, time_limit=time_limit), *asked, marks=position)


@dataclass(frozen=True, kw_only=True)
class _Hinted(Answer):
    marks: Marks

    @property
    def ok(self) -> bool:
        return self.result.solution is not None and not self.result.wrong

    @property
    def text(self) -> str:
        result: Hint = self.result
        words = Words(self.language)
        if result.solution is None:
            return f"There is no hint, because the verdict is {verdict_text(result, self.time_limit, self._grid)}."
        if result.wrong:
            why = Teller(self._grid, words).step(result.why) if result.why else words("wrong_untold")
            return f"{self._wrong_marks(words)} {why}"
        if not result.step:
            return words("solved")
        return " ".join([*self._only_whites(words), Teller(self._grid, words).step(result.step)])

    def _wrong_marks(self, words: Words) -> str:
        """The one whose reason follows comes last."""
        result: Hint = self.result
        refuted = (*result.why.shaded, *result.why.white) if result.why else ()
        cells = sorted(result.wrong, key=lambda cell: cell in refuted)
        keys = ("wrong_shaded" if self.marks[row][column] == SHADED else "wrong_white" for row, column in cells)
        return " ".join(words(key, cell=cell_name(cell)) for key, cell in zip(keys, cells, strict=True))

    def _only_whites(self, words: Words) -> list[str]:
        return [] if self.result.step.shaded else [words("shading_done")]

    def _found(self) -> dict[str, Any]:
        steps = {"step": self.result.step, "why": self.result.why}
        told = {key: told_steps([step], self._grid, Words(self.language))[0] for key, step in steps.items() if step}
        return self.result.to_dict() | told | {"text": self.text}

    def _lines(self, colour: bool, draw: bool) -> list[str]:
        """The picture of a wrong mark's reason leaves the wrong marks out."""
        result: Hint = self.result
        if not (step := result.step or result.why):
            return [paragraph(self.text)]
        grid, words, scene = self._grid, Words(self.language), scene_of(step, self._grid)
        shaded, white = (set(marked(self.marks, state)).difference(result.wrong) for state in (SHADED, WHITE))
        picture = draw_scene(grid, with_marks(undecided(grid), shaded, white), scene, colour)
        opening = [paragraph(self._wrong_marks(words))] if result.wrong else self._only_whites(words)
        return [*opening, *step_lines(Teller(grid, words), step), "", picture, *legend([scene], words)]
