"""Random numbers for the searches. In a kernel, their state is the field `random` of a draft or a lottery."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

import numpy as np

from ..solver.logic.kernel.jit import tiny

T = TypeVar("T")


@tiny
def random_below(owner: Any, bound: int) -> int:
    """SplitMix64, so that a seed gives the same puzzle under every version of NumPy and Numba."""
    owner.random += np.uint64(0x9E3779B97F4A7C15)
    bits = owner.random
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    top: Any = np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(33))
    return (top * bound) >> 31


def pick(choices: Sequence[T], random: Random) -> T:
    """By the one method of Random that no Python release changes."""
    return choices[int(random.random() * len(choices))]


def weighted(odds: Mapping[T, float], random: Random) -> T:
    sums = list(accumulate(odds.values()))
    return list(odds)[bisect(sums, random.random() * sums[-1])]
