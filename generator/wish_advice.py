"""The step of a run that checks each wish. Advice is tried before it is given."""

from contextlib import suppress

from ..model.request.reach import RequestNotMet
from ..model.request.recipe import Recipe
from ..model.request.section import Section, changed
from ..solver import HitoriError
from ..solver.cancelling import Cancelled, cancelled_by, checkpoint
from ..solver.errors import within
from ..solver.verdicts import Deadline
from .wishes import WishRefused, check_wish

_TRIAL_SECONDS = 5
_TRIAL_SEEDS = 3


def check_wishes(recipe: Recipe) -> None:
    for place, section in enumerate(recipe.sections):
        try:
            with within(None, "section", place):
                check_wish(section)
        except RequestNotMet as error:
            raise refusal(error, recipe, place) from None


def refusal(error: RequestNotMet, recipe: Recipe, place: int) -> RequestNotMet:
    """Only a change that has given a puzzle is said to do."""
    does = isinstance(error, WishRefused) and _gives_a_puzzle(recipe.sections[place], error) and error.if_it_does
    return RequestNotMet((f"section {place + 1}: " if len(recipe.sections) > 1 else "") + (does or str(error)))


def _gives_a_puzzle(section: Section, error: WishRefused) -> bool:
    from .search import Search  # Numba is slow to import

    with suppress(Cancelled, HitoriError), cancelled_by(Deadline(_TRIAL_SECONDS)):
        return any(map(Search(changed(section, **error.loosened)).find, range(_TRIAL_SEEDS)))
    checkpoint()  # it may have been the caller who cancelled
    return False
