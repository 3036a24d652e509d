"""A lesson's example, taken apart: a picture and a sentence or two for each stage of its argument."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...model.language.arguments import Argument
from ...model.language.explanations import Teller
from ...model.language.phrases import sentence
from ...model.language.words import Words
from ...solver import Cell, Step, Technique, Violation
from ...solver.logic.outline import cases_of, common_twins, stages
from ...solver.logic.scene import Scene, Supposed, scene_of
from ..lessons import Position
from .walkthrough import Moment

Stage = tuple[Scene, str]


def staged(position: Position, words: Words) -> list[Moment]:
    """The last has what the step decides, with the routine that follows. One with none opens with where to look."""
    grid, marks, step, scene, _ = position
    teller, (shaded, white) = Teller(grid, words), map(tuple, step.conclusion())
    told, idea = teller.told(step), replace(scene, then_shaded=(), then_white=())
    twins, beside = (tuple(cell for cell in own if cell not in shaded + white) for own in (step.shaded, step.white))
    ending = Scene((), shaded, white, twins, beside)
    if step.assume:
        conclusion = f"{words('conclusion', result=teller.result(step))} {told.routine}"
        shown = [*_Staging(step, teller, False).stages(), (ending, conclusion)]
    else:
        shown = [(Scene(scene.rests), teller.look(step)), (idea, told.reason), (ending, told.routine)]
        shown = shown[1:] if told.routine else shown[:2]
    return [Moment(grid, marks, one, [(f"{chr(ord('A') + n)}. ", text)], True) for n, (one, text) in enumerate(shown)]


class _Staging(Argument):
    """The sentences of an argument, each with no more signs than it speaks of."""

    def stages(self) -> Iterator[Stage]:
        step = self._step
        if twins := common_twins(step):
            yield Scene(step.sets), self._words("look_at", cells=self._phrases.sets(step.sets))
            yield self._scene(_shading(*twins), [step.broken]), " ".join(self._one_is_white(step, twins))
        else:
            yield from self._each_case(step, ()) if cases_of(step) else self._each_link(step)

    def _each_case(self, proof: Step, before: Sequence[Supposed]) -> Iterator[Stage]:
        """Why one of two cells is shaded; then each of them shaded in turn."""
        cases, words, phrases = cases_of(proof), self._words, self._phrases
        assert cases and proof.assume and proof.broken
        cell, clashing = proof.assume.cell, _shading(*(link.shaded[0] for link in cases.twins))
        ends = [*cases.ends, *(one.cell for one in clashing)]
        yield self._scene([*before, *clashing], [proof.broken], ends), self._one_of(proof, cases)
        for bar, end in zip(cases.bars, cases.ends, strict=True):
            names = {"cell": self._name(cell), "shaded": self._name(end), "cut_off": phrases.saved_by(bar)}
            why = sentence(words("bar_wall" if bar.technique is Technique.WALL else "bar_neighbour", **names))
            opening = words("suppose" if end == cases.ends[0] else "guide_or", result=phrases.state("shaded", [end]))
            scene = replace(self._scene([*before, *_shading(end)], [bar]), white=(cell,))
            yield scene, f"{opening} {why} {words('conclusion', result=phrases.state('white', [cell]))}"

    def _each_link(self, proof: Step) -> Iterator[Stage]:
        opening, *numbered, ending = self._supposing(proof, "suppose")
        supposed, found = scene_of(proof, self._grid).supposed, stages(proof)
        if len(found) > 2 and not found[0][0].assume:
            numbered[0] = f"{opening} {numbered[0]}"
        else:
            yield Scene(supposed=supposed[:1]), opening
        for number, links in enumerate(found, 1):
            text = numbered[number - 1].replace(f"({number}) ", "")
            if links[0].assume:
                yield from self._each_case(links[0], [one for one in supposed if one.number < number])
                text = self._stage(links[1:], None)
            parts, text = ([*links, proof.broken], f"{text} {ending}") if links is found[-1] else (links, text)
            cells = [cell for link in links for cell in (*link.shaded, *link.white)]
            yield self._scene([one for one in supposed if one.number <= number], parts, cells), text

    def _scene(
        self, supposed: Sequence[Supposed], parts: Sequence[Step | Violation | None], cells: Sequence[Cell] = ()
    ) -> Scene:
        """With the walls of these parts of the argument, and a ring round each set among these cells."""
        walled = [scene_of(part, self._grid) for part in parts if part and not getattr(part, "assume", None)]
        return Scene(
            tuple(twins for twins in self._step.sets if set(twins) <= set(cells)),
            supposed=tuple(supposed),
            walls=tuple(wall for scene in walled for wall in scene.walls),
            cut_off=tuple(cell for scene in walled for cell in scene.cut_off),
        )


def _shading(*cells: Cell) -> list[Supposed]:
    return [Supposed(cell, True, 0) for cell in cells]
