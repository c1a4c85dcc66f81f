"""The guard on writes to the user's folders: what would be lost is first kept as a copy.

A record in the data folder says what PagePluck last wrote at each path. Any other content is the user's.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from pagepluck.core.atomic_write import atomic_write, create_draft, remove_stale_drafts, rename_draft
from pagepluck.core.data_folder import data_folder
from pagepluck.core.i18n import tr
from pagepluck.core.unique_names import numbered_paths


class _Record(msgspec.Struct):
    written: dict[str, bool] = {}
    """The checksum of PagePluck's content, and whether that result was complete. Two during a rename."""
    approved: tuple[int, int] | None = None
    """The size and time of a file that the user has agreed to replace."""


def replace_guarded(
    draft: Path, path: Path, *, complete: bool = True, holds_edits: bool = False, expected: str | None = None
) -> list[str]:
    """Put a draft in a file's place, and return a sentence on the copy that was kept, if any.

    A file with the `expected` checksum needs no copy. A draft that `holds_edits` of the user's does
    not count as PagePluck's own afterwards.
    """
    record, new = _load_record(path), file_checksum(draft)
    old = file_checksum(path) if path.exists() else None
    notes = [] if old is None or old in (new, expected) else _back_up(path, old, record, complete=complete)
    ours = {} if holds_edits else {new: complete}
    _store_record(path, _Record(record.written | ours, record.approved))
    try:
        rename_draft(draft, path.resolve())
    except OSError:
        _store_record(path, record)
        raise
    _store_record(path, _Record(ours))
    return notes


@contextmanager
def guarded_write(path: Path, notes: list[str]) -> Iterator[Path]:
    """Yield a draft, as `atomic_write` does, and add to `notes` what `replace_guarded` says."""
    folder = path.resolve().parent
    remove_stale_drafts(folder)
    with create_draft(folder, path.suffix) as draft:
        yield draft
        notes += replace_guarded(draft, path)


def approve_replacing(path: Path) -> None:
    """Note that the user has agreed to lose the file as it is now. A later edit is guarded again."""
    with suppress(OSError):
        _store_record(path, _Record(_load_record(path).written, _size_and_time(path)))


def is_replaceable(path: Path, checksum: str) -> bool:
    """Whether a file with this checksum holds nothing that the user wants to keep."""
    record = _load_record(path)
    return checksum in record.written or record.approved == _size_and_time(path)


def adopt_file(path: Path, checksum: str) -> None:
    """Note a checksum as PagePluck's own complete result, unless the path has a record already."""
    if not _record_path(path).exists():
        _store_record(path, _Record({checksum: True}))


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _back_up(path: Path, checksum: str, record: _Record, *, complete: bool) -> list[str]:
    """Copy a file that is the user's, or is complete while the new result is not. Return a sentence if so."""
    if checksum not in record.written and record.approved != _size_and_time(path):
        text = tr("{} was not as PagePluck last saved it, so that version is kept as {}.")
        return [text.format(path.name, _copy_users_file(path, checksum).name)]
    if record.written.get(checksum) and not complete:
        text = tr("This result is incomplete, so the last complete {} is kept as {}.")
        return [text.format(path.name, _copy_complete_result(path).name)]
    return []


def _copy_users_file(path: Path, checksum: str) -> Path:
    """Copy to a name that is free. A copy with the same content, from a try that failed, will do."""
    names = numbered_paths(path.with_stem(tr("{} (kept)").format(path.stem)), " ")
    copy = next(name for name in names if not os.path.lexists(name) or _has_checksum(name, checksum))
    with atomic_write(copy) as draft:
        shutil.copy2(path, draft)
    return copy


def _copy_complete_result(path: Path) -> Path:
    """Copy over the earlier such copy, unless the user has changed that one."""
    names = numbered_paths(path.with_stem(tr("{} (last complete)").format(path.stem)), " ")
    copy = next(
        name
        for name in names
        if not os.path.lexists(name) or any(_has_checksum(name, each) for each in _load_record(name).written)
    )
    with guarded_write(copy, []) as draft:
        shutil.copy2(path, draft)
    return copy


def _has_checksum(path: Path, checksum: str) -> bool:
    return path.is_file() and file_checksum(path) == checksum


def _size_and_time(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _record_path(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:20]
    return data_folder() / "written" / f"{name}.json"


def _load_record(path: Path) -> _Record:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_record_path(path).read_bytes(), type=_Record)
    return _Record()


def _store_record(path: Path, record: _Record) -> None:
    # A record that is lost or cut short costs only a needless copy.
    with suppress(OSError):
        file = _record_path(path)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(msgspec.json.encode(record))
