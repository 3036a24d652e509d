"""The ES module for apps, as a developer exports it, in Node.js."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from oracles import plain
from positions import given_away, position
from support import DATA, ROOT, hitori, program, saved, small_grids

from hitori.formats import describe, load_pack, write
from hitori.generator import generate
from hitori.model.language.explanations import Teller
from hitori.model.language.words import LANGUAGES, Words
from hitori.solver import Grid, check

pytestmark = pytest.mark.peers

MANUAL = (ROOT / "docs" / "player.md").read_text("utf-8").partition("## For apps")[2]
TSC = ROOT / "node_modules" / ".bin" / "tsc"
STRICT = ["--strict", "--allowJs", "--checkJs", "--lib", "es2023", "--types", "", "--module", "nodenext"]
# What each call gives or throws. Its arguments are frozen, and it may leave no new global behind.
CALLS = """import { readFileSync } from "node:fs";
const before = Object.keys(globalThis).join();
const module = await import("./hitori.mjs");
const [name, cases] = JSON.parse(readFileSync(0, "utf8"), (_, value) => Object.freeze(value));
const results = cases.map((given) => { try { return module[name](...given) } catch (error) { return `${error}` } });
console.log(Object.keys(globalThis).join() === before && JSON.stringify(results));"""


def run(*command, stdin=None):
    result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def export(*flags):
    assert hitori("export", "4x3:214443243431", "--out", "hitori.mjs", "--force", *flags).status == 0


def ask(name, cases):
    return json.loads(run(program("node"), saved("calls.mjs", CALLS), stdin=json.dumps([name, cases])))


def rows_of(marks, columns):
    return re.findall("." * columns, marks)


def records(path):
    return [record for record in json.loads(Path(path).read_text("utf-8"))["puzzles"] if "steps" in record]


@pytest.fixture(scope="module")
def levels():
    names = ["easy", "medium", "hard", "expert", "extreme"]
    return generate([8, "7x9"], names, 1, seed=3, proof="logic", with_steps=True, jobs=1)


@pytest.fixture
def stored(levels):
    """Each puzzle with its record: today's, and those that earlier releases stored."""
    write(levels, "levels.json")
    export()
    paths = ["levels.json", DATA / "v1.2" / "book.json", DATA / "v1.2" / "steps.json", DATA / "steps-v1.json"]
    pairs = (zip([one for one in load_pack(path) if one.steps], records(path), strict=True) for path in paths)
    return [(one, record) for some in pairs for one, record in some if "#" in "".join(one.solution)]


def move_by_the_manual(record, marks):
    """The cells to shade, by the rule of docs/formats.md, for each way in which it may go on."""
    grid, shaded = record["grid"], plain.shaded_in(marks)
    answer = plain.shaded_in(record["solution"])
    whites = {(r, c) for r, c in plain.cells(grid) if marks[r][c] == "." or shaded & set(plain.beside(grid, (r, c)))}
    if ways := [twins for cell in whites if (twins := set(plain.twins(grid, cell)) - shaded)]:
        return None, ways
    for step in record["steps"]:
        later = {tuple(cell) for one in step.get("then", ()) for cell in one["shaded"] + one["white"]}
        own = set(map(tuple, step["shaded"] + step["white"])) - later
        if new := (own & answer).union(*(plain.twins(grid, cell) for cell in own - answer)) - shaded:
            return step, [new]


def test_the_manuals_example_prints_what_the_manual_says():
    (commands,), (code,), (printed,) = (
        re.findall(rf"(?ms)^```{kind}\n(.*?)^```$", MANUAL) for kind in ("sh", "js", "text")
    )
    for command in commands.splitlines():
        assert hitori(*command.split()[1:]).status == 0
    assert run(program("node"), saved("game.mjs", code)) == printed and 15 <= code.count("\n") <= 25


@pytest.mark.parametrize("language", ["en", "de"])
def test_it_finds_and_words_the_broken_rules_as_python_does(language):
    export("--language", language)
    rng, cases, expected = random.Random(8), [], []
    for grid in small_grids(8, 1000):
        choices = rng.choice(["#..", "#.?", "#???", "#.??????"])
        marks = ["".join(rng.choices(choices, k=len(row))) for row in grid]
        cases.append([{"grid": grid, "solution": marks}, marks])
        expected.append(
            sorted([one.rule, list(map(list, one.cells)), describe(one, grid, language)] for one in check(grid, marks))
        )
    found = [
        sorted([one["rule"], one["cells"], one["text"]] for one in told["violations"]) for told in ask("check", cases)
    ]
    assert found == expected and {rule for some in found for rule, *_ in some} == {"twins", "neighbours", "cut-off"}


