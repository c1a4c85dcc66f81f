"""A job's folder. It is apart from past runs, and is never cleared with them."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import OutputError
from pagepluck.core.export import Target, path_of, public_name, scheme_of
from pagepluck.core.i18n import tr


def job_folder(output: Target) -> Path:
    """Return the folder of the job with this output, which outlasts any edit of its recipe."""
    # Format 1 took a path as it was written, with any link or ".." in it.
    written = _folder_for(public_name(output))
    return written if scheme_of(output) or written.exists() else _folder_for(str(path_of(output).resolve()))


def is_in_job_folder(recipe: Path) -> bool:
    """Whether a recipe's file is one that PagePluck keeps for a job, and so was made on this computer."""
    return recipe.resolve().parent.parent == (data_folder() / "watches").resolve()


def _folder_for(name: str) -> Path:
    packed = msgspec.msgpack.encode((name.encode(errors="replace").decode(),))
    return data_folder() / "watches" / hashlib.blake2b(packed, digest_size=16).hexdigest()[:20]


@contextmanager
def writing_to_job(output: Target) -> Iterator[Path]:
    """Yield the job's folder, made if need be. A failure in the block is raised as an `OutputError`."""
    folder = job_folder(output)
    with translate_history_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield folder


def newer_job_error(path: Path) -> OutputError:
    return OutputError(tr("The job in {} was made by a newer PagePluck. Update to use it.").format(path))


@contextmanager
def translate_history_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
        raise OutputError(
            tr(
                "The job's history in {} cannot be used: {}. If the disk is full, free some space. "
                "If the history is damaged, move that folder away to begin afresh."
            ).format(folder, error)
        ) from error
