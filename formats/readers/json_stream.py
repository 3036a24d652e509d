"""JSON read one value at a time, so that a pack of any length takes constant memory.

The standard decoder reads each value. ijson would refuse the comments and trailing commas of a pack that was edited by
hand, keep the last of two equal keys in silence, and name no line.
"""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from ...model.limits import MAX_JSON, MAX_NESTING
from ...solver import InputError
from .text import Text

SPACE = re.compile(r"(?:\s+|(?://|#|```).*)*+")  # with comments, and the fence of a pasted code block
_TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_NESTING}"
_TAIL = 16  # an error so near the end of what has been read may only be a value that is cut short


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        seen: set[str] = set()
        twice = next(key for key, _ in pairs if key in seen or seen.add(key))
        raise InputError(f"the key {twice[:40]!r} is given twice")
    return record


def _finite(word: str) -> float:
    number = float(word)
    if not math.isfinite(number):
        raise InputError(f"{word[:40]} is not a number that JSON can hold")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_finite, parse_float=_finite)


def decode(source: str, start: int = 0) -> tuple[Any, int]:
    """One value, and where it ends. Bad syntax raises JSONDecodeError, and any other fault InputError."""
    try:
        value, end = _DECODER.raw_decode(source, start)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except (json.JSONDecodeError, InputError):
        raise
    except ValueError:
        raise InputError("a number has too many digits") from None
    if source.count("[", start, end) + source.count("{", start, end) > MAX_NESTING:
        _check_nesting(value)
    return value, end


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(MAX_NESTING):
        inner = (item.values() if type(item) is dict else item for item in level if type(item) in (list, dict))
        level = [item for items in inner for item in items if type(item) in (list, dict)]
        if not level:
            return
    raise InputError(_TOO_DEEP)


class JsonStream:
    def __init__(self, text: Text) -> None:
        self._text = text
        self._buffer, self._at, self._lines_dropped = "", 0, 0

    def next_character(self) -> str:
        """The next one that is not a space, left unread; none at the end."""
        while True:
            if match := SPACE.match(self._buffer, self._at):
                if match[0].strip():  # comments, which the ledger must see
                    self._text.unclaimed.update(enumerate(match[0].split("\n"), self._line))
                self._at = match.end()
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def value(self) -> Any:
        self.next_character()
        while True:
            try:
                value, end = decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self._buffer) - _TAIL or error.msg.startswith("Unterminated")
                offset = error.pos - self._at
                if cut_short and self._fill():
                    continue
                self._at += offset
                raise self.error(f"not valid JSON: {error.msg.removesuffix(' at').lower()}") from None
            except InputError as error:
                raise self.error(str(error)) from None
            length = end - self._at
            if end < len(self._buffer) - _TAIL or not self._fill():
                self._at += length
                return value

    def members(self, brackets: str) -> Iterator[None]:
        """Step through a list or an object. The caller reads each member."""
        self.expect(brackets[0])
        while self.next_character() != brackets[1]:
            yield
            if self.next_character() != brackets[1]:
                self.expect(",")
        self.expect(brackets[1])

    def expect(self, character: str) -> None:
        if self.next_character() != character:
            raise self.error(f"not valid JSON: expecting {character!r}")
        self._at += 1

    def error(self, cause: str) -> InputError:
        if not self._buffer[self._at :].strip():
            cause = "the JSON ends too early; the file is cut short"
        return InputError(f"{self._text.name}, line {self._line}: {cause}")

    @property
    def _line(self) -> int:
        return self._lines_dropped + self._buffer.count("\n", 0, self._at) + 1

    def _fill(self) -> bool:
        """Drop what is used, and double what is not. False at the end of the text."""
        self._lines_dropped += self._buffer.count("\n", 0, self._at)
        self._buffer, self._at = self._buffer[self._at :], 0
        held = len(self._buffer)
        if held > MAX_JSON:
            raise self.error(f"one value is longer than the limit of {MAX_JSON:,} characters")
        parts, added = [self._buffer], 0
        while added <= min(held, MAX_JSON - held) and (chunk := self._text.read()):
            parts.append(chunk)
            added += len(chunk)
        self._buffer = "".join(parts)
        return added > 0
