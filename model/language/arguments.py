"""A proof or a what-if in words. Its stages are numbered as its picture numbers them."""

from collections.abc import Iterator, Sequence

from ...solver import Cell, Step, Technique
from ...solver.grid import distance
from ...solver.logic.outline import Cases, cases_of, common_twins, stages
from .phrases import Phrases


class Argument:
    """Every cell gets its whole reason. A brisk telling has the same sentences in fewer words."""

    def __init__(self, step: Step, phrases: Phrases, is_brisk: bool) -> None:
        self._step, self._brisk = step, "_brisk" * is_brisk
        self._phrases, self._words, self._grid, self._name = phrases, phrases.words, phrases.grid, phrases.name

    def told(self) -> str:
        """Cells that the same two cases decide are told together. A stored step may hold other arguments as well."""
        step, groups = self._step, {}
        for proof in (step, *step.also):
            cases = cases_of(proof)
            groups.setdefault((cases.ends, cases.twins) if cases else proof.assume, []).append(proof)
        opening = [self._words("set_crowd", **self._phrases.line(step.sets[0]))] if step.kind == "crowd" else []
        return " ".join([*opening, *(sentence for group in groups.values() for sentence in self._proved(group))])

    def _proved(self, proofs: Sequence[Step]) -> Iterator[str]:
        first, cases = proofs[0], cases_of(proofs[0])
        if cases:
            yield from self._by_cases(proofs)
        elif twins := common_twins(first):
            yield from self._one_is_white(first, twins)
        else:
            yield from self._supposing(first, "suppose")
        is_mixed = cases and any(bar.technique is Technique.NEIGHBOUR for bar in cases.bars)
        result = self._phrases.result(self._step, only=list(map(_assumed, proofs)))
        yield self._words("either_way_so" if is_mixed else "conclusion", result=result)

    def _one_is_white(self, proof: Step, twins: tuple[Cell, ...]) -> Iterator[str]:
        assert proof.broken
        values = {"cells": self._phrases.cells(twins), "number": self._grid[twins[0]]}
        yield self._words("one_is_white", cut_off=self._phrases.cut_off(proof.broken), **values)
        if self._step.kind != "crowd":
            yield self._words("twin_of_each", cells=self._name(_assumed(proof)))

    def _by_cases(self, proofs: Sequence[Step]) -> Iterator[str]:
        for proof in proofs:
            cases = cases_of(proof)
            assert cases
            if proof is proofs[0]:
                yield self._one_of(proof, cases)
            yield self._either_way(_assumed(proof), cases)

    def _one_of(self, proof: Step, cases: Cases) -> str:
        """Why one of the two ends is shaded."""
        assert proof.broken
        phrases, (one, other) = self._phrases, cases.ends
        values = {"one": self._name(one), "other": self._name(other), "number": self._grid[one]}
        if not cases.twins:
            key = "one_of_pair" if distance(one, other) == 1 else "one_of"
            return self._words("one_of_crowd" if self._step.kind == "crowd" and proof is self._step else key, **values)
        first, last = (self._name(link.shaded[0]) for link in cases.twins)
        values |= {"first": first, "last": last, "other_number": self._grid[other]}
        if proof.broken.wall:
            return self._words("one_of_walled", cut_off=phrases.cut_off(proof.broken), **values)
        return self._words("one_of_touching", **values)

    def _either_way(self, cell: Cell, cases: Cases) -> str:
        """Why neither end lets this cell be shaded."""
        first, last = sorted(cases.bars, key=lambda bar: bar.technique is Technique.WALL)
        if last.technique is Technique.NEIGHBOUR:
            return self._words("cases_touch", cells=self._name(cell))
        values = {"cell": self._name(cell), "first": self._name(first.white[0]), "last": self._name(last.white[0])}
        values["cut_off"] = self._phrases.saved_by(last)
        if first.technique is Technique.NEIGHBOUR:
            return self._words("cases_touch_or_wall" + self._brisk, **values)
        area = self._phrases.saved_by(first)
        return self._words("cases_wall" if area == values["cut_off"] else "cases_two_walls", area=area, **values)

    def _supposing(self, proof: Step, opening: str) -> list[str]:
        """Only the step's own stages are numbered, as only they are in the picture."""
        assert proof.assume and proof.broken
        (cell, state), found = proof.assume, stages(proof)
        told = [self._stage(stage, None if place else cell) for place, stage in enumerate(found)]
        if proof is self._step:
            told = [f"({number}) {text}" for number, text in enumerate(told, 1)]
        if found and self._are_white_twins(found[-1]):
            ending = self._words("but_twins")
        elif found and proof.broken.wall and not self._brisk:
            supposed = [cell, *(shaded for stage in found for link in stage for shaded in link.shaded)]
            last = [shaded for shaded in supposed if shaded in proof.broken.wall][-1]
            ending = self._words("but_wall", cell=self._name(last), cut_off=self._phrases.cut_off(proof.broken))
        else:
            ending = self._words("but", problem=self._phrases.problem(proof.broken))
        return [self._words(opening, result=self._phrases.state(state, [cell])), *told, ending]

    def _are_white_twins(self, stage: list[Step]) -> bool:
        return len(stage) == 2 and all(link.white and not link.assume for link in stage)

    def _stage(self, stage: list[Step], assumed: Cell | None) -> str:
        """`assumed` is the cell that 'its' would mean."""
        words, phrases, first, last = self._words, self._phrases, stage[0], stage[-1]
        if self._are_white_twins(stage):
            return self._both_white(first, last)
        if last.technique is not Technique.TWIN:
            return " ".join(map(self._link, stage))
        kept = last.because[0]
        twins = words.counted(len(last.shaded), "its_twin_shaded", "its_twins_shaded", cells=phrases.cells(last.shaded))
        values = {"cell": self._name(kept), "number": self._grid[kept], "twins": twins}
        if first is last:
            return words("stage_assumed" if kept == assumed else "stage_white", **values)
        if first.assume:
            return " ".join([*self._inner(first), words("stage_inner", **values)])
        if first.technique is Technique.WALL:
            return words("stage_wall" + self._brisk, cut_off=phrases.saved_by(first), **values)
        return words("stage_neighbour" + self._brisk, shaded=self._name(first.because[0]), **values)

    def _both_white(self, one: Step, other: Step) -> str:
        phrases, number = self._phrases, self._grid[one.white[0]]
        if one.technique is other.technique is Technique.WALL and phrases.saved_by(one) == phrases.saved_by(other):
            cells = phrases.cells(one.white + other.white)
            return self._words("stage_both_walled", number=number, cells=cells, cut_off=phrases.saved_by(one))
        return self._words("stage_both_white", one=self._bar(one), other=self._bar(other), number=number)

    def _bar(self, link: Step) -> str:
        cell = self._name(link.white[0])
        if link.technique is Technique.WALL:
            return self._words("bar_wall", cell=cell, cut_off=self._phrases.saved_by(link))
        return self._words("bar_neighbour", cell=cell, shaded=self._name(link.because[0]))

    def _inner(self, link: Step) -> list[str]:
        return list(self._by_cases([link])) if cases_of(link) else self._supposing(link, "inner_suppose")

    def _link(self, link: Step) -> str:
        phrases, result = self._phrases, self._phrases.result(link)
        if link.assume:
            return " ".join([*self._inner(link), self._words("inner_conclusion", result=result)])
        if link.technique is Technique.WALL:
            return self._words("link_wall", result=result, cut_off=phrases.saved_by(link))
        return self._words("link_neighbour", result=result, cells=self._name(link.because[0]))


def _assumed(proof: Step) -> Cell:
    assert proof.assume
    return proof.assume.cell