def test_a_puzzle_is_solved_when_its_shading_is_and_then_has_no_hint(stored):
    for_each = [(record, [row.replace(".", "?") for row in record["solution"]]) for _, record in stored]
    short = [(record, rows_of("".join(marks).replace("#", "?", 1), len(marks[0]))) for record, marks in for_each]
    assert [told["solved"] for told in ask("check", for_each + short)] == [True] * len(stored) + [False] * len(stored)
    assert ask("hint", for_each) == ask("mistake", short) == [None] * len(stored)


def test_a_hint_follows_the_manuals_rule_in_the_pages_words(stored):
    rng, cases, kinds = random.Random(2), [], set()
    for puzzle, record in stored:
        marks = [position(puzzle, rng, rng.random() * 0.9, rng.choice([0, 0, 0.3])) for _ in range(10)]
        done = set()
        for step in puzzle.steps:  # a player who keeps to the steps, and marks no whites
            marks.append("".join("#" if cell in done else "?" for cell in puzzle.grid.cells()))
            done.update(step.shaded)
        cases += [(puzzle, record, rows_of(one, puzzle.grid.columns)) for one in marks if one.count("#") < len(done)]
    for (puzzle, record, marks), told in zip(cases, ask("hint", [case[1:] for case in cases]), strict=True):
        (step, ways), after = move_by_the_manual(record, marks), told["move"]["marks"]
        new = plain.shaded_in(after) - plain.shaded_in(marks)
        assert new and all(
            mark in ("?", right) for mark, right in zip("".join(after), "".join(puzzle.solution), strict=True)
        )
        if told["why"]["text"].startswith("Wall.") and not told["step"]:
            (cell,) = told["where"]["cells"]
            assert "assume" in step and len(plain.regions(record["grid"], plain.shaded_in(marks) | {tuple(cell)})) > 1
            continue
        assert new in ways and told["step"] == step and not told["isMistake"]
        if step:
            own = puzzle.steps[record["steps"].index(step)]
            assert (told["where"]["text"], told["why"]["text"]) == (
                Teller(puzzle.grid, Words()).look(own),
                step["text"],
            )
            kinds.add(own.kind)
    assert len(kinds) > 8


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_alone_lead_from_wrong_marks_to_the_solution(levels, language):
    write(levels, "levels.json")
    export("--language", language)
    rng, play = (
        random.Random(7),
        """import { check, hint } from "./hitori.mjs"; import cases from "./cases.mjs";
    console.log(JSON.stringify(cases.map(([puzzle, marks]) => {
      const told = [];
      for (let next; told.length < 200 && (next = hint(puzzle, marks)); marks = next.move.marks) {
        told.push(next.where.text, next.why.text, next.move.text);
      }
      return [check(puzzle, marks).solved, told];
    })));""",
    )
    starts = [rows_of(position(puzzle, rng, 0.2, 0.1, wrong=5), puzzle.grid.columns) for puzzle in levels]
    saved("cases.mjs", f"export default {json.dumps(list(zip(records('levels.json'), starts, strict=True)))}")
    for solved, told in json.loads(run(program("node"), saved("play.mjs", play))):
        assert solved and all(told) and not re.search("undefined|null|[{}]", " ".join(told))


