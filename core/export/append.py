""" "Add new rows": one table that grows from run to run.

Its rows are kept in the data folder, and the file is written anew from them. So a file that is not as
PagePluck left it holds someone's work, and is not replaced.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

from pagepluck.core.errors import EditedOutput, OutputError, translate_os_errors
from pagepluck.core.export.append_store import AppendStore, key_places, open_append_store
from pagepluck.core.export.table import KnownRows, SaveResult, Table
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Output
from pagepluck.core.unique_names import free_path


def append_rows(
    table: Table, path: Path, options: Output, write: Callable[[Table], SaveResult]
) -> SaveResult:
    """Add the table's new rows to those kept, and `write` them all. If that fails, none were added."""
    with open_append_store(path) as kept:
        _check_unedited(path, kept)
        columns, slots = kept.fit(table.columns, options.key)
        added = kept.add(table, slots, options.key)
        order = [*slots, *(slot for slot in range(len(columns)) if slot not in slots)]
        language = table.language or kept.fact("language")
        saved = write(
            table._replace(
                columns=[columns[slot] for slot in order],
                rows=lambda: kept.rows(order),
                origins=kept.origins,
                language=language,
            )
        )
        # Filters leave out some of the rows that were added.
        added = max(0, saved.rows - (kept.fact("saved") or 0)) if options.filters else added
        _note_as_ours(saved.paths, kept)
        kept.note(saved=saved.rows, language=language, covered=table.covers)
        told = tr("New rows: {:,}. Rows in the table now: {:,}.").format(added, saved.rows)
        return saved._replace(added=added, notes=(told, *kept.doubts(), *saved.notes))


def known_rows(path: Path, columns: Sequence[Column], options: Output, job: str) -> KnownRows:
    """Raises, as saving would, if the file was edited or holds another table."""
    with open_append_store(path) as kept:
        _check_unedited(path, kept)
        kept.fit(columns, options.key)
        rows = kept.whole_keys()
        # After a run that ended early, or of another recipe, there may be new rows beyond the known ones.
        stops = options.stop_at_known and kept.fact("covered") == job
        kept.db.rollback()
    return KnownRows(tuple(columns[place].name for place in key_places(columns, options.key)), rows, stops)


def allow_replacing(output: Path, edited: Path) -> None:
    """The user has agreed to lose what is in the file now."""
    with open_append_store(output) as kept:
        _note_as_ours([edited], kept)


def set_aside(edited: Path) -> Path:
    """Give the file a name that is free, which it keeps with all that was done to it."""
    text = tr("{} cannot be renamed: {}. If it is open in Excel, close it there.")
    with translate_os_errors(OutputError, text, edited):
        return edited.rename(free_path(edited.with_stem(tr("{} (edited)").format(edited.stem)), " "))


def _note_as_ours(files: Sequence[Path], kept: AppendStore) -> None:
    kept.note(files=(kept.fact("files") or {}) | {file.name: _checksum(file) for file in files})


def _check_unedited(path: Path, kept: AppendStore) -> None:
    for name, checksum in {path.name: None, **(kept.fact("files") or {})}.items():
        if (file := path.with_name(name)).exists() and _checksum(file) != checksum:
            cause = (
                tr("{} has been edited since PagePluck saved it, and adding rows would undo those edits.")
                if checksum
                else tr("{} was not made with “Add new rows”, and what is in it would be lost.")
            )
            way_out = tr("It is unchanged. Rename or move it and run again, and the table is saved anew.")
            raise EditedOutput(file, cause.format(name), way_out)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
