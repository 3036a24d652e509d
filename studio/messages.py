"""Messages in the terms of the screen. Every error, and every `Note`, passes here as its reply is written."""

import errno
import os
import re
from pathlib import Path

from .. import jobs
from ..solver import Verdict
from .folder import FILES, STACKS

_FIELDS = {field.name for fields in jobs.recipe_fields().values() for field in fields}
_ON_SCREEN = {"make": _FIELDS, "set": {"level", "symmetry", "keep"}}  # the arguments that have a field there
_NAMED = re.compile(r"`([^`=]+)[^`]*`|(--[a-z-]+)")  # an argument or a command, or else a flag
_VERDICT = re.compile(rf" \(({'|'.join(Verdict)})\)")  # its name for programs, after the words that explain it


class Note(Warning):
    """A job's words that are no error, or no longer one."""


def told(folder: Path, scratch: Path, message: object, screen: str) -> str:
    """Files go by their own names. After the cause, a clause is left out if it names what the screen lacks."""
    if isinstance(message, OSError):
        message = f"cannot use {Path(message.filename or 'a file').name}: {message.strerror or 'it is out of reach'}"
    own, temporary = (re.escape(f"{one}{os.sep}") for one in (folder, scratch))
    words = re.sub(rf"{own}(({FILES}|{STACKS})[/\\])?|{temporary}\w+[/\\]", "", str(message))
    words = _VERDICT.sub("", words).replace(os.strerror(errno.ENOENT), "it is not in the folder")
    (cause, *others), fields = re.split(r"(?=; |\. )", words), _ON_SCREEN.get(screen, ())
    cause = _NAMED.sub(lambda named: named[0] if named[1] in fields else named[0].strip("`"), cause)
    return cause + "".join(one for one in others if all(name in fields for name, _ in _NAMED.findall(one)))
