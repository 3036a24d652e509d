"""A small TOML file that a person wrote: a recipe or a theme."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from ...model.limits import MAX_NESTING
from ...model.paths import PathLike
from ...solver import InputError
from .sheets import small_text

_STRING_OR_COMMENT = re.compile(
    r"""(?s)"{3}(?:\\.|[^"\\]|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*+"""
)
# Slips in a value: what is found, what mends it, and the cause.
_SLIPS = (
    (r"[“”„«»]|(?<!\w)[‘’]|[‘’](?!\w)", '"', "curly quotes must be straight"),
    (r'"([^"\']*\\[^"\']*)"', r"'\1'", "a backslash needs single quotes, or / in its place"),
    (r"(?i)^(true|yes|on)$", "true", "yes is written as true, in small letters"),
    (r"(?i)^(false|no|off)$", "false", "no is written as false, in small letters"),
    (r"^(?=.*\d{4})\d+[-/.]\d+[-/.]\d+$", "2027-01-31", "a date is written as year-month-day"),
    (r"(?<=\d)[,. ](?=\d{3}\b)|^0+(?=\d+$)", "", "a number has only its digits"),
    (r"^(?!\[)(.*,.*)", r"[\1]", "a list needs square brackets"),
    (r'(?<=[\[,])( *)([^\s",\[\]][^",\[\]]*)', r'\1"\2"', "text needs straight quotes"),
    (r"""^["']?(?!\[)([^"\\]+?)["']?$""", r'"\1"', "text needs straight quotes at both ends"),
    (r"""^"?(?!\[)([^']+?)"?$""", r"'\1'", "text with quotes or backslashes in it needs single quotes"),
)


def read_toml(path: PathLike, what: str) -> dict[str, Any]:
    # Pasted text brings no-break spaces; where they only indent or surround '=', they are plain ones.
    source = re.sub(
        r"(?m)^[\w \t\xa0.-]*(=[ \t\xa0]*)?", lambda match: match[0].replace("\xa0", " "), small_text(path)[1]
    )
    if line := _too_dotted(source):
        raise InputError(f"{path}: line {line}: the {what} is nested too deeply: a key has over {MAX_NESTING} parts")
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise InputError(f"{path}: the {what} is nested too deeply") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))  # before Python 3.14, only the message has the line
        advice = _advice(source.rstrip().split("\n")[: int(at[1]) if at else None][-1][:500])
        raise InputError(f"{path}: not valid TOML: {error}{advice}") from None


def _advice(line: str) -> str:
    """The cause is that of the first mend that makes the line valid."""
    setting = re.fullmatch(r"\s*([\w.-]+)\s*([=:])\s*(\S.*?)(?:\s+#[^\"']*)?\s*", line)
    if not setting or _is_valid(line):
        return ""
    key, sign, value = setting.groups()
    mends = [(value, "a key takes '='")] * (sign == ":") + [
        (re.sub(slip, mend, value), why) for slip, mend, why in _SLIPS
    ]
    return next((f"; {why}, as in {key} = {mended}" for mended, why in mends if _is_valid(f"{key} = {mended}")), "")


def _is_valid(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        return bool(tomllib.loads(line))
    return False


def _too_dotted(source: str) -> int | None:
    """The line of such a key. tomllib's time and memory grow with the square of the parts of a key."""
    bare = _STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), source)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(piece.count(".") >= MAX_NESTING for piece in re.split("[=,]", line)):
            return number
    return None
