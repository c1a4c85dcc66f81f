"""Saving a table. The output's extension or scheme picks the writer, which is loaded only then."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from pagepluck.core.errors import OutputError
from pagepluck.core.export.pipeline import RowPipeline, SaveProgress, check_options, split_rows
from pagepluck.core.export.table import SaveResult, Table
from pagepluck.core.export.targets import (
    SQLITE,
    Target,
    is_database,
    is_workbook,
    path_of,
    public_name,
    scheme_of,
)
from pagepluck.core.files import create_draft, remove_stale_drafts
from pagepluck.core.i18n import tr
from pagepluck.core.overwrite_guard import replace_guarded
from pagepluck.core.recipe import Column, Output
from pagepluck.core.unique_names import numbered_paths

if TYPE_CHECKING:
    from pagepluck.core.values import Cells

    Writer = Callable[[Path, Iterable[Cells], RowPipeline], None]

_WRITERS = {
    ".xlsx": "xlsx.writer.write_workbook",
    ".csv": "csv_files.write_csv",
    ".json": "json_files.write_json",
    ".jsonl": "json_files.write_jsonl",
}
_DEFAULTS = Output()


def check_output(output: Target, options: Output = _DEFAULTS, columns: Sequence[Column] = ()) -> None:
    """Raise now, before a run, whatever would stop its rows from being saved."""
    if columns:
        check_options(columns, options)
    if not scheme_of(output):
        _check_path(path_of(output))
    if is_database(output):
        from pagepluck.core.export.databases.upsert import check_database

        check_database(output, options)


def save(
    table: Table, output: Target, options: Output = _DEFAULTS, progress: SaveProgress | None = None
) -> SaveResult:
    """Save a table to a file, whole or not at all, or to a database. With no rows, nothing is touched."""
    if not is_appending(output, options):
        return _save(table, output, options, progress)
    from pagepluck.core.export.append import append_rows

    return append_rows(table, path_of(output), options, lambda whole: _save(whole, output, options, progress))


def is_appending(output: Target, options: Output) -> bool:
    """Whether earlier runs' rows are kept for this output. A database keeps its own."""
    return options.add_new and not is_database(output)


def _save(table: Table, output: Target, options: Output, progress: SaveProgress | None) -> SaveResult:
    pipeline = RowPipeline(table, options, progress)
    paths = [] if scheme_of(output) else [path_of(output)]
    if paths:
        _check_path(paths[0])
    if is_database(output):
        from pagepluck.core.export.databases.upsert import save_to_database

        save_to_database(pipeline, output)
    else:
        paths = _save_files(pipeline, paths[0])
    return SaveResult(
        pipeline.count, public_name(output), tuple(paths if pipeline.count else ()), pipeline.notes()
    )


def _check_path(path: Path) -> None:
    if path.suffix.lower() not in (*_WRITERS, *SQLITE):
        raise OutputError(
            tr('The name "{}" does not say which kind of file to save. End it in {} or {}.').format(
                path.name, ", ".join(_WRITERS), SQLITE[0]
            )
        )
    with _translate_errors(path):
        if not path.parent.is_dir():
            raise OutputError(
                tr("The folder {} does not exist. Create it, or choose another.").format(path.parent)
            )
        if path.exists():
            path.open("r+b").close()
        remove_stale_drafts(path.resolve().parent)
        with create_draft(path.resolve().parent):
            pass


def _save_files(pipeline: RowPipeline, path: Path) -> list[Path]:
    module, _, function = _WRITERS[path.suffix.lower()].rpartition(".")
    write: Writer = getattr(import_module(f"{__package__}.{module}"), function)
    options = pipeline.options
    in_files = options.split_into == "files" or not is_workbook(path)
    parts = split_rows(pipeline.rows(), options.split_rows if in_files else None)
    names = numbered_paths(path)
    drafts: dict[Path, Path] = {}
    # The files take their places together, once the last is written.
    with _translate_errors(path), ExitStack() as stack:
        for rows in parts:
            target = next(names)
            drafts[target] = stack.enter_context(create_draft(target.resolve().parent, path.suffix))
            write(drafts[target], rows, pipeline)
        for target, draft in drafts.items():
            pipeline.sentences += replace_guarded(draft, target, complete=pipeline.table.complete)
    paths = list(drafts)
    if len(paths) > 1:
        pipeline.remarks[tr("Files saved, {} to {}").format(paths[0].name, paths[-1].name)] = len(paths)
    if paths and in_files and options.split_rows:
        left = len(list(takewhile(Path.exists, names)))
        pipeline.remarks[tr("Files with later numbers, which are left from before")] = left
    return paths


@contextmanager
def _translate_errors(path: Path) -> Iterator[None]:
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
    from pagepluck.core.export.databases.address import store_password, with_password

    check_output(with_password(address, password), options)
    if password:
        store_password(address, password)
