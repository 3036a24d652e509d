"""A lesson on paper: its idea, its example and its exercises. And the answers to those."""

from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase

from ...model.language.explanations import Teller
from ...model.language.words import Words
from ...model.paper import MM
from ...solver import Technique
from ...solver.logic.scene import Scene
from ...solver.marks import SHADED, WHITE
from ..lessons import Lesson, Position
from ..pictures.step_picture import step_figure_size
from .captions import pointer
from .flow import Flow, Span
from .lines import tidy
from .markdown import write_markdown
from .page_breaks import Piece
from .pages import Diagram, Link, Text
from .sheet import FRAME_ROOM, LEADING
from .walkthrough import Moment, drawn, write_key

_CELL, _SMALLEST_CELL = 8 * MM, 6 * MM  # of an exercise
_CLING = 0.12  # a lesson stays in one piece, unless that leaves a page half empty
_LABELS = 1.4  # the room for the numbers of rows and columns, in their type size


def lesson_pieces(words: Words, lesson: Lesson, earlier: Sequence[Lesson]) -> list[Piece]:
    """A sign is explained where it first appears, or with the first lesson whose answers have it."""
    number, example = len(earlier) + 1, _moment(words, lesson.example)
    signs = _signs(lesson).difference(*map(_signs, earlier))

    def write_example(flow: Flow) -> None:
        example.write(flow)
        if signs:
            write_key(flow, signs)

    idea = prose_piece(lesson.text(words), words("guide_lesson", number=number, name=lesson.title(words)))
    return [idea, Piece(write_example, 2 * _CLING), Piece(partial(_write_exercises, number, lesson.exercises), _CLING)]


def prose_piece(text: str, heading: str = "") -> Piece:
    def write(flow: Flow) -> None:
        if heading:
            flow.subheading(heading)
        write_markdown(flow, text)

    return Piece(write)


def answer_pieces(words: Words, number: int, lesson: Lesson) -> list[Piece]:
    """A wall or a proof has its picture. A pattern needs none."""
    moments = [_moment(words, one, _label(number, place)) for place, one in enumerate(lesson.exercises)]

    def write(place: int, flow: Flow) -> None:
        sheet, step, ((lead, text),) = flow.sheet, lesson.exercises[place].step, moments[place].paragraphs
        if not place:
            flow.y += sheet.small_size * 0.5 if flow.y else 0
            flow.add(Link(0, flow.y, flow.width, sheet.text_size * LEADING, f"answers {number}", f"exercises {number}"))
            flow.write(words("guide_lesson", number=number, name=lesson.title(words)), style=flow.face.bold)
        if step.assume or step.technique is Technique.WALL:
            moments[place].write(flow)
        else:
            flow.styled([Span(lead, flow.face.bold), Span(text, flow.face.regular)], sheet.small_size)

    return [Piece(partial(write, place)) for place in range(len(moments))]


def _moment(words: Words, position: Position, label: str = "") -> Moment:
    grid, marks, step, scene, _ = position
    told = Teller(grid, words).told(step)
    return Moment(grid, marks, scene, [(f"{label or told.name}. ", f"{told.reason} {told.routine}")])


def _write_exercises(number: int, exercises: Sequence[Position], flow: Flow) -> None:
    """Side by side, as many as fit."""
    least, size = flow.sheet.least_size, flow.sheet.small_size
    side, margin = max(one.grid.columns for one in exercises), least * _LABELS
    smallest = max(_SMALLEST_CELL, least / step_figure_size(exercises[0].grid))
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
        x, picture = place % across * pitch, drawn(grid, marks, Scene(), note_size=least / cell)
        flow.add(Text(x, flow.y + size, _label(number, place), size, flow.face.bold))
        flow.add(Diagram(x + margin, flow.y + size * 1.2 + margin, cell, grid, picture=picture))
    flow.y += height


def _write_question(flow: Flow, number: int, keep_with: float) -> None:
    """The page of the answers stands beside it or, if there is no room, below it."""
    sheet, size, bold = flow.sheet, flow.sheet.text_size, flow.face.bold
    question, note = tidy(sheet.words("guide_exercise")), tidy(sheet.words("guide_answers_on_page", page=999))
    is_beside = bold.width(question, size) + flow.face.regular.width(note, sheet.note_size) + size < flow.width
    flow.need(keep_with + size * LEADING * (1.5 if is_beside else 3.5), size * 0.5)
    flow.add(Link(0, flow.y, flow.width, size * LEADING, f"exercises {number}", f"answers {number}"))
    flow.write(question, size, bold)
    flow.y -= size * 0.6
    if sheet.options.answers != "separate":
        flow.y += 0 if is_beside else size * LEADING
        baseline = flow.y - size * (LEADING - 1.07)
        flow.add(pointer(sheet, flow.width, baseline, "guide_answers_on_page", f"answers {number}"))
    flow.y += size * 0.2


def _label(number: int, place: int) -> str:
    return f"{number}{ascii_lowercase[place]}"


def _signs(lesson: Lesson) -> set[str]:
    """The keys of those in its pictures."""
    marks = "".join(lesson.example.marks)
    signs = [sign for one in (lesson.example, *lesson.exercises) for sign in one.scene.signs()]
    earlier = [name for name, mark in (("earlier_shaded", SHADED), ("earlier_white", WHITE)) if mark in marks]
    return {f"key_{sign}" for sign in earlier + signs}
