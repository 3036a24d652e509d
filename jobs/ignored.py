"""Notes on the options that were given, and that no output reads."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..formats.outputs.kinds import FORMATS
from ..formats.outputs.output import Output
from ..model.options import options_of
from ..model.print_options import PrintOptions

_READERS = {option.name: option.outputs for option in options_of(PrintOptions)}
_PACKS = [format.name for format in FORMATS if format.holds_pack]
_READERS |= {
    "title": ("json", "pdf", "html", "text", "csv", "tsv"),
    "keep_numbers": _READERS["first_number"],
    **dict.fromkeys(("with_steps", "steps_without_text"), tuple(_PACKS)),
}
_OF_A_BARE_PDF = ("bare", "width", "answers", "starters")
_OF_THE_COVER = [option.name for option in options_of(PrintOptions) if option.group == "Cover"]
_NUMBERS = ("first_number", "keep_numbers")


def changed_options(options: PrintOptions) -> dict[str, Any]:
    values = ((option, getattr(options, option.name)) for option in options_of(PrintOptions))
    return {option.name: value for option, value in values if value != option.default}


def ignored(given: Mapping[str, Any], options: PrintOptions, outputs: Iterable[Output]) -> tuple[str, ...]:
    """Pass only what was asked of these outputs: a recipe's options are for whichever output can use them."""
    notes, outputs = [], list(outputs)
    for name, value in given.items():
        if name not in _READERS or value is None or value is False:
            continue
        by_output = {output: _who_ignores(name, options, output) for output in outputs}
        if None not in by_output.values():
            printed = [why for output, why in by_output.items() if why and not output.holds_pack]
            reasons = dict.fromkeys(printed or by_output.values())  # a pack that is saved beside them is not meant
            shown = f"{name}={getattr(options, name)}" if name in ("answers", "rules") else name
            notes.append(f"`{shown}` is ignored by {' and '.join(filter(None, reasons))}")
    return tuple(notes)


def _who_ignores(name: str, options: PrintOptions, output: Output) -> str | None:
    """None if this output reads the option."""
    format = output.format.name
    if "*" in _READERS[name] or (name in _NUMBERS and (output.is_series or format == "manifest")):
        return None
    if format == "manifest":
        return ""
    if format not in _READERS[name] or (name == "language" and format in ("svg", "png") and not options.draft):
        return f"{format} output"
    if name == "answers" and options.answers in ("back", "next") and (format != "pdf" or options.bare):
        return "a draft" if options.draft and format != "pdf" else "artwork, whose answers are files of their own"
    return _which_pdf(name, options) if format == "pdf" else None


def _which_pdf(name: str, options: PrintOptions) -> str | None:
    if options.bare and name not in _OF_A_BARE_PDF:
        return "a bare PDF"
    if name in _OF_THE_COVER and name not in ("cover", "stock") and not options.cover:
        return "a PDF with no `cover`"
    if name == "stock" and not options.book:
        return "a worksheet"
    if not options.pupils:
        return "a PDF with no `pupils`" if name == "name_columns" else None
    if name == "answers" and options.answers in ("back", "next"):
        return "pupils' sheets, whose key is a file of its own"
    if name == "rules" and options.rules == "full":
        return "pupils' sheets, which have the short rules"
    return "pupils' sheets" if name in ("guide", "back_matter") else None
