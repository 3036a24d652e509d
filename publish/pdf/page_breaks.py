"""Pieces of running matter, shared out among pages so that none is left nearly empty."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .flow import Flow

_TOO_EMPTY = 0.6  # of a page; almost any other break is better


class Piece(NamedTuple):
    """It is kept on one page, if it fits on one."""

    write: Callable[[Flow], None]
    cling: float = 0  # the cost of starting a page with it; an empty page costs 1, and a half-empty one an eighth


def write_pieces(flow: Flow, pieces: Sequence[Piece]) -> None:
    heights = [_height(flow, piece) / flow.height for piece in pieces]
    starts = _page_starts([flow.y / flow.height, *heights], [0, *(piece.cling for piece in pieces)])
    for place, piece in enumerate(pieces, 1):
        if place in starts:
            flow.need(math.inf)
        full, spill = flow.height, heights[place - 1] - 1
        if not flow.y and 0 < spill < 1 - _TOO_EMPTY:  # it breaks early, to leave more for its second page
            flow.height *= max(spill + _TOO_EMPTY, 0.8)
        piece.write(flow)
        flow.height = full


def _height(flow: Flow, piece: Piece) -> float:
    trial = Flow(flow.sheet, y=1)  # a heading has room above it, except at the very top
    trial.height = math.inf
    piece.write(trial)
    return trial.y


def _page_starts(heights: Sequence[float], clings: Sequence[float]) -> list[int]:
    """The cheapest choice of pieces to start pages with. Heights are in pages."""
    best: list[tuple[float, list[int]]] = [(0, [])]  # for the pieces before each place
    for end in range(1, len(heights) + 1):
        choices = []
        for start in range(end):
            run = heights[start:end]
            opening = sum(run[: 1 if start else 2])  # it flows on if it is long, and so does what follows the title
            if sum(run) <= math.ceil(opening):
                empty = -sum(run) % 1
                cost, starts = best[start]
                choices.append((cost + clings[start] + empty**3 + (empty > _TOO_EMPTY), [*starts, start]))
        best.append(min(choices))
    return best[-1][1]
