"""No line of an input that may hold a puzzle is skipped in silence."""

import json
import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SMALL, as_text, hitori, saved
from test_guessing import ONE, TWO
from test_saved_files import run, table
from workbooks import text_cells, workbook, xlsx
from writings import SQUARE, WRITINGS

from hitori.formats import read, to_game_id, to_link
from hitori.solver import InputError

THREE = [ONE, SQUARE, TWO]
DAYS = [("2027-03-01", "Thaw"), ("2027-03-02", "Short; but, sweet"), ("2027-03-03", "Hares")]
OTHER = "https://short.example/a1b2"


def entries(content, name="file", **options):
    found = list(read(saved(name, content), **options))
    return [entry.error or entry.grid.to_lists() for entry in found], found


def reported(found):
    said = " ".join(filter(None, (message for entry in found for message in (entry.error, entry.warning))))
    return {int(number) for listed in re.findall(r"line ((?:\d+, )*\d+)", said) for number in listed.split(", ")}


POSTS = [
    "#{n} {0}",
    "# {n} {0}",
    "#hitori #daily {0} #puzzle",
    "## Puzzle {n}: {0}",
    "{n}.\n{0}",
    "{n}) {0} (10:30)",
    "5x5\n{0}\n...",
    "[url={0}]Play[/url]",
    '[URL="{0}"]{0}[/URL]',
    "[*][b][url]{0}[/url][/b]",
    "[url={0}]{0:.38}...[/url]",
    "[quote=Ann]Well, try this:{0}[/quote]",
    "- [Day {n}]({0})",
    "[{0}]({0} 'Play')",
    "[{n}]: <{0}>",
    "> > {0}",
    "<{0}|Play>",
    "[[{0}][Play]]",
    "||{0}||",
    "_{0}_",
    '<li><a href="{0}&amp;x=1">{0}</a><br></li>',
    "<a href={0}>Play</a>",
    "<tr><td>{n}</td><td><a href='{0}'>Play</a></td></tr>",
    '=HYPERLINK("{0}";"Play")',
    "https://example.org/out?u={quoted}&h=AT0",
    "https://example.org/penpa-edit/#m=solve&p={0}",
    "今日のパズル{0}です。",
    "12/03/2027, 10:30 - Ann: {0}",
]


@pytest.mark.parametrize("form", POSTS)
@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
def test_each_link_of_a_post_is_read_once(form, between):
    links = [form.format(to_link(grid), n=n, quoted=quote(to_link(grid), safe="")) for n, grid in enumerate(THREE, 1)]
    grids, found = entries("Hi all, three this week:\n" + between.join(links) + "\nEnjoy, and good luck!")
    assert grids == THREE and not any(entry.warning or entry.fields for entry in found)


def test_a_link_that_is_not_read_is_reported_beside_its_neighbour():
    grids, found = entries(f"{to_link(ONE)}\n# {to_link(SMALL)}\nAlso {OTHER}\n{to_link(TWO)}\n// {to_game_id(SQUARE)}")
    assert grids == [ONE, TWO] and not found[0].warning and reported(found) == {2, 3, 5}
    with pytest.raises(InputError, match="holds no puzzle.*line 2: skipped 'https://short"):
        entries(f"Title\n{OTHER}")


def test_of_many_skipped_lines_a_few_are_quoted_and_all_are_named():
    _, (entry,) = entries(f"{OTHER}\n" * 9 + to_link(ONE))
    assert entry.warning.count(OTHER) == 5 and reported([entry]) == set(range(1, 10))


def markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join(["# March", "", "Well, here they are.", "", lines[0], "|---|:-:|---|", *lines[1:]])


TABLES = {
    "commas": table,
    "semicolons": lambda rows: table(rows, ";"),
    "tabs, under a title": lambda rows: table([["March", "", ""], [], *rows], "\t"),
    "Markdown": markdown,
    "workbook": lambda rows: workbook(March=rows),
}


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("cell", [run, to_link, to_game_id, lambda grid: f"[Play]({to_link(grid)})"])
@pytest.mark.parametrize("headings", [["Date", "Title", "Puzzle"], ["Datum", "TITEL", "Rätsel"]])
def test_a_table_keeps_its_dates_and_titles_whatever_holds_the_puzzles(layout, cell, headings):
    grids, found = entries(
        TABLES[layout]([headings, *([*day, cell(grid)] for day, grid in zip(DAYS, THREE, strict=True))])
    )
    assert grids == THREE and [(entry.fields["date"], entry.fields["title"]) for entry in found] == DAYS


