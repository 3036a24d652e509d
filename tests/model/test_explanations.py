"""The words of steps, broken rules and overrides."""

import hashlib
import json
import re
from pathlib import Path

import pytest
from support import DATA, SMALL, hitori

from hitori.formats import describe, load_pack, parse
from hitori.generator import generate
from hitori.model.language.explanations import WORDING, Teller, name_of
from hitori.model.language.words import LANGUAGES, Words
from hitori.solver import Grid, InputError, Technique, Violation, cell_name, check, explain
from hitori.solver.logic.outline import cases_of, walls_in
from hitori.solver.logic.scene import scene_of
from hitori.solver.logic.steps import PROOF_KINDS

EVERY_LANGUAGE = pytest.mark.parametrize("language", LANGUAGES)
CELL = r"r\d+c\d+"
RARE_NAMES = ["8x8:1667548661325674886227142743884612416558718534223418816385164337", "5x5:5532323153133453424121334"]
ONE_INSIGHT = (
    "10x10:188275955a77966a33183459528861126543a7899563a841449315a4623759183724a6812a345677aa779114852144837695"
)
RELEASED = json.loads((DATA / "words-v1.2.json").read_text())  # each key of 1.0 to 1.2, with its placeholders


@pytest.fixture(scope="module")
def solves():
    """Each puzzle's level, grid and steps."""
    quick = {"seed": 4, "proof": "logic", "jobs": 1}
    packs = [generate([6, 8, 12], ["hard", "expert"], 8, **quick), generate(8, "extreme", 25, style="plain", **quick)]
    packs += [generate(7, require=name, **quick) for name in list(Technique)[2:12]]
    grids = [Grid(json.loads((DATA / "nested.json").read_text())["grid"]), *(p.grid for pack in packs for p in pack)]
    grids += parse("\n".join(RARE_NAMES))
    return [(result.level, grid, result.steps) for grid, result in zip(grids, map(explain, grids), strict=True)]


def each_step(solves):
    return ((grid, step) for _, grid, steps in solves for step in steps)


@EVERY_LANGUAGE
def test_a_step_takes_25_words_and_20_for_each_set(solves, language):
    for grid, step in each_step(solves):
        told = Teller(grid, Words(language)).told(step)
        if (step.sets or not step.assume) and not step.also and step.kind not in ("fork", "edge-pairs"):
            assert len(f"{told.name} {told.reason}".split(" ")) <= 25 + 20 * len(step.sets), told


@EVERY_LANGUAGE
def test_a_proof_names_the_number_of_each_set(solves, language):
    for grid, step in each_step(solves):
        numbers = re.findall(r"\b\d+", re.sub(r"\(\d+\)", "", Teller(grid, Words(language)).told(step).reason))
        assert {str(grid[twins[0]]) for twins in step.sets} <= set(numbers), describe(step, grid)


def test_whatever_rests_on_a_wall_says_what_it_would_cut_off(solves):
    walled = [(grid, step) for grid, step in each_step(solves) if scene_of(step, grid).cut_off]
    assert {step.kind for _, step in walled} >= {"wall", "last-exit", "corner-pair", "edge-pairs", "chain"}
    for grid, step in walled:
        said = re.findall(
            rf"cut(?:s|ting)? off (?:the area around )?({CELL}|the \w+)|cut (it) off", describe(step, grid)
        )
        assert said, describe(step, grid)
        if not step.assume:
            assert {cell for cell, _ in said if cell[:1] == "r"} <= set(map(cell_name, scene_of(step, grid).cut_off))


def test_the_wording_has_not_changed_without_a_new_version():
    """Once a wording is released, a new digest needs a new WORDING, or stored packs would fail `verify`."""
    grids = [
        *parse(ONE_INSIGHT),
        *(one.grid for name in ("steps-v1.json", "pack-v1.1.json") for one in load_pack(DATA / name)),
    ]
    told = [describe(step, grid, code) for grid in grids for step in explain(grid).steps for code in LANGUAGES]
    assert (WORDING, hashlib.sha256("".join(told).encode()).hexdigest()[:12]) == (4, "2d346d8b60e4")


@EVERY_LANGUAGE
def test_a_step_names_its_idea_its_move_and_the_twins_that_follow(solves, language):
    words, names = Words(language), set()
    cell = words("cell_name", row=r"\d+", column=r"\d+")
    for grid, step in each_step(solves):
        teller = Teller(grid, words)
        told = teller.told(step)
        shaded, white = step.conclusion()
        assert told.text.startswith(told.name + ". ") and told.text.endswith(told.routine)
        assert set(re.findall(cell, told.reason)) >= set(map(teller.name, [*shaded, *white][:3]))
        assert set(re.findall(cell, told.routine)) == {teller.name(c) for later in step.then for c in later.shaded}
        assert not re.search(r"[{}]|None|and 1 more", told.text + teller.look(step))
        names.add(told.name)
    assert names >= {name_of(name, words) for name in (*PROOF_KINDS, "wall")}


