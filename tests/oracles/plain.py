"""Hitori from the three rules alone: slow, and sharing nothing with the product. Grids are lists of lists."""

from itertools import combinations, product


def cells(grid):
    return list(product(range(len(grid)), range(len(grid[0]))))


def beside(grid, cell):
    row, column = cell
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def are_twins(grid, one, other):
    number = grid[one[0]][one[1]]
    in_line = one != other and (one[0] == other[0] or one[1] == other[1])
    return in_line and number is not None and number == grid[other[0]][other[1]]


def twins(grid, cell):
    line = [(cell[0], c) for c in range(len(grid[0]))] + [(r, cell[1]) for r in range(len(grid))]
    return [other for other in line if are_twins(grid, cell, other)]


def regions(grid, shaded):
    left, found = set(cells(grid)) - set(shaded), []
    while left:
        region = [left.pop()]
        for cell in region:
            reached = left.intersection(beside(grid, cell))
            left -= reached
            region += reached
        found.append(set(region))
    return found


def breaks_a_rule(grid, shaded, white):
    """Cells in neither set count as a way through."""
    return (
        any(twin in white for cell in white for twin in twins(grid, cell))
        or any(other in shaded for cell in shaded for other in beside(grid, cell))
        or len(regions(grid, shaded)) != 1
    )


def solutions(grid):
    """Every shading that obeys the rules."""
    order, found = cells(grid), []

    def extend(index, shaded, white):
        if index == len(order):
            if len(regions(grid, shaded)) == 1:
                found.append(frozenset(shaded))
            return
        cell = order[index]
        if white.isdisjoint(twins(grid, cell)):
            extend(index + 1, shaded, white | {cell})
        if shaded.isdisjoint(beside(grid, cell)):
            extend(index + 1, shaded | {cell}, white)

    extend(0, set(), set())
    return found


def judge(grid):
    """The verdict, the solutions without needless shading, and all the solutions."""
    every = solutions(grid)
    minimal = [s for s in every if all(any(twin not in s for twin in twins(grid, cell)) for cell in s)]
    if len(every) <= 1:
        return ("unique" if every else "none"), minimal, every
    return ("unique-minimal" if len(minimal) == 1 else "multiple"), minimal, every


def shaded_in(marks):
    return frozenset((r, c) for r, row in enumerate(marks) for c, mark in enumerate(row) if mark == "#")


def forced(grid, involved, known, cell, state):
    """Whether the rules give `cell` this state, from the numbers in `involved` and the states in `known` alone."""
    numbers = [[grid[r][c] if (r, c) in involved else None for c in range(len(grid[0]))] for r in range(len(grid))]
    fixed = known | {cell: "white" if state == "shaded" else "shaded"}
    open_cells = [other for other in involved if other not in fixed]
    assert len(open_cells) <= 10
    for count in range(len(open_cells) + 1):
        for chosen in combinations(open_cells, count):
            shaded = {*chosen, *(other for other in fixed if fixed[other] == "shaded")}
            if not breaks_a_rule(numbers, shaded, set(involved) - shaded):
                return False
    return True