@pytest.mark.parametrize("cell", ["Play", OTHER, ""])
@pytest.mark.parametrize("row", [0, 1, 2])
def test_a_row_with_no_link_is_reported(cell, row):
    rows = [["Thaw", to_link(ONE)], ["Hares", to_link(TWO)]]
    grids, found = entries(table([["Title", "Link"], *rows[:row], ["Catkins", cell], *rows[row:]]))
    assert grids == [ONE, TWO] and reported(found) == {row + 2}
    assert [entry.fields["title"] for entry in found] == ["Thaw", "Hares"]


def test_a_stray_quote_swallows_no_rows():
    with pytest.raises(InputError, match="line 3: a quote opens here"):
        entries(f'grid,note\n{run(ONE)},"Big" walk\n{run(TWO)},"oops\n{run(SQUARE)},fine\n')


def test_links_in_two_columns_and_around_a_table_are_all_read():
    text = f"Last week: {to_link(SMALL)}\nDay,Easy,Hard\nMonday,{to_link(ONE)},{to_link(TWO)}\nBonus {to_link(SQUARE)}"
    grids, found = entries(text)
    assert grids == [SMALL, ONE, TWO, SQUARE] and [entry.fields.get("Day") for entry in found] == [
        None,
        "Monday",
        "Monday",
        None,
    ]


@pytest.mark.parametrize("column", "BC")
def test_a_cell_that_leads_to_a_puzzle_is_read_whatever_it_shows(column):
    cells = text_cells([["Date", "Title", "Link"], *([*day, "Play"] for day in DAYS)])
    links = {f"{column}{row}": to_link(grid) for row, grid in enumerate(THREE, 2)}
    grids, found = entries(xlsx(cells, links))
    assert grids == THREE and [(entry.fields["date"], entry.fields["title"]) for entry in found] == DAYS


def test_a_hidden_sheet_and_a_link_among_notes_are_reported():
    _, (entry,) = entries(xlsx(text_cells(ONE), hidden=True))
    assert "skipped the hidden sheet 'B'" in entry.warning
    _, (entry,) = entries(workbook(A=ONE, Notes=[["By Ann"], [OTHER]]))
    assert "sheet 'Notes', line 2: skipped" in entry.warning


def test_a_pipe_is_not_kept_waiting_and_still_hears_of_its_last_line():
    result = hitori("solve", "-", stdin=json.dumps({"grid": ONE}) + f"\n# {json.dumps({'grid': TWO})}\n")
    assert "unique" in result.out and "standard input, line 2: skipped" in result.err


STRAYS = [
    OTHER,
    f"see {OTHER}.",
    "id 4354242451544343314541",
    f"# {to_link(TWO)}",
    "Catkins\tPlay",
    "Catkins,Play,easy",
]


@given(
    writing=st.sampled_from(list(WRITINGS)),
    strays=st.lists(st.tuples(st.integers(0, 99), st.sampled_from(STRAYS)), max_size=3),
)
def test_a_line_that_may_hold_a_puzzle_is_used_or_reported_wherever_it_is_put(writing, strays):
    lines = WRITINGS[writing](SQUARE).split("\n")
    for place, stray in strays:
        lines.insert(place % (len(lines) + 1), stray)
    try:
        _, found = entries("\n".join(lines))
    except InputError:
        return
    kept = re.sub(r"\W", "", json.dumps([[*entry.fields.values()] for entry in found]))
    for number, line in enumerate(lines, 1):
        is_told = number in reported(found) or any(entry.error for entry in found)
        assert line not in STRAYS or is_told or re.sub(r"\W", "", line) in kept


@given(
    st.lists(
        st.tuples(st.sampled_from([*THREE, SMALL]), st.sampled_from([as_text, run, None]), st.sampled_from(POSTS)),
        min_size=1,
        max_size=5,
    )
)
def test_a_post_of_links_and_grids_gives_them_all_in_order(parts):
    written = (
        f"Puzzle {n}\n{grid_text}"
        if (grid_text := how and f"{len(grid)}x{len(grid[0])}\n{how(grid)}")
        else form.format(to_link(grid), n=n, quoted=quote(to_link(grid), safe=""))
        for n, (grid, how, form) in enumerate(parts, 1)
    )
    assert entries("\n\n".join(written))[0] == [grid for grid, _, _ in parts]
