"""Putting fonts into PDFs, without doing the same work for each file.

fpdf2 reads a font for every PDF, and cuts it down to the letters in use. For a short PDF, that takes three times as
long as all the rest, and the PDFs of a series use the same letters. fpdf2 has no public way to keep that work, so
this leans on `OutputProducer._add_fonts`, and pyproject.toml names the releases in which that is known to hold.
"""

from copy import copy, deepcopy
from functools import lru_cache
from io import BytesIO
from typing import Any, cast

from fpdf import FPDF
from fpdf.fonts import SubsetMap, TTFFont
from fpdf.output import OutputProducer
from fpdf.syntax import PDFContentStream

cast(Any, PDFContentStream)._COMPRESSION_LEVEL = 4  # the usual 6 takes over twice as long, for 5% fewer bytes


def add_font(pdf: Any, content: bytes) -> str:
    """Like `pdf.add_font`, from the content of a font's file. Returns its name. `Producer` must write the PDF."""
    font = copy(_read_once(content).fonts["font"])
    font.i, font.fontkey, font.subset = len(pdf.fonts) + 1, f"font{len(pdf.fonts)}", SubsetMap(font)
    font.encode_text("0123456789")  # so that PDFs that differ only in their numbers hold the same font
    pdf.fonts[font.fontkey] = font
    return font.fontkey


class Producer(OutputProducer):
    def _add_fonts(self, *_: Any, **__: Any) -> dict[int, Any]:
        added = {}
        for font in list[Any](self.fpdf.fonts.values()):
            codes = tuple(glyph.unicode[0] for glyph, _ in font.subset.items())
            for one in deepcopy(_embedded(font.ttffile.getvalue(), codes)):
                self._add_pdf_obj(one)
                added.setdefault(font.i, one)
        return added


def _with_font(content: bytes) -> Any:
    """An empty PDF with that one font. A font of several colours is set in its plain outlines."""
    pdf: Any = FPDF()
    pdf.render_color_fonts = False
    pdf.fonts["font"] = TTFFont(pdf, BytesIO(content), "font", "")  # pyright: ignore[reportArgumentType]
    return pdf


_read_once = lru_cache(16)(_with_font)


@lru_cache(256)
def _embedded(content: bytes, codes: tuple[int, ...]) -> list[Any]:
    """The PDF objects for these characters, which are numbered in this order. The first object is the font."""
    producer = OutputProducer(pdf := _with_font(content))
    pdf.fonts["font"].encode_text("".join(map(chr, codes)))
    producer._add_fonts({}, {}, {})
    return producer.pdf_objs
