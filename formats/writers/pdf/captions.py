"""One numbered grid under its caption."""

from ..chapters import Numbered, rating_label
from .pages import Diagram, Link, Mark, Pips, Text
from .sheet import Sheet
from .typeface import tidy

_PIPS_WIDTH = 3.9  # in type sizes, with the space before them


def captioned(
    sheet: Sheet, item: Numbered, x: float, y: float, room: float, cell: float, *, answer: bool
) -> list[Mark]:
    """Centred in the `room` to the right of `x`. A caption may be wider than a narrow grid."""
    grid, number = item.puzzle.grid, item.number
    width, height, caption = cell * grid.columns, cell * grid.rows, sheet.caption_room(answer=answer)
    left = x + (room - width) / 2
    here, there = ("answer", "puzzle") if answer else ("puzzle", "answer")
    span = min(room, max(width, sheet.caption_size(answer=answer) * (7 if answer else 10)))
    return [
        *_caption(sheet, item, x + (room - span) / 2, y, span, answer),
        Diagram(left, y + caption, cell, grid, item.puzzle.solution if answer else None),
        Link(left, y, width, caption + height, f"{here} {number}", f"{there} {number}"),
    ]


def _caption(sheet: Sheet, item: Numbered, x: float, y: float, span: float, answer: bool) -> list[Mark]:
    """The fullest one that fits."""
    face, words, puzzle = sheet.face, sheet.words, item.puzzle
    size, small = sheet.caption_size(answer=answer), sheet.small_size
    name, bare = tidy(words("puzzle", number=item.number)), str(item.number)
    rating, level = tidy(rating_label(puzzle, words)), tidy(words(puzzle.level.value))
    forms = [(name, rating, True), (name, level, True), (name, level, False), (bare, level, False)]

    def room_beside(left: str, pips: bool) -> float:
        return span - face.width(left, size, True) - size * 0.7 - pips * small * _PIPS_WIDTH

    allowed = forms[2:] if answer else forms
    fitting = (form for form in allowed if face.width(form[1], small) <= room_beside(form[0], form[2]))
    left, right, pips = next(fitting, forms[-1])
    room = room_beside(left, pips)
    baseline, end = y + size * 1.05, x + span - pips * small * _PIPS_WIDTH
    marks: list[Mark] = [Text(x, baseline, left, size, bold=True)]
    if room > small * 2:
        marks.append(Text(end, baseline, face.shorten(right, small, room), small, align="right"))
    if pips:
        marks.append(Pips(x + span, baseline - small * 0.33, small * 0.5, puzzle.level.rank + 1))
    return marks
