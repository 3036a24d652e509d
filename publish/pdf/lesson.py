"""A lesson on paper: its idea, its example and its exercises. And the answers to those."""

from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase

from ...model.language.explanations import Teller
from ...model.paper import MM
from ...solver import Technique
from ...solver.logic.scene import Scene, scene_of
from ...solver.marks import SHADED, WHITE
from ..lessons import Lesson, Position
from ..pictures.step_picture import draw_step, figure_size
from .flow import Flow, Span
from .markdown import write_markdown
from .page_breaks import Piece
from .pages import Diagram, Link, Pointer, Text
from .sheet import FRAME_ROOM, LEADING
from .walkthrough import least_text, write_key, write_step

_CELL, _SMALLEST_CELL = 8 * MM, 6 * MM  # of an exercise
_CLING = 0.12  # a lesson stays in one piece, unless that leaves a page half empty
_LABELS = 1.4  # the room for the numbers of rows and columns, in their type size


def lesson_pieces(lesson: Lesson, earlier: Sequence[Lesson]) -> list[Piece]:
    """A sign is explained where it first appears, or with the first lesson whose answers have it."""
    number, example = len(earlier) + 1, lesson.example

    def write_idea(flow: Flow) -> None:
        words = flow.sheet.words
        flow.subheading(words("guide_lesson", number=number, name=lesson.title(words)))
        write_markdown(flow, lesson.text(words))

    def write_example(flow: Flow) -> None:
        write_step(flow, example.grid, example.marks, example.step)
        if signs := _signs(lesson).difference(*map(_signs, earlier)):
            write_key(flow, signs)

    exercises = partial(_write_exercises, number, lesson.exercises)
    return [Piece(write_idea), Piece(write_example, 2 * _CLING), Piece(exercises, _CLING)]


def answer_pieces(number: int, lesson: Lesson) -> list[Piece]:
    return [Piece(partial(_write_answer, number, lesson, place)) for place in range(len(lesson.exercises))]


def _write_answer(number: int, lesson: Lesson, place: int, flow: Flow) -> None:
    """A wall or a proof has its picture. A pattern needs none."""
    sheet, label, (grid, marks, step, _) = flow.sheet, _label(number, place), lesson.exercises[place]
    if not place:
        flow.y += sheet.small_size * 0.5 if flow.y else 0
        flow.add(Link(0, flow.y, flow.width, sheet.text_size * LEADING, f"answers {number}", f"exercises {number}"))
        flow.write(sheet.words("guide_lesson", number=number, name=lesson.title(sheet.words)), bold=True)
    if step.assume or step.technique is Technique.WALL:
        write_step(flow, grid, marks, step, label)
    else:
        told = Teller(grid, sheet.words).told(step)
        flow.styled([Span(f"{label}. ", bold=True), Span(f"{told.reason} {told.routine}")], sheet.small_size)


def _write_exercises(number: int, exercises: Sequence[Position], flow: Flow) -> None:
    """Side by side, as many as fit."""
    least, size = least_text(flow.sheet), flow.sheet.small_size
    side, margin = max(one.grid.columns for one in exercises), least * _LABELS
    smallest = max(_SMALLEST_CELL, least / figure_size(exercises[0].grid))
    across = max(min(int((flow.width + size) / (margin + side * smallest + size)), len(exercises)), 1)
    pitch = (flow.width + size) / across
    cell = min(max(_CELL, smallest), (pitch - size - margin - FRAME_ROOM) / side)
    height = size * 1.2 + margin + side * cell + size
    for place, (grid, marks, *_) in enumerate(exercises):
        if not place:
            _write_question(flow, number, height)
        elif not place % across:
            flow.y += height
            flow.need(height)
        x, picture = place % across * pitch, draw_step(grid, marks, Scene(), note_size=least / cell)
        flow.add(Text(x, flow.y + size, _label(number, place), size, True))
        flow.add(Diagram(x + margin, flow.y + size * 1.2 + margin, cell, grid, picture=picture))
    flow.y += height


def _write_question(flow: Flow, number: int, keep_with: float) -> None:
    """The page of the answers stands beside it or, if there is no room, below it."""
    sheet, size = flow.sheet, flow.sheet.text_size
    question, pointer = sheet.words("guide_exercise"), sheet.words("guide_answers_on_page", page=999)
    is_beside = sheet.face.width(question, size, True) + sheet.face.width(pointer, sheet.note_size) + size < flow.width
    flow.y += size * 0.5 if flow.y else 0
    flow.need(keep_with + size * LEADING * (1.5 if is_beside else 3.5))
    flow.add(Link(0, flow.y, flow.width, size * LEADING, f"exercises {number}", f"answers {number}"))
    flow.write(question, bold=True)
    flow.y -= size * 0.6
    if sheet.options.answers != "separate":
        flow.y += 0 if is_beside else size * LEADING
        baseline = flow.y - size * (LEADING - 1.07)
        flow.add(Pointer(flow.width, baseline, "guide_answers_on_page", sheet.note_size, f"answers {number}"))
    flow.y += size * 0.2


def _label(number: int, place: int) -> str:
    return f"{number}{ascii_lowercase[place]}"


def _signs(lesson: Lesson) -> set[str]:
    """The keys of those in its pictures."""
    marks = "".join(lesson.example.marks)
    scenes = (scene_of(one.step, one.grid) for one in (lesson.example, *lesson.exercises))
    earlier = [name for name, mark in (("earlier_shaded", SHADED), ("earlier_white", WHITE)) if mark in marks]
    return {f"key_{sign}" for sign in (*earlier, *(sign for scene in scenes for sign in scene.signs()))}
