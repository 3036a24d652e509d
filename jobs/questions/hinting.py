"""`hint`: a wrong mark, or the easiest next step."""

from typing import Any

from ... import solver
from ...model.language.explanations import told_steps
from ...publish.terminal import draw_scene, legend, paragraph, step_lines
from ...solver import Hint
from ...solver.logic.scene import scene_of
from ...solver.marks import SHADED, with_marks
from .answer import Answer, verdict_text
from .asking import of_positions


class _Hinted(Answer):
    """Its result is a `Hint`."""

    result: Hint

    @property
    def ok(self) -> bool:
        return self.result.solution is not None and not self.result.wrong

    @property
    def text(self) -> str:
        result, teller = self.result, self._teller
        if result.solution is None:
            return f"There is no hint, because the verdict is {verdict_text(result, self.time_limit, self._grid)}."
        if step := result.step or result.why:
            return " ".join([*self._opening(), teller.step(step)])
        return " ".join([*self._opening(), teller.words("wrong_untold" if result.wrong else "solved")])

    def _opening(self) -> list[str]:
        """What comes before the step. Of the wrong marks, the one whose reason follows is the last."""
        result, words = self.result, self._teller.words
        if result.step and not result.step.shaded:
            return [words("shading_done")]
        refuted = (*result.why.shaded, *result.why.white) if result.why else ()
        cells = sorted(result.wrong, key=lambda cell: cell in refuted)
        keys = ("wrong_shaded" if self.marks[row][column] == SHADED else "wrong_white" for row, column in cells)
        return [words(key, cell=self._teller.name(cell)) for key, cell in zip(keys, cells, strict=True)]

    def _found(self) -> dict[str, Any]:
        steps = {"step": self.result.step, "why": self.result.why}
        told = {key: told_steps([step], self._grid, self._teller.words)[0] for key, step in steps.items() if step}
        return self.result.to_dict() | told | {"text": self.text}

    def _lines(self, colour: bool, draw: bool, full: bool) -> list[str]:
        """The picture of a wrong mark's reason leaves the wrong marks out."""
        result, teller = self.result, self._teller
        if not (step := result.step or result.why):
            return [paragraph(self.text)]
        scene, opening = scene_of(step, self._grid), " ".join(self._opening())
        picture = draw_scene(self._grid, with_marks(self.marks, (), (), result.wrong), scene, colour)
        lines = [*step_lines(teller, step), "", picture, *legend([scene], teller.words)]
        return [paragraph(opening), *lines] if opening else lines


hint = of_positions("hint", solver.hint, _Hinted)
