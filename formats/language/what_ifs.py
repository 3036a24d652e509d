"""A what-if in words. Its stages are numbered as its picture numbers them."""

from collections.abc import Iterator, Sequence

from ...solver import Cell, Rule, Step, Technique, cell_name
from ...solver.logic.scene import stages
from .phrases import Phrases


class WhatIf:
    """Three tellings, each shorter than the last."""

    def __init__(self, step: Step, phrases: Phrases, *, inner: bool = False) -> None:
        assert step.assume and step.broken
        self._step, self._assume, self._broken = step, step.assume, step.broken
        self._phrases, self._words, self._inner = phrases, phrases.words, inner
        self._stages = stages(step)

    def in_full(self) -> str:
        step, phrases = self._step, self._phrases
        if step.name == "common-twin" and self._broken.wall and not self._inner:
            both, cell = phrases.cells(step.chain[0].shaded), cell_name(self._assume.cell)
            idea = self._words("shared_twin", cells=both, cut_off=phrases.cut_off(self._broken), cell=cell)
            return f"{idea} {self._conclusion()}"
        told, last = [], [self._assume.cell]
        for stage in self._stages:
            told.append(" ".join(self._sentences(stage, last)))
            last = [] if any(link.assume for link in stage) else _decided(stage)
        return self._framed(self._numbered(told), self._ending(brisk=False))

    def briskly(self) -> str:
        """One short clause for each stage."""
        told = [" ".join(self._clauses(stage)) for stage in self._stages]
        return self._framed(self._numbered(told), self._ending(brisk=True))

    def in_outline(self, most: int) -> str:
        """Only the shaded cells, and at most so many: the whites between them are plain to see."""
        shaded = [cell for stage in self._stages for link in stage for cell in link.shaded]
        return self._framed([self._words("in_turn", cells=self._phrases.some(shaded, most))], self._but())

    def _framed(self, links: list[str], ending: str) -> str:
        supposed = self._phrases.state(self._assume.state, [self._assume.cell])
        opening = self._words("inner_suppose" if self._inner else "suppose", result=supposed)
        return " ".join([opening, *links, ending, self._conclusion()])

    def _numbered(self, told: list[str]) -> list[str]:
        return told if self._inner else [f"({number}) {text}" for number, text in enumerate(told, 1)]

    def _conclusion(self) -> str:
        return self._words("inner_conclusion" if self._inner else "conclusion", result=self._phrases.result(self._step))

    def _but(self) -> str:
        return self._words("but", problem=self._phrases.problem(self._broken))

    def _ending(self, *, brisk: bool) -> str:
        """Two cells that the last stage has just named need no second naming."""
        rule, cells = self._broken.rule, self._broken.cells
        last = self._stages[-1] if self._stages else []
        if rule is Rule.CUT_OFF or set(_decided(last)) != set(cells) or any(link.assume for link in last):
            return self._but()
        is_pair = self._step.name in ("either-way", "bottleneck-pair") and not brisk
        return self._words(f"but_{'pair_' * is_pair}{rule}", number=self._phrases.grid[cells[0]])

    def _sentences(self, stage: list[Step], last: Sequence[Cell]) -> Iterator[str]:
        """`last` holds the cells that 'its' or 'their' would mean."""
        phrases = self._phrases
        for kind in (Technique.NEIGHBOUR, Technique.TWIN):
            links = [link for link in stage if link.technique is kind]
            causes, cells = {link.because[0] for link in links}, _decided(links)
            if self._words.is_own(f"link_{kind}"):
                yield from (self._because_of([link]) for link in links)
            elif causes and causes == set(last):
                key = f"{'its' if len(last) == 1 else 'their'}_{kind}{'s' * (len(cells) > 1)}"
                yield self._words(key, cells=phrases.cells(cells))
            elif causes:
                yield self._because_of(links)
        if walls := [link for link in stage if link.technique is Technique.WALL]:
            wall = phrases.wall(walls[0].because, walls[0].white[0])
            yield self._words("link_wall", result=phrases.state("white", _decided(walls)), cells=wall)
        yield from (f"({WhatIf(link, phrases, inner=True).in_full()})" for link in stage if link.assume)

    def _because_of(self, links: list[Step]) -> str:
        """Links of one kind, with their causes named in the same order."""
        phrases = self._phrases
        causes = list(dict.fromkeys(link.because[0] for link in sorted(links, key=lambda link: _decided([link]))))
        result = phrases.state("white" if links[0].white else "shaded", _decided(links))
        key = f"link_{links[0].technique}"
        return self._words(key, result=result, cells=phrases.cells(causes), number=phrases.grid[causes[0]])

    def _clauses(self, stage: list[Step]) -> Iterator[str]:
        for state in ("white", "shaded"):
            links = [link for link in stage if getattr(link, state) and not link.assume]
            if cells := _decided(links):
                mixed = len({link.technique for link in links}) > 1
                kind = "both" if mixed else links[0].technique + "s" * (len(cells) > 1)
                yield self._words(f"brisk_{kind}", cells=self._phrases.cells(cells))
        yield from (f"({WhatIf(link, self._phrases, inner=True).briskly()})" for link in stage if link.assume)


def _decided(links: Sequence[Step]) -> list[Cell]:
    return sorted(cell for link in links for cell in (*link.shaded, *link.white))
