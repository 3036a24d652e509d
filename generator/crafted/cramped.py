"""The last resort for a wish that gives so many numbers that no move fits: climb on the blanks' own numbers."""

from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from ...solver.cancelling import checkpoint
from ..chance import pick

Numbers = NDArray[np.int64]

_IDLE_CHANGES = 12  # for each blank, without a gain


def climbed(
    numbers: Numbers,
    is_blank: NDArray[np.bool_],
    is_shaded: NDArray[np.bool_],
    flaw: Callable[[Numbers], float],
    random: Random,
) -> Numbers:
    """Change one blank's number at a time, keeping the answer a solution and `flaw` no higher. Arrays are 2-D."""
    blanks, least, idle = np.argwhere(is_blank).tolist(), flaw(numbers), 0
    while least and idle < _IDLE_CHANGES * len(blanks):
        checkpoint()
        row, column = pick(blanks, random)
        tried, idle = numbers.copy(), idle + 1
        tried[row, column] = 0
        whites = {*tried[row][~is_shaded[row]].tolist(), *tried[:, column][~is_shaded[:, column]].tolist()}
        usual = set(range(1, max(numbers.shape) + 1))
        choices = (usual & whites if is_shaded[row, column] else usual - whites) - {int(numbers[row, column])}
        if choices:
            tried[row, column] = pick(sorted(choices), random)
            if (own := flaw(tried)) <= least:
                numbers, least, idle = tried, own, idle * (own == least)
    return numbers
