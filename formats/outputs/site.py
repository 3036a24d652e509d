"""A daily site in a folder. The folder is its own record: a day that is there stays as it is."""

import dataclasses
import hashlib
import re
from datetime import date
from pathlib import Path
from urllib.parse import quote

from ...model.pack import Pack
from ...model.paths import PathLike, file_errors
from ...model.print_options import PrintOptions
from ...publish.job import Job, Numbered, Progress
from ...publish.site.pages import SitePages, puzzle_in
from ...solver import InputError
from .atomic import Claim, publish
from .output import Replace, Written
from .outputs import Outputs

_SEAL = b"\n<!-- hitori-forge "


class Site(Outputs):
    """It is checked as a series of PDFs. It takes days after today only if they were `asked` for by their date."""

    def __init__(self, folder: PathLike, url: str | None, options: PrintOptions, asked: bool) -> None:
        super().__init__(Path(folder, "{date}.pdf"), options)
        if not (found := re.fullmatch(r"(?i)\s*(https?://[^\s/?#@]+[^?#@]*?)(/index\.html|/*)\s*", url or "")):
            raise InputError("`site_url` must be the address of the site's folder, such as https://example.com/hitori/")
        self._url = quote(found[1], safe=":/%[]+,;=&", errors="replace") + "/"
        self._folder, self._options, self._asked = Path(folder), options, asked

    def write(
        self, pack: Pack, replace: Replace, progress: Progress | None = None, claim: Claim | None = None
    ) -> list[Written]:
        numbered = Job(self._all[0].target(len(pack)), pack).numbered()
        made = {item.puzzle.date: item for item in numbered if item.puzzle.date}
        if len(made) < len(pack):
            raise InputError("a `site` shows a calendar: every puzzle needs a date, and no two the same", key="site")
        self._check_for(pack, None)
        lists = [self._folder / name for name in ("archive.html", "feed.xml", "index.html")]
        with file_errors(self._folder, "read"):
            for path in (path for path in lists if not replace and path.exists() and not _is_ours(path)):
                raise InputError(f"{path} was edited, or is not of this site; `force=True` replaces it, and no day")
            recorded = filter(None, (puzzle_in(path.read_bytes()) for path in self._folder.glob("????-??-??.html")))
            there = {item.puzzle.date: item for item in recorded if item.puzzle.date}
        last = max(date.today(), *made) if self._asked else date.today()
        pages = SitePages(pack.title, self._url, self._options)
        items = [item for day, item in sorted((made | there).items()) if day <= last]
        written = self._add_days(pages, items, progress)
        archive, feed = (pages.filled(path.name, items=items, first_day=min(made)) for path in lists[:2])
        index = pages.day(items[-1], [None, *items][-2], is_index=True) if items else archive
        files = zip(lists, map(_sealed, (archive, feed, index)), strict=True)
        renewed = [path for path, text in files if publish(path, [text], replace=True, sync=True, unless_same=True)]
        notes = (*written.notes, *self._notes(made, there, last))
        return [Written((*written.paths, *renewed), written.count, None, notes)]

    def _add_days(self, pages: SitePages, items: list[Numbered], progress: Progress | None) -> Written:
        """The files that are missing. A sheet has the answer to the puzzle that was published before its own."""
        added, sheets, befores = [], [], {}
        for item, before in zip(items, [None, *items], strict=False):
            if not (page := self._folder / f"{item.puzzle.date}.html").exists():
                added += [page] * publish(page, [pages.day(item, before)], replace=False, sync=False)
            if not page.with_suffix(".pdf").exists():
                befores |= {len(sheets): before} if before else {}
                sheets.append(item)
        self._all[0].follow([item.number for item in sheets], befores)
        (written,) = super().write(Pack([item.puzzle for item in sheets], pages.title), False, progress)
        return dataclasses.replace(written, paths=(*added, *written.paths))

    def _notes(self, made: dict[date, Numbered], there: dict[date, Numbered], last: date) -> list[str]:
        replaced = sorted(day for day in made if day in there and made[day].puzzle.grid != there[day].puzzle.grid)
        notes = [f"{day} keeps its published puzzle; to change it, delete the days from it on" for day in replaced]
        if not self._asked and (end := max(made | there)) < date.today():
            notes.append(f"the last puzzle was that of {end}; carry the calendar on with `hitori generate --extend`")
        if max(there, default=last) > last:
            notes.append(f"the folder holds days after {last}, which are not listed but can be opened")
        return notes


def _sealed(text: bytes) -> bytes:
    """With a last line by which a later run can tell that nobody has edited it."""
    return text + _SEAL + hashlib.sha256(text).hexdigest().encode() + b" -->\n"


def _is_ours(path: Path) -> bool:
    text = path.read_bytes().replace(b"\r\n", b"\n")  # Git may have changed the ends of its lines
    return text == _sealed(text.rpartition(_SEAL)[0])
