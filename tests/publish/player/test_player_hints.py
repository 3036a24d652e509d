"""Hints, and the check for repeats."""

import random
import re
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from oracles import plain
from playwright.sync_api import expect
from positions import given_away, position
from tab import PHONE

from hitori.formats import PrintOptions
from hitori.generator import generate
from hitori.solver import explain

pytestmark = pytest.mark.browser

# From each position, every hint to the end. A player who `onlyShades` leaves out the whites of each move.
FOLLOW = """async ([index, positions, onlyShades]) => {
  const games = [];
  show(puzzles[index]);
  for (const position of positions) {
    change(() => play([...position].map((mark, cell) => [cell, mark])));
    const hints = [];
    while (!isOver() && hints.length < game.marks.length) {
      const told = [];
      dismissHint();
      for (const _ of [WHERE, WHY, MOVE]) {
        await askForHint();
        told.push(document.querySelector(".advice").textContent);
      }
      const [{ mends, lesson }, move] = [session.hint, moveOf(positionNow(), session.hint)];
      hints.push({ marks: game.marks.join(""), told, isTaught: Boolean(mends || lessonLink(lesson)) });
      if (onlyShades) change(() => play(move.map(([cell, mark]) => [cell, mark === "#" ? mark : "?"])));
      else applyHint();
    }
    games.push({ hints, end: game.marks.join("") });
  }
  return games;
}"""
# Plays by hints up to the first reason whose scene has such a part, and whose words are not too long.
REACH = """async (part, longest = Infinity) => {
  for (const puzzle of puzzles) {
    for (show(puzzle); !isOver(); applyHint()) {
      for (const _ of [WHERE, WHY]) await askForHint();
      const { scene, isProof, why } = session.hint;
      if (scene[part] && isProof && why.length < longest) return { ...scene, columns: puzzle.columns };
      await askForHint();
    }
  }
}"""


@pytest.fixture(scope="module")
def levels():
    return generate(8, ["easy", "medium", "hard", "expert", "extreme"], 1, seed=3, proof="logic", jobs=1).puzzles


def distance(marks, puzzle):
    """The shaded cells that are missing, and the marks that are wrong."""
    pairs = list(zip(marks, "".join(puzzle.solution), strict=True))
    return sum(right == "#" != mark for mark, right in pairs) + sum(mark not in ("?", right) for mark, right in pairs)


def test_hints_alone_mend_a_wrong_mark_and_reach_the_solution(play, pack):
    tab, answer = play(), plain.shaded_in(pack[0].solution)
    first = next(step.shaded[0] for step in explain(pack[0].grid).steps if step.shaded)
    tab.cell(*first).click(button="right")
    told = []
    while "Solved" not in tab.status.inner_text():
        told.append(tab.hint(3))
        assert tab.cells(".hinted") and len(told) < 20
        tab.press("Make this move")
    assert f"row {first[0] + 1} is wrong" in told[0][0] and "cannot be white" in told[0][1]
    assert all(" so " in why.lower() for _, why, _ in told[1:])
    assert tab.shaded == answer


@pytest.mark.parametrize(("language", "only_shades"), [("en", True), ("it", False)])
def test_every_hint_moves_a_player_on_at_every_level_from_any_position(play, levels, language, only_shades):
    page, rng = play(levels, PrintOptions(language=language)).page, random.Random(4)
    for index, puzzle in enumerate(levels):
        shares = [(0, 0, 0), (0.3, 0, 0), (0.6, 0, 0), (0.9, 0, 0), (0, 0.3, 0), (0.4, 0.4, 0), (0.3, 0.1, 3)]
        for game in page.evaluate(FOLLOW, [index, [position(puzzle, rng, *share) for share in shares], only_shades]):
            left = [distance(marks, puzzle) for marks in (*(hint["marks"] for hint in game["hints"]), game["end"])]
            assert left[-1] == 0 and all(before > after for before, after in pairwise(left))
            for hint in game["hints"]:
                assert hint["isTaught"]
                assert not re.search("undefined|null|[{}]", " ".join(hint["told"]))
                named = re.findall(r"r\d+c\d+", hint["told"][-1])
                assert len(named) == len(set(named)) > 0


