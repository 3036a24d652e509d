"""The numbers that stand in the grid before a sketch begins: the setter's own, and the copies of the motif."""

import math
from random import Random
from typing import Any

import numpy as np

from ...model.request.section import Section
from ...solver import Cell
from ...solver.logic.kernel.board import BLANK
from .characters import USUAL_COVER, Character
from .layouts import lay_out
from .shapes import invent
from .standard import grown

_SKETCHES_FOR_A_MOTIF = 5  # before another is invented. With fewer, the shapes that are quickest to set crowd a pack


class Groundwork:
    """It writes the sketch's record `setter`."""

    def __init__(self, section: Section, setter: Any) -> None:
        self._section, self._setter, self._cells = section, setter, math.prod(section.size)
        self._own = {
            cell: one for cell, one in enumerate(one for row in section.given or () for one in row) if one is not None
        }
        self._given = np.array([self._own.get(cell, BLANK) for cell in range(self._cells)])
        self._is_odd = np.isin(self._given, [BLANK, *range(1, max(section.size) + 1)], invert=True)
        self._thinning = grown(section, -0.14)  # a large design is seen in less, and would cost the pace
        self.motif: str | None = None
        self._uses = 0

    def forget(self) -> None:
        """The next sketch gets another motif."""
        self._uses = 0

    def lay(self, random: Random, with_motif: bool, character: Character, is_sealed: bool) -> bool:
        """False if the motif found no room. While sealed, a setter's odd numbers, such as 0, are not copied."""
        section, setter, cells = self._section, self._setter, self._cells
        if not with_motif:
            self.motif = None
        elif self._uses % _SKETCHES_FOR_A_MOTIF == 0:
            self.motif = section.motif or invent(section.size, random, character.in_a_line)
        self._uses += 1
        least, most = USUAL_COVER if section.motif else character.cover
        cover = least * self._thinning, most * self._thinning
        copies = lay_out(self.motif, section.size, cover, self._own, random) if self.motif else []
        given, copy = self._given.copy(), np.zeros(cells, np.int64)
        for place, numbers in enumerate(copies, 1):
            for cell, number in numbers.items():
                given[cell], copy[cell] = number, place
        setter["given"][:cells], setter["copy"][:cells], setter["copies"] = given, copy, len(copies)
        setter["sealed"][:cells] = self._is_odd & is_sealed
        return len(copies) >= (1 if section.motif else 2) or not with_motif

    def cells(self) -> list[Cell]:
        return [
            divmod(cell, self._section.size[1])
            for cell in np.flatnonzero(self._setter["given"][: self._cells] != BLANK).tolist()
        ]
