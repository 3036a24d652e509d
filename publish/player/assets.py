"""The page's style and script, and the forms of its data. The board's part works alone: board.js says how."""

import base64
import json
import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from ...solver import Grid
from ..pictures.picture import figure_size

BOARD_STYLES = ("colours", "board")
BOARD_SCRIPTS = ("dom", "rules", "wording", "picture", "board", "gestures")
PAGE_STYLES = ("board", "layout", "dialogs", "print")  # these are packed, and so is the script's table of words
PAGE_SCRIPTS = (  # they share one scope, and the last starts the game
    *BOARD_SCRIPTS,
    *("content", "storage", "game", "hints", "mistakes", "advice", "view", "panel", "picker", "calendar"),
    *("timer", "palette", "host", "lessons", "session", "input"),
)
MODULE_SCRIPTS = ("api", "mistakes", "hints", "wording", "rules")  # none of them knows the DOM

as_json = partial(json.dumps, separators=(",", ":"), ensure_ascii=False)


def packed(value: object) -> str:
    """As content.js unpacks it."""
    return base64.b64encode(zlib.compress(as_json(value).encode(), 9)).decode()


def board_data(grid: Grid) -> dict[str, Any]:
    """A grid as board.js takes it."""
    return {"columns": grid.columns, "numbers": [grid[cell] for cell in grid.cells()], "fontSize": figure_size(grid)}


def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def style(names: Iterable[str]) -> str:
    return "".join(asset(f"{name}.css") for name in names)


def script(names: Iterable[str]) -> str:
    return "\n".join(['"use strict";', *(asset(f"{name}.js") for name in names)])
