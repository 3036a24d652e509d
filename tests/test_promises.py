"""What was released stays: the interface, and the puzzles that a seed gives. Never regenerate these fixtures."""

import json

import pytest
from interface import interface
from support import DATA

from hitori.generator import generate

RELEASED = json.loads((DATA / "interface-v1.json").read_text())
GOLDEN = [json.loads(line) for line in (DATA / "golden-v1.jsonl").read_text().splitlines()]


def lost(released, current, path=()):
    """The paths to all that `released` has and `current` lacks, or has otherwise."""
    if not isinstance(released, dict) or not isinstance(current, dict):
        return [] if released == current else [path]
    return [found for key, value in released.items() for found in lost(value, current.get(key), (*path, key))]


def test_every_released_name_parameter_and_flag_is_kept():
    assert lost(RELEASED, interface()) == []


def test_no_released_call_needs_a_new_argument():
    for room, names in interface().items():
        for name, described in names.items():
            known = RELEASED.get(room, {}).get(name, {}).get("parameters")
            added = [] if known is None else [v for key, v in described["parameters"].items() if key not in known]
            assert all(parameter["default"] != "required" for parameter in added), name


@pytest.mark.parametrize("case", GOLDEN, ids=lambda case: " ".join(map(str, case["order"].values())))
def test_a_seed_gives_the_puzzles_of_version_1(case):
    pack = generate(**case["order"], seed=2026, style="plain", proof="logic", jobs=1)
    assert [[puzzle.id, puzzle.level, puzzle.score] for puzzle in pack] == case["puzzles"]
    assert pack[0].grid.to_lists() == case["first"]
