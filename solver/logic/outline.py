"""The shape of a step's reasoning, read from its data. Its words and its picture both follow this."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..grid import Cell, Grid, neighbours
from ..rules import Rule, Violation
from ..walls import behind
from .steps import Step
from .techniques import Technique


class Cases(NamedTuple):
    """One of two cells is shaded, and the assumed cell cannot be shaded with either."""

    bars: tuple[Step, ...]  # for each of the two, the link by which the assumption makes it white
    twins: tuple[Step, ...]  # if the two are not twins: for each, the link that then shades its twin

    @property
    def ends(self) -> tuple[Cell, ...]:
        return tuple(bar.white[0] for bar in self.bars)


def cases_of(what_if: Step) -> Cases | None:
    """A what-if of this shape is told without supposing anything."""
    assert what_if.assume and what_if.broken
    (cell, state), broken = what_if.assume, what_if.broken
    bars = sorted((bar for link in what_if.chain for bar in _each_white(link)), key=lambda bar: bar.white)
    twins = sorted((link for link in what_if.chain if link.shaded), key=lambda link: link.because)
    if state != "shaded" or len(bars) != 2 or any(link.assume for link in what_if.chain):
        return None
    shaded = {cell, *(twin for link in twins for twin in link.shaded)}
    if any(shaded.intersection(bar.because) != {cell} for bar in bars):
        return None
    if not twins:
        return Cases(tuple(bars), ())
    is_matched = [link.because for link in twins] == [bar.white for bar in bars] and len(shaded) == 3
    return Cases(tuple(bars), tuple(twins)) if is_matched and cell not in (broken.wall or broken.cells) else None


def common_twins(what_if: Step) -> tuple[Cell, ...]:
    """The assumed cell's twins, if it comes to no more than that they cannot all be shaded, for a wall."""
    assert what_if.assume and what_if.broken
    is_one_link = len(what_if.chain) == 1 and what_if.chain[0].because == (what_if.assume.cell,)
    twins = what_if.chain[0].shaded if is_one_link and what_if.broken.wall else ()
    return twins if len(twins) > 1 else ()


def is_supposing(step: Step) -> bool:
    """Whether it is told as a what-if, stage by stage. If not, it is told by its cases."""
    return not (cases_of(step) or common_twins(step))


def stages(what_if: Step) -> list[list[Step]]:
    """The links, one trail after another. A stage is a white cell and its twins, or the two white twins at the end."""
    assert what_if.broken
    links = [part for link in what_if.chain for part in ([link] if link.shaded else _each_white(link))]
    untold = {cell: link for link in links for cell in (*link.shaded, *link.white)}
    order = {cell: place for place, cell in enumerate(untold)}
    found: list[list[Step]] = []

    def lead_to(cell: Cell) -> list[Step]:
        """The stage that ends with this cell, once those before it are found."""
        if (link := untold.get(cell)) is None:
            return []
        for told in (*link.shaded, *link.white):
            untold.pop(told, None)
        if link.technique is Technique.TWIN:
            return [*lead_to(link.because[0]), link]
        follow(link.because)
        return [link]

    def follow(cells: tuple[Cell, ...]) -> None:
        for cell in sorted(filter(order.__contains__, cells), key=order.__getitem__):
            if stage := lead_to(cell):
                found.append(stage)

    if what_if.broken.rule is not Rule.TWINS:
        follow(what_if.broken.wall or what_if.broken.cells)
    elif last := [link for cell in what_if.broken.cells for link in lead_to(cell)]:
        found.append(last)
    return found


def walls_in(what_if: Step) -> Iterator[Step | Violation]:
    """Each link and ending, at any depth, that rests on a wall."""
    for link in (link for stage in stages(what_if) for link in stage):
        if link.assume:
            yield from walls_in(link)
        elif link.technique is Technique.WALL:
            yield link
    if what_if.broken and what_if.broken.wall:
        yield what_if.broken


def _each_white(link: Step) -> list[Step]:
    return [link] if len(link.white) == 1 else [replace(link, white=(cell,)) for cell in link.white]


def cut_off_in(grid: Grid, step: Step) -> tuple[Cell, ...]:
    """What a wall or a pattern saves from being cut off. Behind a wall, some of these cells may be shaded."""
    shaded, white = step.conclusion()
    match step.technique:
        case Technique.WALL:
            return behind(grid, (*step.because, white[0]))
        case Technique.LAST_EXIT | Technique.CORNER_SQUARE:
            return step.because[:1]
        case Technique.EDGE_PAIRS:
            return tuple(cell for gap in white for cell in step.because if cell in neighbours(grid, gap))
        case Technique.CORNER_PAIR:
            first, second = step.because
            return (first if first in neighbours(grid, white[0]) else _opposite(second, first, white[0]),)
        case Technique.CORNER_TRIPLE:
            return (shaded[0] if len(neighbours(grid, shaded[0])) == 2 else _opposite(*step.because),)
    return ()


def _opposite(cell: Cell, one: Cell, other: Cell) -> Cell:
    """The fourth cell of the square that `cell` makes with two of its neighbours."""
    return one[0] + other[0] - cell[0], one[1] + other[1] - cell[1]
