"""Making puzzles in memory, with no journal and no files."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ..formats import Pack
from ..formats.named_files import contents, recipe_with_files_read
from ..formats.outputs.output import Progress
from ..model.options import among
from ..model.pack import Sources, puzzle_from_line
from ..model.paths import PathLike
from ..model.request.orders import Names, ScoreRange, SetsRange
from ..model.request.ramp import blocks
from ..model.request.reach import RequestNotMet
from ..model.request.recipe import Recipe, mix
from ..model.request.section import Section
from ..model.values import Size
from ..solver import Puzzle
from ..solver.grid import GridLike
from ..solver.verdicts import DEFAULT_TIME_LIMIT
from .fill import Batch
from .parallel.workers import Workers


def generate(
    size: Size | list[Size] | None = None,
    level: str | list[str] | None = None,
    count: int = 1,
    *,
    seed: int | None = None,
    title: str | None = None,
    ramp: bool = False,
    require: Names = (),
    forbid: Names = (),
    score: ScoreRange | None = None,
    sets: SetsRange | None = None,
    style: str | None = None,
    given: PathLike | GridLike | None = None,
    shading: PathLike | Sequence[str] | None = None,
    symmetry: str | None = None,
    blanks: bool = False,
    order: str = "made",
    proof: str = "cpsat",
    with_steps: bool = False,
    steps_without_text: bool = False,
    exclude: Sources = (),
    jobs: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
) -> Pack:
    """A pack with `count` puzzles for each size and level, or in all for a `ramp`.

    The arguments are those of `hitori generate`.
    """
    options = among(locals(), Section)
    recipe = Recipe(mix(**options | contents(options)), title, seed, exclude)
    return make_pack(recipe, jobs=jobs, time_limit=time_limit, progress=progress)


def make_pack(
    recipe: Recipe,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Progress | None = None,
) -> Pack:
    """The pack that a recipe describes. If it is only partly made, RequestNotMet holds that part."""
    batch = Batch(recipe_with_files_read(recipe), time_limit)
    with Workers(jobs, scheduler) as workers:
        puzzles: list[Puzzle] = [puzzle_from_line(line) for line in ordered_lines(batch, workers, progress)]
    pack = replace(batch.empty_pack(), puzzles=tuple(puzzles))
    for warning in batch.lapses.warnings():
        warnings.warn(warning, stacklevel=2)
    if batch.shortfalls:
        raise RequestNotMet("\n".join(batch.shortfalls), pack)
    return pack


def ordered_lines(batch: Batch, workers: Workers, progress: Progress | None) -> Iterator[bytes]:
    """The puzzles as JSON, each as soon as its place in the pack is known."""
    own = blocks(batch.recipe.sections)
    for (_, by_score), run in groupby(batch.make(workers, progress), key=lambda made: own[made.section]):
        yield from (made.line for made in (sorted(run, key=lambda made: made.score) if by_score else run))
