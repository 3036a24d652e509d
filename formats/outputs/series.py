"""Names such as 'daily/{date}.pdf', which stand for one file for each puzzle."""

import re
from collections.abc import Mapping
from pathlib import Path

from ...solver import InputError
from ...solver.errors import suggest

FIELDS = ("date", "number", "id")
_FIELD = re.compile(r"\{(" + "|".join(FIELDS) + r")\}")


def fields_in(path: Path) -> set[str]:
    """Other braces are part of the name, unless they look like a slip for a field."""
    if slip := re.search(r"\{\s*(date|number|id)(?:[:!][^{}]*)?\s*\}", _FIELD.sub("", str(path)), re.IGNORECASE):
        raise InputError(f"{path}: {slip[0]} is not a field; {suggest(slip[1].lower(), [f'{{{f}}}' for f in FIELDS])}")
    return set(_FIELD.findall(str(path)))


def filled(path: Path, values: Mapping[str, str]) -> Path:
    return Path(_FIELD.sub(lambda match: values[match[1]], str(path)))


def fixed_folder(path: Path) -> Path:
    """The innermost folder that all the files share."""
    return next(folder for folder in path.parents if not _FIELD.search(str(folder)))
