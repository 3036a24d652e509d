"""The first stage of reading typed text and CSV: what each line is, on its own."""

import csv
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from .cells import BLANKS, is_cell, is_number
from .coded import codes_in
from .flat import folded


class Kind(Enum):
    EMPTY = auto()
    COMMENT = auto()
    WORDS = auto()  # a title, a note, or a row with something stray in it
    SIZE = auto()  # plainly a size, such as 5x5; '5 5' is a ROW until its neighbours are known
    ROW = auto()
    CODED = auto()  # a link or a game ID


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str = ""
    fields: tuple[str, ...] = ()  # empty ones included
    separated: bool = False  # if not, its one field may be a whole row, at one character a cell
    raw: str = ""  # as it was typed: a row of an answer may pass for a comment, or a rule

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]


_PLAIN = {ord(space): " " for space in "\xa0\u2007\u2009\u202f\u3000\f"} | dict.fromkeys(map(ord, "\u200b\u2060"))
_PLAIN |= {ord(bar): "|" for bar in "│┃║¦"} | {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN |= {ord(quote): '"' for quote in "“”„"} | {ord("·"): ".", ord("–"): "-", ord("—"): "-"}

_COMMENT = re.compile(r"[\s\"]*(?:#|//|%)")
_EXCEL_HINT = re.compile(r'(?i)"?sep=.?"?[,;]*')
_END_COMMENT = re.compile(r"\s(?:#|//) ?[^\W\d]{2}.*")
_BRACKETED = re.compile(r"\s*[({]+(\d+[ ,]+\d[^(){}]*)[)}]+[,;]?\s*")
_RULE = re.compile(r"[-=_*~─━═]{3,}")
_BORDER = re.compile(r"(?=.*(?:\+|--|==|__|[\u2500-\u257f]))[-+=|:_ \t\u2500-\u257f]+")
_SIZE = re.compile(r"(?i)(?:size\b[ :=]*)?(\d+) ?[x×] ?(\d+)|size\b[ :=]*(\d+)(?:[ ,]+(\d+))?")
_SIZE_AND_CELLS = re.compile(r"(?P<size>(?P<rows>\d{1,3})[x×](?P<columns>\d{1,3}))[\s,;]++(?P<cells>\d[\d\s,;]{8,})")
_DATE = re.compile(r"(19|20)\d\d-[01]\d-[0-3]\d|[0-3]\d\.[01]\d\.(19|20)\d\d|\d\d?/\d\d?/\d{2,4}")
_SHEET_ERROR = r"#(?:N/[AD]|[A-Z/0]{3,8}[!?])"
# Not comments: a row of marks, a row whose first cell is shaded, and a row that starts with a spreadsheet's error.
_HASH_ROW = re.compile(rf'#[#.? ]*|#+\d*(?:[ \t,;]+(?:#?\d+|#)){{2,}}[,;]*|"?{_SHEET_ERROR}(?:[ \t,;"].*)?')


def classify(lines: Iterable[tuple[int, str]]) -> Iterator[Line]:
    """Drawn borders are dropped; two in a row, or a bare rule, part puzzles as an empty line does."""
    after_border = False
    for number, raw in lines:
        content = raw.translate(_PLAIN)
        stripped = content.strip()
        is_border = bool(_BORDER.fullmatch(stripped))
        if _RULE.fullmatch(stripped):
            yield Line(number, Kind.EMPTY, raw=stripped)
        elif (is_border and after_border) or stripped.startswith("```") or _EXCEL_HINT.fullmatch(stripped):
            yield Line(number, Kind.EMPTY)
        elif not is_border and not (stripped.startswith("|") and not stripped.strip("| ")):
            codes = [] if _COMMENT.match(content) else codes_in(content)
            yield from (Line(number, Kind.CODED, code) for code in codes)
            yield from () if codes else (_line(number, part) for part in _rows_in(content))
        after_border = is_border


def cells_in(line: Line) -> list[str]:
    """Its cells, if it is taken for a row of a grid or of an answer."""
    fields = line.filled if line.kind in (Kind.ROW, Kind.WORDS) else [field for field in _split(line.raw) if field]
    return list(fields[0]) if len(fields) == 1 else fields


def _rows_in(content: str) -> list[str]:
    """'1 2 / 2 1' is two rows, and so are '1 2; 2 1' and '123/231/312'. '2x2 1 2 2 1' is a size and its grid."""
    if sized := _SIZE_AND_CELLS.fullmatch(content.strip()):
        cells = re.split(r"[\s,;]+", sized["cells"])
        if folded(cells if len(cells) > 1 else cells[0], (int(sized["rows"]), int(sized["columns"]))):
            return [sized["size"], sized["cells"]]
    parts = re.split("[/;]" if "/" in content or ";" in content else ",", content.strip().rstrip(";"))
    if "/" in content and len(parts) > 2 and all(part.isdecimal() and len(part) == len(parts) for part in parts):
        return parts
    rows = len(parts) > 1 and all(len(cells) > 1 and all(map(is_cell, cells)) for cells in map(_cells_of_part, parts))
    return parts if rows else [content]


def _cells_of_part(part: str) -> list[str]:
    return part.split() if len(part.split()) > 1 else part.split(",") if part.count(",") > 1 else []


def _line(number: int, content: str) -> Line:
    if _COMMENT.match(content) and not _HASH_ROW.fullmatch(content.strip()):
        return Line(number, Kind.COMMENT, content.strip(' \t"#/%,;').replace('""', '"'), raw=content)
    content = _END_COMMENT.sub("", content)
    fields = _split(bracketed[1] if (bracketed := _BRACKETED.fullmatch(content)) else content)
    filled = [field for field in fields if field]
    text, separated = " ".join(filled), len(filled) > 1
    if not filled or not text.strip("#"):
        return Line(number, Kind.EMPTY)
    if _DATE.fullmatch(text):
        return Line(number, Kind.COMMENT, text)
    if size := _SIZE.fullmatch(text):
        return Line(number, Kind.SIZE, text, tuple(filter(None, size.groups())), raw=content)
    is_row = all(field == "#" or is_cell(field) for field in filled) or (not separated and _is_compact(text))
    is_row |= len(re.findall(r"\d+", text)) > 2 and not any(map(str.isalpha, text))  # a row that cannot be read
    return Line(number, Kind.ROW if is_row else Kind.WORDS, text, fields, separated, content)


def _split(content: str) -> tuple[str, ...]:
    stripped = content.strip()
    if "|" in stripped:
        boxes = [box.strip() for box in stripped.removeprefix("|").removesuffix("|").split("|")]
        grouped = any(len(box.split()) > 1 for box in boxes)
        return tuple(stripped.replace("|", " ").split() if grouped else boxes)
    if separator := _separator(content):
        line = content.strip(" " if separator == "\t" else None).rstrip(";" if separator != ";" else "")
        fields = [field.strip() for field in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        return _with_spaces_split(fields, separator)
    fields = [field.strip('"') for field in stripped.split()]
    if len(fields) == 1 and " " in (inner := stripped.strip('"')):
        fields = inner.split()
    return tuple(fields)


def _separator(content: str) -> str | None:
    """Semicolons win over commas, which may be decimal, unless they only trail."""
    stripped = content.strip()
    if ";" in (stripped.rstrip(";") if stripped.count(",") > 1 else stripped):
        return ";"
    if "\t" in stripped or ("\t" in content and not {" ", ","} & set(stripped)):
        return "\t"
    return "," if "," in stripped else None


def _with_spaces_split(fields: list[str], separator: str) -> tuple[str, ...]:
    """Tabs and spaces get mixed, and a spreadsheet may hold a whole typed row in one cell."""
    filled = [field for field in fields if field]
    if any(" " in field for field in filled) and (separator == "\t" or len(filled) == 1):
        return tuple(" ".join(filled).split())
    return tuple(field.strip(",") if separator == "\t" else field for field in fields)


def _is_compact(word: str) -> bool:
    """Whether a lone word is a row at one character a cell, and not a title such as 'hitori' or 'Day12'."""
    if not all(
        character in BLANKS or character == "#" or (character.isascii() and character.isalnum()) for character in word
    ):
        return False
    letters = [int(character, 36) for character in word if character.isalpha()]
    if not word.lower().strip("xo#.-_?") or is_number(word):
        return True
    if not any(map(str.isdigit, word)):
        return len(word) >= 10 and max(letters) <= len(word)
    return not re.search("[A-Za-z]{3}", word) or max(letters) <= max(len(word), 15)
