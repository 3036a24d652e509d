"""The packs in a project's folder. Each is read and checked once, for as long as its file stays the same."""

from dataclasses import replace
from pathlib import Path

from ...formats.checking.intake import Intake
from ...formats.outputs.output import Written
from ...formats.outputs.outputs import Outputs
from ...formats.packs import read_pack
from ...formats.readers.entries import Entry
from ...model.limits import MAX_DRAWN
from ...model.pack import Pack, Sources
from ...model.upgrade import Header
from ...solver import InputError, Puzzle
from ...solver.verdicts import DEFAULT_TIME_LIMIT


def check_count(count: int) -> None:
    if count > MAX_DRAWN:
        raise InputError(f"a `count` of at most {MAX_DRAWN:,} puzzles in all can be edited; the command takes more")


def checked_pack(sources: Sources, *, is_limited: bool = True) -> Pack:
    """Each puzzle is checked, as by `export`."""
    intake, puzzles = Intake(DEFAULT_TIME_LIMIT), list[Puzzle]()

    def adopt(entry: Entry, header: Header) -> Puzzle:
        check_count(len(puzzles) + 1 if is_limited else 0)
        return intake(entry, header)

    return read_pack(sources, adopt, puzzles)


class Store:
    def __init__(self) -> None:
        self._held: dict[Path, tuple[object, Pack]] = {}

    def read(self, path: Path, *, is_limited: bool = True) -> Pack:
        """With no file, the pack is empty."""
        if not path.exists():
            return Pack(())
        held, stamp = self._held.get(path), _stamp(path)
        if not held or held[0] != stamp:
            held = self._held[path] = stamp, checked_pack(path, is_limited=is_limited)
        return held[1]

    def write(self, path: Path, pack: Pack) -> Written:
        (written,) = Outputs(path).write(pack, True)
        self._held[path] = _stamp(path), replace(pack, puzzles=list(pack))
        return written


def _stamp(path: Path) -> object:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size
