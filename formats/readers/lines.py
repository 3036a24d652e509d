"""The first stage of reading typed text and CSV: what each line is, on its own."""

import csv
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from .cells import LAST_HEX_LETTER, is_cell
from .coded import codes_in
from .flat import folded
from .text import Numbered


class Kind(Enum):
    GAP = auto()
    COMMENT = auto()
    WORDS = auto()  # a title, a note, or a row with something stray in it
    SIZE = auto()  # plainly a size, such as 5x5; '5 5' is a ROW until its neighbours are known
    ROW = auto()
    CODE = auto()  # a link or a game ID


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str = ""
    fields: tuple[str, ...] = ()  # empty ones included. A comment or a rule has them too: it may be a row of an answer

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    @property
    def cells(self) -> list[str]:
        """A lone field is a compact row, which has one character a cell."""
        filled = self.filled
        return list(filled[0]) if len(filled) == 1 else filled


_PLAIN = {ord(space): " " for space in "\xa0\u2007\u2009\u202f\u3000\f"} | dict.fromkeys(map(ord, "\u200b\u2060"))
_PLAIN |= {ord(bar): "|" for bar in "│┃║¦"} | {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN |= {ord(quote): '"' for quote in "“”„"} | {ord("·"): ".", ord("–"): "-", ord("—"): "-"}

_COMMENT = re.compile(r"[\s\"]*(?:#|//|%)")
_SHEET_ERROR = r"#(?:N/[AD]|[A-Z/0]{3,8}[!?])"
_END_COMMENT = re.compile(rf"\s(?!{_SHEET_ERROR})(?:#|//) ?[^\W\d]{{2}}.*")
_BRACKETED = re.compile(r"\s*[({]+(\d+[ ,]+\d[^(){}]*)[)}]+[,;]?\s*")
_GAP = re.compile(r"[-=_*~─━═]{3,}|```.*")  # a rule, or the fence of a code block
_BORDER = re.compile(r"(?=.*(?:\+|--|==|__|[\u2500-\u257f]))[-+=|:_ \t\u2500-\u257f]+")
_SIZE = re.compile(r"(?i)(?:size\b[ :=]*)?\d+ ?[x×] ?\d+|size\b[ :=]*\d+(?:[ ,]+\d+)?")
_SIZE_AND_CELLS = re.compile(r"(?P<size>(?P<rows>\d{1,3})[x×](?P<columns>\d{1,3}))[\s,;]++(?P<cells>\d[\d\s,;]{8,})")
_DATE = re.compile(r"(19|20)\d\d-[01]\d-[0-3]\d|[0-3]\d\.[01]\d\.(19|20)\d\d|\d\d?/\d\d?/\d{2,4}")
# Not comments: a row of marks, a row whose first cell is shaded, and a row that starts with a spreadsheet's error.
_HASH_ROW = re.compile(rf'#[#.? ]*|#+\d*(?:[ \t,;]+(?:#?\d+|#)){{2,}}[,;]*|"?{_SHEET_ERROR}(?:[ \t,;"].*)?')


def classify(lines: Iterable[Numbered]) -> Iterator[Line]:
    """Drawn borders are dropped, but two in a row part puzzles as an empty line does."""
    after_border = False
    for number, raw in lines:
        content = raw.translate(_PLAIN)
        stripped = content.strip()
        is_border = bool(_BORDER.fullmatch(stripped))
        if _GAP.fullmatch(stripped) or (is_border and after_border):
            yield Line(number, Kind.GAP, fields=(stripped,))
        elif codes := codes_in(content):
            yield from (Line(number, Kind.CODE, code) for code in codes)
        elif not is_border and not (stripped.startswith("|") and not stripped.strip("| ")):
            yield from (_line(number, part) for part in _rows_in(content))
        after_border = is_border


def _rows_in(content: str) -> list[str]:
    """'1 2 / 2 1' is two rows, and so are '1 2; 2 1' and '123/231/312'. '2x2 1 2 2 1' is a size and its grid."""
    if sized := _SIZE_AND_CELLS.fullmatch(content.strip()):
        cells = re.split(r"[\s,;]+", sized["cells"])
        if folded(cells if len(cells) > 1 else cells[0], (int(sized["rows"]), int(sized["columns"]))):
            return [sized["size"], sized["cells"]]
    parts = re.split("[/;]" if "/" in content or ";" in content else ",", content.strip().rstrip(";"))
    if "/" in content and len(parts) > 2 and all(part.isdecimal() and len(part) == len(parts) for part in parts):
        return parts
    return parts if len(parts) > 1 and all(map(_is_parted_row, parts)) else [content]


def _is_parted_row(part: str) -> bool:
    cells = part.split(",") if part.count(",") > 1 and " " not in part.strip() else part.split()
    return len(cells) > 1 and all(map(is_cell, cells))


def _line(number: int, content: str) -> Line:
    if _COMMENT.match(content) and not _HASH_ROW.fullmatch(content.strip()):
        return Line(number, Kind.COMMENT, content.strip(' \t"#/%,;').replace('""', '"'), _split(content))
    content = _END_COMMENT.sub("", content)
    fields = _split(bracketed[1] if (bracketed := _BRACKETED.fullmatch(content)) else content)
    filled = [field for field in fields if field]
    text = " ".join(filled)
    if not text.strip("#"):
        return Line(number, Kind.GAP)
    if _DATE.fullmatch(text) or _SIZE.fullmatch(text):
        return Line(number, Kind.SIZE if _SIZE.fullmatch(text) else Kind.COMMENT, text, fields)
    is_row = all(field == "#" or is_cell(field) for field in filled) or _is_compact(text)
    is_row |= len(re.findall(r"\d+", text)) > 2 and not any(map(str.isalpha, text))  # a row that cannot be read
    return Line(number, Kind.ROW if is_row else Kind.WORDS, text, fields)


def _split(content: str) -> tuple[str, ...]:
    """Semicolons win over commas, which may be decimal, unless they only trail."""
    stripped = content.strip()
    if "|" in stripped:
        separator, content = "|", stripped.removeprefix("|").removesuffix("|")
    elif ";" in (stripped.rstrip(";") if stripped.count(",") > 1 else stripped):
        separator = ";"
    elif "\t" in stripped or ("\t" in content and not {" ", ","} & set(stripped)):
        separator = "\t"
    else:
        separator, content = ",", stripped.rstrip(";")
    fields = [field.strip(" \t,") for field in next(csv.reader([content], delimiter=separator, skipinitialspace=True))]
    filled = [field for field in fields if field]
    if any(" " in field for field in filled) and (separator in "\t|" or len(filled) == 1):  # or a row in one cell
        return tuple(word.strip('"') for word in " ".join(filled).split())
    return tuple(fields)


def _is_compact(word: str) -> bool:
    """Whether a lone word is a row at one character a cell, and not a title such as 'hitori' or 'Day12'."""
    if not re.fullmatch(r"[-.?#\w]+", word, re.ASCII):
        return False
    last = max((int(character, 36) for character in word if character.isalpha()), default=0)
    is_marks = not word.lower().strip("xo#.-_?")
    return is_marks or last <= (max(len(word) + 1, LAST_HEX_LETTER) if re.search(r"\d", word) else len(word))
