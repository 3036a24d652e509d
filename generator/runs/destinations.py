"""Where a run's puzzles go."""

from itertools import count
from pathlib import Path

from ...formats.writers.output import DEFAULT_FOLDER, Output
from ..request.recipe import Recipe

_DEFAULT_PDF_COUNT = 500  # a larger pack is for an app, not for a printer


def free_default_stem() -> str:
    stems = (f"pack-{number}" if number > 1 else "pack" for number in count(1))
    return next(
        s for s in stems if not any(DEFAULT_FOLDER.glob(f"{s}.*")) and not _default(f"{s}-answers.pdf").exists()
    )


def default_outputs(recipe: Recipe, stem: str) -> list[Output]:
    suffixes = (".json", ".pdf") if recipe.count <= _DEFAULT_PDF_COUNT or recipe.print_options.book else (".json",)
    return [Output(_default(stem + suffix), recipe.print_options) for suffix in suffixes]


def default_journals() -> list[Path]:
    """The latest first."""
    return sorted(DEFAULT_FOLDER.glob("pack*.json.journal"), key=lambda path: -path.stat().st_mtime)


def _default(name: str) -> Path:
    return DEFAULT_FOLDER / name


def with_a_pack(outputs: list[Output]) -> list[Output]:
    """Only a pack can be verified, exported and excluded in full, so every run saves one."""
    outputs = list({output.path.resolve(): output for output in outputs}.values())
    if any(output.holds_pack for output in outputs):
        return outputs
    pack = outputs[0].path.with_suffix(".json")
    advice = (
        f"it is the pack that goes with {outputs[0].path}. To reuse its puzzles, run `hitori export {pack}`; "
        "to make new ones, choose another name, or replace the pack with `force=True`"
    )
    return [Output(pack, if_it_exists=advice), *outputs]
