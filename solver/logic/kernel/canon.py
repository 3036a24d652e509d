"""The canonical form, compiled. `solver/canonical.py` defines it, and the tests hold this to that."""

from .board import BLANK, Board
from .jit import inner
from .records import Ints

_ZERO, _COMMA = ord("0"), ord(",")


@inner
def choose_order(board: Board, numbers: Ints, orders: Ints) -> int:
    """Leave the canonical cells in `names`. The first of the reading orders that gives them."""
    best = 0
    for order in range(orders.shape[0]):
        if _rename(board, numbers, orders, order):
            best = order
    return best


@inner
def _rename(board: Board, numbers: Ints, orders: Ints, order: int) -> bool:
    """Rename by first appearance, overwriting `names` from the first cell that is less. Whether one was."""
    less, used, place = order == 0, 0, 0
    while place < board.cells:
        number = numbers[orders[order, place]]
        if number != BLANK and not board.name_of[number]:
            used += 1
            board.name_of[number] = used
        name = 0 if number == BLANK else board.name_of[number]
        place += 1
        if not less and name > board.names[place - 1]:
            break
        less |= name < board.names[place - 1]
        board.names[place - 1] = name
    for index in range(place):
        board.name_of[max(numbers[orders[order, index]], 0)] = 0
    return less


@inner
def spell_names(board: Board) -> None:
    """Write the canonical cells as the text that the id is made from."""
    length = 0
    for cell in range(board.cells):
        name, power = board.names[cell], 1
        while power * 10 <= name:
            power *= 10
        while power:
            board.spelling[length] = _ZERO + name // power % 10
            length, power = length + 1, power // 10
        board.spelling[length] = _COMMA
        length += 1
    board.spelled = length - 1
