"""The ids met so far. They go to a temporary database, so that memory stays flat for any number of them."""

import weakref

from ...solver import InputError


class Seen:
    def __init__(self) -> None:
        import sqlite3

        self._failure = sqlite3.Error
        self._ids = sqlite3.connect("", check_same_thread=False)  # on disk past its cache; deleted when it is closed
        weakref.finalize(self, self._ids.close)
        self._ids.execute("CREATE TABLE ids (id BLOB PRIMARY KEY, number INTEGER) WITHOUT ROWID")

    def earlier(self, id: str, number: int) -> int | None:
        """The number under which this id was first met, unless that is now."""
        name = bytes.fromhex(id)
        try:
            if self._ids.execute("INSERT OR IGNORE INTO ids VALUES (?, ?)", (name, number)).rowcount:
                return None
            return self._ids.execute("SELECT number FROM ids WHERE id = ?", (name,)).fetchone()[0]
        except self._failure as error:
            raise InputError(f"cannot write a temporary file: {error}") from None
