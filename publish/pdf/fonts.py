"""Font files: finding one in a weight, measuring it, and cutting a variable one down to that weight."""

import logging
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ttf_opensans import opensans

from ...model.paths import PathLike, file_errors
from ...solver import InputError

OPEN_SANS = "Open Sans"

# From the OS/2 table's fsType. Bit 1 alone forbids embedding; the others forbid a subset, and outlines.
_LICENCE, _RESTRICTED, _WHOLE_OR_BITMAP = 0x000E, 0x0002, 0x0300
_USUAL_CAPITAL = 0.714


class Font(NamedTuple):
    path: Path
    widths: dict[str, float]  # of each character that it has, for a size of 1
    capital: float  # the height of an H
    weight: float | None = None  # only of a variable font


def find_font(source: str | Path, weight: int, italic: bool = False) -> Font:
    """From a file or the name of a family, as near to that weight and slant as it comes."""
    if isinstance(source, Path):
        return load_font(source, weight)
    if source.lower() == OPEN_SANS.lower():
        return load_font(opensans(font_weight=weight, italic=italic).path, weight)
    import fontpkg

    try:
        slant = "italic" if "italic" in fontpkg.family(source).styles and italic else "normal"
    except fontpkg.FamilyNotInstalled:
        known = ", ".join(sorted({OPEN_SANS, *(family.name for family in fontpkg.families().values())}))
        raise InputError(f"no font family is called {source!r}; give a font's file, or one of {known}") from None
    return load_font(fontpkg.path(source, weight, slant, nearest=True), weight)


def load_font(path: PathLike, weight: int) -> Font:
    with file_errors(path, "read the font"), open(path, "rb"):
        return _load(Path(path), Path(path).stat().st_mtime, weight)


@lru_cache(maxsize=32)
def _load(path: Path, modified: float, weight: int) -> Font:
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # it reports each table that it drops or cannot read
    try:
        with TTFont(path, lazy=True, fontNumber=0) as opened:
            _check(opened, path)
            return _measured(opened, path, weight)
    except InputError:
        raise
    except ImportError:  # of Brotli
        raise InputError(f"{path} is packed for the web as WOFF2; give the font's .ttf or .otf file") from None
    except Exception:  # fontTools raises errors of every kind on a damaged file
        raise InputError(f"{path} is not a TrueType or OpenType font with outlines") from None


def _check(font: Any, path: Path) -> None:
    if "CFF2" in font:
        raise InputError(f"{path} is a variable .otf font, which a PDF cannot hold; give its .ttf, or one weight of it")
    if not ("glyf" in font or "CFF " in font) or "post" not in font:
        raise ValueError("no outlines")
    terms = font["OS/2"].fsType
    if terms & _LICENCE == _RESTRICTED or terms & _WHOLE_OR_BITMAP:
        raise InputError(f"the font {path} says that its licence forbids embedding it, or a part of it; use another")


def _measured(font: Any, path: Path, weight: int) -> Font:
    em, names = font["head"].unitsPerEm, font.getBestCmap()
    capital = getattr(font["OS/2"], "sCapHeight", 0) / em or _USUAL_CAPITAL
    axis = next((axis for axis in font["fvar"].axes if axis.axisTag == "wght"), None) if "fvar" in font else None
    if axis is None:
        metrics = font["hmtx"].metrics
        return Font(path, {chr(code): metrics[name][0] / em for code, name in names.items()}, capital)
    nearest = min(max(weight, axis.minValue), axis.maxValue)
    return Font(path, _varied_widths(font, nearest), capital, nearest)


def _varied_widths(font: Any, weight: float) -> dict[str, float]:
    from fontTools.pens.basePen import NullPen

    glyphs, em, widths = font.getGlyphSet(location={"wght": weight}), font["head"].unitsPerEm, {}
    for code, name in font.getBestCmap().items():
        glyph = glyphs[name]
        if "HVAR" not in font:  # then a width is known only from the outline
            glyph.draw(NullPen())
        widths[chr(code)] = round(glyph.width) / em
    return widths


def reach(font: Font, text: str) -> tuple[float, float]:
    """How far the ink of the text goes above the baseline, and below it, for a size of 1."""
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.ttLib import TTFont

    with TTFont(font.path, lazy=True, fontNumber=0) as opened:
        shapes: Any = opened
        glyphs, names = (
            shapes.getGlyphSet(location={"wght": font.weight} if font.weight else None),
            shapes.getBestCmap(),
        )
        pen = BoundsPen(glyphs)
        for character in set(text):
            glyphs[names[ord(character)]].draw(pen)
        _, bottom, _, top = pen.bounds or (0, 0, 0, 0)
        return top / shapes["head"].unitsPerEm, -bottom / shapes["head"].unitsPerEm


def write_instance(font: Font, characters: Iterable[str], path: Path) -> None:
    """A PDF holds no variable font. Only some characters are kept, because all of a Japanese font takes minutes."""
    from fontTools import subset
    from fontTools.ttLib import TTFont
    from fontTools.varLib.instancer import instantiateVariableFont

    with TTFont(font.path, fontNumber=0, recalcTimestamp=False) as opened:
        cut: Any = opened
        options = subset.Options(layout_features=[], notdef_outline=True, name_IDs=["*"])
        options.drop_tables += ["GSUB", "GPOS", "GDEF"]
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=map(ord, characters))
        subsetter.subset(cut)
        axes = {axis.axisTag: None for axis in cut["fvar"].axes} | {"wght": font.weight}
        instantiateVariableFont(cut, axes, inplace=True)
        family, cut["name"].names = cut["name"].getBestFamilyName(), []
        cut["name"].setName(f"{family} {font.weight:g}", 4, 3, 1, 0x409)  # or a reader may take one weight for another
        cut.flavor = None
        cut.save(path)
