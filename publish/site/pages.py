"""The files of a daily site, from the templates beside this one. Nothing in a day's page depends on a later day."""

import base64
import re
import uuid
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ...model.language.words import Words
from ...model.print_options import PrintOptions
from ...model.records import line_of, puzzle_from_line
from ...model.values import one_line
from ...solver import InputError
from ...solver.logic.steps import MALFORMED
from ..chapters import rating_label
from ..job import Numbered
from ..player.writer import playable_page


def puzzle_in(page: bytes) -> Numbered | None:
    """A day's page records its puzzle, so that a site knows what it has published, whatever becomes of the pack."""
    with suppress(InputError, IndexError, *MALFORMED):
        number, line = re.findall(rb"hitori-day:(\d+):([\w=-]+)", page)[-1]
        return Numbered(int(number), puzzle_from_line(base64.urlsafe_b64decode(line)))


class SitePages(NamedTuple):
    title: str | None
    url: str  # of the folder
    options: PrintOptions

    def day(self, item: Numbered, before: Numbered | None, *, is_index: bool = False) -> bytes:
        line = base64.urlsafe_b64encode(line_of(replace(item.puzzle, steps=None, order={}, extra={}))).decode()
        added = self.filled("day.html", item=item, before=before, is_index=is_index, line=line)
        return re.sub(rb"</head>\s*<body>", lambda _: added, playable_page(self.title, [item], self.options).encode())

    def filled(self, name: str, **values: Any) -> bytes:
        """Every value is set as text, on one line."""
        from jinja2 import Environment, FileSystemLoader

        folders, words = Path(__file__).parents, Words(self.options.language, self.options.words)
        environment = Environment(loader=FileSystemLoader(folders[:2]), autoescape=True, finalize=one_line)
        values |= self._asdict() | {"words": words, "rating_label": rating_label, "uuid": uuid}
        return environment.get_template(name).render(values, title=self.title or words("title")).encode()
