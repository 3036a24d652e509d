"""The packs in a project's folder. Each is read and checked once, for as long as its file stays the same."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...formats.checking.intake import Intake
from ...formats.outputs.output import Written
from ...formats.outputs.outputs import Outputs
from ...formats.packs import read_pack
from ...formats.readers.entries import Entry
from ...generator.barred import Excluded, excluded_by
from ...model.limits import MAX_DRAWN
from ...model.pack import Pack, Sources
from ...model.paths import confined_to, named_path
from ...model.upgrade import Header
from ...solver import DEFAULT_TIME_LIMIT, HitoriError, InputError, Puzzle


def check_count(count: int) -> None:
    if count > MAX_DRAWN:
        raise InputError(f"a `count` of at most {MAX_DRAWN:,} puzzles in all can be edited")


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


def excluded(paths: Any) -> Excluded:
    """By these files, which are read once for as long as they stay the same."""
    return _excluded(tuple(paths), tuple(path.exists() and _stamp(path) for path in paths))


@lru_cache(256)
def _excluded(paths: tuple[Path, ...], stamps: object) -> Excluded:
    return excluded_by(paths)


def excluded_in(folder: Path, record: Any) -> list[str]:
    """The pack in a folder, or in one below it, whose puzzles a request records as excluded; or none."""
    for path in sorted([*folder.glob("*.json*"), *folder.glob("*/*.json*")], key=lambda path: len(path.parts)):
        with suppress(HitoriError), confined_to(folder):
            if excluded([named_path(folder, name := path.relative_to(folder).as_posix())]).record == record:
                return [name]
    return []


def _stamp(path: Path) -> object:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size