def test_a_wrong_marks_reason_gives_no_cell_away_and_has_a_key_to_its_signs(play, levels):
    look = """async (position) => {
      dismissHint();
      change(() => play([...position].map((mark, cell) => [cell, mark])));
      for (const _ of [WHERE, WHY]) await askForHint();
      const signs = (part) => ["[data-sign=shaded]", "[data-sign=white]", ".ring", ".tag", ".wall", ".hatched"]
        .filter((sign) => byId(part).querySelector(sign));
      const shown = byId("stage").querySelectorAll("[data-sign=shaded]:not(:has(.tag))").length;
      return { why: byId("status").innerText, shown, drawn: signs("stage"), explained: signs("legend") };
    }"""
    tab, rng = play(levels), random.Random(5)
    for index, puzzle in enumerate(levels):
        tab.picker.select_option(str(index))
        positions = [position(puzzle, rng, rng.random(), rng.random() / 2, wrong=1) for _ in range(15)]
        every = f"async (all) => {{ for (const i in all) all[i] = await ({look})(all[i]); return all }}"
        for marks, hint in zip(positions, tab.page.evaluate(every, positions), strict=True):
            assert not given_away(hint["why"], puzzle.solution, marks) and not hint["shown"]
            assert re.fullmatch(r"r\dc\d cannot be (shaded|white|decided yet)\. .{25,}", hint["why"].strip())
            assert hint["drawn"] == hint["explained"]


def test_a_mark_that_cannot_be_decided_yet_is_cleared_and_the_next_step_follows(play, levels):
    too_early = """async () => {
      for (const cell of game.marks.keys()) {
        change(() => play(game.marks.map((_, one) => [one, one === cell ? "#" : "?"])));
        if (mistakeHint(positionNow(), await stepsOf(game.puzzle))?.why.includes("yet")) return;
      }
    }"""
    tab = play([levels[2]])
    [first] = tab.hint()
    tab.press("Close")
    tab.page.evaluate(too_early)
    [(row, column)], (_, why, move) = tab.shaded, tab.hint(3)
    name = f"r{row + 1}c{column + 1}"
    assert why.startswith(f"{name} cannot be decided yet.") and move == f"Clear {name}."
    tab.press("Make this move")
    assert not tab.shaded and not tab.white and tab.advice.inner_text() == first


@pytest.mark.parametrize("size", [PHONE, (375, 600)], ids=["phone", "small"])
def test_a_hints_words_picture_and_key_are_in_view_together(play, levels, size):
    """On the smallest screens a reason of many links scrolls, since it may take no room from the board."""
    hidden = """async () => {
      const found = [];
      for (const puzzle of puzzles.slice(2)) {
        for (show(puzzle); !isOver(); applyHint()) {
          for (const _ of [WHERE, WHY, MOVE]) {
            await askForHint();
            const parts = [...document.querySelectorAll("html, #panel, #messages, #stage")];
            if (parts.some((part) => part.scrollHeight > part.clientHeight + 1)) found.push(session.hint.why);
          }
        }
      }
      return found;
    }"""
    tab = play(levels, size=size)
    longest = 600 if size == PHONE else 330
    assert [why for why in tab.page.evaluate(hidden) if len(why) < longest] == []
    tab.choose("Start again")
    assert tab.page.evaluate(f"({REACH})('walls', {longest})")
    assert tab.in_view(tab.page.locator(".advice, #legend > *, [role=gridcell].hinted, #hint"))


def test_a_hint_comes_in_stages_and_stays_until_its_cells_are_done(play, pack):
    tab = play()
    tab.hint()
    assert tab.cells(".hinted") and not tab.cells("[data-sign]")
    expect(tab.page.locator("#legend")).to_contain_text("r2c5 is row 2, column 5")
    expect(tab.button("Make this move")).to_be_hidden()
    tab.hint(2)
    to_shade, to_ring = tab.cells("[data-sign=shaded]"), tab.cells("[data-sign=white]")
    answer = plain.shaded_in(pack[0].solution)
    assert to_shade | to_ring and to_shade <= answer and not to_ring & answer
    elsewhere = max(set(plain.cells(pack[0].grid.to_lists())) - answer - to_ring)
    moves = [(place, "right") for place in (elsewhere, *to_ring)] + [(place, "left") for place in to_shade]
    for place, button in moves:
        expect(tab.advice).to_be_visible()
        tab.cell(*place).click(button=button)
    expect(tab.advice).to_have_count(0)


def test_quick_taps_on_hint_all_count(play):
    tab = play()
    tab.button("Hint").click(click_count=2)
    expect(tab.button("Hint")).to_have_text("Hint: move")


def test_neither_a_double_click_nor_a_held_key_plays_a_hint(play):
    tab = play()
    tab.hint()
    for key in ("h", "Enter"):
        tab.press("Close")
        tab.button("Hint").focus()
        for _ in range(8):
            tab.page.keyboard.down(key)
        tab.page.keyboard.up(key)
        expect(tab.button("Hint")).to_have_text("Hint: why?")
    for _ in range(3):
        tab.button("Hint").dblclick()
    expect(tab.button("Make this move")).to_be_visible()
    assert not tab.shaded and not tab.white
    tab.page.keyboard.press("m")
    assert tab.shaded or tab.white


