"""A lesson on paper: its idea, its example in stages, and its exercises. And the answers to those."""

from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...solver import Grid, Technique
from ...solver.grid import twin_groups
from ...solver.logic.scene import Scene
from ..lessons import Lesson, Position, Solve
from .flow import Flow, Span
from .gallery import Gallery, cells_for, write_rows
from .pages import Link
from .sheet import LEADING, Sheet
from .stages import staged
from .walkthrough import Moment, moments

THREE_SETS = Grid([[3, 4, 4, 1, 6], [2, 3, 1, 6, 2], [4, 1, 6, 2, 3], [5, 6, 3, 5, 5]])
_ANSWER_CELL = 25.0


def lesson_gallery(words: Words, number: int, lesson: Lesson) -> Gallery:
    exercises = [Moment(one.grid, one.marks, Scene(), [(label, "")]) for label, one in _labelled(number, lesson)]
    heading, stages = words("guide_lesson", number=number, name=lesson.title(words)), staged(lesson.example, words)
    question = partial(_write_question, number)
    return Gallery(heading, lesson.text(words), stages, exercises, question, f"lesson {lesson.key}")


def sets_gallery(words: Words) -> Gallery:
    rings, caption = Scene(tuple(map(tuple, twin_groups(THREE_SETS)))), [("", words("guide_sets_shown"))]
    return Gallery(words("guide_sets_title"), words("guide_sets"), [Moment(THREE_SETS, (), rings, caption, True)])


def solve_gallery(sheet: Sheet, solve: Solve) -> Gallery:
    shown = [_plainer(one._replace(may_crop=False)) for one in moments(sheet, solve.grid, solve.steps, "")]
    return Gallery(sheet.words(solve.heading), sheet.words(f"{solve.heading}_text"), shown)


def write_answers(flow: Flow, number: int, lesson: Lesson) -> None:
    """A wall or a proof has its picture. A pattern needs none."""
    sheet, words, step = flow.sheet, flow.sheet.words, lesson.example.step

    def write_heading(flow: Flow) -> None:
        flow.add(Link(0, flow.y, flow.width, sheet.text_size * LEADING, f"answers {number}", f"exercises {number}"))
        flow.write(words("guide_lesson", number=number, name=lesson.title(words)), style=flow.face.bold)

    answers = [_answer(words, *labelled) for labelled in _labelled(number, lesson)]
    flow.need(sheet.text_size * 7, sheet.small_size * 0.5)
    if step.assume or step.technique is Technique.WALL:
        beside = [] if sheet.options.large_print else cells_for(sheet, answers, 2)
        return write_rows(flow, answers, 1 + bool(beside), min([_ANSWER_CELL, *beside[:1]]), write_heading)
    write_heading(flow)
    for lead, text in (moment.paragraphs[0] for moment in answers):
        flow.styled([Span(lead, flow.face.bold), Span(text, flow.face.regular)], sheet.small_size)


def _plainer(moment: Moment) -> Moment:
    """The tags of a what-if are signs enough, so its sets lose their rings."""
    return moment._replace(scene=replace(moment.scene, rests=())) if moment.scene.supposed else moment


def _answer(words: Words, label: str, position: Position) -> Moment:
    grid, marks, step, scene, _ = position
    told = Teller(grid, words).told(step)
    return _plainer(Moment(grid, marks, scene, [(f"{label}. ", f"{told.reason} {told.routine}")]))


def _write_question(number: int, flow: Flow) -> None:
    sheet, size = flow.sheet, flow.sheet.text_size
    where = f" {sheet.words('guide_answers_on_page', page='{page}')}" * (sheet.options.answers != "separate")
    flow.add(Link(0, flow.y, flow.width, size * LEADING, f"exercises {number}", f"answers {number}"))
    spans = [Span(sheet.words("guide_exercise"), flow.face.bold), Span(where, flow.face.regular)]
    flow.styled(spans, size, page_of=f"answers {number}" * bool(where))
    flow.y -= size * 0.4


def _labelled(number: int, lesson: Lesson) -> list[tuple[str, Position]]:
    return [(f"{number}{letter}", one) for letter, one in zip(ascii_lowercase, lesson.exercises, strict=False)]
