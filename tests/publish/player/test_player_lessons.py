"""The lessons and their exercises, as a newcomer plays them."""

import pytest
from oracles import plain
from playwright.sync_api import expect
from tab import Tab, stop_the_clock

from hitori.model.language.words import Words
from hitori.publish.lessons import FIRST_LESSONS, lessons
from hitori.solver import solve

pytestmark = pytest.mark.browser

ANSWERS = {True: "It is shaded", False: "It is white"}


def test_a_newcomer_plays_from_lesson_to_lesson_and_goes_on_where_they_left_off(play, pack):
    tab, taught = play([pack[0]]), lessons(FIRST_LESSONS)
    small, dialog = Tab(tab.page, "#lesson-stage"), tab.page.get_by_role("dialog")
    assert tab.in_view(tab.button("Learn by playing"))
    tab.press("Learn by playing")
    expect(dialog).to_contain_text("No two shaded cells share a side")
    numbers = [list(map(int, row.split())) for row in small.board.get_by_role("row").all_inner_texts()]
    assert plain.shaded_in(solve(numbers).solution) == small.shaded
    dialog.get_by_role("button", name="Next").click()
    tab.press("Next lesson")
    for lesson in taught[:2]:
        expect(dialog).to_contain_text(lesson.text(Words()).replace("**", ""))
        assert small.cells("[data-sign]") and tab.in_view(dialog.locator("[role=gridcell], #lesson-words p"))
        for exercise in lesson.exercises:
            tab.page.locator("#lesson-next").click()
            assert not small.cells("[data-sign]")
            place, shaded = max(exercise.decided.items())
            small.cell(*place).click()
            tab.press(ANSWERS[shaded])
            expect(dialog).to_contain_text("Right!")
        tab.press("Next lesson")
    tab.page.reload()
    tab.press("Learn by playing")
    expect(dialog.get_by_role("heading")).to_have_text(taught[2].title(Words()))
    assert not tab.shaded and not tab.white


def test_an_exercise_tells_a_wrong_cell_from_a_wrong_state_and_can_show_its_answer(play):
    tab, exercise = play(), lessons(["pair"])[0].exercises[0]
    small, dialog = Tab(tab.page, "#lesson-stage"), tab.page.get_by_role("dialog")
    tab.press("Menu")
    tab.press("Lessons")
    dialog.get_by_role("button", name="Pair", exact=True).click()
    tab.press("Try it")
    small.cell(*min(small.cells("[data-state=undecided]") - set(exercise.decided))).click()
    tab.press("It is white")
    expect(dialog).to_contain_text("do not settle")
    tab.press("Show me")
    assert small.cells("[data-sign=shaded]") == set(exercise.step.conclusion()[0])
    dialog.get_by_role("button", name="Back", exact=True).click()
    tab.press("Try it")
    small.cell(*exercise.step.conclusion()[0][0]).focus()
    for key, verdict in (("o", "think again"), ("x", "Right!")):
        tab.page.keyboard.press(key)
        expect(dialog).to_contain_text(verdict)


def test_a_hint_opens_its_lesson_and_waits_with_the_clock(play):
    tab = play(before=stop_the_clock)
    why = tab.hint(2)[1]
    tab.press("Lesson: Sandwich")
    expect(tab.page.get_by_role("dialog").get_by_role("heading")).to_have_text("Sandwich")
    tab.page.clock.run_for(5000)
    tab.press("Try it")
    for _ in lessons(["sandwich"])[0].exercises:
        tab.press("Show me")
        tab.page.locator("#lesson-next").click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert (tab.advice.inner_text(), tab.time.inner_text()) == (why, "0:00")


def test_neither_a_double_click_nor_a_held_key_skips_an_explanation(play, chromium_only):
    tab, exercises = play(), lessons(["pair"])[0].exercises
    small, dialog = Tab(tab.page, "#lesson-stage"), tab.page.get_by_role("dialog")
    tab.press("Menu")
    tab.press("Lessons")
    dialog.get_by_role("button", name="Pair", exact=True).click()
    tab.button("Try it").dblclick()
    assert "Exercise 1" in dialog.inner_text()
    place, shaded = max(exercises[0].decided.items())
    small.cell(*place).click()
    tab.button(ANSWERS[shaded]).dblclick()
    assert "Right!" in dialog.inner_text()
    for _ in range(4):
        tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    assert "Exercise 2" in dialog.inner_text()
    tab.button("Show me").focus()
    for _ in range(4):
        tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    assert "The answer" in dialog.inner_text()


def test_every_lesson_is_two_taps_away_in_the_middle_of_a_game(play, pack):
    tab = play([pack[0]], size=(360, 640))
    tab.shade([min(plain.shaded_in(pack[0].solution))])
    assert tab.in_view(tab.button("Lessons"))
    tab.press("Lessons")
    dialog = tab.page.get_by_role("dialog")
    titles = dialog.locator("#lessons button")
    assert tab.in_view(titles) and titles.count() == 1 + len(lessons())
    hardest = titles.last.inner_text()
    titles.last.click()
    expect(dialog.get_by_role("heading")).to_have_text(hardest)
    dialog.get_by_role("button", name="Lessons").click()
    assert tab.in_view(titles)
