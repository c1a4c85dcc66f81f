"""A job's revisions: how its history and its output change together, and how that is undone.

A refresh works on `pending`, a copy of the folder `current`. Just before the output is renamed into place,
its new checksum is noted there. Whoever next opens the job compares that with the file, and so knows whether
to make `pending` current or to drop it. A kill at any moment leaves a history that agrees with the file.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import msgspec

from pagepluck.core.atomic_write import atomic_write, create_draft
from pagepluck.core.errors import OutputError
from pagepluck.core.export import Target, translate_save_errors
from pagepluck.core.file_lock import file_lock
from pagepluck.core.i18n import tr
from pagepluck.core.jobs.job_files import job_folder, translate_history_errors, writing_to_job
from pagepluck.core.jobs.migrations import import_format_1
from pagepluck.core.jobs.row_history import GONE, JobHistory
from pagepluck.core.overwrite_guard import file_checksum, is_replaceable, replace_guarded

_HISTORY, _BASELINE, _REPLACED, _MANIFEST = "history.sqlite", "baseline", "replaced", "files.json"
_LOCK_SECONDS = 600


class _SavedFile(msgspec.Struct):
    path: str
    checksum: str
    was_ours: bool | None = None
    """Whether the file that it replaced held no work of the user's. None if there was none."""


class Revision:
    """A working copy of a job's history, which is dropped unless it journals a save or is kept."""

    def __init__(self, folder: Path, output: Target) -> None:
        self._folder, self._pending = folder, folder / "pending"
        self.old_baselines = [folder / name / _BASELINE for name in ("current", "previous")]
        self.new_baseline = self._pending / _BASELINE
        self._pending.mkdir()
        if (current := folder / "current" / _HISTORY).exists():
            shutil.copyfile(current, self._pending / _HISTORY)
        self.history = JobHistory(self._pending / _HISTORY)
        if not current.exists():
            with ExitStack() as stack:
                stack.callback(self.history.close)
                import_format_1(self.history, output)
                stack.pop_all()

    def before_replacing(self, drafts: dict[Path, Path]) -> None:
        """Keep the files that the drafts will replace, for an undo, and note the drafts' checksums."""
        files = []
        (self._pending / _REPLACED).mkdir()
        for number, (path, draft) in enumerate(drafts.items()):
            files.append(_SavedFile(str(path), file_checksum(draft)))
            if path.exists():
                copy = shutil.copyfile(path, self._pending / _REPLACED / str(number))
                files[-1].was_ours = is_replaceable(path, file_checksum(copy))
        self.keep(files)

    def keep(self, files: list[_SavedFile] | None = None) -> None:
        """Finish the revision. With no files, as for a database, it becomes current whatever happens."""
        self.history.commit()
        self.history.close()
        _write_manifest(self._pending, files or [])


@contextmanager
def open_revision(output: Target) -> Iterator[Revision]:
    """Yield the job's next revision. Only one is open at a time, among all processes."""
    with _lock_job(output) as folder:
        revision = Revision(folder, output)
        try:
            yield revision
        finally:
            revision.history.close()


def read_fact(output: Target, name: str) -> object:
    """Return a fact of the job's current history, without waiting for a refresh that is under way."""
    with current_history(output) as history:
        return history and history.fact(name)


def count_present_rows(output: Target) -> int:
    """Count the rows of the job's current history that have not left the site."""
    with current_history(output) as history:
        return int(history.one(f"SELECT count(*) FROM items WHERE state < {GONE}")) if history else 0


@contextmanager
def current_history(output: Target) -> Iterator[JobHistory | None]:
    """Yield the job's history for reading, if it has one."""
    folder = job_folder(output)
    if not (path := folder / "current" / _HISTORY).exists():
        yield None
        return
    with translate_history_errors(folder), closing(JobHistory(path)) as history:
        yield history


def can_undo(output: Target) -> bool:
    return (job_folder(output) / "current" / _REPLACED / "0").exists()


def undo_refresh(output: Target) -> list[str]:
    """Bring back the files and the history from before the last refresh. Return sentences on any copies.

    A file that was edited since that refresh is kept as a copy.
    """
    with _lock_job(output) as folder, ExitStack() as stack:
        if not can_undo(output):
            raise OutputError(tr("There is no refresh of {} to undo.").format(Path(output).name))
        files, drafts = _read_manifest(folder / "current") or [], {}
        stack.enter_context(translate_save_errors(Path(files[0].path)))
        for number, file in enumerate(files):
            if file.was_ours is not None:
                drafts[file.path] = stack.enter_context(create_draft(Path(file.path).resolve().parent))
                shutil.copyfile(folder / "current" / _REPLACED / str(number), drafts[file.path])
        if (folder / "previous").exists():
            shutil.copytree(folder / "previous", folder / "pending", ignore=shutil.ignore_patterns(_MANIFEST))
        (folder / "pending").mkdir(exist_ok=True)
        _write_manifest(folder / "pending", [_SavedFile(files[0].path, file_checksum(drafts[files[0].path]))])
        notes = []
        for file in files:
            if draft := drafts.get(file.path):
                notes += replace_guarded(
                    draft, Path(file.path), holds_edits=not file.was_ours, expected=file.checksum
                )
            elif _is_in_place(file):
                Path(file.path).unlink()
        return notes


@contextmanager
def _lock_job(output: Target) -> Iterator[Path]:
    with writing_to_job(output) as folder, file_lock(folder / "save.lock", _LOCK_SECONDS):
        _commit_or_drop_pending(folder)
        try:
            yield folder
        finally:
            _commit_or_drop_pending(folder)


def _commit_or_drop_pending(folder: Path) -> None:
    """Make a pending revision current if its output was saved, or else drop it. It may be cut at any step."""
    pending, current, previous = (folder / name for name in ("pending", "current", "previous"))
    if not pending.exists():
        return
    if (files := _read_manifest(pending)) is None or (files and not _is_in_place(files[0])):
        (pending / _MANIFEST).unlink(missing_ok=True)
        shutil.rmtree(pending)
        if previous.exists() and not current.exists():
            previous.rename(current)
        return
    if current.exists():
        shutil.rmtree(current / _REPLACED, ignore_errors=True)
        shutil.rmtree(previous, ignore_errors=True)
        current.rename(previous)
    pending.rename(current)


def _is_in_place(file: _SavedFile) -> bool:
    return Path(file.path).is_file() and file_checksum(Path(file.path)) == file.checksum


def _write_manifest(revision: Path, files: list[_SavedFile]) -> None:
    if (history := revision / _HISTORY).exists():
        with history.open("r+b") as file:
            os.fsync(file.fileno())
    with atomic_write(revision / _MANIFEST) as draft:
        draft.write_text(json.dumps(msgspec.to_builtins(files)), encoding="ascii")


def _read_manifest(revision: Path) -> list[_SavedFile] | None:
    if not (path := revision / _MANIFEST).exists():
        return None
    return msgspec.convert(json.loads(path.read_bytes()), list[_SavedFile])
