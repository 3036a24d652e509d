"""The files that puzzle programs save, also joined end to end. Each states its size, so nothing is guessed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar
from urllib.parse import unquote

from ...model.values import counted
from ...solver import Grid, InputError
from ...solver.errors import quoted
from ...solver.marks import SHADED, UNDECIDED, WHITE
from ..codecs.cells import checked_side
from ..codecs.puzzlink import LINK, from_link
from ..codecs.singles import from_game_id
from .cells import cell_value, is_number, number_in
from .entries import Entry, LineError, Part, at_line, attempt, caught
from .text import Numbered, Text

T = TypeVar("T")

PZPRV3 = re.compile(r"\s*(?:v:.*\s*)?pzprv3(\.\d+)?")
SINGLES = re.compile(r"\s*SAVEFILE *:\d+:Simon Tatham")
JANKO = re.compile(
    r"(?mis)\A(?=.*^[ \t]*\[?problem\]?[ \t]*$).*^[ \t]*(\[problem\]|begin|puzzle hitori|(size|rows) \d+)[ \t]*$"
)

_MARKS = {"#": SHADED, "+": WHITE, ".": UNDECIDED}
_PZPRV3_EXTRAS = re.compile(r'[-012#+. ]*|.*[\[{"].*')  # marks on cells and edges, and the history
_SINGLES_FIELD = re.compile(r"([A-Z]+) *:\d+:(.*)")
_JANKO_SECTION = re.compile(r"(?i)\[\w+\]|begin|problem|solution|moves|end")
_PENCILBOX = re.compile(r"(w*+)(nnr++m*+)")  # by the kinds of lines: words, a number, a row, marks


def read_pzprv3(text: Text) -> Iterator[Part]:
    """The kind, the height, the width, the rows, and the player's marks."""
    for lines in _games(_pzprv3_lines(text.lines()), PZPRV3.fullmatch):
        entry = caught(_pzprv3, text.name, lines)
        end = 4 + entry.grid.rows if entry.grid else len(lines)
        yield Part([n for index, (n, line) in enumerate(lines) if index < end or _PZPRV3_EXTRAS.fullmatch(line)], entry)


def from_any_link(link: str) -> Grid:
    """A puzz.link link may hold a whole file, with '/' for each line break."""
    match = LINK.fullmatch(link)
    if not (match and PZPRV3.fullmatch(match[1])):
        return from_link(link)
    data = f"{match[1]}/{unquote(match[2].partition('&')[0])}".replace("_", " ")
    return Grid(_pzprv3("", _pzprv3_lines([(1, data)])).grid or ())


def _pzprv3_lines(lines: Iterable[Numbered]) -> list[Numbered]:
    """'v:' names a variant of the rules, and holds nothing of the grid."""
    return [
        (n, part.strip()) for n, line in lines for part in line.split("/") if not part.startswith("v:") and part.strip()
    ]


def _pzprv3(name: str, lines: list[Numbered]) -> Entry:
    if len(lines) < 4 or not PZPRV3.fullmatch(lines[0][1]):
        raise LineError(lines[0][0], "a pzprv3 file starts with four lines: pzprv3, hitori, the height, the width")
    _check_kind(*lines[1])
    return _sized(at_line(name, lines[0][0]), lines[2:])


def is_pencilbox(head: str) -> bool:
    """Typed text may start with a count and a size. Then the rows do not fit both, or more sizes follow."""
    lines, kinds = _pencilbox_lines(enumerate(head.split("\n")))
    first = _PENCILBOX.match(kinds)
    if not first or not re.match(r"w*+(nn|$)", kinds[first.end() :]):
        return False
    (_, height), (_, width), *rows = lines[slice(*first.span(2))]
    fits = (number_in(height), number_in(width)) == (first[2].count("r"), len(rows[0][1].split()))
    return number_in(height) != 1 and (fits or any("+" in row for _, row in rows))


def read_pencilbox(text: Text) -> Iterator[Part]:
    """A title, the height, the width, the rows with 0 for a blank, and the player's marks."""
    lines, kinds = _pencilbox_lines(text.lines())
    for match in re.finditer(r"(w*+)(n*+r*+m*+)", kinds):
        if own := lines[slice(*match.span(2))]:
            title = lines[slice(*match.span(1))][:1]
            yield Part([number for number, _ in title + own], caught(_pencilbox, text.name, title, own))


def _pencilbox_lines(numbered: Iterable[Numbered]) -> tuple[list[Numbered], str]:
    lines = [(number, spaced) for number, line in numbered if (spaced := re.sub(r'[\s,;|"]+', " ", line).strip())]
    return lines, "".join(_pencilbox_kind(line.split()) for _, line in lines)