def test_a_proof_is_drawn_with_its_sets_its_order_and_what_it_cuts_off(play, levels):
    tab = play(levels[2:])
    scene = tab.page.evaluate(REACH, "supposed")
    for index, shaded, number in scene["supposed"]:
        cell = tab.cell(*divmod(index, 8))
        assert cell.get_attribute("data-sign") == ("shaded" if shaded else "white")
        assert cell.locator(".tag").get_attribute("data-text") == str(number or "?")
    assert tab.page.locator("#stage .ring").count() == sum(map(len, scene["rests"])) > 0
    expect(tab.page.locator("#legend")).to_contain_text("supposed")
    scene = tab.page.evaluate(REACH, "cut_off")
    assert set() < tab.cells(".hatched") <= {divmod(index, 8) for index in scene["cut_off"] + scene.get("broken", [])}
    assert tab.page.locator("#stage .wall").count()


def test_a_late_puzzle_of_a_long_page_gets_its_own_hints(play, pack):
    puzzles = [*[pack[0]] * 40, replace(pack[11], section="Last")]
    empty = ["?" * 40]
    assert play(puzzles).page.evaluate(FOLLOW, [40, empty]) == play([pack[11]]).page.evaluate(FOLLOW, [0, empty])


def test_check_shows_the_repeats_that_remain(play, pack):
    tab, grid = play(), pack[0].grid.to_lists()
    *shaded, missing = sorted(plain.shaded_in(pack[0].solution))
    tab.shade(shaded)
    left = [pair for pair in combinations(set(plain.cells(grid)) - set(shaded), 2) if plain.are_twins(grid, *pair)]
    expect(tab.page.locator("#progress")).to_have_text(f"Repeats left: {len(left)}.")
    tab.press("Check")
    assert tab.cells(".repeat") == tab.cells("[aria-label$='repeats a number']") == set().union(*left)
    expect(tab.status).to_contain_text(f"r{missing[0] + 1}c{missing[1] + 1}")
    tab.cell(*missing).click()
    assert not tab.cells(".repeat")


def test_no_hint_moves_the_board_on_a_small_phone(play, levels):
    places = """async () => {
      const found = new Set();
      const note = () => found.add(JSON.stringify(board.grid.getBoundingClientRect()));
      for (const puzzle of puzzles) {
        for (show(puzzle); !isOver(); applyHint()) {
          note();
          for (const _ of [WHERE, WHY, MOVE]) await askForHint().then(note);
        }
      }
      return found.size;
    }"""
    assert play(levels[3:], PrintOptions(language="de"), size=(360, 640)).page.evaluate(places) == 1


def test_a_hint_stays_while_it_is_followed_in_a_trial(play, levels):
    tab = play(levels[2:])
    supposed = tab.page.evaluate(REACH, "supposed")["supposed"]
    why, before = tab.advice.inner_text(), tab.shaded
    tab.press("Trial")
    assert tab.advice.count()
    for index, shaded, _ in supposed:
        cell = tab.cell(*divmod(index, 8))
        cell.click(button="left" if shaded else "right")
        assert "trial" in cell.get_attribute("class") and cell.get_attribute("data-sign") is None
    tab.press("Undo")
    assert tab.advice.inner_text() == why and tab.in_view(tab.button("Drop"))
    tab.press("Drop")
    assert tab.advice.inner_text() == why and tab.shaded == before
    tab.press("Trial")
    tab.cell(*divmod(supposed[0][0], 8)).click(button="left" if supposed[0][1] else "right")
    assert re.match("Shade|Mark", tab.hint()[0])


def test_a_hint_goes_with_the_marks_that_it_rests_on(play, pack):
    tab = play()
    tab.shade([min(plain.shaded_in(pack[0].solution))])
    tab.hint(2)
    tab.press("Undo")
    expect(tab.advice).to_have_count(0)


def test_an_order_to_shade_a_ringed_cell_stays_until_it_is_shaded(play, pack):
    tab, grid, answer = play(), pack[0].grid.to_lists(), plain.shaded_in(pack[0].solution)
    place = min(answer)
    for white in (min(set(plain.twins(grid, place)) - answer), place):
        tab.cell(*white).click(button="right")
    order = tab.hint(3)[-1]
    assert order == f"Shade r{place[0] + 1}c{place[1] + 1}."
    tab.cell(*place).click()
    assert tab.advice.all_inner_texts() == [order]
    tab.cell(*place).click()
    assert tab.shaded == {place} and not tab.advice.count()
