"""Making puzzles in memory, with no journal and no files."""

import warnings
from collections.abc import Sequence

from ..formats import Pack
from ..formats.named_files import contents
from ..model.options import among
from ..model.pack import Sources
from ..model.paths import PathLike
from ..model.request.orders import Names, ScoreRange, SetsRange
from ..model.request.reach import RequestNotMet
from ..model.request.recipe import Recipe, mix
from ..model.request.section import Section
from ..model.values import Size
from ..publish.job import Progress
from ..solver.grid import GridLike
from ..solver.verdicts import DEFAULT_TIME_LIMIT
from .fill import fill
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
    motif: str | None = None,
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
    filling = fill(recipe, time_limit=time_limit)
    with Workers(jobs, scheduler) as workers:
        pack = filling.pack(tuple(filling.puzzles(workers, progress)))
    for warning in filling.warnings:
        warnings.warn(warning, stacklevel=2)
    if filling.batch.shortfalls:
        raise RequestNotMet("\n".join(filling.batch.shortfalls), pack)
    return pack
