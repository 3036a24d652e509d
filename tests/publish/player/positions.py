"""Random positions of a puzzle, as one string of marks."""

import re


def position(puzzle, rng, shaded, white, wrong=0):
    """Those shares of the solution's shaded and white cells, and so many wrong marks."""
    solution = "".join(puzzle.solution)
    marks = [mark if rng.random() < (shaded if mark == "#" else white) else "?" for mark in solution]
    for cell in rng.sample(range(len(marks)), wrong):
        marks[cell] = "." if solution[cell] == "#" else "#"
    return "".join(marks)


def given_away(reason, solution, marks):
    """The cells still to shade that a wrong mark's reason names, apart from the first, which is that mark."""
    first, *named = [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"r(\d+)c(\d+)", reason)]
    unfound = {(r, c) for r, c in named if solution[r][c] == "#" != marks[r * len(solution[0]) + c]}
    return unfound - {first}
