"""The page's style and script. The board's part of each works alone, in any page: board.js says how."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin

from ...solver import Grid
from ..pictures.picture import figure_size

BOARD_STYLES = ("colours", "board")
BOARD_SCRIPTS = ("dom", "rules", "picture", "board", "gestures")
PAGE_STYLES = (*BOARD_STYLES, "layout", "dialogs", "print")
PAGE_SCRIPTS = (  # they share one scope, and the last starts the game
    *BOARD_SCRIPTS,
    *("content", "text", "storage", "game", "hints", "mistakes", "view", "panel", "picker", "calendar"),
    *("timer", "palette", "host", "lessons", "session", "input"),
)


def board_data(grid: Grid) -> dict[str, Any]:
    """A grid as board.js takes it."""
    return {"columns": grid.columns, "numbers": [grid[cell] for cell in grid.cells()], "fontSize": figure_size(grid)}


def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def style(names: Iterable[str]) -> str:
    """The colours stay as they are written, for a publisher to edit."""
    return "".join(asset("colours.css") if name == "colours" else str(cssmin(asset(f"{name}.css"))) for name in names)


def script(names: Iterable[str]) -> str:
    return str(jsmin("".join(['"use strict";\n', *(asset(f"{name}.js") for name in names)])))
