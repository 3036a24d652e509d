"""The arguments and flags that several commands share."""

from typing import Annotated, Any

import typer

TIME_LIMIT = 60.0


def flag(names: str, metavar: str | None, help: str) -> Any:
    return typer.Option(*names.split(), metavar=metavar, help=help, show_default=False)


Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Files, '-' for stdin, links or game IDs.", show_default=False)
]
From = Annotated[
    str | None,
    flag(
        "--from", "FORMAT", "Do not guess the format: json, jsonl, list, text, csv, tsv, link, singles, pzprv3, janko."
    ),
]
Json = Annotated[bool, flag("--json", None, "Print one JSON object a line.")]
Jobs = Annotated[int | None, flag("--jobs -j", "N", "Worker processes. Default: all cores, for long work.")]
TimeLimit = Annotated[float, flag("--time-limit", "SECONDS", f"For each puzzle. Default: {TIME_LIMIT:g}.")]
Number = Annotated[list[str] | None, flag("--number", "N", "Only these puzzles, counted from 1: 7, 1-20, 21-.")]
Marks = Annotated[str, flag("--marks", "FILE", "One line a row: '#' shaded, '.' white, '?' undecided.")]
Language = Annotated[str | None, flag("--language", "en|it", "The language of the words. Default: en.")]

Out = Annotated[
    list[str] | None,
    flag(
        "--out -o", "FILE", ".json .jsonl .pdf .html .svg .png .txt .csv .tsv .links .ids .pzprv3, or '-'. Repeatable."
    ),
]
Force = Annotated[bool, flag("--force", None, "Replace existing files.")]
Title = Annotated[str | None, flag("--title", "TEXT", "The pack's title.")]
WithSteps = Annotated[bool | None, flag("--with-steps", None, "Store each puzzle's steps in the pack.")]

Book = Annotated[bool | None, flag("--book", None, "PDF: a book for a printer, not a worksheet.")]
Paper = Annotated[str | None, flag("--paper", "SIZE", "A4, A5, Letter, a trim size such as 6x9, or 170x240mm.")]
PerPage = Annotated[str | None, flag("--per-page", "1|2|4|6|auto", "Puzzles on a page. Default: auto.")]
LargePrint = Annotated[bool | None, flag("--large-print", None, "All type at 16 pt or more.")]
Answers = Annotated[str | None, flag("--answers", "back|separate|none", "Where the answers go. Default: back.")]
Walkthrough = Annotated[bool | None, flag("--walkthrough", None, "PDF: add illustrated solutions.")]
FirstNumber = Annotated[int | None, flag("--first-number", "N", "The number of the first puzzle. Default: 1.")]
Subtitle = Annotated[str | None, flag("--subtitle", "TEXT", "Printed under the title.")]
Author = Annotated[str | None, flag("--author", "TEXT", "Printed on the first page.")]
Copyright = Annotated[str | None, flag("--copyright", "TEXT", "The text of the copyright page.")]
Introduction = Annotated[str | None, flag("--introduction", "TEXT", "The text of the introduction.")]
Font = Annotated[str | None, flag("--font", "FILE", "A TrueType or OpenType font for the text.")]