def test_a_mistakes_reason_holds_by_the_rules_and_gives_no_cell_away(stored):
    rng, verdicts = random.Random(6), []
    cases = [
        (record, position(puzzle, rng, rng.random(), 0.1, wrong=1)) for puzzle, record in stored for _ in range(30)
    ]
    asked = [(record, rows_of(marks, len(record["grid"][0]))) for record, marks in cases]
    for (record, flat), (_, rows), told in zip(cases, asked, ask("mistake", asked), strict=True):
        grid, (row, column) = record["grid"], told["cell"]
        assert rows[row][column] not in ("?", record["solution"][row][column])
        assert not given_away(told["text"], record["solution"], flat)
        marks = {(r, c): rows[r][c] for r, c in plain.cells(grid)}
        for place, link in zip(map(tuple, told["chain"]), re.findall(r"\d\) (.*?)\.", told["text"]), strict=True):
            is_shaded = link.endswith("is shaded")
            causes = plain.twins(grid, place) if is_shaded else plain.beside(grid, place)
            assert marks[place] == "?" and any(marks[cause] == ("." if is_shaded else "#") for cause in causes)
            marks[place] = "#" if is_shaded else "."
        beside = {near for place in marks if marks[place] == "#" for near in plain.beside(grid, place)}
        end = "".join("." if mark == "?" and place in beside else mark for place, mark in marks.items())
        assert "But then" not in told["text"] or check(grid, rows_of(end, len(grid[0])))
        verdicts.append("chain" if told["chain"] else "early" if "decided yet" in told["text"] else "other")
    assert min(map(verdicts.count, ("chain", "early", "other"))) > 30


def test_the_oldest_wrong_mark_comes_first(stored):
    _, record = stored[0]
    marks = [row.replace("#", "?") for row in record["solution"]]
    wrong = [cell for cell in Grid(record["grid"]).cells() if marks[cell[0]][cell[1]] == "?"][:2]
    marks = rows_of("".join(marks).replace("?", ".", 2), len(marks[0]))
    told = ask("mistake", [(record, marks, wrong), (record, marks, wrong[::-1])])
    assert [tuple(one["cell"]) for one in told] == wrong


def test_steps_without_text_still_give_each_stage_words(stored):
    export_flags = ("--steps-without-text", "--number", "1", "--out", "bare.json")
    assert hitori("export", "levels.json", *export_flags).status == 0
    (record,) = records("bare.json")
    (told,) = ask("hint", [(record, [re.sub(".", "?", row) for row in record["solution"]])])
    assert "text" not in told["step"] and told["why"]["text"] == told["move"]["text"] != ""


def test_bad_arguments_are_named(stored):
    _, record = stored[0]
    empty = ["?" * 8] * 8
    cases = [(record, empty[1:]), (record, "?" * 64), (record, [["?"] * 8] * 8), (record, ["x" * 8] * 8)]
    assert set(ask("hint", cases)) == {
        'TypeError: `marks` must be 8 strings of 8 marks: "#" shaded, "." white, "?" undecided'
    }
    puzzles = [{"puzzles": [record]}, {**record, "steps": None}, {**record, "steps": []}]
    for told, cause in zip(
        ask("hint", [(one, empty) for one in puzzles]), ("one of a pack's", "--with-steps", "do not lead"), strict=True
    ):
        assert cause in told


def test_it_is_typed_without_the_dom_and_its_declarations_catch_a_slip(levels):
    write(levels, "levels.json")
    export()
    app = """import { hint, type Hint } from "./hitori.mjs";
    import pack from "./levels.json" with { type: "json" };
    const told: Hint | null = hint(pack.puzzles[0], pack.puzzles[0].solution, [[0, 1]]);
    export const marks: string[] | undefined = told?.move.marks;
    // @ts-expect-error: marks are rows
    hint(pack.puzzles[0], 5);"""
    run(TSC, *STRICT, "--noEmit", "--resolveJsonModule", saved("app.mts", app))
    Path("hitori.d.mts").unlink()
    run(TSC, *STRICT, "--noEmit", "hitori.mjs")


def test_the_declarations_are_those_of_the_source():
    player = ROOT / "publish" / "player"
    sources = [player / f"{name}.js" for name in ("api", "mistakes", "hints", "wording", "rules")]
    run(TSC, *STRICT[:-1], "es2022", "--noCheck", "--declaration", "--emitDeclarationOnly", "--outDir", ".", *sources)
    fresh = re.sub(
        r"(?s)/\*\*(?:(?!\*/).)*@typedef.*?\*/\n| \* @(param \{\w+\} \w+|returns [^\n]*)\n",
        "",
        Path("api.d.ts").read_text(),
    )
    saved("module.d.ts", "// The types of hitori-forge's module for apps. tsc made them from its JSDoc.\n" + fresh)
    assert Path("module.d.ts").read_text() == (player / "module.d.ts").read_text(), f"copy {Path.cwd()}/module.d.ts"
