"""A proof or a what-if in words. Its stages are numbered as its picture numbers them."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from ...solver import Cell, Step, Technique
from ...solver.grid import distance
from ...solver.logic.outline import Cases, cases_of, common_twins, is_supposing, is_walled, stages, walls_in
from .phrases import Phrases


class Pace(IntEnum):
    FULL = 0
    BRISK = 1
    OUTLINE = 2  # a what-if gives only the cells that it shades, and how it ends; cases give their cells at one go
    BARE = 3  # and it leaves to the picture what its walls would cut off


def tellings(step: Step, phrases: Phrases) -> Iterator[str]:
    """Ever shorter ones. The main line is the last to be hurried."""
    proofs = (step, *step.also)
    paces = [(Pace.FULL, Pace.FULL), (Pace.BRISK, Pace.BRISK), (Pace.FULL, Pace.OUTLINE), (Pace.BRISK, Pace.OUTLINE)]
    paces += [(Pace.BRISK, Pace.BARE)] if step.rounds else []
    for count in range(len(proofs), 0, -1):
        yield from (_Argument(step, phrases, *pace).told(proofs[:count]) for pace in paces)
    yield from (_Argument(step, phrases, pace, Pace.BARE).told(proofs[:1]) for pace in (Pace.BRISK, Pace.BARE))


class _Argument:
    def __init__(self, step: Step, phrases: Phrases, pace: Pace, aside: Pace) -> None:
        """`aside` is the pace for inner what-ifs, and for further cells."""
        self._step, self._pace, self._aside = step, pace, aside
        self._phrases, self._words, self._grid, self._name = phrases, phrases.words, phrases.grid, phrases.name
        self._opens_with_crowd = step.kind == "crowd" and (aside < Pace.OUTLINE or step.rounds is None)

    def told(self, proofs: Sequence[Step]) -> str:
        """The reasons for the step's first cells, and then all that it decides."""
        step, words, phrases = self._step, self._words, self._phrases
        groups: dict[object, list[Step]] = {}
        for proof in proofs:
            cases = cases_of(proof)
            shape = (
                (cases.ends, cases.twins)
                if cases
                else common_twins(proof) or is_walled(proof, step.sets) or proof.assume
            )
            groups.setdefault(shape, []).append(proof)
        parts = [words("set_crowd", **phrases.line(step.sets[0]))] if self._opens_with_crowd else []
        parts += [sentence for group in groups.values() for sentence in self._reasons(group)]
        cases = cases_of(step) if len(groups) == 1 else None
        is_mixed = cases and any(bar.technique is Technique.NEIGHBOUR for bar in cases.bars)
        cells = [_assumed(proof) for proof in proofs]
        parts.append(words("either_way_so" if is_mixed else "conclusion", result=phrases.result(step, only=cells)))
        if rest := [_assumed(proof) for proof in step.also[len(proofs) - 1 :]]:
            parts.append(words("likewise", result=phrases.result(step, only=rest)))
        return " ".join(parts)

    def _reasons(self, proofs: list[Step]) -> list[str]:
        """For cells whose proofs have one shape."""
        first, step = proofs[0], self._step
        pace = self._pace if first is step else self._aside
        if (twins := common_twins(first)) and pace < Pace.BARE:
            return self._one_is_white(proofs, twins)
        if is_walled(first, step.sets):
            return self._whichever(proofs)
        if cases := cases_of(first):
            is_echo = first is not step and pace >= Pace.OUTLINE and cases_of(step)
            one, other = map(self._name, cases.ends)
            one_of = self._words("one_of_likewise", one=one, other=other) if is_echo else self._one_of(first, cases)
            return [one_of, *self._either_way(proofs)]
        if first is not step and is_supposing(step) and _course(first) == _course(step):
            assert first.assume
            return [self._words(f"same_way_{first.assume.state}", cell=self._name(first.assume.cell))]
        if pace >= Pace.OUTLINE:
            return list(map(self._outline, proofs))
        return self._supposing(first, "suppose" if first is step else "suppose_instead")

    def _one_is_white(self, proofs: Sequence[Step], twins: tuple[Cell, ...]) -> list[str]:
        assert proofs[0].broken
        words, phrases = self._words, self._phrases
        values = {"cells": phrases.cells(twins), "number": self._grid[twins[0]]}
        told = [words("one_is_white", cut_off=phrases.cut_off(proofs[0].broken), **values)]
        each = (words("twin_of_each", cells=self._name(_assumed(proof))) for proof in proofs)
        return told if self._step.kind == "crowd" else [*told, *each]

    def _whichever(self, proofs: Sequence[Step]) -> list[str]:
        words, phrases, sets = self._words, self._phrases, self._step.sets
        named = [words("set_cells", number=self._grid[twins[0]], cells=phrases.cells(twins)) for twins in sets]
        areas = [area for proof in proofs for area in self._areas(proof)]
        cells = phrases.one_of(self._name(_assumed(proof)) for proof in proofs)
        each = [words("one_of_each", sets="; ".join(named))] if len(sets) > 1 else []
        return [*each, words("whichever", cells=cells, cut_off=phrases.one_of(areas))]

    def _areas(self, proof: Step) -> list[str]:
        phrases = self._phrases
        return [phrases.saved_by(wall) if isinstance(wall, Step) else phrases.cut_off(wall) for wall in walls_in(proof)]

    def _outline(self, proof: Step) -> str:
        assert proof.assume and proof.broken
        phrases, broken = self._phrases, proof.broken
        cells = phrases.cut_off(broken) if broken.wall else phrases.cells(broken.cells)
        values = {"cell": self._name(proof.assume.cell)}
        values["ending"] = self._words("ending_" + broken.rule.replace("-", "_"), cells=cells)
        if self._aside is Pace.OUTLINE and (areas := [area for area in self._areas(proof) if area != cells]):
            values["ending"] = self._words("ending_or_else", ending=values["ending"], cut_off=phrases.one_of(areas))
        links = [link for stage in stages(proof) for link in stage if link.shaded]
        values["cells"] = phrases.cells(cell for link in links for cell in link.shaded)
        values["whites"] = phrases.cells(link.because[0] for link in links if not link.assume)
        key = "white" if proof.assume.state == "white" else "shaded" if values["whites"] else "alone"
        return self._words(f"outline_{key}", **values)

    def _one_of(self, proof: Step, cases: Cases) -> str:
        """Why one of the two ends is shaded."""
        assert proof.broken
        phrases, (one, other) = self._phrases, cases.ends
        values = {"one": self._name(one), "other": self._name(other), "number": self._grid[one]}
        if not cases.twins:
            key = "one_of_crowd" if self._opens_with_crowd else "one_of_pair" if distance(one, other) == 1 else "one_of"
            return self._words(key, **values)
        first, last = (self._name(link.shaded[0]) for link in cases.twins)
        values |= {"first": first, "last": last, "other_number": self._grid[other]}
        if proof.broken.wall:
            return self._words("one_of_walled", cut_off=phrases.cut_off(proof.broken), **values)
        return self._words("one_of_touching", **values)

    def _either_way(self, proofs: Sequence[Step]) -> Iterator[str]:
        """Why neither end lets these cells be shaded."""
        words, phrases = self._words, self._phrases
        bars = {_assumed(proof): cases.bars for proof in proofs if (cases := cases_of(proof))}
        walls = {cell: [bar for bar in two if bar.technique is Technique.WALL] for cell, two in bars.items()}
        if touching := [cell for cell in bars if not walls[cell]]:
            yield words.counted(len(touching), "cases_touch", "cases_touch_many", cells=phrases.cells(touching))
        walls = {cell: found for cell, found in walls.items() if found}
        areas = {phrases.saved_by(bar): None for found in walls.values() for bar in found}
        only_walls = all(len(found) == 2 for found in walls.values())
        if len(walls) > 1 and (self._aside >= Pace.OUTLINE or (only_walls and len(areas) == 1)):
            key = "cases_many_walls" if only_walls else "cases_many"
            yield words(key, cells=phrases.one_of(map(self._name, walls)), cut_off=phrases.one_of(areas))
            return
        for cell, found in walls.items():
            first, last = (*(bar for bar in bars[cell] if bar not in found), *found)
            values = {"cell": self._name(cell), "first": self._name(first.white[0]), "last": self._name(last.white[0])}
            values["cut_off"] = phrases.saved_by(last)
            if len(found) == 1:
                yield words("cases_touch_or_wall" + "_brisk" * (self._aside > Pace.FULL), **values)
            else:
                area = phrases.saved_by(first)
                yield words("cases_wall" if area == values["cut_off"] else "cases_two_walls", area=area, **values)

    def _supposing(self, proof: Step, opening: str) -> list[str]:
        """Only the step's own stages are numbered, as only they are in the picture."""
        assert proof.assume and proof.broken
        (cell, state), found = proof.assume, stages(proof)
        told = [self._stage(stage, None if place else cell) for place, stage in enumerate(found)]
        if proof is self._step:
            told = [f"({number}) {text}" for number, text in enumerate(told, 1)]
        if found and self._are_white_twins(found[-1]):
            ending = self._words("but_twins")
        elif found and proof.broken.wall and self._pace is Pace.FULL:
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
        brisk = "_brisk" * (self._pace is Pace.BRISK)
        if first.technique is Technique.WALL:
            return words("stage_wall" + brisk, cut_off=phrases.saved_by(first), **values)
        return words("stage_neighbour" + brisk, shaded=self._name(first.because[0]), **values)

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
        if self._aside >= Pace.OUTLINE:
            return [self._outline(link)]
        if cases := cases_of(link):
            return [self._one_of(link, cases), *self._either_way([link])]
        return self._supposing(link, "inner_suppose")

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


def _course(proof: Step) -> object:
    """The cells that it shades, and those at which it ends."""
    return {cell for link in proof.chain for cell in link.shaded}, proof.broken and proof.broken.cells
