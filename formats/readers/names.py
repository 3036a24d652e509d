"""A class list: the names of its pupils, and nothing else of their rows. Where the columns are in doubt, it asks."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from ...model.notes import note
from ...model.paths import PathLike
from ...model.values import checked_names, counted, one_line
from ...solver import InputError
from ...solver.errors import quoted
from .class_words import PARTS, heading_kind, is_said
from .entries import at_line
from .ledger import notes_on
from .records import rows_in
from .sheets import open_texts
from .text import Text

_Table = list[list[str]]  # its rows are of one length

_TITLE_ROWS = 30  # may stand above the headings
_BULLET = re.compile(r"^(?:\d+[.):]? |\d+[.)]|[-*•] ?)(?=[^\W\d])")
_MORE_THAN_A_NAME = re.compile(r"[@:;/=<>_]| [-–—] |\)$|[^ \d]\d|\d\D|\d{3}")  # but 'Anna 2' is one


class ColumnsInDoubt(InputError):
    """`columns` has the first cells of each column, under its number from 1."""

    def __init__(self, place: str, cause: str, table: _Table) -> None:
        self.doubt = f"{place}: {cause}"
        self.columns = {number: cells for number, cells in enumerate(zip(*table[:3], strict=True), 1) if any(cells)}
        shown = "".join(f"\n  {number}: {', '.join(map(quoted, cells))}" for number, cells in self.columns.items())
        advice = "mend the list, or say in `name_columns` which columns hold the names, by heading or by number"
        super().__init__(f"{self.doubt}; {advice}. The columns start:{shown}", key="name_columns")


def read_names(path: PathLike, columns: Sequence[int | str] = ()) -> tuple[str, ...]:
    """`columns` are those of the names, by heading or by number."""
    with open_texts(path) as (name, texts):
        text, *others = texts.values()
        if others:
            raise InputError(f"{name} has {len(texts)} sheets; save the one with the names as a file of its own")
        lines, table, joiner = _table(text)
        top = _row_of_headings(table, columns)
        headings, start = (table[top], top + 1) if top is not None else ([], 0)
        rows = {line: row for line, row in zip(lines[start:], table[start:], strict=True) if row != headings}
        body = [*rows.values()]
        places = _given(columns, headings, body) if columns else _by_headings(headings, body)
        if body and not places:
            raise ColumnsInDoubt(name, "no column of names was found beyond doubt", table[top:])
        pupils = {line: row for line, row in rows.items() if not _is_no_pupil(row, places, body)} or rows
        for line, row in pupils.items():
            if not any(row[place] for place in places):
                raise InputError(f"{at_line(name, line[0])}: there is no name here; give one, or delete the row")
            if not columns and _is_in_doubt(row, places, headings, body):
                cause = f"{quoted(' '.join(row[p] for p in places))} may be no pupil, or more or less than a name"
                raise ColumnsInDoubt(at_line(name, line[0]), cause, table[top:])
        is_known = any(map(heading_kind, headings)) or any(isinstance(column, str) for column in columns)
        for number in chain(*pupils, lines[start - 1] if start and is_known else ()):
            del text.unclaimed[number]
        text.notes = notes_on(text)
    names = checked_names(name, [joiner.join(filter(None, (row[p] for p in places))) for row in pupils.values()])
    note(f"{name} has {counted(len(names), 'pupil')}: {'; '.join(names)}", is_warning=False)
    return names


def _table(text: Text) -> tuple[list[range], _Table, str]:
    """The lines of each row, the rows, and what joins the parts of a name: a typed 'Rossi, Anna' keeps its comma."""
    text.whole()
    text.is_table = True
    lines = [re.sub("^```.*", "", line) for _, line in text.lines()]
    lines = [line if re.search("[\t;|,]", line) else re.sub(r"(?<=\S) {3,}", "\t", line) for line in lines]
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    delimiter = max("\t;|,", key=lambda sign: sum(sign in line for line in bare))
    is_typed = delimiter == "," and all(line.count(",") == line.count(", ") < 2 for line in bare)
    rows = list(rows_in(lines, delimiter, text.name))
    columns = zip_longest(*(map(one_line, (_BULLET.sub("", row[0]), *row[1:])) for _, row in rows), fillvalue="")
    return [line for line, _ in rows], list(map(list, zip(*columns, strict=True))), ", " if is_typed else " "


def _row_of_headings(table: _Table, columns: Sequence[int | str]) -> int | None:
    """The row with most headings of names; or else the first of the table, if it has words above numbers."""
    top = table[:_TITLE_ROWS]
    if wanted := {column.casefold() for column in columns if isinstance(column, str)}:
        return next((index for index, row in enumerate(top) if wanted <= set(map(str.casefold, row))), None)
    ranks = {}
    for index, row in enumerate(top):
        near = [other for other in top[max(index - 1, 0) : index + 2] if other is not row]
        # A word that the next row or the last has too is a role, and one among names in a plain list may be a name.
        known = [n for n, cell in enumerate(row, 1) if heading_kind(cell) and not any(cell in one for one in near)]
        is_among_names = sum(map(bool, row)) == 1 and any(_is_name(above[0]) for above in top[:index])
        if set(known) & set(columns or known) and not is_among_names:
            ranks[index] = (len(known), sum(map(bool, row)))
    first = next((index for index, row in enumerate(top) if sum(map(bool, row)) > 1), 0)
    has_words = any(_is_name(cell) and _has_digits(below) for cell, *below in zip(*top[first:], strict=True))
    return max(ranks, key=ranks.__getitem__, default=first if has_words and len(top[0]) > 1 else None)


def _given(columns: Sequence[int | str], headings: list[str], rows: _Table) -> list[int]:
    """None of them if one is not there."""
    numbers = {heading.casefold(): number for number, heading in reversed([*enumerate(headings, 1)])}
    places = [(numbers.get(one.casefold(), 0) if isinstance(one, str) else one) - 1 for one in columns]
    return places if rows and all(0 <= place < len(rows[0]) for place in places) else []


def _by_content(rows: _Table) -> list[int]:
    """The one column of words, or two side by side whose first has a word a row. Any more are in doubt."""
    columns = _filled(rows)
    places = [place for place, cells in columns.items() if _are_words(cells)]
    if len(columns) == 1 or not places:
        return [*columns] if len(columns) == 1 else []
    firsts = [row[places[0]] for row in rows if row[places[-1]]]
    are_parts = places[1:] == [places[0] + 1] and _mostly(" " not in cell for cell in firsts)
    return places if (len(places) == 1 or are_parts) and all(_may_be_names(columns[p]) for p in places) else []


def _by_headings(headings: list[str], rows: _Table) -> list[int]:
    """They are in doubt if two columns claim the same, or if another may hold the missing half of the names."""
    if sum(map(bool, headings)) < 2:
        return _by_content(rows)
    columns = _filled(rows)
    given, family, whole = ([p for p in columns if heading_kind(headings[p]) == kind] for kind in PARTS)
    whole = [] if given and family else [place for place in whole if any(map(_is_name, columns[place]))]
    places = whole + [p for p in given[:1] + family if not any(_mostly(r[p] in r[w] for r in rows) for w in whole)]
    is_half = len(places) == 1 and not (whole and _mostly(" " in cell for cell in columns[whole[0]]))
    others = (cells for place, cells in columns.items() if not heading_kind(headings[place]))
    are_twice = len(whole) > 1 or any(headings.count(headings[place]) > 1 for place in places)
    return [] if are_twice or (is_half and any(map(_may_be_names, others))) else sorted(places)


def _is_no_pupil(row: list[str], places: list[int], rows: _Table) -> bool:
    """By its words, it is a title, a total or a teacher; or it has no name, and little else."""
    for place, cell in enumerate(row):
        if is_said(cell, "staff") and _mostly(is_said(other[place], "pupil") for other in rows[:_TITLE_ROWS]):
            return True
    if not (name := " ".join(row[place] for place in places).strip()):
        return _lacks(row, rows) > len(places) or any(is_said(cell, "label") for cell in row[:1])
    is_caption = _MORE_THAN_A_NAME.search(name) and is_said(name.split()[0], "label", "staff")
    return bool(is_caption) or is_said(name, "label", "staff") or not any(map(str.isalpha, name))


def _is_in_doubt(row: list[str], places: list[int], headings: list[str], rows: _Table) -> bool:
    """It has more than a name, or a cell too many; or it may be a title or a total in words that are not known."""
    parts = [row[place] for place in places if row[place]]
    is_shifted = sum(map(bool, headings)) > 1 and row[-1] and not headings[-1] and not _mostly(one[-1] for one in rows)
    is_title = not headings and row is rows[0] and parts == [*filter(None, row)] and _lacks(row, rows)
    is_total = row in (rows[0], rows[-1]) and _lacks(row, rows) > 1 and _has_digits(row[-1:])
    is_odd = is_shifted or (len(parts) == 1 and (is_title or is_total))
    return bool(is_odd) or any(_MORE_THAN_A_NAME.search(part) or heading_kind(part) for part in parts)


def _filled(rows: _Table) -> dict[int, list[str]]:
    return {place: [*filter(None, cells)] for place, cells in enumerate(zip(*rows, strict=True)) if any(cells)}


def _lacks(row: list[str], rows: _Table) -> int:
    """The count of its empty cells, in the columns that half of the rows fill."""
    top = rows[:_TITLE_ROWS]
    return sum(not cell and not _mostly(not other[place] for other in top) for place, cell in enumerate(row))


def _is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _MORE_THAN_A_NAME.search(cell) and not is_said(cell, "label", "pupil")


def _are_words(cells: list[str]) -> bool:
    return _mostly(_is_name(cell) and not re.fullmatch("[A-Za-z]", cell) for cell in cells)


def _may_be_names(cells: list[str]) -> bool:
    """Unlike logins, or a few words that repeat."""
    are_varied = len(cells) < 4 or 2 * len(set(cells)) > len(cells)
    return _are_words(cells) and are_varied and not _mostly(map(str.islower, cells))


def _has_digits(cells: Sequence[str]) -> bool:
    return _mostly(re.search(r"[\d@]", cell) for cell in cells)


def _mostly(truths: Iterable[object]) -> bool:
    listed = list(map(bool, truths))
    return 2 * sum(listed) > len(listed)
