"""The guide: each lesson before the first chapter that needs it, whole solves, and the answers to the exercises."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...solver import Grid, Step, explain
from ...solver.logic.steps import PROOF_KINDS
from ..chapters import Chapter
from ..lessons import FIRST_LESSONS, Lesson, keys_needed, lesson_key, lessons
from .flow import Flow
from .lesson import answer_pieces, lesson_pieces, prose_piece
from .matter import Part
from .page_breaks import Piece, write_pieces
from .sheet import Sheet
from .walkthrough import moments

# Easy puzzles of our own, from the richest down. The first that needs the fewest other lessons is worked through.
WORKED = (
    "22244 45132 23541 55425 14453",
    "35143 12544 53322 23312 21432",
    "43451 54325 21135 35312 41341",
    "21343 35214 12535 22451 23225",
    "14452 31321 32415 35443 53441",
    "41325 45413 14454 23514 34112",
)
# Hard ones. The first that needs nothing untaught follows the first lessons on sets.
WORKED_HARD = (
    "13352 42325 51235 32241 24132",
    "42312 23445 24351 51122 12534",
    "15543 24415 44153 51332 53124",
    "34223 21452 45314 12335 43441",
)
_SOLVE_CLING = 0.04


class _Solve(NamedTuple):
    grid: Grid
    steps: Sequence[Step]
    keys: set[str]  # of its lessons


class Guide:
    def __init__(self, chapters: Sequence[Chapter], *, in_turn: bool) -> None:
        """Unless they come `in_turn`, all the lessons stand before the first chapter."""
        self._titles = [chapter.title for chapter in chapters]
        needs = [keys_needed(item.puzzle for item in chapter.puzzles) for chapter in chapters]
        needs = needs if in_turn else [set[str]().union(*needs)]
        self._worked = min(map(_solve, WORKED), key=lambda solve: len(solve.keys - needs[0]))
        needs[0] |= self._worked.keys
        self._taught: list[Lesson] = []
        self._new: list[list[Lesson]] = []  # for each chapter
        for keys in needs:
            self._new.append(lessons(keys.difference(lesson.key for lesson in self._taught)))
            self._taught += self._new[-1]

    def opening(self, sheet: Sheet) -> Part:
        words, first = sheet.words, [lesson for lesson in self._new[0] if lesson.key in FIRST_LESSONS]
        prose = [prose_piece(words(key)) for key in ("guide_opening", "guide_terms")]
        worked = _worked(sheet, self._worked, "guide_worked")
        rest = self._pieces(sheet, self._new[0][len(first) :])
        return _part(sheet, words("guide"), [*prose, *self._pieces(sheet, first), *worked, *rest])

    def before(self, sheet: Sheet, chapter: int) -> list[Part]:
        """The lessons that a later chapter is the first to need, if there are any."""
        if not chapter or not self._new[chapter]:
            return []
        title = sheet.words("guide_for", guide=sheet.words("guide"), chapter=self._titles[chapter])
        return [_part(sheet, title, list(self._pieces(sheet, self._new[chapter])))]

    def answers(self, sheet: Sheet) -> Part:
        pieces = [piece for taught in enumerate(self._taught, 1) for piece in answer_pieces(sheet.words, *taught)]
        return _part(sheet, sheet.words("guide_answers"), pieces)

    def _pieces(self, sheet: Sheet, new: Sequence[Lesson]) -> Iterator[Piece]:
        first_proof = next((lesson for lesson in self._taught if lesson.key in PROOF_KINDS), None)
        for lesson in new:
            if lesson is first_proof:
                yield prose_piece(sheet.words("guide_sets"), sheet.words("guide_sets_title"))
            yield from lesson_pieces(sheet.words, lesson, earlier=self._taught[: self._taught.index(lesson)])
        if first_proof in new:
            known = {lesson.key for lesson in self._taught[: self._taught.index(new[-1]) + 1]}
            if hard := next((solve for solve in map(_solve, WORKED_HARD) if solve.keys <= known), None):
                yield from _worked(sheet, hard, "guide_worked_hard")


def _part(sheet: Sheet, title: str, pieces: Sequence[Piece]) -> Part:
    flow = Flow(sheet, title).titled()
    write_pieces(flow, pieces)
    return Part(title, flow.pages)


@cache
def _solve(rows: str) -> _Solve:
    grid = Grid([list(map(int, row)) for row in rows.split()])
    steps = explain(grid).steps or ()
    return _Solve(grid, steps, set(filter(None, (lesson_key(step.kind) for step in steps))))


def _worked(sheet: Sheet, solve: _Solve, heading_key: str) -> list[Piece]:
    first, *rest = moments(sheet, solve.grid, solve.steps, sheet.words(heading_key))
    return [Piece(first.write), *(Piece(moment.write, _SOLVE_CLING) for moment in rest)]
