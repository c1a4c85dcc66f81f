"""Saving a table. The output's extension or scheme picks the writer, which is loaded only then."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pagepluck.core.atomic_write import check_creatable, remove_stale_drafts
from pagepluck.core.errors import OutputError
from pagepluck.core.export.file_or_database import (
    SQLITE,
    Target,
    is_database,
    path_of,
    public_name,
    scheme_of,
)
from pagepluck.core.export.file_output import WRITERS, FileOutput, SaveJournal
from pagepluck.core.export.row_pipeline import RowPipeline, SaveProgress, check_options
from pagepluck.core.export.table_types import SaveResult, Table
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Output

_DEFAULTS = Output()


def check_output(output: Target, options: Output = _DEFAULTS, columns: Sequence[Column] = ()) -> None:
    """Raise now, before a run, whatever would stop its rows from being saved."""
    if columns:
        check_options(columns, options)
    if columns and is_database(output):
        RowPipeline(Table(columns, lambda: iter(())), options).key  # noqa: B018
    if not scheme_of(output):
        _check_path(path_of(output))
    if is_database(output):
        from pagepluck.core.export.databases.upsert import check_database

        check_database(output, options)


def save(
    table: Table, output: Target, options: Output = _DEFAULTS, progress: SaveProgress | None = None
) -> SaveResult:
    """Save a table with no history: to a file, whole or not at all, or to a database."""
    return save_pipeline(RowPipeline(table, options, progress), output)


def save_pipeline(pipeline: RowPipeline, output: Target, journal: SaveJournal | None = None) -> SaveResult:
    """Save a pipeline's rows. With none, nothing is touched."""
    paths, merged = [] if scheme_of(output) else [path_of(output)], False
    if paths:
        _check_path(paths[0])
    if is_database(output):
        from pagepluck.core.export.databases.upsert import save_to_database

        save_to_database(pipeline, output)
    else:
        files = FileOutput(pipeline, paths[0], journal)
        with translate_save_errors(paths[0]):
            paths, merged = files.save(), bool(files.merged)
    count = pipeline.count if paths or scheme_of(output) else 0
    return SaveResult(
        count, public_name(output), tuple(paths if count else ()), pipeline.notes(), merged=merged
    )


def _check_path(path: Path) -> None:
    if path.suffix.lower() not in (*WRITERS, *SQLITE):
        raise OutputError(
            tr('The name "{}" does not say which kind of file to save. End it in {} or {}.').format(
                path.name, ", ".join(WRITERS), SQLITE[0]
            )
        )
    with translate_save_errors(path):
        if not path.parent.is_dir():
            raise OutputError(
                tr("The folder {} does not exist. Create it, or choose another.").format(path.parent)
            )
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        # `Path.exists` would hide that Windows forbids a sign in the name.
        with suppress(FileNotFoundError):
            path.open("r+b").close()
        remove_stale_drafts(path.resolve().parent)
        check_creatable(path.resolve())


@contextmanager
def translate_save_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            tr("{} cannot be saved: {}. {}").format(path, error.strerror, _advice(error, path))
        ) from error


def _advice(error: OSError, path: Path) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return tr("Free some space, or save to another disk. Any earlier file of that name is unchanged.")
    if isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return tr("If it is open in Excel, close it there and save again; or choose another name.")
    return tr("Choose another folder or name.")


def check_and_store_password(address: str, options: Output, password: str) -> None:
    """Test the connection to a database, and store the password only if it works."""
    from pagepluck.core.export.databases.database_url import store_password, with_password

    check_output(with_password(address, password), options)
    if password:
        store_password(address, password)
