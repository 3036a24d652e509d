"""A class's worksheets: each pupil's name, the title, the instruction and their own puzzles; and one key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...model.print_options import PrintOptions
from ...model.values import counted
from ...solver.marks import Marks
from ..chapters import Numbered
from ..job import sheets_of
from .document import Document, Planner
from .markdown import write_markdown
from .matter import masthead
from .pages import Page
from .puzzles import PuzzlePages
from .sheet import Sheet, choose_sheet
from .walkthrough import Walkthroughs


def class_documents(
    title: str | None, items: Sequence[Numbered], options: PrintOptions, walk: Walkthroughs
) -> list[Document]:
    """The sheets and, unless there are no answers, the key. The key has the hints, and always shows the levels."""
    shares = sheets_of(items, options.pupils or ())
    handed_out = [item for share in shares for item in share]
    bare = replace(options, answers="none", guide=False, rules="none" if options.rules == "none" else "short")
    planner = Planner(title, handed_out, bare)
    sheet, notes = choose_sheet(bare, planner.previews)
    pages = [_pages(sheet, planner.title, share, planner.given) for share in shares]
    each = f"each pupil has {counted(len(shares[0]), 'puzzle')}"
    if (most := max(map(len, pages))) > 1:
        notes.append(f"{each}, on up to {most} pages")
    sheets = Document(sheet, planner.title, [page for own in pages for page in own], notes + planner.notes)
    if spare := sum(not item.puzzle.pupil for item in items) and len(items) - len(handed_out):
        sheets.notes.append(f"{each}; {spare} more would not go round")
    if options.answers == "none":
        sheets.pages.extend(page for part in planner.hints(sheet) for page in part.pages)
        return [sheets]
    for_the_teacher = replace(options, answers="separate", guide=False, hide_level=False)
    return [sheets, Planner(title, handed_out, for_the_teacher).plan(key=True, walk=walk)]


def _pages(sheet: Sheet, title: str, share: list[Numbered], given: Mapping[int, Marks]) -> list[Page]:
    lead, options, pupil = masthead(sheet, title), sheet.options, share[0].pupil or ""
    for section in dict.fromkeys(item.puzzle.section for item in share):
        write_markdown(lead, options.chapters.get(section or "", ""))
    if not options.introduction and any(item.number in given for item in share):
        lead.write(sheet.words("starters"))
    pages = PuzzlePages(sheet, given).pages(share, title, lead)
    for page in pages:
        page.pupil, page.name_line, page.numbered, page.heading = pupil, True, False, page.heading or ""
    pages[0].bookmarks.insert(0, (pupil, 0))
    return pages
