"""A list of people's names, one a line, as typed or as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from ...model.paths import PathLike
from ...model.values import checked_names, one_line
from ...solver import InputError
from .sheets import open_texts

_HEADING = re.compile(
    r"((first|last|given|family|full|pupil|student)('?s)?[ _]?)?names?|(sur|fore|vor|nach)name|pupils?|students?"
    r"|(cog)?nome|alunn[oi]|namen|schüler|(pré)?noms?|élèves?|nombres?|apellidos?|alumnos?",
    re.IGNORECASE,
)
_TITLE_LINES = 5  # may stand above a heading

_Row = tuple[int, list[str]]  # its line, and its cells


def read_names(path: PathLike) -> tuple[str, ...]:
    """Under a heading such as 'Name', they are in the columns that have one. Without it, a name is its whole line."""
    rows = [(line, cells) for line, cells in _rows(path) if any(cells)]
    for index, (_, cells) in enumerate(rows[: _TITLE_LINES + 1]):
        if columns := [place for place, cell in enumerate(cells) if _HEADING.fullmatch(cell.rstrip(": "))]:
            rows = [(line, [row[place] for place in columns if place < len(row)]) for line, row in rows[index + 1 :]]
            break
    for line, cells in rows:
        if not any(cells) or not any(map(str.isalnum, "".join(cells))):
            raise InputError(f"{path}, line {line}: there is no name here; give one name a line")
    return checked_names(path, [" ".join(filter(None, cells)) for _, cells in rows])


def _rows(path: PathLike) -> Iterable[_Row]:
    with open_texts(path) as (name, texts):
        if len(texts) > 1:
            raise InputError(f"{name} has {len(texts)} sheets; save the one with the names as a file of its own")
        content = next(iter(texts.values())).whole()
    separators = "\t;," if Path(path).suffix.lower() == ".csv" else "\t;"  # a typed comma is in 'Rossi, Anna'
    separator = max(separators, key=re.sub(r'"[^"\n]*"', "", content).count) if "" in texts else "\t"
    separator = separator if separator in content else separators[-1]
    reader = csv.reader(io.StringIO(content), delimiter=separator, strict=True)
    try:
        return [(reader.line_num, list(map(one_line, cells))) for cells in reader]
    except csv.Error:
        raise InputError(
            f"{name}, line {reader.line_num}: quotes must go round a whole name, or stand within it"
        ) from None
