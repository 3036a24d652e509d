"""The words of steps, broken rules and overrides."""

import json
import re
import tomllib

import pytest
from support import DATA, ROOT, SMALL

from hitori.formats import describe, parse
from hitori.formats.language import explanations
from hitori.formats.language.explanations import Teller, name_of
from hitori.formats.language.words import Words
from hitori.generator import generate
from hitori.solver import Grid, InputError, Technique, cell_name, check, explain
from hitori.solver.logic.scene import scene_of

LANGUAGES = pytest.mark.parametrize("language", ["en", "it"])
CELL = r"r\d+c\d+"
RARE_NAMES = ["8x8:1667548661325674886227142743884612416558718534223418816385164337", "5x5:5532323153133453424121334"]
RELEASED = tomllib.loads((ROOT / "formats" / "language" / "released.toml").read_text())


@pytest.fixture(scope="module")
def solves():
    """Each puzzle's level, grid and steps."""
    quick = {"seed": 4, "proof": "logic", "jobs": 1}
    packs = [generate([6, 8, 12], ["hard", "expert"], 12, **quick)]
    packs += [generate(7, require=name, **quick) for name in list(Technique)[2:12]]
    grids = [Grid(json.loads((DATA / "nested.json").read_text())["grid"]), *(p.grid for pack in packs for p in pack)]
    grids += parse("\n".join(RARE_NAMES))
    return [(result.level, grid, result.steps) for grid, result in zip(grids, map(explain, grids), strict=True)]


def each_step(solves):
    return ((grid, step) for _, grid, steps in solves for step in steps)


@LANGUAGES
def test_steps_are_short(solves, language):
    def lengths(wanted):
        return [len(describe(s, g, language).split()) for level, g, steps in solves if level == wanted for s in steps]

    hard = lengths("hard")
    assert sum(length <= 40 for length in hard) >= 0.95 * len(hard) > 0
    assert max(hard + lengths("expert")) <= 80


@LANGUAGES
def test_a_step_names_its_idea_its_move_and_the_twins_that_follow(solves, language):
    words, names = Words(language), set()
    for grid, step in each_step(solves):
        teller = Teller(grid, words)
        told = teller.told(step)
        shaded, white = step.conclusion()
        assert told.text.startswith(told.name + ". ") and told.text.endswith(told.routine)
        assert set(re.findall(CELL, told.reason)) >= set(map(cell_name, [*shaded, *white][:3]))
        assert set(re.findall(CELL, told.routine)) == {cell_name(c) for later in step.then for c in later.shaded}
        assert not re.search(r"[{}]|None", told.text + teller.look(step))
        names.add(told.name)
    assert names >= {name_of(name, words) for name in ("common-twin", "bottleneck-pair", "either-way", "wall")}


def states_in(step):
    """Each cell that a step decides or supposes, with that state."""
    found = {(cell_name(cell), state) for state in ("shaded", "white") for cell in getattr(step, state)}
    found |= {(cell_name(step.assume.cell), step.assume.state)} if step.assume else set()
    return found.union(*map(states_in, step.chain))


@LANGUAGES
def test_every_cell_of_a_list_has_the_state_that_the_list_is_given(solves, language):
    """Not so in 'Next to r1c4, r1c3 and r2c4 are white'."""
    claim = rf"((?:{CELL}(?:, | and | e ))*{CELL}) (?:is|are|è|sono) (white|bianc|shaded|annerit)"
    claims = 0
    for grid, step in each_step(solves):
        text = re.sub(rf"(at|in) {CELL}( (and|e) {CELL})?", "", describe(step, grid, language))
        for listed, state in re.findall(claim, text):
            state = "white" if state in ("white", "bianc") else "shaded"
            assert {(name, state) for name in re.findall(CELL, listed)} <= states_in(step), text
            claims += 1
    assert claims > 1000


def test_the_text_numbers_a_what_if_as_its_picture_does(solves):
    checked = 0
    for grid, step in each_step(solves):
        reason = Teller(grid, Words()).told(step).reason
        if "(1)" in reason and step.technique is not Technique.NESTED_WHAT_IF:
            stages = re.split(r"\(\d+\)", reason)
            for cell, shaded, number in scene_of(step).supposed:
                assert re.search(rf"{cell_name(cell)}\b[^.]* {'shaded' if shaded else 'white'}", stages[number]), reason
            checked += 1
    assert checked > 100


def test_a_what_if_reads_as_a_teacher_would_say_it():
    (grid,) = parse("6x6:455163545326256135563514311644162453")
    step = explain(grid).steps[1]
    assert describe(step, grid) == (
        "What-if. Suppose r6c6 is shaded. (1) Its neighbour r5c6 is white. (2) Its twins r4c6 and r5c5 are shaded. "
        "But then a wall cuts off r5c6. So r6c6 is white. Then shade the twin r1c6. Its neighbours are white."
    )
    assert Teller(grid, Words()).look(explain(grid).steps[0]) == "Look at the 6s in column 2."


def test_a_chain_too_long_to_tell_keeps_its_shaded_cells(solves, monkeypatch):
    monkeypatch.setattr(explanations, "_LONG", 45)
    long = ((grid, step) for grid, step in each_step(solves) if step.technique is Technique.LONG_WHAT_IF)
    grid, step = max(long, key=lambda found: len(found[1].chain))
    text = describe(step, grid)
    assert "in turn" in text and all(cell_name(cell) in text for link in step.chain for cell in link.shaded)


def test_a_split_names_the_cells_that_are_cut_off():
    (broken,) = check(SMALL, ["?#??", "#???", "????"])
    assert describe(broken, SMALL) == "r1c1 is cut off from the other white cells."
    (broken,) = check(SMALL, ["??#?", "?#??", "#???"])
    assert describe(broken, SMALL, "it").startswith("r1c1, r1c2 e r2c1 sono isolate")


def test_every_override_of_version_1_loads_and_those_for_steps_are_used(solves):
    own = {key: f"<{key}" + "".join(f" {{{name}}}" for name in names.split()) + ">" for key, names in RELEASED.items()}
    words = Words("en", own)
    told = " ".join(Teller(grid, words).step(step) for grid, step in each_step(solves))
    keys = [technique.replace("-", "_") for technique in list(Technique)[1:12]]
    keys += ["suppose", "but", "link_wall", "link_twin", "link_neighbour", "twin_then", "neighbour_then", "broken_wall"]
    assert [key for key in keys if f"<{key}" not in told] == []
    assert "either_way" in words.retired and "pair" not in words.retired


def test_a_former_placeholder_that_cannot_be_filled_gives_way_to_the_usual_words():
    words = Words("en", {"wall": "not {cells}"})
    assert words("wall", cells="r1c1") == "not r1c1"
    assert words("wall", cell="a", first="b", last="c", result="d").startswith("Shading a")
    with pytest.raises(InputError, match=r"cannot use \{nothing\}"):
        Words("en", {"either_way": "{nothing}"})
