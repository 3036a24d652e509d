"""Printing the answers to a question: one by one or, for grades, as a table or as CSV."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from ..jobs import Answer, grade_row
from ..publish import csv_file
from .console import BAD_INPUT, DONE, NO, as_flags, in_colour, say, show

_MANY = 4  # puzzles; fewer fit on a screen in full
_LINE = "{level:<8} {score:>7} {sets:>6}  {size:<6} {verdict:<14} {id:<6.6}  {source}"


class Reply(NamedTuple):
    result: str  # for stdout
    status: int
    messages: list[str]  # for stderr
    row: dict[str, Any]  # of a table of grades, if one was asked for


def replying(
    as_json: bool, draw: bool = False, full: bool = False, with_row: bool = False
) -> Callable[[Answer], Reply]:
    """It runs in a worker, so it prints nothing."""
    return partial(_reply, as_json, in_colour(), draw, full, with_row)


def _reply(as_json: bool, colour: bool, draw: bool, full: bool, with_row: bool, answer: Answer) -> Reply:
    if as_json:
        record = answer.to_dict()
        result = json.dumps(record | {"error": as_flags(record["error"])} if answer.error else record)
    else:
        result = answer.report(colour=colour, draw=draw, full=full)
    messages = [f"warning: {warning}" for warning in answer.warnings] + [f"error: {answer.error}"] * bool(answer.error)
    status = DONE if answer.ok else NO if answer.entry.grid else BAD_INPUT
    result = result.replace("raise `time_limit`", "raise --time-limit")  # titles stay as typed
    return Reply(result, status, messages, grade_row(answer) if with_row else {})


def deliver(replies: Iterable[Reply], *, with_results: bool = True) -> int:
    """The exit status."""
    status = DONE
    for reply in replies:
        if reply.result and with_results:
            show(reply.result)
        for message in reply.messages:
            say(message)
        status = max(status, reply.status)
    return status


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
