"""Codes, which are links and game IDs, wherever they stand in a line."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from html import unescape
from urllib.parse import unquote

from ...solver import Grid, InputError
from ..codecs.puzzlink import LINK
from ..codecs.singles import GAME_ID, from_game_id
from .entries import Entry, Part, at_line, failed
from .saved import from_any_link
from .text import Text

Decoder = Callable[[str], Grid]

# A word ends at what no link holds, and where another link starts: in markup, or inside a link that passes it on.
_BETWEEN_WORDS = re.compile(r"[\s,;|\"'<>(){}\[\]*`\x80-\U0010ffff]+|(?=https?://)|(?i:\b(?:url|href)=)")
_ESCAPED = re.compile(r"(?i)&#?\w+;|https?%3A[^\s&]+")
_COMMENT = re.compile(r"""[\s"]*(?://|%|#(?:\s+[^\d\s]|http|hitori/|\d+[x:]\d))""")  # unlike '#2 ...' or '## ...'
_ENDING = "!?:…)*`_~."
_NOT_READ = {
    re.compile(r"(?i)(?=https?://|\S*penpa)\S*[?#]m=(?:edit|solve)&p=(?!http)\S+"): (
        "a Penpa+ link holds a drawing, which is not read; type its numbers into a file, a row a line"
    ),
    re.compile(r"(?i)\S{0,200}\.html\?problem=\d+(?:/|%2F)\S*"): (
        "a Kanpen link is not read; save the puzzle as PencilBox text, or type its numbers, a row a line"
    ),
}


def bare(line: str) -> str:
    """Without the quotes and separators that a spreadsheet or a mail program puts around it."""
    return line.strip(" \t\"'<>,;\xa0")


def is_code(word: str) -> bool:
    return any(form.fullmatch(bare(word)) for form in (LINK, GAME_ID, *_NOT_READ))


def codes_in(line: str) -> list[str]:
    """Beside other words, a time such as 10:30 is none, and nor is the whole or cut copy that a link shows."""
    if not re.search(r"[/:#]|\dd", line) or _COMMENT.match(line):
        return []
    words = list(filter(None, _BETWEEN_WORDS.split(_ESCAPED.sub(lambda match: unquote(unescape(match[0])), line))))
    codes: list[str] = []
    for word in words:
        is_known = len(words) == 1 or re.search(r"\dx\d|hitori|singles|[pm]=", word)
        if is_known and is_code(word) and not any(word.rstrip(_ENDING) in code for code in codes):
            codes.append(word)
    return codes


def coded_entry(place: str, line: str, decoder: Decoder | None = None) -> Entry:
    code = bare(line)
    for form, advice in _NOT_READ.items():
        if form.fullmatch(code):
            return failed(place, advice)
    decoder = decoder or (from_game_id if GAME_ID.fullmatch(code) else from_any_link)
    stem = code.rstrip(_ENDING)
    stops = len(code) - len(stem) - len(code[len(stem) :].lstrip("."))
    try:
        return Entry(place, decoder(stem + "." * stops))
    except InputError as error:
        for blanks in range(max(stops - 3, 0), stops):  # '.' is a blank too, so only those left over end the sentence
            with suppress(InputError):
                return Entry(place, decoder(stem + "." * blanks))
        return failed(place, error)


def read_coded(text: Text, decoder: Decoder) -> Iterator[Part]:
    """Where the format was named, each line but a comment must hold a code."""
    for number, line in text.lines():
        for code in codes_in(line) or ([line] if bare(line) and not bare(line).startswith(("#", "//")) else []):
            yield Part([number], coded_entry(at_line(text.name, number), code, decoder))
