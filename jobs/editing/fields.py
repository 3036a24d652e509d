"""The keys of a recipe, described for a form. They follow from the declarations of the options."""

import re
from typing import Any, NamedTuple

from ...model.language.words import Words
from ...model.options import Option, options_of
from ...model.print_options import PrintOptions
from ...model.request.section import WEEKDAYS, Section
from ...model.request.wish import SYMMETRIES
from ...solver import Level
from ...solver.logic.steps import KINDS as STEP_KINDS


class Field(NamedTuple):
    """`kind` is switch, choice, choices, number, date, colour, text, prose, lines, file, table or motif."""

    name: str
    kind: str
    help: str = ""
    group: str = ""
    common: bool = False
    default: Any = None
    choices: tuple[str, ...] = ()  # only a `choice` is held to them; a table's are its keys
    shared: bool = False  # of a section: at the top of a recipe, it serves them all


_KINDS = {"N": "number", "MARKDOWN": "prose", "COLOUR": "colour"}
_TOP = (
    Field("title", "text", common=True),
    Field("start", "date", "The first day of a calendar.", "Calendar"),
    Field("end", "date", "Its last day.", "Calendar"),
    Field("seed", "number", "Another number gives other puzzles.", "Pack"),
    Field("exclude", "file", "Make none of its puzzles again.", "Pack"),
)
# What a declaration leaves unsaid, because no flag needs it
_OF_A_SECTION: dict[str, dict[str, Any]] = {
    "name": {"help": "The chapter's title.", "common": True},
    "size": {"kind": "number"},
    "level": {"kind": "choice", "choices": tuple(map(str, Level)), "help": ""},
    "label": {"help": "Printed in place of the level's name."},
    "days": {"kind": "choices", "choices": WEEKDAYS, "help": "In a calendar, in place of a count."},
    "require": {"kind": "choices", "choices": STEP_KINDS, "help": "Every puzzle uses these."},
    "forbid": {"kind": "choices", "choices": (*STEP_KINDS, "what-ifs"), "help": "No puzzle uses these."},
    "motif": {"kind": "motif", "common": True, "help": "A shape of equal numbers that each puzzle repeats."},
    "symmetry": {"kind": "choice", "choices": SYMMETRIES, "help": "Of the answer."},
}
_OF_PRINT: dict[str, dict[str, Any]] = {
    "paper": {"choices": ("A4", "A5", "Letter", "Legal", "5x8", "6x9", "7x10", "8x10", "8.5x11")},
    "pupils": {"kind": "lines"},
    "name_columns": {"help": "Only if they are in doubt: the columns of the names, by heading or number."},
    "manifest": {"kind": "text", "help": "The name of a .csv file that lists the files, a row a puzzle."},
    "cover": {"kind": "switch", "choices": ()},
    "cover_colour": {"default": None, "help": "A CSS name, or hex digits. Empty, it is the theme's."},
    "copyright": {"kind": "prose"},
}


def recipe_fields() -> dict[str, list[Field]]:
    """Those at the `top` of a recipe, in each `section`, and under `print`."""
    sections = [_field(option, _OF_A_SECTION)._replace(shared=bool(option.help)) for option in options_of(Section)]
    sections += [
        Field("text", "prose", "Opens the chapter. *Italic*, **bold** and lists are understood."),
        Field("starters", "number", "Shaded cells that are given away."),
    ]
    printing = [_field(option, _OF_PRINT) for option in options_of(PrintOptions)]
    words = Field("words", "table", "Your own, in place of any word that is printed.", "Printed words")
    printing.append(words._replace(choices=tuple(Words().table), default=Words().table))
    return {"top": list(_TOP), "section": sections, "print": printing}


def _field(option: Option[Any, Any], known: dict[str, dict[str, Any]]) -> Field:
    metavar = option.metavar or ""
    choices = tuple(word for word in metavar.split("|") if not word.isupper()) if "|" in metavar else ()
    if option.is_path:
        kind = "file"
    elif choices:
        kind = "choice"
    else:
        kind = "switch" if option.default is False else _KINDS.get(metavar, "text")
    field = Field(
        option.name, kind, _in_a_form(option.help or ""), option.group, option.common, option.default, choices
    )
    return field._replace(**known.get(option.name, {}))


def _in_a_form(help: str) -> str:
    """Without what only a command line needs."""
    help = re.sub(r"^PDF: | ?(Default: \S+\.|Repeatable\.)$", "", help)
    help = re.sub(r"--([a-z-]+)", lambda flag: f"`{flag[1].replace('-', '_')}`", help)
    return help[:1].upper() + help[1:]
