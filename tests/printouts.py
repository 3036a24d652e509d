"""PDFs are read back: their grids from the drawing operators, their margins from rendered pages."""

import re
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import pypdf
import pypdfium2
from oracles import plain

from hitori.formats import PrintOptions, write

_FRAME = re.compile(rb"([\d.]+) ([\d.]+) ([\d.]+) -([\d.]+) re S")
_BOX = re.compile(rb"([\d.]+) ([\d.]+) ([\d.]+) -[\d.]+ re f")


def printed(pack, **options):
    written = write(pack, "out.pdf", PrintOptions(**options), force=True)
    return written, pypdf.PdfReader("out.pdf")


def text_of(reader):
    return " ".join(" ".join(page.extract_text() for page in reader.pages).split())


def grids_in(path, only=None):
    """(numbers, shaded cells, cell size) for every framed grid, or for those on the page with the index `only`."""
    found = []
    pages = list(zip(pypdf.PdfReader(path).pages, pypdfium2.PdfDocument(path), strict=True))
    for page, rendered in pages if only is None else [pages[only]]:
        content, text = page.get_contents().get_data(), rendered.get_textpage()
        boxes = [tuple(map(float, box)) for box in _BOX.findall(content)]
        for left, top, width, height in (map(float, frame) for frame in _FRAME.findall(content)):
            verticals = re.findall(rb"([\d.]+) %.2f m \1 [\d.]+ l S" % top, content)
            cell = width / (1 + sum(left < float(x) < left + width for x in verticals))
            xs = [left + column * cell for column in range(round(width / cell))]
            ys = [top - row * cell for row in range(round(height / cell))]
            numbers = [[int(text.get_text_bounded(x + 1, y - cell + 1, x + cell - 1, y - 1)) for x in xs] for y in ys]
            inside = [(x, y) for x, y, _ in boxes if -1 < x - left < width - 1 and -1 < top - y < height - 1]
            found.append((numbers, {(round((top - y) / cell), round((x - left) / cell)) for x, y in inside}, cell))
    return found


def as_printed(puzzles, *, solved):
    return [(p.grid.to_lists(), plain.shaded_in(p.solution) if solved else set()) for p in puzzles]


def repeated(pack, count):
    return replace(pack, puzzles=tuple(islice(cycle(pack), count)))


def checked_spine_margins(numbers, inner):
    document = pypdfium2.PdfDocument("out.pdf")
    for number in numbers or range(1, len(document) + 1):
        ink = np.array(document[number - 1].render(scale=2, grayscale=True).to_pil()) < 250
        if ink.any():
            rows, columns = np.flatnonzero(ink.any(1)), np.flatnonzero(ink.any(0))
            left, right = columns[0] / 144, (ink.shape[1] - 1 - columns[-1]) / 144
            spine, edge = (left, right) if number % 2 else (right, left)
            assert min(edge, rows[0] / 144, (ink.shape[0] - 1 - rows[-1]) / 144) >= 0.49 and spine >= inner - 0.01, (
                number
            )
            yield spine


def content_of(reader):
    return b"".join(page.get_contents().get_data() for page in reader.pages)


def least_type(reader):
    return min(map(float, re.findall(rb"([\d.]+) Tf", content_of(reader))))
