"""The real programs agree with us."""

import json
import subprocess

import pytest
from oracles import plain
from support import ROOT, program

from hitori.formats import parse, to_game_id, to_link
from hitori.formats.codecs.puzzlink import to_pzprv3
from hitori.generator import generate
from hitori.solver import Verdict, grade, solve

pytestmark = pytest.mark.peers


@pytest.fixture(scope="module")
def puzzles():
    """Their largest numbers lie on both sides of 9/10, 15/16 and 35/36."""
    return generate([5, "6x9", "10x7", "15x5", "5x16", "4x35", "36x5"], "medium", 2, seed=1, jobs=1)


def pzpr(cases):
    command = [program("node"), ROOT / "tests" / "peers" / "judge.js"]
    sent = json.dumps([{"text": text, "shaded": sorted(shaded)} for text, shaded in cases])
    return json.loads(subprocess.run(command, input=sent, capture_output=True, text=True, check=True).stdout)


@pytest.mark.parametrize("written", [to_link, to_pzprv3])
def test_pzpr_opens_our_puzzles_and_accepts_only_our_solutions(puzzles, written):
    cases = [(written(puzzle.grid), plain.shaded_in(puzzle.solution)) for puzzle in puzzles]
    for puzzle, result in zip(puzzles, pzpr(cases), strict=True):
        assert result["complete"] and result["grid"] == puzzle.grid.to_lists()
        assert parse(result["file"]) == [puzzle.grid]
        assert parse(result["link"]) == [puzzle.grid]
    assert not any(result["complete"] for result in pzpr((text, sorted(shaded)[1:]) for text, shaded in cases))


def test_singles_reads_our_game_ids_as_we_mean_them(puzzles):
    def printed(game_id):
        return subprocess.run(
            [program("sgt-singles"), "--print", "1x1"], input=game_id + "\n", capture_output=True, text=True
        )

    for puzzle in puzzles:
        result = printed(to_game_id(puzzle.grid))
        shown = [int(line[1 : line.index(")")]) for line in result.stdout.splitlines() if line.startswith("(")]
        assert result.returncode == 0 and shown == [
            n for column in zip(*puzzle.grid.numbers, strict=True) for n in column
        ]
    assert printed("2x2:1123").returncode == 1


@pytest.mark.parametrize("kind", ["5x5de", "8x6dk", "10x10dk", "12x17dk"])
def test_its_puzzles_are_unique_by_both_of_our_proofs(kind):
    command = [program("sgt-singles"), "--generate", "50", f"{kind}#1"]
    grids = parse(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    assert [(solve(grid).verdict, grade(grid).verdict) for grid in grids] == [(Verdict.UNIQUE,) * 2] * 50
