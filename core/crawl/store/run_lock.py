"""The lock that lets one window or command at a time work on a run."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pagepluck.core.crawl.store.run_store import translate_store_errors
from pagepluck.core.errors import OutputError
from pagepluck.core.file_lock import file_lock
from pagepluck.core.i18n import tr


class RunInUse(OutputError):
    """Another window or command is working on the run."""


@contextmanager
def lock_run(path: Path) -> Iterator[None]:
    """Keep others from resuming or deleting a run."""
    in_use = RunInUse(tr("This run is going on in another window or command. Let it end, or stop it."))
    with translate_store_errors(path), file_lock(path.with_suffix(".lock"), 0.05, in_use):
        yield
