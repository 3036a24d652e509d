"""The levels, as closures of the techniques in docs/techniques.md, in plain Python."""

from itertools import combinations, permutations, product

from oracles.plain import beside, breaks_a_rule, cells, regions, twins

LEVELS = ["easy", "medium", "hard", "expert", "extreme"]
_ROUNDS = {"hard": 2, "expert": 4, "extreme": 10_000}


def _views(grid):
    """The grid under each symmetry, as a table of its original cells."""
    view = [[(r, c) for c in range(len(grid[0]))] for r in range(len(grid))]
    for _ in range(4):
        view = [list(row) for row in zip(*view[::-1], strict=True)]
        yield view
        yield view[::-1]


def pattern_claims(grid):
    """(technique, cell, state) for all that the numbers alone give."""

    def same(*group):
        return len({grid[r][c] for r, c in group}) == 1 and grid[group[0][0]][group[0][1]] is not None

    claims = set()
    for view in _views(grid):
        for line in view:
            claims.update(_in_a_line(line, same))
        for line, below in zip(view, view[1:], strict=False):
            for (i, j), lean in product(permutations(range(len(line)), 2), (-1, 1)):
                k = j + lean
                if k != i and 0 <= k < len(line) and same(line[i], line[j]) and same(below[i], below[k]):
                    claims |= {("offset-pair", line[k], "white"), ("offset-pair", below[j], "white")}
        if len(view) > 1 and len(view[0]) > 1:
            claims.update(_at_the_border(view[0], view[1], same))
    return claims


def _in_a_line(line, same):
    for i in range(len(line) - 1):
        if i + 2 < len(line) and same(line[i], line[i + 2]):
            yield "sandwich", line[i + 1], "white"
        if same(line[i], line[i + 1]):
            yield from (("pair", cell, "shaded") for cell in line[:i] + line[i + 2 :] if same(cell, line[i]))
        four = line[i : i + 4]
        if len(four) == 4 and same(four[0], four[3]) and same(four[1], four[2]):
            others = [cell for cell in line if cell not in four]
            yield from (("flanked-pair", c, "shaded") for c in others if same(c, four[0]) or same(c, four[1]))


def _at_the_border(top, second, same):
    if same(top[0], top[1]):
        yield "corner-pair", second[0], "white"
    if same(second[0], second[1]):
        yield "corner-pair", top[1], "white"
    if same(top[0], top[1], second[0]):
        yield "corner-triple", top[0], "shaded"
    if same(second[1], top[1], second[0]):
        yield "corner-triple", second[1], "shaded"
    if same(top[0], top[1]) and same(second[0], second[1]):
        yield from (("corner-square", cell, "shaded") for cell in (top[0], second[1]))
    for i in range(len(top) - 2):
        across = same(top[i], top[i + 1]) and same(second[i], second[i + 1])
        if across or (same(top[i], second[i]) and same(top[i + 1], second[i + 1])):
            yield "edge-pairs", top[i + 2], "white"


def _last_exits(grid, shaded):
    unshaded = set(cells(grid)) - shaded
    exits = (unshaded.intersection(beside(grid, cell)) for cell in unshaded)
    return {cell for ways in exits if len(ways) == 1 and len(unshaded) > 2 for cell in ways}


def _whitened(grid, shaded, white, walls):
    new = {other for cell in shaded for other in beside(grid, cell)}
    if not walls:
        return new | _last_exits(grid, shaded)
    corners = {(r + down, c + right) for r, c in shaded for down in (-1, 1) for right in (-1, 1)}
    thin = min(len(grid), len(grid[0])) == 1
    undecided = {cell for cell in cells(grid) if thin or cell in corners} - shaded - white - new
    return new | {cell for cell in undecided if len(regions(grid, shaded | {cell})) != 1}


def spread(grid, shaded, white, walls):
    size = None
    while size != len(shaded) + len(white):
        size = len(shaded) + len(white)
        shaded.update(twin for cell in white for twin in twins(grid, cell))
        white |= _whitened(grid, shaded, white, walls)


def rounds_to_break(grid, shaded, white, cell, state, most):
    """The round in which the assumption breaks a rule, or None."""
    shaded, white = set(shaded), set(white)
    (shaded if state == "shaded" else white).add(cell)
    for played in range(1, most + 1):
        size = len(shaded) + len(white)
        shaded |= {twin for one in white for twin in twins(grid, one)} - white
        if not breaks_a_rule(grid, shaded, white):
            white |= _whitened(grid, shaded, white, True)
        if breaks_a_rule(grid, shaded, white):
            return played
        if played > 1 and size == len(shaded) + len(white):
            return None
    return None


def closure(grid, level):
    """The shaded and the white cells that a level decides in a grid that has a solution."""
    shaded, white = set(), set()
    for technique, cell, state in pattern_claims(grid):
        if level != "easy" or technique in ("sandwich", "pair"):
            (shaded if state == "shaded" else white).add(cell)
    spread(grid, shaded, white, level != "easy")
    size = None
    while level in _ROUNDS and size != len(shaded) + len(white):
        size = len(shaded) + len(white)
        for cell, state in product(cells(grid), ("shaded", "white")):
            undecided = cell not in shaded and cell not in white
            if undecided and rounds_to_break(grid, shaded, white, cell, state, _ROUNDS[level]):
                (white if state == "shaded" else shaded).add(cell)
                spread(grid, shaded, white, True)
    return shaded, white


def is_solved(grid, shaded):
    return not any(other in twins(grid, one) for one, other in combinations(set(cells(grid)) - shaded, 2))


def level_of(grid):
    return next((level for level in LEVELS[:-1] if is_solved(grid, closure(grid, level)[0])), "extreme")
