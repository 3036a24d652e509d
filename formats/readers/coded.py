"""Links and game IDs, one a line."""

import re
from collections.abc import Callable, Iterator

from ...solver import Grid, InputError
from ..codecs.puzzlink import LINK, from_link
from ..codecs.singles import GAME_ID, from_game_id
from ..limits import MAX_LINE
from .encoding import Text
from .entries import Entry, at_line, failed

Decoder = Callable[[str], Grid]

_WORD = re.compile(r"[^\s,;|\"'<>()\[\]]+")


def bare(line: str) -> str:
    """Without the quotes and separators that a spreadsheet or a mail program puts around it."""
    return line.strip(" \t\"'<>,;\xa0")


def decoder_for(line: str) -> Decoder | None:
    if GAME_ID.fullmatch(bare(line)):
        return from_game_id
    return from_link if LINK.fullmatch(bare(line)) else None


def codes_in(line: str) -> list[str]:
    """The links and game IDs in a line, whatever stands beside them. A time such as 10:30 is not one."""
    if decoder_for(line):
        return [line]
    return [word for word in _WORD.findall(line) if ("x" in word or "hitori" in word) and decoder_for(word)]


def coded_entry(place: str, line: str, decoder: Decoder | None = None) -> Entry:
    chosen = decoder or decoder_for(line) or from_link
    try:
        return Entry(place, chosen(bare(line)))
    except InputError as error:
        return failed(place, error)


def read_coded(text: Text, decoder: Decoder | None = None) -> Iterator[Entry]:
    for number, line in text.lines(MAX_LINE):
        if bare(line) and not bare(line).startswith(("#", "//")):
            yield from (coded_entry(at_line(text.name, number), code, decoder) for code in codes_in(line) or [line])
