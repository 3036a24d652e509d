"""A cover as KDP takes it: one page with the back, the spine and the front, and a bleed all round."""

from collections import Counter
from collections.abc import Sequence

from ....model.paper import FEWEST_PAGES, GUTTERS, INCH, MM, SMALLEST_TEXT
from ....model.print_options import PrintOptions
from ....solver import Puzzle
from ...chapters import Preview
from ..document import printed_title
from ..fonts import reach
from ..markdown import printed_text
from ..sheet import Sheet, choose_sheet
from ..typeface import tidy
from . import photograph
from .back import back_text, draw_back
from .design import Design
from .front import LAYOUTS, draw_front

_FEWEST_FOR_SPINE_TEXT = 80  # pages
_FOLD = 0.0625 * INCH  # spine text keeps so clear of each
_SPINE_END = 0.5 * INCH
_ASCENT, _DESCENT, _ROUNDING = 0.789, 0.241, 0.04  # in type sizes


def check_cover(title: str | None, previews: Counter[Preview], options: PrintOptions) -> None:
    sheet, _ = choose_sheet(options, list(previews), GUTTERS[0][1])
    sheet.face.check("the blurb", printed_text("the blurb", options.blurb or sheet.words("blurb")))
    design = Design(sheet, printed_title(title, sheet.words), (), FEWEST_PAGES)
    back_text(design)
    if options.cover_image:
        photograph.load(options.cover_image, design.palette.ground)


def cover_pdf(sheet: Sheet, title: str, puzzles: Sequence[Puzzle], pages: int) -> tuple[bytes, list[str]]:
    """The file, and notes: the first has its measures."""
    design = Design(sheet, title, puzzles, pages)
    design.fill(design.whole, design.palette.ground)
    LAYOUTS[sheet.theme.cover_layout].back(design)
    draw_back(design)
    notes = [_measures(design), *_draw_spine(design), *draw_front(design)]
    return design.canvas.finish(), notes


def _measures(design: Design) -> str:
    whole, spine = design.whole, design.spine.width
    return (
        f"the cover is {whole.width / INCH:.3f} x {whole.height / INCH:.3f} in "
        f"({whole.width / MM:.1f} x {whole.height / MM:.1f} mm) with its bleed, and the spine {spine / INCH:.3f} in "
        f"({spine / MM:.1f} mm), for {design.pages} pages of {design.sheet.options.stock} paper"
    )


def _draw_spine(design: Design) -> list[str]:
    """It reads downwards. The author gives way to a long title. Returns a note if it stays blank."""
    spine, title, author = design.spine, tidy(design.title), tidy(design.sheet.options.author or "")
    runs = (*design.face.runs(title, True), *design.face.runs(author, False))
    tops, bottoms = zip(*(reach(font, run) for font, run in runs), strict=True)
    above, below = _ASCENT if max(tops) <= _ASCENT else max(tops) + _ROUNDING, max(_DESCENT, *bottoms)
    depth = above + below
    largest = min((spine.width - 2 * _FOLD) / depth, spine.width * 0.5 + 2, 28)
    if design.pages < _FEWEST_FOR_SPINE_TEXT or largest < SMALLEST_TEXT:
        return [f"the spine of {design.pages} pages is too thin for text"]
    room = spine.height - 2 * _SPINE_END
    shared = room / (design.face.width(title, 1, True) + design.face.width(f"      {author}", 1))
    if shared < max(largest * 0.6, SMALLEST_TEXT):
        author = ""
    size = min(largest, shared) if author else design.size_to_fit(title, largest, room)
    if size < SMALLEST_TEXT:
        return ["the title is too long for the spine, which is left blank"]
    x, y = spine.middle
    line = y + size * (depth / 2 - below - design.face.capital / 2)  # so that the ink, with its descenders, is centred
    with design.canvas.pdf.rotation(-90, x, y):
        if author:
            design.say(title, x - room / 2, line, size, design.palette.ink, align="left")
            design.say(
                author,
                x + room / 2,
                line,
                max(size * 0.75, SMALLEST_TEXT),
                design.palette.accent,
                bold=False,
                align="right",
            )
        else:
            design.say(title, x, line, size, design.palette.ink)
    return []
