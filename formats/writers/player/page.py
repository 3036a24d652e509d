"""The playable page: one HTML file that holds its style, its script, the puzzles and their steps."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ....solver import Cell, Puzzle
from ....solver import picture as style
from ...language.explanations import Teller
from ...language.words import Words
from ..chapters import into_chapters, rating_label, steps_of
from ..print_options import PrintOptions

_PLAYER = Path(__file__).parent
_COLOURS = {"shade": style.SHADE, "tint": style.TINT, "new-white": style.NEW_WHITE, "new-ring": style.NEW_RING}


def playable_page(title: str | None, puzzles: Iterable[Puzzle], options: PrintOptions) -> str:
    words = Words(options.language, options.words)
    chapters = [
        {"title": chapter.title, "puzzles": [_playable(number, puzzle, words) for number, puzzle in chapter.puzzles]}
        for chapter in into_chapters(puzzles, options.first_number, words)
    ]
    data = json.dumps({"words": words.table, "chapters": chapters}, separators=(",", ":"))
    script = "\n".join(_asset(name) for name in ("rules.js", "player.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    shown = {"title": title or words("title"), "subtitle": options.subtitle or "", "language": words.language}
    parts = {key: html.escape(value) for key, value in (words.table | shown).items()}
    parts |= {"style": _geometry() + _asset("player.css"), "script": script, "digest": digest}
    parts["data"] = data.replace("<", "\\u003c")  # so that no title can end the script element
    return re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], _asset("page.html"))


def _asset(name: str) -> str:
    return (_PLAYER / name).read_text("utf-8")


def _geometry() -> str:
    colours = "".join(f"--{name}:#{bytes(colour).hex()};" for name, colour in _COLOURS.items())
    return f":root{{{colours}--line:{style.LINE};--frame:{style.FRAME};--ring:{style.RING_RADIUS}}}\n"


def _playable(number: int, puzzle: Puzzle, words: Words) -> dict[str, Any]:
    grid, teller = puzzle.grid, Teller(puzzle.grid, words)

    def indices(cells: Iterable[Cell]) -> list[int]:
        return [row * grid.columns + column for row, column in cells]

    return {
        "name": f"{words('puzzle', number=number)} · {rating_label(puzzle, words)}",
        "key": hashlib.sha256(str(grid).encode()).hexdigest()[:16],  # not the id, which rotations share
        "columns": grid.columns,
        "numbers": [number for row in grid.numbers for number in row],
        "solution": "".join(puzzle.solution),
        "fontSize": style.font_size(style.largest_number(grid.numbers)),
        "steps": [
            {"cells": indices((*step.shaded, *step.white)), "because": indices(step.because), "text": teller.step(step)}
            for step in steps_of(puzzle)
        ],
    }
