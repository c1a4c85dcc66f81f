"""Saving to files: each is written as a draft, and all take their places together through the guard."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from pagepluck.core.atomic_write import create_draft
from pagepluck.core.export.batching import split_rows
from pagepluck.core.export.file_or_database import is_workbook
from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.overwrite_guard import file_checksum, is_replaceable, replace_guarded
from pagepluck.core.recipe import Output
from pagepluck.core.unique_names import numbered_paths

if TYPE_CHECKING:
    from pagepluck.core.export.row_pipeline import OutputRow

    Writer = Callable[[Path, Iterable[OutputRow], RowPipeline], None]

WRITERS = {
    ".xlsx": "xlsx.writer.write_workbook",
    ".csv": "csv_files.write_csv",
    ".json": "json_files.write_json",
    ".jsonl": "json_files.write_jsonl",
}


class SaveJournal(Protocol):
    """A job's record of a save. With one, a workbook that was edited is refreshed in place."""

    old_baselines: list[Path]
    """The folders of the last save's baseline, and of the one before."""
    new_baseline: Path

    def before_replacing(self, drafts: dict[Path, Path]) -> None:
        """Called with each file's finished draft, the main file's first."""


class FileOutput:
    """Writes a pipeline's rows to draft files, then moves them all into place."""

    def __init__(self, pipeline: RowPipeline, path: Path, journal: SaveJournal | None) -> None:
        self._pipeline, self._path, self._journal = pipeline, path, journal
        self._drafts: dict[Path, Path] = {}
        self._stack = ExitStack()
        self._holds_edits = False
        self.merged: str | None = None
        """The checksum of the workbook, if the rows were merged into it."""

    def save(self) -> list[Path]:
        """Return the files that were saved: none, if there are no rows."""
        pipeline = self._pipeline
        if pipeline.options.child_sheet and pipeline.table.row_start:
            from pagepluck.core.export.parent_child_split import split_child_rows

            pipeline = split_child_rows(pipeline, pipeline.options.child_sheet)
        with self._stack:
            paths = self._write_main(pipeline)
            if paths and not is_workbook(self._path):
                self._write_companions(pipeline)
            if paths and self._journal:
                self._journal.before_replacing(self._drafts)
            for path, draft in self._drafts.items():
                pipeline.sentences += replace_guarded(
                    draft,
                    path,
                    complete=pipeline.table.complete,
                    holds_edits=self._holds_edits,
                    expected=self.merged,
                )
        return paths

    def _write_main(self, pipeline: RowPipeline) -> list[Path]:
        options, path = pipeline.options, self._path
        size = options.split_rows if options.split_into == "files" or not is_workbook(path) else None
        if not self._journal or not is_workbook(path) or (size and pipeline.count_all() > size):
            return self._write_parts(pipeline, path, size)
        if not pipeline.count_all() or ((options.filters or options.unique) and not any(pipeline.batches())):
            return []
        self._write_job_workbook(pipeline, self._journal)
        return [path]

    def _write_parts(self, pipeline: RowPipeline, path: Path, size: int | None) -> list[Path]:
        module, _, function = WRITERS[path.suffix.lower()].rpartition(".")
        write: Writer = getattr(import_module(f"{__package__}.{module}"), function)
        names, paths = numbered_paths(path), []
        for rows in split_rows(pipeline.output_rows(), size):
            paths.append(next(names))
            write(self._add_draft(paths[-1]), rows, pipeline)
            pipeline.child = None if is_workbook(path) else pipeline.child
        if len(paths) > 1:
            pipeline.remarks[tr("Files saved, {} to {}").format(paths[0].name, paths[-1].name)] = len(paths)
        if paths and size:
            left = len(list(takewhile(Path.exists, names)))
            pipeline.remarks[tr("Files with later numbers, which are left from before")] += left
        return paths

    def _write_companions(self, pipeline: RowPipeline) -> None:
        """Write in files of their own what a workbook would have on further sheets."""
        others = [pipeline.child] if pipeline.child else []
        if log := pipeline.table.change_log:
            others.append(("changes", RowPipeline(log, Output(separator=pipeline.options.separator))))
        for name, other in others:
            path = self._path.with_stem(f"{self._path.stem}-{name}")
            is_child = other.table is not log
            # With no rows it is written all the same, or last time's would be taken for this run's.
            if not self._write_parts(other, path, other.options.split_rows) and is_child and path.exists():
                self._add_draft(path)
            if path in self._drafts:
                text = (
                    tr("The lower level's rows are in {}.")
                    if is_child
                    else tr("The changes are listed in {}.")
                )
                pipeline.sentences.append(text.format(path.name))

    def _write_job_workbook(self, pipeline: RowPipeline, journal: SaveJournal) -> None:
        from pagepluck.core.export.xlsx.last_written_cells import Baseline
        from pagepluck.core.export.xlsx.writer import write_workbook

        path, draft, baseline = self._path, self._add_draft(self._path), Baseline(journal.new_baseline)
        old = [each for each in map(Baseline, journal.old_baselines) if each.sheets]
        checksum = file_checksum(path) if old and path.exists() else None
        is_edited = checksum is not None and not is_replaceable(path, checksum)
        if is_edited or (checksum and pipeline.table.keeps_missing_rows):
            from pagepluck.core.export.xlsx.merge.workbook_merge import merge_workbook
            from pagepluck.core.export.xlsx.merge.zip_package import CannotMerge

            try:
                merge_workbook(path, draft, pipeline, old, baseline)
                self.merged, self._holds_edits = checksum, is_edited
            except CannotMerge as reason:
                pipeline.sentences.append(
                    tr("{} cannot be refreshed in place: {}.").format(path.name, reason)
                )
                baseline.clear()
        if not self.merged:
            write_workbook(draft, pipeline.output_rows(), pipeline, baseline)
        baseline.save()

    def _add_draft(self, path: Path) -> Path:
        self._drafts[path] = self._stack.enter_context(create_draft(path.resolve().parent, path.suffix))
        return self._drafts[path]
