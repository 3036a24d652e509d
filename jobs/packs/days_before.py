"""The puzzle before each of a selection, whose answer is printed with it though it may not be selected itself."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...formats.checking.intake import Intake
from ...formats.readers.entries import Pending, load
from ...model.records import date_of
from ...publish.job import Numbered
from ...solver import Puzzle


class Candidate(NamedTuple):
    number: int  # through all the sources, from 1
    pending: Pending
    header: Mapping[str, Any] | None
    first: int  # the number of the first puzzle of its source
    before: "Candidate | None" = None


def days_before(
    selected: Iterable[tuple[Puzzle, Candidate]], printed: Sequence[int], intake: Intake, *, keeps_numbers: bool
) -> dict[int, Numbered]:
    """By index in the selection, wherever that puzzle is not simply the one selected before.

    A dated puzzle follows the input's day before. Any other follows the input only if it keeps its number.
    """
    found, latest = {}, None
    for index, (puzzle, (number, *_, before)) in enumerate(selected):
        if before and before.number != latest:
            entry = load(before.pending)
            day = date_of(entry.fields)
            if (day and day < puzzle.date) if puzzle.date else keeps_numbers:
                has_number = keeps_numbers or (index == 0 and printed[0] > 1)
                found[index] = Numbered(printed[index] - 1, intake(entry, before.header), None, has_number)
        latest = number
    return found
