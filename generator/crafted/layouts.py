"""Where the copies of a motif stand, at even distances or round the centre, and in which numbers."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from ...model.motif import links_of, marks_of, size_of, turns_of
from ..chance import pick, weighted
from .kernel.tally import DENSITY
from .standard import Range

Size = tuple[int, int]

_HALF_TURN, _MIRRORED, _FLIPPED = 2, 4, 6  # among a motif's turns
_LEAST_REPEAT = 0.2
_LAYOUTS_TRIED = 6
_MANY_WIDE = 14  # from so many numbers on, enough of them have two digits to set all the copies in those


class Spot(NamedTuple):
    top: int
    left: int
    turn: int


Layout = tuple[Spot, ...]


def lay_out(motif: str, size: Size, cover: Range, given: Mapping[int, int], random: Random) -> list[dict[int, int]]:
    """For each copy, the number of each of its cells. There is none if no room was found beside the `given` numbers.

    A design is seen best in few numbers, so of some layouts the one that takes the fewest is chosen.
    """
    marks, numbers = marks_of(motif), _striking_numbers(max(size), random)
    families = _suited(size, size_of(motif), len(marks), len(links_of(marks)), cover)
    odds, best, fewest = {family: _ODDS[family] for family in families}, [], len(numbers) + 1
    for _ in range(_LAYOUTS_TRIED if families else 0):
        copies = _numbered(motif, pick(families[weighted(odds, random)], random), size, numbers, given)
        used = len({number for copy in copies for number in copy.values()})
        if copies and used < fewest:
            best, fewest = copies, used
        if fewest <= 1 + (len(best) > 2) + (max(size) - 9) * (max(size) >= _MANY_WIDE):
            break
    return best


def _striking_numbers(symbols: int, random: Random) -> list[int]:
    """All numbers, those first that stand out in print: the thin 1, and two digits among single ones."""
    wide = list(range(10, symbols + 1))
    if symbols >= _MANY_WIDE:
        first = pick(wide, random) if random.random() < 0.5 else 11
        return [*range(first, symbols + 1), *range(10, first), *range(1, 10)]
    leading = pick([[1, *wide], [*wide, 1]], random)
    return [*leading, *(number for number in (7, 8, 4, 2, 5, 3, 6, 9) if number <= symbols)]


def _numbered(
    motif: str, layout: Layout, size: Size, numbers: list[int], given: Mapping[int, int]
) -> list[dict[int, int]]:
    """Each letter of each copy takes the first number that makes no twins with another."""
    copies = []
    taken = {(axis, divmod(cell, size[1])[axis], number) for cell, number in given.items() for axis in (0, 1)}
    for top, left, turn in layout:
        copy, marks = dict[int, int](), turns_of(motif)[turn]
        for letter in sorted({letter for *_, letter in marks}):
            cells = [(top + row, left + column) for row, column, own in marks if own == letter]
            for number in numbers:
                lines = {(axis, cell[axis], number) for cell in cells for axis in (0, 1)}
                if taken.isdisjoint(lines) and number not in copy.values():
                    break
            else:
                return []
            taken |= lines
            copy |= {row * size[1] + column: number for row, column in cells}
        if not given.keys().isdisjoint(copy):
            return []
        copies.append(copy)
    return copies


@lru_cache(maxsize=1024)
def _suited(size: Size, box: Size, cells: int, links: int, cover: Range) -> dict[str, list[Layout]]:
    """By family, the layouts that cover enough of the grid; or else those that come nearest."""

    def miss(layout: Layout) -> float:
        copies, area = len(layout), size[0] * size[1]
        repeat = (copies - 1) * links / (copies * links + DENSITY * area - copies * cells / 2)
        covered = copies * cells / area
        return max(cover[0] - covered, covered - cover[1], (_LEAST_REPEAT - repeat) / 2, 0)

    every = _layouts(size, box)
    least = min((miss(layout) for _, layout in every), default=0)
    families: dict[str, list[Layout]] = {}
    for family, layout in every:
        if miss(layout) <= least:
            families.setdefault(family, []).append(layout)
    return families


_ODDS = {"round": 3, "mirrored": 2, "opposite": 2, "rows": 2, "chequered": 3, "diagonal": 3}


@lru_cache(maxsize=256)
def _layouts(size: Size, box: Size) -> list[tuple[str, Layout]]:
    upright = [*_round_the_centre(size, box, 0), *_at_even_distances(size, box, 0)]
    turned = box[1], box[0]
    sideways = [*_round_the_centre(size, turned, 1), *_at_even_distances(size, turned, 1)]
    fits = [turn for turn, (rows, columns) in enumerate((box, turned)) if rows <= size[0] and columns <= size[1]]
    return [(family, layout) for family, layout in upright + sideways if layout and layout[0].turn in fits]


def _round_the_centre(size: Size, box: Size, turn: int) -> Iterator[tuple[str, Layout]]:
    bottom, right = size[0] - box[0], size[1] - box[1]  # the last places for a top and a left
    mirrored, flipped = (_MIRRORED + turn, _FLIPPED + turn)
    for top, left in product(range(bottom // 2 + 1), range(right + 1)):
        first, opposite = Spot(top, left, turn), Spot(bottom - top, right - left, turn + _HALF_TURN)
        layouts: dict[str, Layout] = {"opposite": (first, opposite)}
        if left < right - left:
            layouts["mirrored"] = first, Spot(top, right - left, mirrored), Spot(bottom - top, left, flipped), opposite
        if size[0] == size[1]:
            layouts["round"] = (
                first,
                Spot(left, bottom - top, turn + 1),
                opposite,
                Spot(right - left, top, (turn + 3) % 4),
            )
        for family, layout in layouts.items():
            if all(_are_apart(*two, box, turn) for two in combinations(layout, 2)):
                yield family, layout


def _are_apart(one: Spot, other: Spot, box: Size, turn: int) -> bool:
    """Whether a line parts two copies, or they meet only at a corner."""
    boxes = [box if (spot.turn - turn) % 2 == 0 else box[::-1] for spot in (one, other)]
    gaps = [max(one[axis] - other[axis] - boxes[1][axis], other[axis] - one[axis] - boxes[0][axis]) for axis in (0, 1)]
    return max(gaps) > 0 or min(gaps) == 0


def _at_even_distances(size: Size, box: Size, turn: int) -> Iterator[tuple[str, Layout]]:
    for tops, lefts in product(*(list(_spacings(size[axis], box[axis])) for axis in (0, 1))):
        spots = {(r, c): Spot(top, left, turn) for r, top in enumerate(tops) for c, left in enumerate(lefts)}
        if all(len(places) < 2 or places.step > side for places, side in zip((tops, lefts), box, strict=True)):
            yield "rows", tuple(spots.values())
        if min(len(tops), len(lefts)) > 1 and len(spots) > 4:
            for parity in (0, 1):
                yield "chequered", tuple(spot for (r, c), spot in spots.items() if (r + c) % 2 == parity)
        if len(tops) == len(lefts) > 2:
            for across in (0, len(lefts) - 1):
                yield "diagonal", tuple(spot for (r, c), spot in spots.items() if c == abs(across - r))


def _spacings(length: int, side: int) -> Iterator[range]:
    """Places along one axis, evenly spaced and centred, that reach near both ends; and the middle alone."""
    if side <= length:
        yield range((length - side) // 2, (length - side) // 2 + 1)
    for step in range(side, 3 * side):
        for count in range(2, length):
            if 0 <= (spare := length - side - step * (count - 1)) <= max(step, 4):
                yield range(spare // 2, spare // 2 + step * count, step)
