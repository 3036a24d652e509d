"""A cover's colours, from the one that the user or the theme chose."""

from typing import NamedTuple

from PIL.ImageColor import getrgb

from ...pictures.picture import INK, PAPER, Colour
from ..ornaments import mixed

_GOLD: Colour = (255, 200, 46)
_CRIMSON: Colour = (200, 28, 44)
_NAVY: Colour = (16, 28, 60)
_NIGHT: Colour = (10, 12, 20)
_READABLE, _READABLE_WHEN_LARGE, _READABLE_AS_FIGURES = 4.5, 3.0, 7.0  # contrast ratios


class Palette(NamedTuple):
    ground: Colour
    ink: Colour  # for text on the ground
    pattern: Colour  # a shade off the ground
    shadow: Colour
    deep: Colour  # for the grid, on white
    accent: Colour  # it stands out from the ground
    on_accent: Colour
    on_ink: Colour = PAPER


def palette_for(colour: str, ink: str, accent: str) -> Palette:
    """A theme's ink and accent are taken if they can be read on the colour."""
    ground, own_ink, own_accent = (getrgb(written)[:3] for written in (colour, ink, accent))
    palette = _derived(ground)
    if contrast(ground, own_ink) >= _READABLE:
        is_dark = contrast(own_ink, PAPER) >= _READABLE_AS_FIGURES
        palette = palette._replace(ink=own_ink, deep=own_ink if is_dark else palette.deep)
    if contrast(ground, own_accent) >= _READABLE_WHEN_LARGE:
        palette = palette._replace(accent=own_accent, on_accent=_readable_on(own_accent, palette.deep))
    return palette._replace(on_ink=_readable_on(palette.ink, palette.deep))


def _readable_on(colour: Colour, dark: Colour) -> Colour:
    return next((ink for ink in (PAPER, dark) if contrast(colour, ink) >= _READABLE), INK)


def _derived(ground: Colour) -> Palette:
    on_white = contrast(ground, PAPER)
    if on_white >= _READABLE:
        deep = mixed(ground, _NIGHT, 0.8 if on_white < 7 else 0.45)
        accent = _GOLD if contrast(ground, _GOLD) >= _READABLE_WHEN_LARGE else PAPER
        pattern = mixed(ground, PAPER, 0.07) if on_white > 7 else mixed(ground, _NIGHT, 0.1)
        return Palette(ground, PAPER, pattern, mixed(ground, _NIGHT, 0.5), deep, accent, deep)
    ink = _NAVY if contrast(ground, _NAVY) >= _READABLE else INK
    pattern = mixed(ground, PAPER, 0.22) if on_white > 1.3 else mixed(ground, _NIGHT, 0.05)
    accent, on_accent = (_CRIMSON, PAPER) if contrast(ground, _CRIMSON) >= _READABLE_WHEN_LARGE else (ink, _GOLD)
    return Palette(ground, ink, pattern, mixed(ground, _NIGHT, 0.25), ink, accent, on_accent)


def contrast(one: Colour, other: Colour) -> float:
    """The ratio of WCAG, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    linear = (part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
