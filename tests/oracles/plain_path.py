"""The path of a sharp solver, as docs/techniques.md defines it, in plain Python."""

from .plain import cells, regions, twins
from .plain_levels import closure, is_solved, rounds_to_break, spread

_ANY = 99


def _conclusions(grid, shaded, white, rounds):
    for cell in set(cells(grid)) - shaded - white:
        if not set(twins(grid, cell)) - shaded:
            continue
        if not rounds:
            yield from [(cell, "white")] * (len(regions(grid, shaded | {cell})) != 1)
            continue
        for assumed, state in (("shaded", "white"), ("white", "shaded")):
            yield from [(cell, state)] * bool(rounds_to_break(grid, shaded, white, cell, assumed, rounds))


def _after(grid, shaded, white, cell, state):
    shaded, white = set(shaded), set(white)
    (shaded if state == "shaded" else white).add(cell)
    spread(grid, shaded, white, False)
    return shaded, white


def is_a_path(grid, opening, ideas):
    """Whether these (rounds, run) are those of a sharp solver, however ties are broken."""
    shaded, white = closure(grid, "easy")
    return len(shaded) == opening and _goes_on(grid, shaded, white, list(ideas))


def _goes_on(grid, shaded, white, ideas):
    if not ideas or is_solved(grid, shaded):
        return not ideas and is_solved(grid, shaded)
    rounds, offers = next((r, found) for r in (0, 1, 2, 4, _ANY) if (found := [*_conclusions(grid, shaded, white, r)]))
    positions = [_after(grid, shaded, white, *offer) for offer in offers]
    run = max(len(later) for later, _ in positions) - len(shaded)
    best = (position for position in positions if len(position[0]) - len(shaded) == run)
    same = (min(ideas[0][0], _ANY), ideas[0][1]) == (rounds, run)
    return same and any(_goes_on(grid, *position, ideas[1:]) for position in best)
