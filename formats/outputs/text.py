"""The formats that are text: packs, codes, and rows of numbers from which the reader gets the same grids back."""

from collections.abc import Callable, Iterator

from ...model.pack import pack_chunks
from ...model.replaced import listing_replaced
from ...model.values import one_line
from ...publish.job import Content, Job
from ...publish.spreadsheet import marked_unless_ascii
from ...solver import Grid, Puzzle
from ..readers.sources import reads_back
from ..shelf import lines_of


def pack(job: Job) -> list[Content]:
    return [Content(pack_chunks(job.pack, lines_of(job.pack.puzzles)))]


def json_lines(job: Job) -> list[Content]:
    return [Content(line + b"\n" for line in listing_replaced(lines_of(job.pack.puzzles), job.pack.extra))]


def lines(code: Callable[[Grid], str], job: Job) -> list[Content]:
    return [Content(code(puzzle.grid).encode() + b"\n" for puzzle in job.pack)]


def files(code: Callable[[Grid], str], job: Job) -> Iterator[Content]:
    return (Content([code(puzzle.grid).encode()]) for puzzle in job.pack)


def rows(separator: str, job: Job) -> list[Content]:
    blocks = (block.encode(errors="replace") for block in _blocks(separator, job))
    return [Content(blocks if separator == " " else marked_unless_ascii(blocks))]


def _blocks(separator: str, job: Job) -> Iterator[str]:
    """Each grid under its title. A lone grid gets no size line unless it would be misread without one."""
    for index, puzzle in enumerate(job.pack):
        grid, title = puzzle.grid, _title(puzzle, job.pack.title, job.target.printed[index])
        rows = _rows(grid, separator)
        is_lone = job.target.count == 1 and min(grid.rows, grid.columns) > 1
        size = "" if is_lone and reads_back(rows, grid) else grid.size + "\n"
        yield ("\n" if index else "") + (_comment(title, separator) if title else "") + size + rows


def _title(puzzle: Puzzle, of_pack: str | None, number: int) -> str:
    names = (of_pack, puzzle.section, puzzle.extra.get("title"), of_pack and f"no. {number}")
    return ", ".join(str(name) for name in names if name)


def _rows(grid: Grid, separator: str) -> str:
    if separator == " ":
        return f"{grid}\n"
    return "".join(separator.join("." if n is None else str(n) for n in row) + "\n" for row in grid.numbers)


def _comment(title: str, separator: str) -> str:
    """In a table it is one quoted comment: no spreadsheet takes that, or any part of it, for a formula."""
    comment = ("# " if any(map(str.isalpha, title)) else "// ") + one_line(title)  # '# 1 2' would read as a row
    return comment + "\n" if separator == " " else '"' + comment.replace('"', '""') + '"\n'
