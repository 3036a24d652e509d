"""Breaking text into lines."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

ROUNDING = 1e-6  # text that was sized to fill its room must fit in it

# Invisible characters go. Few fonts have the narrow no-break space, or that for figures, so those become the usual one.
_REPLACED = str.maketrans("\u2007\u202f", "\xa0\xa0", "\xad\u200b\u2060\ufeff")


def spaced(text: str) -> str:
    """Composed accents, and single spaces. Line feeds and no-break spaces stay."""
    return re.sub(r"[^\S\n\xa0]+", " ", unicodedata.normalize("NFC", text).translate(_REPLACED))


@lru_cache(4096)
def tidy(text: str) -> str:
    """The same on one line, with no space at its ends."""
    return spaced(text.replace("\n", " ")).strip(" ")


def line_cuts(text: str, widths: Iterable[float], room: float) -> Iterator[slice]:
    """A line ends at a line feed, or else at the last space that fits. A word that is too wide is broken anywhere."""
    edges, start, text = [0, *accumulate(widths)], 0, text + "\n"
    while start < len(text):
        full = max(bisect(edges, edges[start] + room + ROUNDING) - 1, start + 1)  # the first letter that does not fit
        feed, space = text.find("\n", start, full + 1), text.rfind(" ", start, full + 1)
        end = feed if feed >= 0 else space if space > start else full
        yield slice(start, end)
        start = end + (text[end] in " \n")
