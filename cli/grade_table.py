"""Many grades at once: a table for a terminal, or CSV."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..publish import csv_file
from .console import DONE, as_flags, show
from .replies import Reply, deliver

_MANY = 4  # puzzles; fewer fit on a screen in full
_LINE = "{level:<8} {score:>7} {sets:>6}  {size:<6} {verdict:<14} {id:<6.6}  {source}"


def deliver_table(replies: Iterator[Reply]) -> int:
    """The source comes last, so that each line can be shown without waiting for the longest."""
    first = list(islice(replies, _MANY))
    if len(first) < _MANY:
        return deliver(first)
    show(_LINE.format_map({key: key for key in first[0].row}))
    return deliver(reply._replace(result=_line(reply.row)) for reply in chain(first, replies))


def _line(row: dict[str, Any]) -> str:
    cells = {key: "-" if cell is None else cell for key, cell in row.items()}
    return _LINE.format_map(cells) + (f" ({row['name'][:40]})" if row["name"] else "")


def deliver_csv(replies: Iterable[Reply]) -> int:
    status = DONE

    def rows() -> Iterator[Iterable[object]]:
        nonlocal status
        for index, reply in enumerate(replies):
            status = max(status, deliver([reply], with_results=False))
            yield from [reply.row.keys()] * (index == 0)
            yield (reply.row | {"note": reply.row["note"] and as_flags(reply.row["note"])}).values()

    sys.stdout.buffer.writelines(csv_file(rows()))
    return status
