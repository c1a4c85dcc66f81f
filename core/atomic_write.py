"""Atomic writes: a file is written as a draft beside its target, and then renamed."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT_NAME = re.compile(r"\.(?:[0-9a-f]{8}){1,2}\.part(?:\.\w+)?")
_RETRY_DELAYS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds. Virus scanners and OneDrive hold a new file open for a moment."""


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a draft that takes `path`'s place only if the block ends without an error."""
    path = path.resolve()
    remove_stale_drafts(path.parent)
    with create_draft(path.parent, path.suffix) as draft:
        yield draft
        rename_draft(draft, path)


@contextmanager
def create_draft(folder: Path, suffix: str = "") -> Iterator[Path]:
    """Yield an empty hidden file, and delete it afterwards unless it was renamed."""
    draft = folder / f".{os.urandom(4).hex()}.part{suffix}"
    descriptor = os.open(draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666)
    try:
        with _lock(descriptor):
            yield draft
    finally:
        draft.unlink(missing_ok=True)


def check_creatable(path: Path) -> None:
    """Raise OSError unless the folder takes a name as long as this file's. The file itself is not touched."""
    with create_draft(path.parent, ".x".ljust(len(path.name) - len(".12345678.part"), "x")):
        pass


def rename_draft(draft: Path, path: Path) -> None:
    """Put a finished draft in a file's place, with that file's permissions."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if path.is_file():
        shutil.copymode(path, draft)
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(delay)
    draft.replace(path)


def remove_stale_drafts(folder: Path) -> None:
    """Delete the drafts that a crash left in a folder. Those still being written stay."""
    with suppress(OSError), os.scandir(folder) as entries:
        for draft in [Path(entry) for entry in entries if _DRAFT_NAME.fullmatch(entry.name)]:
            with suppress(OSError):
                _remove_unless_in_use(draft)


if sys.platform == "win32":
    _IDLE_SECONDS = 60

    @contextmanager
    def _lock(descriptor: int) -> Iterator[None]:
        # An open file could not be renamed. Its writer's own handle keeps it from being deleted.
        os.close(descriptor)
        yield

    def _remove_unless_in_use(draft: Path) -> None:
        # The writer of an empty draft makes it again. A full one may be about to be renamed.
        if draft.stat().st_size == 0 or time.time() - draft.stat().st_mtime > _IDLE_SECONDS:
            draft.unlink()

else:
    import fcntl

    @contextmanager
    def _lock(descriptor: int) -> Iterator[None]:
        try:
            with suppress(OSError):  # Some network drives have no locks, and there no draft is swept.
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)

    def _remove_unless_in_use(draft: Path) -> None:
        with draft.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()
