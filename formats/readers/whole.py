"""Reading a text whole, for the formats in which a line may depend on later ones."""

from ...solver import InputError
from ..decoding import Text
from ..limits import MAX_TEXT_LINES, MAX_TEXT_SIZE


def whole_lines(text: Text, longest: int) -> list[tuple[int, str]]:
    lines, size = [], 0
    for number, line in text.lines(longest):
        size += len(line)
        if number > MAX_TEXT_LINES or size > MAX_TEXT_SIZE:
            raise InputError(
                f"{text.name}, line {number}: past the limit of {MAX_TEXT_LINES:,} lines and "
                f"{MAX_TEXT_SIZE:,} characters for text; split the file, or use JSON Lines"
            )
        lines.append((number, line))
    return lines
