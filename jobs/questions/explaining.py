"""`explain`: the whole solve, step by step."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from ... import solver
from ...model.language.explanations import WORDING, Teller, told_steps
from ...model.motif import copies_in, echoes, is_motif
from ...publish.terminal import draw_position, draw_scene, draw_solution, legend, paragraph, step_lines
from ...solver import Grade, Technique
from ...solver.grid import Cell, cell_lists
from ...solver.logic.scene import scene_of
from ...solver.marks import Marks, undecided, with_marks
from .asking import of_each_puzzle
from .grading import Graded

_INDENT = " " * 5  # of the words of a step


class _Explained(Graded):
    """An answer for each puzzle. Its result is a `Grade` with steps; `to_dict()` has their words."""

    def _found(self) -> dict[str, Any]:
        steps = told_steps(self.result.steps or (), self._grid, self._teller.words)
        for number, earlier in echoes(self.result.steps or (), self._copies).items():
            steps[number - 1]["repeats"] = earlier
        found = replace(self.result, steps=()).to_dict() | {"steps": steps, "wording": WORDING}
        found |= {"copies": [cell_lists(sorted(ways[0])) for ways in self._copies]} if self._copies else {}
        return found | ({"ending": ending} if (ending := self._teller.ending(self.result)) else {})

    def _lines(self, colour: bool, draw: bool, full: bool) -> list[str]:
        """Once the last cell is shaded, a puzzle is solved: the closing step only completes the proof."""
        grid, result, teller = self._grid, self.result, self._teller
        steps = [step for step in result.steps or () if full or not result.level or step.kind != Technique.CLOSING]
        ending = teller.ending(result)
        marks, lines = undecided(grid), [*self._rating(), ""]
        scenes = [scene_of(step, grid) for step in steps] if draw else []
        if result.solution or steps:
            signs = legend(scenes, teller.words) if draw else []
            lines += [draw_position(grid, marks, (), colour), *signs, ""]
        lines += self._motif_lines()
        earlier = echoes(steps, self._copies)
        for number, step in enumerate(steps, 1):
            lines += step_lines(teller, step, f"{number:>3}. ")
            if number in earlier:
                lines.append(paragraph(_INDENT + teller.words("motif_again", number=earlier[number]), _INDENT))
            if draw:
                lines += ["", draw_scene(grid, marks, scenes[number - 1], colour), ""]
            marks = with_marks(marks, step.shaded, step.white)
        if ending:
            lines += [""] * (bool(steps) and not draw)
            lines += [paragraph(ending), *_left(teller, marks, result, colour), ""]
        elif result.solution and (not draw or len(steps) < len(result.steps or ())):
            free = [f"* {teller.words('key_free')}"] if result.free else []
            lines += [*[""] * (not draw), draw_solution(grid, result.solution, result.free, colour), *free, ""]
        return lines

    @cached_property
    def _copies(self) -> list[list[tuple[Cell, ...]]]:
        motif = self.entry.fields.get("motif")
        return copies_in(self._grid, str(motif)) if is_motif(motif) else []

    def _motif_lines(self) -> list[str]:
        if not self._copies:
            return []
        words, name = self._teller.words, self._teller.name
        corners = ([tuple(map(end, zip(*ways[0], strict=True))) for end in (min, max)] for ways in self._copies)
        spans = [words("motif_span", first=name(first), last=name(last)) for first, last in corners]
        text = words("motif_copies" if spans[1:] else "motif_alone", count=len(spans), copies=words.all_of(spans))
        return [paragraph(text), *(_INDENT + " ".join(row) for row in self.entry.fields["motif"].split("/")), ""]


explain = of_each_puzzle("explain", solver.explain, _Explained)


def _left(teller: Teller, marks: Marks, result: Grade, colour: bool) -> list[str]:
    """The position at which the steps end, for a grid that is no puzzle."""
    grid, words = teller.grid, teller.words
    if result.broken:
        scene = scene_of(result.broken, grid)
        return ["", draw_scene(grid, marks, scene, colour), *legend([scene], words)]
    starred, key = (result.differ, "key_differs") if result.differ else (result.conflict, "key_conflict")
    picture = ["", draw_position(grid, marks, set(starred), colour), *legend([], words), f"  * {words(key)}"]
    return picture if starred else []
