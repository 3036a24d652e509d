"""Which answers a PDF holds, and where. With `answers="next"`, none comes before its time."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..model.pack import recorded_count
from ..model.print_options import PrintOptions
from .job import Job, Numbered


class Answers(NamedTuple):
    beside: dict[int, Numbered]  # by the number of the puzzle that each is printed with
    at_the_back: list[Numbered]


def answers_for(items: Sequence[Numbered], options: PrintOptions, job: Job | None = None) -> Answers:
    """A dated puzzle's answer is due on a later day. So the answers of a file's last day belong to the next file.

    Only a book or a whole calendar, of more than one day, has no next file, and holds those too.
    """
    if options.answers != "next":
        return Answers({}, [] if options.answers == "none" else list(items))
    days = {item.puzzle.date for item in items if item.puzzle.date}

    def is_due(item: Numbered, day: datetime.date | None = None) -> bool:
        return not (item.puzzle.date and days) or item.puzzle.date < (day or max(days))

    pairs = pairwise([job.previous, *items] if job and job.previous else items)
    beside = {after.number: item for item, after in pairs if is_due(item, after.puzzle.date)}
    has_no_next = len(days) > 1 and (options.book or (job and len(items) == recorded_count(job.pack.request)))
    placed = {item.number for item in beside.values()}
    left = [item for item in items if item.number not in placed and (has_no_next or is_due(item))]
    return Answers(beside, [] if job and job.target.in_series else left)
