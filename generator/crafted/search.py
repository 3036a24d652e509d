"""The crafted search: sketch and polish puzzles until one passes the gate, within a budget that counts work."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import numpy as np

from ...model.motif import NO_MOTIF
from ...model.request.reach import STANDARD_SIDE
from ...model.request.requirements import Requirements
from ...model.request.section import Section
from ...model.request.wish import image_of
from ...solver import Level
from ...solver.cancelling import checkpoint
from ...solver.logic.engine import Engine, marks_of, states_of
from ...solver.logic.kernel.board import BLANK, SHADED, new_board
from ...solver.logic.kernel.records import new_record
from ...solver.marks import Marks
from ...solver.proofs.kernel.mind import MOST_SETS
from ..chance import weighted
from ..found import Found, blanked, engine_for, graded
from ..wishes import check_wish
from .characters import CHARACTERS, Character
from .cramped import Numbers, climbed
from .groundwork import Groundwork
from .kernel import calls
from .kernel.figures import INDEX_OF, Goal
from .kernel.filler import Palette
from .kernel.measure import UNSOLVED
from .kernel.sketch import FINISHED, WORKING, new_sketch
from .kernel.wish import Wish
from .plans import draw_plan
from .standard import ANY, Bound, Range, grown, is_promised, last_aims, scarce, standard


class _Costs(NamedTuple):
    """Of a puzzle of 100 cells, in units of work, of which one core does some 40 million a second."""

    usual: int
    polish: int  # for one round
    worth: float  # the most flaw that is cheaper to polish away than to sketch afresh
    finish: int  # for the last polish


_COSTS = {
    Level.EASY: _Costs(80_000, 15_000, 6, 0),
    Level.MEDIUM: _Costs(80_000, 15_000, 6, 20_000),
    Level.HARD: _Costs(200_000, 25_000, 6, 45_000),
    Level.EXPERT: _Costs(800_000, 100_000, 15, 300_000),
    Level.EXTREME: _Costs(5_000_000, 200_000, 25, 2_000_000),
}
_GROWTH = 1.5  # of those costs with the cells, as a power
_BUDGET = 40_000_000  # the least, for 100 cells
_SLICE = 2_000_000
_CALLS = 5_000  # what one round of calls from Python stands for

_HELD_FOR = 40  # times the usual work: so long the whole standard is insisted on,
_SPECIAL_HELD_FOR = 6  # or so long for an order that may rule it out; then the gate slowly opens
_GIVEN_UP_AFTER = 6  # times that
_CHOOSY = 0.3  # for this share of that time, a puzzle may be passed over for the balance of the pack
_IDLE_ROUNDS, _NESTED_IDLE_ROUNDS = 2, 30  # of polishing without a gain. Nothing leads toward a nested what-if
_GAIN = 0.9
_ZEAL_STEP = 0.15
_NOT_BEGUN = -1  # in place of a flaw
_FRUITLESS = 40  # sketches in a row that could not even begin
_CRAMPED_BLANKS, _CRAMPED_TRIES = 60, 12  # with more blanks, a sketch has room enough
_NUMBERINGS = 4  # of one sketch: other numbers can turn the canonical form, and so move the score and break ties anew
_GATE_WEIGHT = 100  # in the last polish, against the aims


class CraftedSearch:
    """The outcome of `find` depends on its seed alone."""

    def __init__(self, section: Section, requirements: Requirements) -> None:
        self._section, self._requirements = section, requirements
        self._cells = cells = math.prod(section.size)
        self._is_special = bool(section.require or section.forbid or section.sets or section.has_wish)
        held_for = _HELD_FOR if is_promised(section) and not self._is_special else _SPECIAL_HELD_FOR
        self._costs, self._scale = _COSTS[section.level], grown(section, _GROWTH)
        self._patience = self._costs.usual * self._scale * (held_for if min(section.size) >= STANDARD_SIDE else 1)
        self._budget = max(_BUDGET * max(cells, 100) // 100, _GIVEN_UP_AFTER * self._patience)
        self._scarce = [] if self._is_special else scarce(section)
        self._bounds = standard(section, requirements.scores)
        self._board, self._sketch, self._palette = new_board(), new_sketch(), new_record(Palette)
        self._gate = _goal((one, one.gate) for one in self._bounds)
        self._aims = _aims(self._bounds, last_aims(section))
        self._groundwork = Groundwork(section, self._sketch["setter"])
        self._sketch["plan"] = draw_plan(section, requirements, CHARACTERS[0], Random(0), 0, is_strict=True)
        self._wish = new_record(Wish) if section.has_wish else None
        if self._wish is not None:
            self._wish["state"][:cells] = states_of(section.shading or ["?" * cells])
            self._wish["image"][:cells] = [image_of(cell, section.size, section.symmetry) for cell in range(cells)]

    def find(self, seed: int) -> Found | None:
        """First on a motif. A wish or a special order comes before that, and so at last does the level."""
        self._sketch["lottery"]["random"], random = seed, Random(seed)
        aim, section = weighted(self._aims, random), self._section
        if section.motif != NO_MOTIF and (section.motif or min(section.size) >= STANDARD_SIDE):
            insists = bool(section.motif) and not self._is_special
            found = self._searched(aim, random, self._budget if insists else self._patience, with_motif=True)
            if found or insists:
                return found
        found = self._searched(aim, random, self._budget, with_motif=False)
        found = found or next(filter(None, (self._cramped(random) for _ in range(_CRAMPED_TRIES))), None)
        return found and found._replace(short_of=(*found.short_of, *["motif"] * section.has_own_motif))

    def _searched(self, aim: "_Aim", random: Random, budget: float, with_motif: bool) -> Found | None:
        sketch, section = self._sketch, self._section
        work, zeal, fruitless = 0, 0.0, 0
        self._groundwork.forget()
        while work < budget:
            overdue = max(work / self._patience - 1, 0)
            tolerance = overdue * overdue * (1 + overdue)
            is_laid = self._groundwork.lay(random, with_motif, aim.character, is_sealed=work < self._budget // 4)
            sketch["plan"] = draw_plan(section, self._requirements, aim.character, random, zeal, is_strict=overdue < 1)
            sketch["goal"], sketch["kept"]["flaw"], self._board["work"] = aim.goal, _NOT_BEGUN, 0
            done = is_laid and self._sketched()
            if done and (flaw := self._polished(tolerance)) < UNSOLVED:
                zeal = min(max(zeal + _ZEAL_STEP * self._pull(), -1), 1)
                is_good = flaw <= tolerance and self._finished(aim)
                is_choosy = work < self._patience * _CHOOSY
                if (
                    is_good
                    and not (is_choosy and self._is_passed_over(random))
                    and (found := self._numbered(tolerance))
                ):
                    return found
            work += _CALLS + int(self._board["work"])
            fruitless = fruitless + 1 if sketch["kept"]["flaw"] == _NOT_BEGUN else 0
            if fruitless:
                self._groundwork.forget()
            if fruitless == _FRUITLESS:
                check_wish(section, in_full=not with_motif)
                return None
        return None

    def _sketched(self) -> bool:
        return FINISHED in self._slices(_SLICE)

    def _slices(self, work: int) -> Iterator[int]:
        """Begin a sketch, and give its status after each slice of so much work."""
        board, sketch, status = self._board, self._sketch, WORKING
        calls.begin(board, sketch, *self._section.size)
        if self._wish is not None:
            self._wish["witness"] = 0
        while status == WORKING:
            checkpoint()
            if self._wish is None:
                status = calls.lay_twins(board, sketch, work)
            else:
                status = calls.lay_twins_to_wish(board, sketch, self._wish, work)
            yield status

    def _polished(self, tolerance: float) -> float:
        """The flaw that is left."""
        self._sketch["goal"] = self._gate
        flaw = least = calls.improve(self._board, self._sketch, 0)
        worth = UNSOLVED / 2 if self._is_special or tolerance else self._costs.worth
        idle, most_idle = 0, _NESTED_IDLE_ROUNDS if self._requirements.nests else _IDLE_ROUNDS
        while 0 < flaw <= worth and idle < most_idle:
            checkpoint()
            flaw = calls.improve(self._board, self._sketch, int(self._costs.polish * self._scale))
            least, idle = (flaw, 0) if flaw < least * _GAIN else (least, idle + 1)
        return flaw

    def _finished(self, aim: "_Aim") -> bool:
        """A last polish, toward the aims. Its work is small beside that of a sketch that has come so far."""
        sketch = self._sketch
        if sketch["kept"]["flaw"] or not self._costs.finish:
            return True
        sketch["goal"] = aim.finish
        calls.improve(self._board, sketch, int(self._costs.finish * self._scale))
        sketch["goal"] = self._gate
        return not calls.improve(self._board, sketch, 0)

    def _is_passed_over(self, random: Random) -> bool:
        """Each miss makes a puzzle rarer in the pack. None bars it."""
        figures = self._sketch["kept"]["figures"]
        missed = [
            one for one in self._scarce if not one.aim[0] <= figures[one.figure] / max(figures[one.of], 1) <= one.aim[1]
        ]
        return random.random() >= math.prod(one.weight for one in missed)

    def _pull(self) -> int:
        """1 if the next sketch should be more work than the last, and -1 if less."""
        kept = self._sketch["kept"]
        if not (lack := float(kept["lacks"]["score"])):
            return 0
        self._requirements.note_score(round(float(kept["figures"]["score"]), 1))
        return 1 if lack > 0 else -1

    def _numbered(self, tolerance: float) -> Found | None:
        """Many given numbers may force further twins. The fill is then loose, and is measured again."""
        board, palette = self._board, self._palette
        for _ in range(_NUMBERINGS):
            board["work"] += _CALLS + 100 * self._cells
            if not any(
                calls.fill(board, self._sketch, palette, loose) for loose in range(1 + bool(self._section.given))
            ):
                return None
            if found := self._gated(palette["number"][: self._cells], tolerance):
                return found
        return None

    def _gated(self, numbers: Numbers, tolerance: float) -> Found | None:
        section, answer = self._section, marks_of(self._board["answer"][: self._cells], self._section.size[1])
        engine = engine_for(numbers, section.size[1])
        engine = blanked(engine.grid, self._groundwork.cells()) if section.blanks else engine
        grade = graded(engine, answer, nests=self._requirements.nests)
        if grade is None or grade.level is not section.level:
            return None
        kept = self.measured(engine, answer) if self._palette["loose"] else self._sketch["kept"]
        if kept is None:
            return None
        sets = int(kept["figures"]["sets"])
        grade = replace(grade, sets=sets if sets <= MOST_SETS else None)
        misses = [(one, abs(kept["lacks"][one.figure])) for one in self._bounds if one.name] if kept["flaw"] else []
        if self._requirements.misfit(engine.grid, grade) or sum(one.weight * miss for one, miss in misses) > tolerance:
            return None
        short_of = tuple(dict.fromkeys(one.name or "" for one, miss in misses if miss))
        return Found(engine.grid, grade, "crafted", short_of, self._groundwork.motif)

    def measured(self, engine: Engine, answer: Marks) -> np.void | None:
        """The path of a unique grid, with its `figures` and `lacks`; None if the level does not solve it."""
        engine.know(answer)
        self._sketch["goal"] = self._gate
        return None if calls.improve(engine.board, self._sketch, 0) == UNSOLVED else self._sketch["kept"]

    def _cramped(self, random: Random) -> Found | None:
        """Around many given numbers: fill the blanks for some answer that the wish allows, and climb from there."""
        board, size, cells = self._board, self._section.size, self._cells
        is_blank = self._sketch["setter"]["given"][:cells] == BLANK
        if self._wish is None or is_blank.sum() > _CRAMPED_BLANKS or is_blank.all():
            return None
        self._sketched()
        calls.begin(board, self._sketch, *size)
        witness = board["answer"][:cells] = self._wish["witness"][:cells]
        if not (witness.all() and calls.fill(board, self._sketch, self._palette, 1)):
            return None
        answer = marks_of(board["answer"][:cells], size[1])

        def flaw(numbers: Numbers) -> float:
            path = self.measured(engine_for(numbers.ravel(), size[1]), answer)
            return UNSOLVED + self._sketch["tried"]["figures"]["room"] if path is None else path["flaw"]

        grids = (one.reshape(size) for one in (self._palette["number"][:cells], is_blank, witness == SHADED))
        numbers = climbed(*grids, flaw=flaw, random=random)
        return self._gated(numbers.ravel(), ANY) if flaw(numbers) < UNSOLVED else None


@dataclass(eq=False)
class _Aim:
    character: Character
    goal: np.void
    finish: np.void


def _aims(bounds: list[Bound], last: list[Bound]) -> dict[_Aim, float]:
    """That of each character, with its odds."""
    gate, odds = [(one._replace(weight=one.weight * _GATE_WEIGHT), one.gate) for one in bounds], {}
    for character in CHARACTERS:
        steered, polished = ([(one, character.aims.get(one.figure, one.aim)) for one in own] for own in (bounds, last))
        odds[_Aim(character, _goal(steered), _goal(gate + polished))] = character.odds
    return odds


def _goal(bounds: Iterable[tuple[Bound, Range]]) -> np.void:
    goal = new_record(Goal)
    goal["most"]["all"] = ANY
    for bound, (least, most) in bounds:
        goal["of"][INDEX_OF[bound.figure]] = INDEX_OF[bound.of]
        goal["least"][bound.figure], goal["most"][bound.figure] = least, most
        goal["weight"][bound.figure] = bound.weight
    return goal
