"""The limit on a text that is held whole, as it is in the formats where a line may depend on later ones."""

from collections.abc import Iterator

from ...solver import InputError
from ..limits import MAX_LINE, MAX_TEXT_LINES, MAX_TEXT_SIZE
from .encoding import Text


def whole_lines(text: Text) -> Iterator[tuple[int, str]]:
    size = 0
    for number, line in text.lines(MAX_LINE):
        size += len(line)
        if number > MAX_TEXT_LINES or size > MAX_TEXT_SIZE:
            raise InputError(
                f"{text.name}, line {number}: past the limit of {MAX_TEXT_LINES:,} lines and "
                f"{MAX_TEXT_SIZE:,} characters for text; split the file, or use JSON Lines"
            )
        yield number, line
