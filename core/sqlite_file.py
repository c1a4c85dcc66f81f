"""The base of the SQLite files that PagePluck keeps, each of which states its format."""

import sqlite3
from typing import Any


class SqliteFile:
    """Takes over a connection. It raises `if_newer` if the file's format is above `newest`."""

    def __init__(self, db: sqlite3.Connection, newest: int, if_newer: Exception) -> None:
        self.db = db
        try:
            if (version := self.one("PRAGMA user_version")) > newest:
                raise if_newer
            self._prepare(version)
        except BaseException:
            db.close()
            raise

    def _prepare(self, version: int) -> None:
        """Make a file of this format ready for use. That of an empty file is 0."""

    def one(self, query: str, *values: object) -> Any:
        """Return the first value of a query's first row, or None."""
        row = self.db.execute(query, values).fetchone()
        return row and row[0]

    def commit(self) -> None:
        self.db.commit()

    def close(self) -> None:
        """Close the file, dropping what was not committed."""
        self.db.close()
