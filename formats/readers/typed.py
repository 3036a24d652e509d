"""Typed text, CSV and TSV. docs/formats.md states the rules by which doubtful lines are read or refused.

`lines` says what each line is, `blocks` finds the runs of rows, this file decides which of those make a grid, and
`table` reads it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from ...solver import InputError
from ...solver.grid import MAX_SIDE
from .answers import is_shading
from .blocks import Block, find_blocks, sides
from .cells import is_number
from .coded import coded_entry
from .entries import Entry, Part, at_line, caught, failed
from .flat import are_whole_grids
from .gaps import chosen
from .lines import Kind, Line, classify
from .table import typed_entry
from .text import Text

_VAST = 10 * MAX_SIDE  # rows. A grid a little past the limit spoils only itself; a vast table is not read to its end


def read_typed(text: Text) -> Iterator[Part]:
    """The lines between two codes are held whole, because one may depend on later ones."""
    held: list[Line] = []
    coded = None
    for line in classify(text.lines()):
        if line.kind is Kind.CODE:
            yield from _parts(text.name, held, coded, beside_codes=True) if held else ()
            held, coded = [], coded_entry(at_line(text.name, line.number), line.text)
            yield Part([line.number], coded)
            continue
        held.append(line)
        if len(held) % _VAST == 0 and _is_one_table(held[-_VAST:]):
            raise InputError(f"{at_line(text.name, line.number)}: a grid has at most {MAX_SIDE} rows")
    yield from _parts(text.name, held, coded, beside_codes=bool(coded))


def _is_one_table(lines: list[Line]) -> bool:
    shapes = {(line.kind, len(line.cells)) for line in lines}
    return len(shapes) == 1 and lines[0].kind is Kind.ROW and not are_whole_grids([lines[0].cells])


def _parts(name: str, lines: list[Line], before: Entry | None, *, beside_codes: bool) -> Iterator[Part]:
    blocks = list(find_blocks(lines, before and before.grid))
    if beside_codes:  # a size or a lone row, such as '2.', is then a caption
        blocks = [b for b in blocks if len(b.rows) > 1 or b.rows and (b.sizes or are_whole_grids(b.table))]
    yield Part([line.number for block in blocks if block.is_answer for line in block.sizes + block.rows])
    yield from _under_a_count(name, blocks) or _read(name, _groups(blocks))


def _under_a_count(name: str, blocks: list[Block]) -> list[Part] | None:
    """A lone number at the top counts the puzzles if so many follow, or if another size does. It settles the gaps."""
    if not (blocks and blocks[0].rows and blocks[0].sizes) or not is_number(blocks[0].sizes[0].text):
        return None
    top, *sizes = blocks[0].sizes
    count, first = sides(top)[0], replace(blocks[0], above=[line for line in blocks[0].above if line is not top])
    groups = _groups([first, *blocks[1:]])
    fewest, most = ([[grid] for group in groups for grid in _readings(group)[which]] for which in (0, -1))
    if len(fewest) <= count <= len(most):
        settled = fewest if count == len(fewest) else most if count == len(most) else groups
        return [Part([top.number]), *_read(name, settled)]
    if not sizes or count in sides(sizes[-1]):
        return None
    promise = failed(at_line(name, top.number), f"this line promises {count} puzzles, but {len(most)} follow")
    return [Part([top.number]), *_read(name, groups), Part([], promise)]


def _groups(blocks: list[Block]) -> list[list[Block]]:
    """Blocks that may be one grid, parted by gaps or by a stray word."""
    groups: list[list[Block]] = []
    for before, block in pairwise([None, *blocks]):
        if block and not block.is_answer:
            if not before or before.is_answer or not _may_continue(groups[-1], block):
                groups.append([])
            groups[-1].append(block)
    return groups


def _may_continue(group: list[Block], block: Block) -> bool:
    last = group[-1]
    if block.sizes or (group[0].sizes and _joined(group[: MAX_SIDE + 1]).fits_its_size):
        return False
    if last.width != block.width:  # a lone row of another length spoils the grid around it
        return 1 in (len(last.rows), len(block.rows)) and not (block.title or last.is_square or group[0].sizes)
    return not block.words or not (block.has_gap or (last.is_square and block.is_square))


def _joined(blocks: list[Block]) -> Block:
    inside = [line for block in blocks[1:] for line in block.words]
    return Block(blocks[0].above, [row for block in blocks for row in block.rows], blocks[-1].below, inside)


def _readings(group: list[Block]) -> list[list[Block]]:
    """The grids of a group. If its layout leaves that open, there are two readings: joined, and parted."""
    whole, heights = _joined(group), {len(block.rows) for block in group}
    if len(whole.rows) > 1 and not whole.fits_its_size and are_whole_grids([row.cells for row in whole.rows]):
        grids = [Block([] if index else b.above, [row]) for b in group for index, row in enumerate(b.rows)]
        return [[grid for grid in grids if not is_shading(grid.table)] or grids]
    if len(group) == 1 or whole.sizes or len({block.width for block in group}) > 1:
        return [[whole]]
    are_titled = 1 not in heights and all(block.title for block in group) and (len(heights) == 1 or not whole.is_square)
    if are_titled or all(block.is_square for block in group):
        return [group]
    squares = _as_squares(group)
    has_lone_rows = 1 in heights and (squares or heights == {1} or not any(block.has_gap for block in group[1:]))
    if whole.inside or has_lone_rows:  # one row is no puzzle
        return [squares or [whole]]
    return [squares or [whole], group] if squares or len(whole.rows) <= MAX_SIDE else [group]


def _as_squares(group: list[Block]) -> list[Block]:
    """The blocks joined into squares, if they come out even."""
    side = group[0].width
    totals = list(accumulate(len(block.rows) for block in group))
    ends = [index + 1 for index, total in enumerate(totals) if total % side == 0]
    if side == 1 or len(ends) * side != totals[-1]:
        return []
    return [_joined(group[start:end]) for start, end in pairwise([0, *ends])]


def _read(name: str, groups: list[list[Block]]) -> Iterator[Part]:
    for group in groups:
        readings = _readings(group)
        is_alone = len(groups) == len(readings[0]) == 1
        entries, *parted = ([caught(typed_entry, name, grid, is_alone) for grid in grids] for grids in readings)
        if parted:
            place = at_line(name, group[1].rows[0].number - 1)
            entries = chosen(place, entries, parted[0], {len(block.rows) for block in group})
        headings = [line for grid in readings[0] for line in grid.headings]
        yield Part([line.number for line in headings + _joined(group).rows], entries[0])
        yield from (Part([], entry) for entry in entries[1:])
