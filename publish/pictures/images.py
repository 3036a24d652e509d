"""A grid as an SVG or a PNG."""

from collections.abc import Sequence

from ...model.paper import MM, parse_width
from ...solver import InputError, Step
from ...solver.grid import GridLike, as_grid
from ...solver.logic.scene import scene_of
from ...solver.marks import checked_marks
from .picture import FRAME, Picture, draw, printed_lines, with_banner
from .step_picture import draw_step
from .svg import Fit, svg


def to_svg(
    grid: GridLike,
    marks: Sequence[str] | None = None,
    *,
    step: Step | None = None,
    bare: bool = False,
    width: str | None = None,
    outlines: bool = False,
    banner: str | None = None,
) -> str:
    """The grid, with a solution or a position if one is given, and with a `step` drawn over that position.

    `bare` is pure black, with no room round the frame. `width` is such as '60mm'. `outlines` need no font.
    A `banner` is a few words on a black band below the grid.
    """
    picture = with_banner(_picture(grid, marks, step, bare), banner)
    return svg(picture, _fit(picture, bare, width), outlines)


def to_png(
    grid: GridLike,
    marks: Sequence[str] | None = None,
    *,
    step: Step | None = None,
    bare: bool = False,
    width: str | None = None,
    banner: str | None = None,
) -> bytes:
    """Like `to_svg`, with 10 mm cells unless there is a `width`: 300 dots an inch, or 1200 for a bare grid."""
    from .png import png

    picture = with_banner(_picture(grid, marks, step, bare), banner)
    return png(picture, _fit(picture, bare, width), one_bit=bare and not step)


def _picture(grid: GridLike, marks: Sequence[str] | None, step: Step | None, bare: bool) -> Picture:
    grid = as_grid(grid)
    marks = None if marks is None else checked_marks(grid, marks)
    if step is None:
        return draw(grid, marks, black=bare)
    cells = set(grid.cells())
    if not isinstance(step, Step) or not cells >= {*step.shaded, *step.white, *scene_of(step, grid).cells()}:
        raise InputError("`step` must be a Step of this grid, from `explain` or `hint`", key="step")
    return draw_step(grid, marks, step, labels=not bare)


def _fit(picture: Picture, bare: bool, width: str | None) -> Fit:
    """At a stated width, the lines are as thick as in a PDF, and the width is measured outside the frame."""
    if width is None:
        return Fit(edge=FRAME / 2) if bare else Fit()
    points, cells = parse_width(width), picture.columns + picture.margin
    line, frame = printed_lines(points / cells)
    line /= max(points - frame, points / 2) / cells
    return Fit(line, Fit(line).frame / 2, round(points / MM, 4))
