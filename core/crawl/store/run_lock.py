"""The lock that lets one window or command at a time work on a run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pagepluck.core.crawl.store.run_store import translate_store_errors
from pagepluck.core.errors import OutputError
from pagepluck.core.i18n import tr


class RunInUse(OutputError):
    """Another window or command is working on the run."""


@contextmanager
def lock_run(path: Path) -> Iterator[None]:
    """Keep others from resuming or deleting a run. SQLite's lock is portable, and ends with its process."""
    with (
        translate_store_errors(path),
        closing(sqlite3.connect(path.with_suffix(".lock"), timeout=0.05)) as lock,
    ):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise RunInUse(
                tr("This run is going on in another window or command. Let it end, or stop it.")
            ) from error
        yield
