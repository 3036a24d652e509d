"""Records: the state of compiled code, declared once as classes with annotations.

The type checker reads the class. NumPy and Numba get the same fields from `dtype_of`; no instance is ever made.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin

import numpy as np

Number = TypeVar("Number")


class Array(Generic[Number]):
    """An array as compiled code uses it: one number at a time."""

    shape: tuple[int, ...]
    __getitem__: Callable[[int | tuple[int, ...]], Number]
    __setitem__: Callable[[int | tuple[int, ...], Number], None]


class Bytes(Array[int]): ...


Ints = Array[int]  # a field of these has its shape too: `cells: Annotated[Ints, 100]`
Floats = Array[float]

_SCALARS = {int: np.int64, bool: np.int64, float: np.float64, np.uint64: np.uint64}


@cache  # Numba compares the types of arguments at each call, and is quick only if they are the same object
def dtype_of(record: type) -> np.dtype[np.void]:
    """A record of numbers alone may also have the field `all`, which is those numbers again as one array."""
    fields = {name: kind for name, kind in record.__annotations__.items() if name != "all"}
    dtype = np.dtype([(name, *_field(kind)) for name, kind in fields.items()], align=True)
    if "all" not in record.__annotations__:
        return dtype
    overlaid: Any = {name: (dtype[name], 8 * place) for place, name in enumerate(fields)}
    return np.dtype(overlaid | {"all": ((dtype[0], len(fields)), 0)}, align=True)


def _field(kind: Any) -> tuple[Any, ...]:
    if get_origin(kind) is not Annotated:
        return (_SCALARS.get(kind) or dtype_of(kind),)
    array, *shape = get_args(kind)
    return {Ints: np.int64, Floats: np.float64, Bytes: np.int8}[array], tuple(shape)


def new_record(record: type) -> Any:
    """All zeros. Python reaches its fields as `record["name"]`."""
    return np.zeros(1, dtype_of(record))[0]
