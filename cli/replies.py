"""Printing the answers to a question."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from ..jobs import Answer, grade_row
from .console import BAD_INPUT, DONE, NO, as_flags, in_colour, say, show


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
