"""A small TOML file that a person wrote: a recipe or a theme."""

import re
import tomllib
from typing import Any

from ...model.limits import MAX_NESTING
from ...model.paths import PathLike
from ...solver import InputError
from .sheets import open_texts

_STRING_OR_COMMENT = re.compile(
    r"""(?s)"{3}(?:\\.|[^"\\]|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*+"""
)


def read_toml(path: PathLike, what: str, example: str) -> dict[str, Any]:
    """`example` is a line of such a file that has text in quotes."""
    with open_texts(path) as (_, texts):
        source = next(iter(texts.values())).whole()
    # Pasted text brings no-break spaces; where they only indent or surround '=', they are plain ones.
    source = re.sub(r"(?m)^[\w \t\xa0.-]*(=[ \t\xa0]*)?", lambda match: match[0].replace("\xa0", " "), source)
    if line := _too_dotted(source):
        raise InputError(f"{path}: line {line}: the {what} is nested too deeply: a key has over {MAX_NESTING} parts")
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise InputError(f"{path}: the {what} is nested too deeply") from None
    except ValueError as error:
        advice = f"; text needs straight quotes, as in {example}" if "Invalid value" in str(error) else ""
        if re.search(r"(?m)^[ \t]*(start|end)[ \t]*=[ \t]*(?!\d{4}-\d\d-\d\d)\d", source):
            advice = "; a date is written as 2027-01-31"
        raise InputError(f"{path}: not valid TOML: {error}{advice}") from None


def _too_dotted(source: str) -> int | None:
    """The line of such a key. tomllib's time and memory grow with the square of the parts of a key."""
    bare = _STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), source)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(piece.count(".") >= MAX_NESTING for piece in re.split("[=,]", line)):
            return number
    return None
