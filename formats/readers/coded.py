"""Links and game IDs, one a line, and the save files of Singles, which hold a game ID in two parts."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile

from ...model.limits import MAX_LINE
from ...solver import Grid, InputError
from ...solver.errors import quoted
from ..codecs.puzzlink import LINK
from ..codecs.singles import GAME_ID, from_game_id
from .entries import Entry, at_line, failed
from .pzprv3 import from_any_link
from .text import Text

Decoder = Callable[[str], Grid]

_WORD = re.compile(r"[^\s,;|\"'<>()\[\]*`“”‘’«»、。「」]+")
_PUNCTUATION = "!?:…)*`\"'”’»。_~"
_KANPEN = re.compile(r"(?i)\S{0,200}\.html\?problem=\d+(?:/|%2F)\S*")
_PENPA = re.compile(r"(?i)(?=https?://|\S*penpa)\S*[?#]m=(?:edit|solve)&p=\S*")
_SAVED = re.compile(r"([A-Z]+) *:\d+:(.*)")

SAVE_FILE = re.compile(r"\s*SAVEFILE *:\d+:Simon Tatham")


def bare(line: str) -> str:
    """Without the quotes and separators that a spreadsheet or a mail program puts around it."""
    return line.strip(" \t\"'<>,;\xa0")


def decoder_for(line: str) -> Decoder | None:
    if GAME_ID.fullmatch(bare(line)):
        return from_game_id
    if _PENPA.fullmatch(bare(line)):
        return _from_penpa
    if _KANPEN.fullmatch(bare(line)):
        return _from_kanpen
    return from_any_link if LINK.fullmatch(bare(line)) else None


def _from_penpa(link: str) -> Grid:
    raise InputError("a Penpa+ link holds a drawing, which is not read; type its numbers into a file, a row a line")


def _from_kanpen(link: str) -> Grid:
    raise InputError("a Kanpen link is not read; save the puzzle as PencilBox text, or type its numbers, a row a line")


def codes_in(line: str) -> list[str]:
    """The links and game IDs in a line, whatever stands beside them. A time such as 10:30 is not one."""
    if decoder_for(line):
        return [line]
    return [
        word
        for word in _WORD.findall(line)
        if any(sign in word for sign in ("x", "hitori", "p=", "m=")) and decoder_for(word)
    ]


def coded_entry(place: str, line: str, decoder: Decoder | None = None) -> Entry:
    chosen = decoder or decoder_for(line) or from_any_link
    code = bare(line)
    stem = code.rstrip(_PUNCTUATION + ".")
    code = stem + "".join(takewhile(".".__eq__, code[len(stem) :]))
    try:
        return Entry(place, chosen(code))
    except InputError as error:
        for stops in range(1, 4):  # '.' is also a blank, so it ends the sentence only if the grid is full without it
            with suppress(InputError):
                return Entry(place, chosen(code.removesuffix("." * stops)))
        return failed(place, error)


def read_coded(text: Text, decoder: Decoder | None = None) -> Iterator[Entry]:
    for number, line in text.lines(MAX_LINE):
        if bare(line) and not bare(line).startswith(("#", "//")):
            yield from (coded_entry(at_line(text.name, number), code, decoder) for code in codes_in(line) or [line])


def read_saved_games(text: Text) -> Iterator[Entry]:
    """Files that were joined end to end are read too. The moves are left out."""
    games: list[tuple[int, dict[str, str]]] = []
    for number, line in text.whole_lines():
        if field := _SAVED.fullmatch(line.strip()):
            if field[1] == "SAVEFILE" or not games:
                games.append((number, {}))
            games[-1][1][field[1]] = field[2]
    for number, game in games:
        place, size = at_line(text.name, number), game.get("CPARAMS") or game.get("PARAMS")
        if game.get("GAME", "Singles") != "Singles":
            yield failed(place, f"this is a saved game of {quoted(game['GAME'])}, not of Singles")
        elif not size or "DESC" not in game:
            yield failed(place, "this save file is cut short: it lacks its CPARAMS or DESC line")
        else:
            yield coded_entry(place, f"{size}:{game['DESC']}", from_game_id)
