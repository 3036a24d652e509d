"""A cover as KDP takes it: one page with the back, the spine and the front, and a bleed all round."""

from collections.abc import Sequence

from fontTools.pens.boundsPen import BoundsPen

from ....model.paper import FEWEST_PAGES, INCH, MM, SMALLEST_TEXT
from ....solver import Puzzle
from ...fonts import outlines
from ..document import printed_title
from ..sheet import Sheet
from ..typeface import tidy
from . import card, field, lettering, photograph, playground, poster
from .back import back_text, draw_back
from .design import Design

_FEWEST_FOR_SPINE_TEXT = 80  # pages
_FOLD = 0.0625 * INCH  # spine text keeps so clear of each
_SPINE_END = 0.5 * INCH
_ASCENT, _DESCENT, _ROUNDING = 0.789, 0.241, 0.04  # in type sizes
_FRONTS = {"card": card.front, "field": field.front, "poster": poster.front, "playground": playground.front}
_BACK_ORNAMENTS = {"field": field.back, "poster": poster.back, "playground": playground.back}


def check_cover(sheet: Sheet, title: str | None) -> None:
    design = Design(sheet, printed_title(title, sheet.words), (), FEWEST_PAGES)
    back_text(design)
    if sheet.options.cover_image:
        photograph.load(design)


def cover_pdf(sheet: Sheet, title: str, puzzles: Sequence[Puzzle], pages: int) -> tuple[bytes, list[str]]:
    """The file, and notes: the first has its measures."""
    design = Design(sheet, title, puzzles, pages)
    design.fill(design.whole, design.palette.ground)
    if ornament := _BACK_ORNAMENTS.get(sheet.theme.cover_layout):
        ornament(design)
    draw_back(design)
    _draw_spine(design)
    _draw_front(design)
    return design.canvas.finish(), [_measures(design), *design.notes]


def _measures(design: Design) -> str:
    whole, spine = design.whole, design.spine.width
    return (
        f"the cover is {whole.width / INCH:.3f} x {whole.height / INCH:.3f} in "
        f"({whole.width / MM:.1f} x {whole.height / MM:.1f} mm) with its bleed, and the spine {spine / INCH:.3f} in "
        f"({spine / MM:.1f} mm), for {design.pages} pages of {design.sheet.options.stock} paper"
    )


def _draw_spine(design: Design) -> None:
    """It reads downwards. The author gives way to a long title."""
    spine, title, author = design.spine, tidy(design.title), tidy(design.sheet.options.author or "")
    heading, regular, ink = design.heading, design.face.regular, BoundsPen(None)
    for font, run in (*heading.runs(title), *regular.runs(author)):
        for outline in outlines(font, frozenset(run)).values():
            outline.replay(ink)
    _, bottom, _, top = ink.bounds or (0, 0, 0, 0)
    above, below = _ASCENT if top <= _ASCENT else top + _ROUNDING, max(_DESCENT, -bottom)
    largest = min((spine.width - 2 * _FOLD) / (above + below), spine.width * 0.5 + 2, 28)
    if design.pages < _FEWEST_FOR_SPINE_TEXT or largest < SMALLEST_TEXT:
        return design.notes.append(f"the spine of {design.pages} pages is too thin for text")
    room = spine.height - 2 * _SPINE_END
    shared = room / (heading.width(title, 1) + regular.width(f"      {author}", 1))
    author = author if shared >= max(largest * 0.6, SMALLEST_TEXT) else ""
    size = min(largest, shared) if author else heading.size_to_fit(title, largest, room)
    if size < SMALLEST_TEXT:
        return design.notes.append("the title is too long for the spine, which is left blank")
    x, y = spine.middle
    line = y + size * (above - below - heading.capital) / 2  # so that the ink, with its descenders, is centred
    with design.canvas.pdf.rotation(-90, x, y):
        start, align = (x - room / 2, "left") if author else (x, "centre")
        design.say(title, (start, line), size, design.palette.ink, align)
        smaller = max(size * 0.75, SMALLEST_TEXT)
        design.say(author, (x + room / 2, line), smaller, design.palette.accent, "right", regular)


def _draw_front(design: Design) -> None:
    """It has to work as a thumbnail: a large title, one picture, and one number."""
    options = design.sheet.options
    if not options.cover_image or options.cover_art == "window":
        return _FRONTS[design.sheet.theme.cover_layout](design)
    photograph.place(design, design.bled)
    if options.cover_art == "full":
        _plates(design)


def _plates(design: Design) -> None:
    """The words stand on plates of the cover's colour, so that they can be read over any picture."""
    unit, safe, palette = design.unit, design.safe, design.palette
    inner = safe._replace(width=safe.width * (0.5 if design.is_wide else 1)).inset(4 * unit)
    lines = lettering.heading(design, inner.width, safe.height * 0.26, 22)
    facts = " · ".join(filter(None, (f"{len(design.puzzles)} {lettering.noun(design)}", lettering.levels(design))))
    below = lettering.wrapped(design, facts, 4.4 * unit, inner.width, palette.accent)
    below += lettering.author(design, inner.width)
    radius = unit * {"card": 1.5, "playground": 5}.get(design.sheet.theme.cover_layout, 0)
    for block, top in ((lines, inner.y), (below, inner.bottom - lettering.height_of(below))):
        area = inner.between(top, top + lettering.height_of(block))
        design.fill(area.inset(-4 * unit), palette.ground, radius)
        lettering.write(design, block, area)