def states_in(step):
    """Each cell that a step decides or supposes, with that state."""
    found = {(cell_name(cell), state) for state in ("shaded", "white") for cell in getattr(step, state)}
    found |= {(cell_name(step.assume.cell), step.assume.state)} if step.assume else set()
    return found.union(*map(states_in, step.chain + step.also))


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_cell_of_a_list_has_the_state_that_the_list_is_given(solves, language):
    """Not so in 'Next to r1c4, r1c3 and r2c4 are white'."""
    claim = rf"((?:{CELL}(?:, | and | e ))*{CELL}) (?:is|are|è|sono) (white|bianc|shaded|annerit)"
    claims = 0
    for grid, step in each_step(solves):
        text = re.sub(rf"\b(at|in|or|o) {CELL}( (and|e) {CELL})?", "", describe(step, grid, language))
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
            for cell, shaded, number in scene_of(step, grid).supposed:
                assert re.search(rf"{cell_name(cell)}\b{'[^.]* shaded' * shaded}", stages[number]), reason
            checked += 1
    assert checked > 100


def test_a_step_is_one_argument(solves):
    """Several cells share a step only where the two cases of one set decide them all."""
    shared = [step for _, step in each_step(solves) if step.also]
    for step in shared:
        assert {cases_of(proof).ends for proof in (step, *step.also)} == set(step.sets) and len(step.sets) == 1
    assert shared


@EVERY_LANGUAGE
def test_each_cell_has_its_whole_reason_and_no_sentence_merges_cases(solves, language):
    """Also in steps that 1.2 stored, which may hold several arguments."""
    stored = [(one.grid, step) for one in load_pack(DATA / "v1.2" / "steps.json") for step in one.steps]
    assert {step.kind for _, step in stored if step.also} == set(PROOF_KINDS)
    words, seen = Words(language), 0
    either = {"en": " or ", "de": " oder ", "es": " o ", "fr": " ou ", "it": " o "}[language]
    for grid, step in (*each_step(solves), *stored):
        teller = Teller(grid, words)
        sentences = re.split(r"(?<=\.) ", teller.told(step).reason)
        assert all(sentence.count(either) <= 1 for sentence in sentences), sentences
        for proof in (step, *step.also) if step.assume else ():
            reasons = " ".join(sentences[:-1])
            areas = [teller.cut_off(w) if isinstance(w, Violation) else teller.saved_by(w) for w in walls_in(proof)]
            twins = [teller.name(cell) for link in proof.chain for cell in link.shaded]
            assert all(part in reasons for part in (*areas, *twins)), sentences
            assert teller.name(proof.assume.cell) in reasons or step.kind == "crowd", sentences
            seen += 1
    assert seen > 300


def test_steps_that_1_2_stored_verify_and_are_worded_afresh():
    assert "Likewise" in (stored := DATA / "v1.2" / "steps.json").read_text()
    assert hitori("verify", stored).status == hitori("export", stored, "--out", "new.json").status == 0
    assert hitori("verify", "new.json").status == 0 and "Likewise" not in Path("new.json").read_text()


def test_one_insight_is_one_step_told_as_a_person_would():
    (grid,) = parse(ONE_INSIGHT)
    (step,) = [step for step in explain(grid).steps if step.sets == (((1, 6), (1, 7)),)]
    assert describe(step, grid) == (
        "Trapped pair. One of the 3s at r2c7 and r2c8 is shaded. r3c8 touches one, and with the other would cut off "
        "the top right corner. r1c8 touches one, and with the other would cut off r1c7. Either way, r1c8 and r3c8 are "
        "white. Then shade the twins r1c9 and r3c7. Their neighbours are white."
    )
    assert Teller(grid, Words()).look(step) == "Look at the 3s in row 2."


def test_a_split_names_the_cells_that_are_cut_off():
    (broken,) = check(SMALL, ["?#??", "#???", "????"])
    assert describe(broken, SMALL) == "r1c1 is cut off from the other white cells."
    (broken,) = check(SMALL, ["??#?", "?#??", "#???"])
    assert describe(broken, SMALL, "it").startswith("r1c1, r1c2 e r2c1 sono isolate")


def test_every_override_of_a_release_loads_and_is_used_or_set_aside(solves):
    own = {key: f"<{key}" + "".join(f" {{{name}}}" for name in names.split()) + ">" for key, names in RELEASED.items()}
    words = Words("en", own | {"locale": "en-US"})
    assert {"either_way", "link_twin", "wall"} <= set(words.retired)
    assert all(words.table[key] == own[key] for key in own.keys() - {*words.retired, "locale"})
    told = " ".join(Teller(grid, words).step(step) for grid, step in each_step(solves))
    assert all(f"<{key}" in told for key in ("sandwich", "pair", "suppose", "stage_neighbour", "name_chain"))


def test_a_former_placeholder_gives_way_to_the_usual_words_and_an_unknown_one_is_refused():
    words = Words("en", {"wall": "not {cells}"})
    assert words.retired == ["wall"] and words("wall", cell="a", cut_off="b", result="c").startswith("Shading a")
    assert Words("en", {"wall": "not {cell}"})("wall", cell="r1c1") == "not r1c1"
    with pytest.raises(InputError, match=r"cannot use \{nothing\}"):
        Words("en", {"either_way": "{nothing}"})
