"""The front of a cover. It has to work as a thumbnail: a large title, one picture, and one number."""

from . import card, field, lettering, photograph, playground, poster
from .design import Design

_FRONTS = {"card": card.front, "field": field.front, "poster": poster.front, "playground": playground.front}
BACK_ORNAMENTS = {"field": field.back, "poster": poster.back, "playground": playground.back}


def draw_front(design: Design) -> None:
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
