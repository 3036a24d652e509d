"""Work in this process goes a moment ahead of its caller, and no further."""

from itertools import count
from types import SimpleNamespace

import pytest

from hitori.generator.parallel import workers


@pytest.mark.parametrize(
    ("seconds", "needed", "ahead"), [(0.003, 100, 4), (1, 100, 1), (0, 3, 3), (0, None, 1)], ids=str
)
def test_few_results_are_held_back(monkeypatch, seconds, needed, ahead):
    done = []
    monkeypatch.setattr(workers, "time", SimpleNamespace(perf_counter=lambda: seconds * len(done)))
    results = workers.Workers(1).map(lambda item: done.append(item) or item, count(), needed and (lambda: needed))
    assert next(results) == 0
    assert len(done) == ahead
    assert [next(results) for _ in range(9)] == list(range(1, 10))
