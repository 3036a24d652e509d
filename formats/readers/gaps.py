"""Rows of one width with a gap among them, which may lie inside a grid or part two. Solving shows which."""

from ...solver import Grid, Verdict, solve
from ...solver.cpsat.proof import solve_from
from .entries import Entry, failed, warned

HOW_TO_PART = "if these are two puzzles, put a size line such as 5x5 above each"

_SECONDS = 5  # for each grid that is tried


def chosen(place: str, joined: list[Entry], parted: list[Entry], heights: set[int]) -> list[Entry]:
    """A part of a puzzle, or two joined, all but never have one solution. `heights` are those of the parts."""
    whole = joined[0].grid
    if 1 not in heights and all(map(_is_unique, parted)):
        taken = parted
    elif (whole and whole.rows == whole.columns) or _is_unique(joined[0]):
        taken = joined
    elif len(heights) > 1:
        return [failed(place, f"this gap may part two puzzles or lie inside one; {HOW_TO_PART}")]
    else:
        taken = joined if whole and not any(map(_is_unique, parted)) and _has_one_slip(whole, len(parted)) else parted
    first, *others = taken
    how = "lie inside a puzzle" if taken is joined else "part two puzzles"
    what = f"{len(taken)} grids, the first" if others else "one grid"
    advice = "to settle it, put a size line such as 5x5 above each puzzle"
    told = first.grid and f"{place}: this gap was taken to {how}, which gives {what} of {first.grid.size}; {advice}"
    return [warned(first, told or ""), *others]


def _is_unique(entry: Entry) -> bool:
    return entry.grid is not None and solve_from(entry.grid, None, _SECONDS).verdict is Verdict.UNIQUE


def _has_one_slip(whole: Grid, parts: int) -> bool:
    """Whether it is nearer to a square than its parts are, and has a solution but for one number."""
    if whole.rows**2 >= parts * whole.columns**2:
        return False
    outcome = solve(whole, time_limit=_SECONDS)
    blanked = (
        Grid([None if (r, c) == slip else number for c, number in enumerate(row)] for r, row in enumerate(whole))
        for slip in outcome.conflict
    )
    outcomes = (solve_from(grid, None, _SECONDS) for grid in blanked) if outcome.conflict else [outcome]
    return any(one.solution or one.solutions for one in outcomes)