def _pencilbox_kind(cells: list[str]) -> str:
    if _MARKS.keys() >= set(cells):
        return "m"
    if 2 * sum(is_number(cell) or cell == "." for cell in cells) <= len(cells):
        return "w"
    return "r" if len(cells) > 1 else "n"


def _pencilbox(name: str, title: list[Numbered], lines: list[Numbered]) -> Entry:
    if len(lines) < 3:
        raise LineError(lines[0][0], "a PencilBox puzzle has its height, its width, and then its rows")
    entry = _sized(at_line(name, lines[2][0]), lines, blank=0)
    return replace(entry, fields={"title": title[0][1]} if title else {})


def read_janko(text: Text) -> Iterator[Part]:
    """Keys, then sections such as [problem] and [solution], with or without the brackets."""
    keys: dict[str, Numbered] = {}
    for (number, heading), *lines in _games([(1, "begin"), *text.lines()], _JANKO_SECTION.fullmatch):
        section = heading.strip("[]").lower()
        if section in ("begin", "setup", "end"):
            keys = {line.split()[0].lower(): (n, "".join(line.split(None, 1)[1:])) for n, line in lines}
            yield Part([n for n, _ in lines] if {"puzzle", "size", "rows"} & keys.keys() else [])
        else:
            entry = caught(_janko, text.name, number, keys, lines) if section == "problem" else None
            yield Part([number, *(n for n, _ in lines)], entry)


def _janko(name: str, start: int, keys: dict[str, Numbered], rows: list[Numbered]) -> Entry:
    _check_kind(*keys.get("puzzle", (start, "hitori")))
    if not rows:
        raise LineError(start, "this [problem] has no rows")
    height = keys.get("rows") or keys.get("size") or (start, str(len(rows)))
    width = keys.get("cols") or keys.get("size") or (start, str(len(rows[0][1].split())))
    entry = _sized(at_line(name, start), [height, width, *rows])
    return replace(entry, fields={key: keys[key][1] for key in ("author", "title", "source") if key in keys})


def read_singles(text: Text) -> Iterator[Part]:
    """The game ID, in two parts. The moves are left out."""
    for lines in _games(text.lines(), SINGLES.match):
        fields = {number: match for number, line in lines if (match := _SINGLES_FIELD.fullmatch(line))}
        yield Part([*fields], caught(_singles, text.name, lines[0][0], {one[1]: one[2] for one in fields.values()}))


def _singles(name: str, start: int, game: dict[str, str]) -> Entry:
    size = game.get("CPARAMS") or game.get("PARAMS")
    if game.get("GAME", "Singles") != "Singles":
        raise LineError(start, f"this is a saved game of {quoted(game['GAME'])}, not of Singles")
    if not size or "DESC" not in game:
        raise LineError(start, "this save file is cut short: it lacks its CPARAMS or DESC line")
    return Entry(at_line(name, start), _on_line(start, from_game_id, f"{size}:{game['DESC']}"))


def _games(numbered: Iterable[Numbered], is_start: Callable[[str], object]) -> list[list[Numbered]]:
    """The lines that are not empty, cut above each that starts something."""
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    starts = [index for index, (_, line) in enumerate(lines) if not index or is_start(line)]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _check_kind(line: int, kind: str) -> None:
    if "hitori" not in kind.lower():
        raise LineError(line, f"this is a {quoted(kind)} puzzle, not a Hitori")


def _sized(place: str, lines: list[Numbered], blank: int | None = None) -> Entry:
    """From the height, the width, the rows, and marks if they are whole."""
    height, width = (_on_line(n, checked_side, str(number_in(side) or side)) for n, side in lines[:2])
    rows, below = lines[2 : 2 + height], [line.split() for _, line in lines[2 + height : 2 + 2 * height]]
    if (count := len([row for _, row in rows if not re.search("[#+]", row)])) < height:
        raise LineError(lines[1 + count][0], f"the height is {height}, but there are {count} rows")
    if below and any(map(is_number, below[0])):
        raise LineError(lines[2 + height][0], f"the height is {height}, but there are more rows of numbers")
    numbers = [[cell_value(number, cell) for cell in line.split()] for number, line in rows]
    for (line, _), row in zip(rows, numbers, strict=True):
        if len(row) != width:
            raise LineError(line, f"this row has {counted(len(row), 'cell')}, but the grid is {width} wide")
    marks = tuple("".join(_MARKS.get(mark, "") for mark in row) for row in below)
    entry = attempt(place, [[None if number == blank else number for number in row] for row in numbers])
    return replace(entry, marks=marks if list(map(len, marks)) == [width] * height else None)


def _on_line(line: int, read: Callable[[str], T], content: str) -> T:
    try:
        return read(content)
    except InputError as error:
        raise LineError(line, str(error)) from None
