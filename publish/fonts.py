"""Font files: finding one in a weight, measuring it, tracing its letters, and cutting a variable one down."""

import logging
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from ..model.paths import file_errors
from ..solver import InputError

OPEN_SANS = "Open Sans"

# From the OS/2 table's fsType. Bit 1 alone forbids embedding; the others forbid a subset, and outlines.
_LICENCE, _RESTRICTED, _WHOLE_OR_BITMAP = 0x000E, 0x0002, 0x0300
_USUAL_CAPITAL = 0.714


@dataclass(frozen=True, eq=False)
class Font:
    path: Path
    widths: dict[str, float]  # of each character that it has, for a size of 1
    capital: float  # the height of an H
    weight: float | None  # only of a variable font


def find_font(source: str | Path = OPEN_SANS, weight: int = 400, italic: bool = False) -> Font:
    """From a file or the name of a family, as near to that weight and slant as it comes."""
    path = source if isinstance(source, Path) else _file_of(source, weight, italic)
    with file_errors(path, "read the font"), open(path, "rb"):
        return _load(path, path.stat().st_mtime, weight)


@cache
def _file_of(family: str, weight: int, italic: bool) -> Path:
    if family.lower() == OPEN_SANS.lower():
        from ttf_opensans import opensans  # it loads Pillow

        return Path(opensans(font_weight=weight, italic=italic).path)
    import fontpkg

    try:
        slant = "italic" if "italic" in fontpkg.family(family).styles and italic else "normal"
    except fontpkg.FamilyNotInstalled:
        known = ", ".join(sorted({OPEN_SANS, *(one.name for one in fontpkg.families().values())}))
        raise InputError(f"no font family is called {family!r}; give a font's file, or one of {known}") from None
    return fontpkg.path(family, weight, slant, nearest=True)


def _opened(path: Path) -> Any:
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # it reports each table that it drops or cannot read
    return TTFont(path, lazy=True, fontNumber=0, recalcTimestamp=False)


@lru_cache(maxsize=32)
def _load(path: Path, modified: float, weight: int) -> Font:
    try:
        with _opened(path) as font:
            _check(font, path)
            return _measured(font, path, weight)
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
    from fontTools.pens.basePen import NullPen

    axis = next((axis for axis in font["fvar"].axes if axis.axisTag == "wght"), None) if "fvar" in font else None
    nearest = axis and min(max(weight, axis.minValue), axis.maxValue)
    glyphs, em, widths = font.getGlyphSet(location=nearest and {"wght": nearest}), font["head"].unitsPerEm, {}
    for code, name in font.getBestCmap().items():
        glyph = glyphs[name]
        if axis and "HVAR" not in font:  # then a width is known only from the outline
            glyph.draw(NullPen())
        widths[chr(code)] = round(glyph.width) / em
    return Font(path, widths, getattr(font["OS/2"], "sCapHeight", 0) / em or _USUAL_CAPITAL, nearest)


@lru_cache(maxsize=32)
def outlines(font: Font, characters: frozenset[str]) -> dict[str, Any]:
    """For each character, a recording that a fontTools pen can replay. Its size is 1."""
    from fontTools.pens.recordingPen import DecomposingRecordingPen, RecordingPen
    from fontTools.pens.transformPen import TransformPen

    found = {character: RecordingPen() for character in characters}
    with _opened(font.path) as opened:
        glyphs, em = opened.getGlyphSet(location=font.weight and {"wght": font.weight}), opened["head"].unitsPerEm
        for character, pen in found.items():
            glyphs[opened.getBestCmap().get(ord(character), ".notdef")].draw(whole := DecomposingRecordingPen(glyphs))
            whole.replay(TransformPen(pen, (1 / em, 0, 0, 1 / em, 0, 0)))
    return found


@lru_cache(maxsize=32)
def static_file(font: Font, characters: frozenset[str]) -> bytes:
    """Its file; or of a variable font, which no PDF holds, these characters in one weight. All would take minutes."""
    if not font.weight:
        return font.path.read_bytes()
    from fontTools import subset
    from fontTools.varLib.instancer import instantiateVariableFont

    with _opened(font.path) as cut:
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
        cut.save(file := BytesIO())
    return file.getvalue()
