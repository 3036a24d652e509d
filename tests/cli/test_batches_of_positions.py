"""`check` and `hint`, for records that hold their own marks."""

import json
import subprocess

import pytest
from support import SMALL, SMALL_SOLUTION, hitori, saved, spawn

from hitori import jobs
from hitori.solver import InputError

VERBS = pytest.mark.parametrize("verb", ["check", "hint"])
POSITIONS = [["##??", "????", "????"], list(SMALL_SOLUTION), ["???#", "????", "????"]]
GAMES = [{"game": number, "grid": SMALL, "marks": marks} for number, marks in enumerate(POSITIONS)]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@VERBS
@pytest.mark.parametrize("text", [lines(GAMES), json.dumps(GAMES), json.dumps({"games": GAMES}, indent=1)])
def test_each_record_gets_the_answer_that_it_would_get_alone(verb, text):
    result = hitori(verb, saved("games", text), "--json")
    alone = [getattr(jobs, verb)("4x3:214443243431", marks) for marks in POSITIONS]
    assert result.records == [game | answer.to_dict() for game, answer in zip(GAMES, alone, strict=True)]
    assert result.status == 1 and [answer.text for answer in getattr(jobs, verb)("games")] == [
        one.text for one in alone
    ]


def test_a_line_names_its_record_and_bad_marks_spoil_only_their_own():
    bad = [{"grid": SMALL}, {"grid": SMALL, "marks": ["?"]}, {"grid": SMALL, "marks": 5}, {"grid": [[1], [1, 2]]}]
    result = hitori("check", saved("games.jsonl", lines([*bad, *GAMES[:2]])))
    assert result.status == 2 and result.out.splitlines() == [
        "games.jsonl, line 5: Shaded r1c1 and r1c2 touch.",
        "games.jsonl, line 6: No rule is broken: this is a solution.",
    ]
    causes = ["1: the puzzle has no marks of its own", "2: there are 1 rows", "3: the marks must be a list", "4: "]
    assert all(
        f"games.jsonl, line {cause}" in line for cause, line in zip(causes, result.err.splitlines(), strict=True)
    )


def test_one_puzzle_gives_one_answer_which_a_loop_takes_too():
    answer = jobs.check(saved("game.jsonl", lines(GAMES[1:2])))
    assert answer.ok and list(answer) == [answer] and not jobs.check("game.jsonl", POSITIONS[0]).ok
    with pytest.raises(InputError, match="no marks of its own"):
        jobs.check("4x3:214443243431")


def test_a_program_gets_each_reply_before_it_sends_the_next_position():
    with spawn("check", "-", "--json", stdin=subprocess.PIPE) as server:
        for game in GAMES:
            print(json.dumps(game), file=server.stdin, flush=True)
            assert json.loads(server.stdout.readline())["game"] == game["game"]
