"""Replacing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """A temporary path to write to. It takes `path`'s place only if the block ends without an error."""
    path = path.resolve()
    draft = path.with_name(f".{os.urandom(4).hex()}.part{path.suffix}")
    try:
        yield draft
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()
