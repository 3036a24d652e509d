"""An empty line among rows may lie inside a puzzle or part two. Solving shows which."""

import subprocess
import sys

import pytest
from support import DATA, SMALL, as_text, saved
from writings import SQUARE, with_line

from hitori.formats import parse, read
from hitori.formats.outputs.kinds import BY_NAME
from hitori.formats.readers.sources import read_grid
from hitori.solver import Grid, InputError

SLIP = DATA / "files" / "empty-line-and-slip.txt"


def found(text):
    entries = list(read(saved("p.txt", text)))
    return [entry.grid.to_lists() for entry in entries], entries[0].warning


@pytest.mark.parametrize(("grid", "row"), [(SMALL, 1), (SMALL, 2), (SQUARE, 2), (SQUARE, 3)])
@pytest.mark.parametrize(("separator", "gap"), [(" ", ""), (",", ",,,")])
def test_a_gap_inside_a_puzzle(grid, row, separator, gap):
    text = with_line(as_text(grid, separator), row, gap)
    grids, warning = found(text)
    assert grids == [grid] and f"line {row + 1}: this gap was taken to lie inside" in warning and "size line" in warning
    assert found(f"{Grid(grid).size}\n{text}") == found(f"1\n\n{Grid(grid).size}\n{text}") == ([grid], None)


def test_a_gap_between_puzzles_is_told_unless_sizes_or_a_count_settle_it():
    both = [SMALL, SMALL[::-1]]
    text = "\n".join(map(as_text, both))
    grids, warning = found(text)
    assert grids == both and "line 4: this gap was taken to part two puzzles" in warning
    assert found("2\n\n" + text) == found("\n".join("3x4\n" + as_text(grid) for grid in both)) == (both, None)


def test_one_slip_does_not_cut_a_puzzle_in_two_and_two_drafts_stay_two():
    (entry,) = read(SLIP)
    assert entry.grid.size == "6x8" and "line 4" in entry.warning
    drafts = [[[1] * 8] * 3, [[2] * 8] * 3]
    assert found("\n".join(map(as_text, drafts)))[0] == drafts


def test_unlike_parts_that_make_no_puzzle_are_refused():
    with pytest.raises(InputError, match="line 3: this gap may part"):
        parse("1 2 3 4\n" * 2 + "\n" + "1 2 3 4\n" * 3)


def test_only_a_gap_in_doubt_costs_a_solver():
    assert read_grid(SLIP).size == "6x8"
    saved("p.txt", "Città\n" + as_text(SQUARE))
    script = (
        "import sys; from hitori.formats import read; list(read('p.txt')); "
        "assert not {'ortools', 'numba', 'chardet', 'hitori.jobs'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("name", [name for name, format in BY_NAME.items() if format.name in ("link", "singles")])
def test_each_name_of_an_output_is_good_for_reading(name):
    assert parse("hitori/2/2/1112" if BY_NAME[name].name == "link" else "2x2:1112", name) == [Grid([[1, 1], [1, 2]])]
