"""Random sequences of jobs on one folder, held to the rules of docs/architecture.md after every step."""

import csv
import datetime
import json
import os
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import symmetries

from hitori import jobs
from hitori.solver import InputError

RECIPE, PACK, JOURNAL = Path("work.toml"), Path("work.json"), Path("work.json.journal")
START = datetime.date(2100, 1, 4)  # a Monday
QUICK = {"seed": 5, "style": "plain", "proof": "logic"}
STOPS = st.sampled_from([None, None, 1, 3])


def first_table(kind):
    one, two = {"size": 4, "level": "easy"}, {"size": 5, "level": "medium"}
    if kind == "calendar":
        sections = [one | {"days": ["mon", "wed"]}, two | {"days": ["sat"]}]
        return QUICK | {"start": START, "end": START + datetime.timedelta(9), "section": sections}
    if kind == "class":
        sections = [one | {"count": 1}, two | {"count": 1}]
        return QUICK | {"print": {"pupils": ["Ada", "Bruno", "Chiara"]}, "section": sections}
    if kind == "ramp":
        return QUICK | {"section": [{"size": [5, 6], "level": "easy", "count": 4, "ramp": True}]}
    sections = [one | {"name": "One", "count": 3}, two | {"name": "Two", "count": 3, "order": "score"}]
    return QUICK | {"section": sections}


def twins_of(grid):
    """The same for two grids exactly if some turn or mirror gives them the same twins."""

    def links(rows):
        cells = [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]
        pairs = ((a, b) for a, b in combinations(cells, 2) if a[0] == b[0] or a[1] == b[1])
        return len(rows), tuple((a, b) for a, b in pairs if rows[a[0]][a[1]] == rows[b[0]][b[1]])

    return min(map(links, symmetries(grid)))


def stored(path):
    if not path.exists():
        return []
    if path.suffix == ".journal":
        return [json.loads(line)[-1] for line in path.read_text().splitlines() if line.startswith("[")]
    return json.loads(path.read_text())["puzzles"]


def ids(*paths):
    return {puzzle["id"] for path in paths for puzzle in stored(path)}


def until(stop, work):
    """Whether the work ended. With a `stop`, it is cancelled once it has made that many puzzles."""
    event, counts = threading.Event(), set()

    def progress(done, total):
        counts.add(done)
        if stop and len(counts) > stop:
            event.set()

    with suppress(jobs.Cancelled), jobs.cancelled_by(event):
        work(progress)
        return True
    return False


