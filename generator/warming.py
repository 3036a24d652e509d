"""A first run compiles on two cores: this process compiles what it needs now, and a helper what will be needed next.

The two meet only in Numba's cache. If the helper is late with a function, this process compiles that too.
"""

from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from typing import Any, cast

from ..solver import compiling, explain, hint
from ..solver.cancelling import checkpoint
from .parallel.processes import ProcessPool

_SAMPLE = "2173256 1554723 6375114 3423645 4217235 5636427 4711352"  # it takes a nested what-if, and so all else


@contextmanager
def helped_to_compile(is_crafted: bool) -> Iterator[None]:
    """The helper starts only if this block has to compile. The block's end waits for it, unless that is an error."""
    pool, started = ProcessPool(1), []

    def start(is_busy: bool) -> None:
        if is_busy and compiling.is_kept and not started:
            started.append(pool.submit(_compile_ahead, [is_crafted]))

    compiling.watchers.append(start)
    try:
        yield
        while wait(started, timeout=0.2).not_done:
            checkpoint()
            compiling.report(True)
    finally:
        compiling.watchers.remove(start)
        compiling.report(False)
        pool.close()


def _compile_ahead(is_crafted: bool) -> None:
    """The later stages of the crafted search; then all that it takes to grade, explain and print any puzzle."""
    from .crafted import search

    if is_crafted:
        board, sketch = search.new_board().base, search.new_sketch().base
        cast(Any, search.calls.improve).prepare(board, sketch, 0)
        cast(Any, search.calls.fill).prepare(board, sketch, search.new_record(search.Palette).base, 0)
    explain(grid := [list(map(int, row)) for row in _SAMPLE.split()])
    hint(grid, ["?#?????", *["???????"] * 6])  # a mistake, which it must prove
