"""The daily site: what it holds on each day, and what a later run may change."""

import datetime
import re
import xml.etree.ElementTree as ElementTree
from dataclasses import replace
from pathlib import Path

import pypdf
import pytest
from printouts import as_printed, grids_in, text_of
from support import hitori

from hitori import jobs
from hitori.formats import write
from hitori.formats.outputs import site as site_module
from hitori.generator import generate
from hitori.publish.site.pages import puzzle_in
from hitori.solver import InputError

URL, ATOM = "https://example.com/games/hitori", "{http://www.w3.org/2005/Atom}"
DAYS = ["2031-01-30", "2031-01-31", "2031-02-01", "2031-02-03", "2031-02-04"]  # the 2nd has no puzzle
LISTS = {"index.html", "archive.html", "feed.xml"}


def dated(days, seed=918273645):
    made = generate(6, "easy", len(days), seed=seed, title="Daily", style="plain", proof="logic", jobs=1)
    return replace(
        made, puzzles=[replace(p, date=datetime.date.fromisoformat(d)) for p, d in zip(made, days, strict=True)]
    )


@pytest.fixture(scope="module")
def calendar():
    return dated(DAYS)


@pytest.fixture
def run(monkeypatch, calendar):
    """Export on that day."""

    def on(today, pack=calendar, folder="site", **options):
        clock = type("Clock", (datetime.date,), {"today": lambda: datetime.date.fromisoformat(today)})
        monkeypatch.setattr(site_module, "date", clock)
        return jobs.export(pack, site=folder, **{"site_url": URL} | options)[0]

    return on


