"""The guide: each lesson before the first chapter that needs it, whole solves, and the answers to the exercises."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...solver import Level
from ..chapters import Chapter
from ..lessons import CHAINS, Lesson, Solve, keys_needed, lessons
from .flow import Flow, Span
from .gallery import Gallery
from .lesson import lesson_gallery, sets_gallery, solve_gallery, write_answers
from .markdown import write_markdown
from .matter import Part
from .pages import Page
from .sheet import Sheet
from .walkthrough import write_key

_FEW = 0.25  # of a chapter's puzzles


class Guide:
    def __init__(self, chapters: Sequence[Chapter], volume: int, *, in_turn: bool) -> None:
        """Unless they come `in_turn`, all the lessons stand before the first chapter.

        Chains that only a few puzzles below expert need wait for a later chapter, or else for the end of the last.
        """
        self._titles = [chapter.title for chapter in chapters]
        counts = [Counter(key for item in one.puzzles for key in keys_needed([item.puzzle])) for one in chapters]
        self._rare = list(map(_rare_in, chapters, counts))
        needs = [own.keys() - rare for own, rare in zip(counts, self._rare, strict=True) if in_turn]
        self.taught: list[str] = []  # the lessons' keys
        self._new: list[list[Lesson]] = []  # for each chapter, and for after the last
        self._solves: dict[str, Solve] = {}  # by the key of the lesson that each follows
        for keys in (*needs, set[str]().union(*counts)):
            known = keys.union(self.taught)
            choices = (lesson.solves() for lesson in lessons(keys.difference(self.taught)))
            for solve in (min(solves, key=lambda one: len(one.keys - known)) for solves in choices if solves):
                self._solves[lessons(solve.keys.difference(self.taught))[-1].key] = solve
                keys |= solve.keys
            self._new.append(lessons(keys.difference(self.taught), volume))
            self.taught += [lesson.key for lesson in self._new[-1]]

    def opening(self, sheet: Sheet) -> Part:
        flow = Flow(sheet, sheet.words("guide")).titled()
        write_markdown(flow, f"{sheet.words('guide_opening')}\n\n{sheet.words('guide_terms')}")
        flow.need(sheet.text_size * 14, sheet.text_size)
        write_key(flow)
        return self._part(sheet, sheet.words("guide"), flow.pages, 0)

    def before(self, sheet: Sheet, chapter: int) -> list[Part]:
        """The lessons that a later chapter is the first to need, if any. After the last, those that waited."""
        name = [*self._titles, sheet.words("guide_rare")][chapter]
        title = sheet.words("guide_for", guide=sheet.words("guide"), chapter=name)
        return [self._part(sheet, title, [], chapter)] if chapter and self._new[chapter] else []

    def point_ahead(self, head: Flow, chapter: int) -> None:
        """The head of a chapter names the page of the lessons that it needs, and that come later."""
        words = head.sheet.words
        if later := [one for new in self._new[chapter + 1 :] for one in new if one.key in self._rare[chapter]]:
            text = words("guide_ahead", names=words.all_of([one.title(words) for one in later]), page="{page}")
            head.styled([Span(text, head.face.regular)], head.sheet.text_size, page_of=f"lesson {later[0].key}")

    def answers(self, sheet: Sheet) -> Part:
        flow = Flow(sheet, sheet.words("guide_answers")).titled()
        for number, lesson in enumerate((lesson for new in self._new for lesson in new), 1):
            write_answers(flow, number, lesson)
        return Part(sheet.words("guide_answers"), flow.pages)

    def _part(self, sheet: Sheet, title: str, pages: list[Page], chapter: int) -> Part:
        """The first lesson that must start on one side settles the side on which the part starts."""
        for gallery in self._galleries(sheet, chapter):
            own = gallery.pages(sheet, title, opens=not pages)
            pages += own
            if own[0].parity is not None and pages[0].parity is None:
                pages[0].parity = (own[0].parity + len(pages) - len(own)) % 2
        return Part(title, pages)

    def _galleries(self, sheet: Sheet, chapter: int) -> Iterator[Gallery]:
        for lesson in self._new[chapter]:
            yield from [sets_gallery(sheet.words)] if lesson.key == "trapped-pair" else []
            yield lesson_gallery(sheet.words, self.taught.index(lesson.key) + 1, lesson)
            yield from [solve_gallery(sheet, self._solves[lesson.key])] if lesson.key in self._solves else []


def _rare_in(chapter: Chapter, counts: Counter[str]) -> set[str]:
    is_below = all(item.puzzle.level.rank < Level.EXPERT.rank for item in chapter.puzzles)
    return {key for key in CHAINS if is_below and 0 < counts[key] <= _FEW * len(chapter.puzzles)}
