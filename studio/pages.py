"""Pictures of a project's real pages, drawn as they are asked for."""

import io
import threading
from functools import lru_cache
from typing import Any

from .. import jobs
from ..solver import InputError
from .messages import Note

_TOGETHER = 4  # pages; embedding the fonts costs more than drawing them
_WIDEST = 2400  # pixels

_drawing = threading.Lock()  # PDFium may be used by one thread at a time


class Pages:
    """Of the recipe and the pack as they are at its making."""

    def __init__(self, project: "jobs.Project", stamp: str, seconds: float) -> None:
        self.stamp = stamp
        self._printouts, self.faults = project.printouts(seconds)
        self.is_whole = not self.faults and all(one.is_whole for one in self._printouts)
        self._pdf = lru_cache(16)(lambda index, numbers: self._printouts[index].draw(numbers))

    def described(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "notes": list(map(Note, notes)), "isBound": is_bound, "pages": [p._asdict() for p in pages]}
            for name, pages, notes, _, is_bound, _ in self._printouts
        ]

    def png(self, index: int, number: int, width: int) -> bytes:
        import pypdfium2

        if index >= len(self._printouts) or not 0 < number <= (last := len(self._printouts[index].pages)):
            raise InputError("there is no such page")
        start = number - number % _TOGETHER
        numbers, picture = range(max(start, 1), min(start + _TOGETHER, last + 1)), io.BytesIO()
        with _drawing:
            document = pypdfium2.PdfDocument(self._pdf(index, numbers))
            try:
                page: Any = document[numbers.index(number)]
                scale = min(max(width, 100) / page.get_width(), _WIDEST / max(page.get_size()))
                page.render(scale=scale).to_pil().save(picture, "png", compress_level=1)
            finally:
                document.close()
        return picture.getvalue()
