"""The puzzle before each of a selection, whose answer is printed with it though it may not be selected itself."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...formats.checking.intake import Intake
from ...formats.readers.entries import Pending, load
from ...model.pack import date_of
from ...publish.job import Item, Numbered


class Candidate(NamedTuple):
    number: int  # through all the sources, from 1
    pending: Pending
    header: Mapping[str, Any] | None
    before: "Candidate | None" = None


def days_before(
    selected: Iterable[tuple[Item, Candidate]], printed: Sequence[int], intake: Intake, *, keeps_numbers: bool
) -> dict[int, Numbered]:
    """By index in the selection, wherever that puzzle is not simply the one selected before.

    A dated puzzle follows the input's day before. Any other follows the input only if it keeps its number.
    """
    found, latest = {}, None
    for index, (item, (number, _, _, before)) in enumerate(selected):
        if before and before.number != latest:
            entry = load(before.pending)
            day = date_of(entry.fields)
            if (day and day < item.date) if item.date else keeps_numbers:
                has_number = keeps_numbers or (index == 0 and printed[0] > 1)
                found[index] = Numbered(printed[index] - 1, intake.adopt(entry, before.header).puzzle, None, has_number)
        latest = number
    return found