class Folder(RuleBasedStateMachine):
    kind = "book"

    def __init__(self):
        super().__init__()
        self.home, self.scratch = Path.cwd(), tempfile.TemporaryDirectory()
        os.chdir(self.scratch.name)
        self.table = first_table(self.kind)
        self.made, self.rejected, self.days, self.sheets = set(), set(), {}, {}
        self.is_reordered = False  # since the last run, the recipe asks for another kind of puzzle, or for fewer
        self.save()

    def teardown(self):
        os.chdir(self.home)
        self.scratch.cleanup()

    def save(self):
        RECIPE.write_text(tomli_w.dumps(self.table))

    def run(self, stop, **how):
        return until(stop, lambda progress: jobs.generate(RECIPE, PACK, jobs=1, progress=progress, **how))

    def settle(self):
        """A run has ended, and its pack is handed out."""
        self.is_reordered = False
        days = {puzzle["date"]: puzzle["id"] for puzzle in stored(PACK) if "date" in puzzle}
        assert self.days.items() <= days.items(), "a day's puzzle has changed"
        self.days = days
        if self.kind == "class":
            self.hand_out()

    def hand_out(self):
        jobs.export(PACK, "out/sheets.pdf", recipe=RECIPE, manifest="out/who.csv", answers="none", force=True)
        sheets = {name: {} for name in self.table["print"]["pupils"]}
        for row in csv.DictReader(Path("out/who.csv").read_text().splitlines()):
            sheets.get(row["pupil"], {})[int(row["number"])] = row["id"]
        for name, sheet in sheets.items():
            assert sheet and self.sheets.get(name, {}).items() <= sheet.items(), f"{name} has another sheet"
            assert name not in PACK.read_text()
        self.sheets |= sheets

    def forget(self, id):
        self.made.discard(id)
        self.rejected.add(id)
        self.days = {day: one for day, one in self.days.items() if one != id}
        self.sheets = {name: {n: one for n, one in own.items() if one != id} for name, own in self.sheets.items()}

    @initialize(stop=STOPS)
    def generate(self, stop):
        Path("out").mkdir()
        if self.run(stop):
            self.settle()

    @rule(place=st.sampled_from([0, -1]), change=st.sampled_from(["more", "more", "label", "steps", "name"]))
    def edit(self, place, change):
        section = self.table["section"][place]
        if change == "more" and self.kind == "calendar":
            self.table["end"] += datetime.timedelta(4)
        elif change == "more":
            section["count"] += 1
        else:
            key = "with_steps" if change == "steps" else change
            section[key] = not section.get(key) if change == "steps" else section.get(key, "New") + "!"
        self.save()

    @rule(place=st.sampled_from([0, -1]))
    def ask_for_another_level(self, place):
        section = self.table["section"][place]
        section["level"] = "easy" if section["level"] == "medium" else "medium"
        self.is_reordered = True
        self.save()

    @precondition(lambda self: self.kind == "class")
    @rule(name=st.sampled_from(["Ada", "Bruno", "Alba", "Zeno"]))
    def join_or_leave(self, name):
        self.table["print"]["pupils"] = sorted({*self.table["print"]["pupils"]} ^ {name})
        self.save()

    @rule(stop=STOPS)
    def extend_or_resume(self, stop):
        may_refuse = self.is_reordered or JOURNAL.exists()
        try:
            if self.run(stop, extend=PACK if PACK.exists() else None, resume=True, force=True):
                self.settle()
        except InputError:
            assert may_refuse

    @precondition(lambda self: not JOURNAL.exists())
    @rule(name=st.sampled_from(["out/notes.txt", "out/page.html"]))
    def resume_beside_a_file_of_the_users(self, name):
        Path(name).write_text("mine")
        before = PACK.read_bytes()
        with suppress(InputError):
            jobs.generate(RECIPE, [PACK, name], resume=True, jobs=1)
        assert (Path(name).read_text(), PACK.read_bytes()) == ("mine", before)

    @precondition(lambda self: PACK.exists())
    @rule(number=st.integers(1, 4), in_studio=st.booleans())
    def replace(self, number, in_studio):
        before = [puzzle["id"] for puzzle in stored(PACK)]
        if in_studio:
            jobs.Project(RECIPE).swap(number)
        else:
            jobs.replace(PACK, number, PACK, force=True)
        after = [puzzle["id"] for puzzle in stored(PACK)]
        assert [place for place, id in enumerate(before, 1) if id != after[place - 1]] == [number]
        self.forget(before[number - 1])

    @precondition(lambda self: PACK.exists())
    @rule(form=st.sampled_from(["out/volume.json", "out/volume.jsonl"]))
    def make_the_next_volume(self, form):
        jobs.export(PACK, form, force=True)
        jobs.generate(None, "out/next.json", size=4, level="easy", count=12, exclude=form, force=True, jobs=1, **QUICK)
        assert not ids(Path("out/next.json")) & self.rejected
        twins = [twins_of(puzzle["grid"]) for path in (PACK, Path("out/next.json")) for puzzle in stored(path)]
        assert len(set(twins)) == len(twins)

    @rule(stop=STOPS)
    def make_in_the_studio(self, stop):
        project = jobs.Project(RECIPE)
        if until(stop, project.make):
            assert project.standing().is_made
            if self.is_reordered:  # there, another order is a wish for other puzzles
                self.days, self.sheets = {}, {}
            self.settle()

    @invariant()
    def a_puzzle_that_was_made_stays(self):
        held = ids(*Path().glob("*.json"), *Path().glob("*.journal"))
        assert self.made <= held
        assert not ids(PACK) & self.rejected
        self.made = held - self.rejected

    @invariant()
    def the_pack_is_true_of_itself(self):
        if not PACK.exists():
            return
        request = json.loads(PACK.read_text())["request"]
        keys = ("size", "level", "name", "label", "with_steps")
        asked = Counter()
        for section in request["sections"]:
            asked[tuple(section.get(key) for key in keys)] += section["count"]
        held = Counter(
            (
                f"{len(p['grid'])}x{len(p['grid'][0])}",
                p["level"],
                p.get("section"),
                p.get("label"),
                "steps" in p or None,
            )
            for p in stored(PACK)
            if p.get("date") not in request.get("earlier", ())
        )
        assert held.keys() <= asked.keys()
        assert (held - asked).total() == request.get("surplus", 0)


@pytest.mark.parametrize("kind", ["book", "ramp", "calendar", "class"])
def test_the_rules_hold_over_any_jobs(kind):
    case = type(kind, (Folder,), {"kind": kind}).TestCase
    examples = int(os.environ.get("HITORI_EXAMPLES", 25))
    case.settings = settings(max_examples=examples, stateful_step_count=14, suppress_health_check=list(HealthCheck))
    case().runTest()


GO_ON, MORE = ("make_in_the_studio", None), ("edit", 0, "more")


@pytest.mark.parametrize(
    ("kind", "steps"),
    [
        ("book", [MORE, MORE, MORE, ("make_in_the_studio", 1), ("replace", 1, True), GO_ON]),
        ("book", [*[("edit", -1, "more")] * 3, ("make_in_the_studio", 1), MORE, MORE, ("make_in_the_studio", 1)]),
        ("book", [("edit", 0, "label"), ("edit", -1, "steps"), MORE, ("extend_or_resume", None)]),
        ("class", [("join_or_leave", "Alba"), ("extend_or_resume", None), ("join_or_leave", "Ada"), GO_ON]),
        ("calendar", [("ask_for_another_level", 0), MORE, ("extend_or_resume", None)]),
    ],
)
def test_the_rules_hold_over_the_jobs_that_are_most_likely_to_lose_work(kind, steps):
    folder = type(kind, (Folder,), {"kind": kind})()
    for name, *arguments in [("generate", None), *steps]:
        getattr(folder, name)(*arguments)
        folder.a_puzzle_that_was_made_stays()
        folder.the_pack_is_true_of_itself()
    folder.teardown()