def files(folder="site"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def of_days(*days):
    return {f"{day}.{extension}" for day in days for extension in ("html", "pdf")}


def links(name):
    return re.findall(r'<a [^>]*href="([^"]+)"', Path("site", name).read_text("utf-8"))


def entries():
    return ElementTree.parse("site/feed.xml").getroot().findall(ATOM + "entry")


def shown(name):
    return puzzle_in(Path("site", name).read_bytes()).puzzle.grid


def test_it_holds_the_days_up_to_today_and_nothing_of_later_ones(run, calendar):
    assert run(DAYS[2], with_steps=False).count == 3 and files().keys() == LISTS | of_days(*DAYS[:3])
    assert shown("index.html") == calendar[2].grid and "".join(calendar[2].solution).encode() in files()["index.html"]
    secrets = [str(calendar.seed), *DAYS[3:], *(x for p in calendar[3:] for x in (p.id, "".join(p.solution)))]
    assert [secret for secret in secrets for text in files().values() if secret.encode() in text] == []
    for index, day in enumerate(DAYS[:3]):
        answer = as_printed(calendar[:index][-1:], solved=True)
        assert [grid[:2] for grid in grids_in(f"site/{day}.pdf")] == as_printed(
            [calendar[index]], solved=False
        ) + answer


def test_only_the_answer_of_the_day_before_is_called_yesterdays(run):
    run(DAYS[-1])
    texts = [text_of(pypdf.PdfReader(f"site/{day}.pdf")) for day in DAYS]
    assert ["Yesterday’s answer" in text for text in texts] == [False, True, True, False, True] and "Answer" in texts[3]
    run(DAYS[1], folder="own", words={"answer": "Oplossing"})
    assert "Oplossing" in text_of(pypdf.PdfReader(f"own/{DAYS[1]}.pdf"))


def test_a_site_made_day_by_day_is_the_one_made_at_once_and_no_day_changes(run):
    before = {}
    for day in (*DAYS[:3], "2031-02-02", *DAYS[3:]):
        written = run(day)
        assert {path.name for path in written.paths} == (of_days(day) | LISTS if day in DAYS else set())
        assert all(files()[name] == text for name, text in before.items() if name not in LISTS) and not written.notes
        before = files()
    run(DAYS[-1], folder="whole")
    assert files("whole") == before


def test_other_options_and_force_change_no_old_day(run):
    run(DAYS[1])
    before, ids = files(), [entry.findtext(ATOM + "id") for entry in entries()]
    run(DAYS[2], title="Another", language="de", site_url="https://example.org", force=True)
    assert all((files()[name] == text) == (name not in LISTS) for name, text in before.items())
    assert [entry.findtext(ATOM + "id") for entry in entries()][1:] == ids


def test_every_link_is_relative_and_leads_to_a_file_and_next_to_the_next_day(run):
    run(DAYS[-1])
    for name in (name for name in files() if name.endswith(".html")):
        assert links(name) and all(link.partition("#")[0] in files() for link in links(name))
    archive = Path("site/archive.html").read_text("utf-8")
    assert re.findall(r'id="after-(.*?)" href="(.*?).html"', archive)[::-1] == list(zip(DAYS, DAYS[1:], strict=False))
    assert {f"{DAYS[2]}.html", f"{DAYS[3]}.pdf", f"archive.html#after-{DAYS[3]}"} <= set(links(f"{DAYS[3]}.html"))


def test_the_feed_has_what_atom_requires_and_a_title_stays_text(run):
    title = '<script>alert(1)</script> & "{{ 7*7 }}" ]]> \\1'
    run(DAYS[2], title=title, author="A & B", site_url="https://example.com/my puzzles/index.html")
    feed = ElementTree.parse("site/feed.xml").getroot()
    assert (feed.findtext(ATOM + "title"), feed.findtext(f"{ATOM}author/{ATOM}name")) == (title, "A & B")
    assert feed.findtext(ATOM + "id") and feed.findtext(ATOM + "updated") == f"{DAYS[2]}T00:00:00Z"
    assert feed.find(ATOM + "link[@rel='self']").get("href") == "https://example.com/my%20puzzles/feed.xml"
    for day, entry in zip(DAYS[2::-1], entries(), strict=True):
        assert entry.findtext(ATOM + "updated") == f"{day}T00:00:00Z" and "2031" in entry.findtext(ATOM + "title")
        assert entry.find(ATOM + "link").get("href") == f"https://example.com/my%20puzzles/{day}.html"
    assert len({entry.findtext(ATOM + "id") for entry in entries()}) == 3
    assert not any(b"<script>alert" in text for name, text in files().items() if not name.endswith(".pdf"))


@pytest.mark.parametrize("name", sorted(LISTS))
def test_an_edited_list_is_replaced_only_with_force(run, name):
    run(DAYS[0])
    path = Path("site", name)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    run(DAYS[1])
    path.write_bytes(path.read_bytes().replace(b"Daily", b"Mine"))
    before = files()
    with pytest.raises(InputError, match=f"{name} was edited"):
        run(DAYS[2])
    assert files() == before and run(DAYS[2], force=True).count == 1 and b"Mine" not in files()[name]


def test_a_calendar_that_has_not_begun_says_when_it_will(run):
    assert not run("2031-01-01").notes and files().keys() == LISTS and not entries()
    assert b"comes on Thursday, 30 January 2031" in files()["index.html"] and not run("2031-01-02").paths
    assert run(DAYS[0]).count == 1


def test_a_calendar_that_has_ended_warns_and_the_next_one_carries_the_site_on(run, calendar):
    assert "the last puzzle was that of 2031-02-04" in run("2031-02-05").notes[0]
    assert shown("index.html") == calendar[-1].grid
    assert not run("2031-02-05", dated(["2031-02-05"], seed=2), first_number=6).notes and len(entries()) == 6
    assert as_printed(calendar[-1:], solved=True) == [grid[:2] for grid in grids_in("site/2031-02-05.pdf")][1:]


def test_a_day_that_was_replaced_keeps_its_published_puzzle_and_its_answer_follows(run, calendar):
    run(DAYS[1])
    changed = replace(calendar, puzzles=[calendar[0], dated(DAYS[1:2], seed=3)[0], *calendar[2:]])
    written = run(DAYS[1], changed)
    assert not written.paths and written.notes[0].startswith(f"{DAYS[1]} keeps its published puzzle")
    run(DAYS[2], changed)
    assert as_printed(calendar[1:2], solved=True) == [grid[:2] for grid in grids_in(f"site/{DAYS[2]}.pdf")][1:]
    for name in of_days(*DAYS[1:3]):
        Path("site", name).unlink()
    assert not run(DAYS[2], changed).notes and shown(f"{DAYS[1]}.html") == changed[1].grid


def test_a_date_asks_for_days_ahead_which_a_plain_run_does_not_list(run, calendar):
    run(DAYS[0], date=f":{DAYS[2]}")
    assert files().keys() == LISTS | of_days(*DAYS[:3]) and shown("index.html") == calendar[2].grid
    run(DAYS[0], date=DAYS[3])
    assert len(entries()) == 4 and puzzle_in(files()["index.html"]).number == 4
    assert "holds days after" in run(DAYS[0]).notes[0] and len(entries()) == 1


def test_the_command_is_silent_when_nothing_is_new():
    today = datetime.date.today()
    write(dated([str(today + datetime.timedelta(days)) for days in (-1, 0, 2)]), "days.json")
    first, second = (hitori("export", "days.json", "--site", "a/b", "--site-url", URL) for _ in range(2))
    assert first.status == 0 and "2 puzzles" in first.err and (second.status, second.out, second.err) == (0, "", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("days.json --site site", "--site-url must be"),
        ("days.json --site site --site-url example.com", "--site-url must be"),
        (f"days.json --site site --site-url {URL}?a=b", "--site-url must be"),
        (f"days.json --out a.pdf --site-url {URL}", "either to --out"),
        (f"days.json --out a.pdf --site site --site-url {URL}", "either to --out"),
        (f"days.json --site . --site-url {URL}", "gives every day away"),
        (f"days.json --site site --site-url {URL} --answers back", "cannot take --answers"),
        (f"days.json --site site --site-url {URL} --book", "cannot take --book"),
        (f"days.json --site days.json --site-url {URL}", "cannot write"),
        (f"days.json other.json --site site --site-url {URL}", "no two the same"),
        (f"undated.json --site site --site-url {URL}", "needs a date"),
    ],
)
def test_a_request_that_makes_no_site_is_refused(calendar, pack, arguments, message):
    for name, one in (("days", calendar), ("other", dated(DAYS[:1], seed=2)), ("undated", pack)):
        write(one, f"{name}.json")
    result = hitori("export", *arguments.split())
    assert result.status == 2 and message in result.err and not list(Path().rglob("*.html"))
