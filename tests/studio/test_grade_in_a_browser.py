"""Grade, as an editor uses it."""

import json
import re
from itertools import count

import pytest
from playwright.sync_api import expect
from screen import MARKUP
from support import SMALL

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def empty_stack(studio):
    for file in studio.ask("POST stack", have={})["files"]:
        studio.ask(f"DELETE stack/{file['name']}")


def lines_of(grids):
    return "".join(json.dumps({"title": MARKUP, "grid": grid}) + "\n" for grid in grids)


def test_an_editor_grades_a_stack(tab, pack):
    own = tab("grade")
    own.page.get_by_label("Puzzles to grade").fill("3x4\n1 1 1 1\n2 3 4 1\n3 4 1 2\n\n2x2\n1 2\n1 x y")
    own.press("Grade the text")
    expect(own.find("tbody tr")).to_have_count(2)
    lines = lines_of(puzzle.grid.to_lists() for puzzle in pack)
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "week.jsonl"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    own.page.evaluate(drop, lines)
    expect(own.find("tbody tr")).to_have_count(len(pack) + 2)
    own.page.reload()
    expect(own.find("tbody tr").nth(1)).to_contain_text("pasted.txt, line 8Unreadable")
    assert sum(map(int, own.find(".plot small").all_inner_texts())) == len(pack)
    own.press("Score")
    own.press("Score")
    scores = own.find("tbody td:nth-child(7)").all_inner_texts()
    assert scores == [*(f"{score:.1f}" for score in sorted((one.score for one in pack), reverse=True)), "", ""]
    assert len(own.download("a:has-text('Download the CSV')").read_text().splitlines()) == len(pack) + 3
    own.page.get_by_label("Select all").check()
    own.is_accessible()
    own.press("Leave out the 1 that cannot be printed")
    own.find(".tally button:has-text('Hard')").click()
    own.press("Export…")
    exported = json.loads(own.download(".output:has-text('Pack')").read_text())["puzzles"]
    assert {one["id"] for one in exported} == {puzzle.id for puzzle in pack if puzzle.level == "hard"}
    own.press("Close")
    own.press("Lay out and print")
    expect(own.page.get_by_label("Open puzzle 1").first).to_be_visible()


def test_the_spread_counts_only_sound_puzzles(tab, studio):
    studio.upload("stacks", "a.jsonl", lines_of([SMALL, [[1, 2], [2, 1]]]))
    own = tab("grade")
    expect(own.find("tbody tr").nth(1)).to_contain_text("Free cellseasy")
    assert own.find(".plot small").all_inner_texts().count("1") == 1


def test_order_filter_and_ticks_outlast_a_look_and_stay_with_their_puzzles(tab, studio, pack):
    studio.upload("stacks", "a.jsonl", lines_of([puzzle.grid.to_lists() for puzzle in pack] * 40))
    studio.result("POST stack/run")
    own, sources = tab("grade"), "tbody td:nth-child(2) button"
    own.find(".tally button:has-text('Hard')").click()
    own.press("Score")
    own.find("tbody input").nth(30).check()
    for pinned in ("th.of-score", "button:has-text('Export')"):
        expect(own.find(pinned)).to_be_in_viewport(ratio=1)
    order = own.find(sources).all_inner_texts()[:40]
    own.find(sources).nth(31).click()
    own.has_verdict("unique")
    own.find(".back").click()
    expect(own.find("tbody input").nth(30)).to_be_checked()
    expect(own.find("tbody input").nth(30)).to_be_in_viewport()
    assert own.find(sources).all_inner_texts()[:40] == order and studio.ask("GET drafts") == []

    own.press("Remove a.jsonl")
    expect(own.find("tbody tr")).to_have_count(0)
    studio.upload("stacks", "a.jsonl", lines_of([SMALL] * 400))
    own.page.reload()
    expect(own.find(".tally h2")).to_have_text("400 puzzles")
    expect(own.find(".pinned [role=status]")).to_have_text("Select rows to export or print them.")


def test_rows_come_as_they_are_graded_and_a_cancel_keeps_them(tab, studio):
    unsound = ([[1, 1, 1, 1], [2, 3, 4, n], [3, 4, 1, 2]] for n in count(5))  # each takes a search for its conflict
    studio.upload("stacks", "slow.jsonl", lines_of(next(unsound) for _ in range(9000)))
    own = tab("grade")
    expect(own.find(".working")).to_contain_text("of 9,000")
    expect(own.find("tbody tr").first).to_contain_text("The numbers at r1c1, r1c2, r1c3, r1c4 alone leave no solution")
    own.press("Cancel")
    expect(own.find(".notice")).to_contain_text("not graded yet")
    kept = len(studio.ask("POST stack", have={})["files"][0]["rows"])
    expect(own.find(".tally h2")).to_have_text(re.compile(f"^{kept:,} puzzle"))
    own.press("Go on")
    assert kept <= int(own.find(".working .count:not(:empty)").inner_text().split()[0].replace(",", "")) < 9000
    run = studio.ask("POST stack", have={})["run"]
    own.press("Remove slow.jsonl")
    expect(own.find(".working")).to_have_count(0)
    assert studio.ended(run)["state"] == "cancelled"
