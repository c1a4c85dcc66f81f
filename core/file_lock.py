"""A lock between processes."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def file_lock(path: Path, seconds: float, if_held: Exception | None = None) -> Iterator[None]:
    """Hold a lock on a file. SQLite's lock is portable, and ends with its process.

    If another holds it for `seconds`, raises `if_held`, or else `sqlite3.OperationalError`.
    """
    with closing(sqlite3.connect(path, timeout=seconds)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise if_held or error from None
        yield
