"""Saving a run's rows as a job's: comparing them with its history, and refreshing its output."""

import time
from array import array
from pathlib import Path

from pagepluck.core.export import (
    RowIdentity,
    RowPipeline,
    SaveProgress,
    SaveResult,
    Table,
    Target,
    choose_parent_key,
    is_database,
    is_workbook,
    path_of,
    public_name,
    save,
    save_pipeline,
    spool_rows,
)
from pagepluck.core.i18n import tr
from pagepluck.core.jobs.change_types import RowChanges
from pagepluck.core.jobs.commit_and_undo import Revision, open_revision, read_fact
from pagepluck.core.jobs.history_columns import ADDRESS, RowLayout, fit_columns
from pagepluck.core.jobs.job_settings import resolve_settings
from pagepluck.core.jobs.key_mismatch_check import KeyMismatch, find_other_key
from pagepluck.core.jobs.migrations import has_format_1_watch
from pagepluck.core.jobs.row_diff import RowDiff
from pagepluck.core.jobs.row_history import GONE, UNCHECKED
from pagepluck.core.jobs.row_pairing import pair_rows
from pagepluck.core.jobs.row_staging import GAP, SHOWN, stage_rows
from pagepluck.core.overwrite_guard import file_checksum, is_replaceable
from pagepluck.core.recipe import Recipe


def save_job_rows(
    table: Table,
    recipe: Recipe,
    output: Target,
    progress: SaveProgress | None = None,
    *,
    accept: bool = False,
) -> tuple[SaveResult, RowChanges | None]:
    """Refresh a job's output with a run's rows. `accept` overrules a doubt about the key."""
    listed = lists_changes(recipe, output)
    if is_database(output) and not listed:
        with spool_rows(table) as spooled:
            return save(spooled, output, recipe.output, progress), None
    with open_revision(output) as revision:
        return JobOutput(revision, recipe, output, listed=listed).save(table, progress, accept=accept)


def lists_changes(recipe: Recipe, output: Target) -> bool:
    """Whether a refresh lists its changes: as the recipe says, or else as the job's last one did."""
    last = read_fact(output, "lists_changes")  # In any case, so that a damaged history is found before a run.
    if recipe.watch.changes is not None:
        return recipe.watch.changes
    return has_format_1_watch(output) if last is None else bool(last)


def has_user_edits(output: Target) -> bool:
    """Whether the output is a workbook that the user has edited."""
    if not is_workbook(output) or not (path := path_of(output)).is_file():
        return False
    return not is_replaceable(path, file_checksum(path))


class JobOutput:
    """Saves one run's rows in a revision, which becomes the job's only if the output is saved."""

    def __init__(self, revision: Revision, recipe: Recipe, output: Target, *, listed: bool) -> None:
        self._revision, self._history = revision, revision.history
        self._recipe, self._output, self._listed = recipe, output, listed
        self._appends = recipe.output.add_new and not is_database(output)
        self._may_skip = self._appends and recipe.output.stop_at_known and not listed
        self._name = public_name(output) if is_database(output) else Path(output).name

    def save(
        self, table: Table, progress: SaveProgress | None = None, *, accept: bool = False
    ) -> tuple[SaveResult, RowChanges]:
        """Record the rows in the history, and save the output. `accept` overrules a doubt about the key."""
        with spool_rows(table) as table:
            pipeline, is_edited = (
                RowPipeline(table, self._recipe.output, progress),
                has_user_edits(self._output),
            )
            layout = self._pair(pipeline, is_edited=is_edited, accept=accept)
            settings = resolve_settings(self._recipe, layout.columns, layout.sample, layout.key_names)
            diff = RowDiff(self._history, layout, settings, appends=self._appends, listed=self._listed)
            may_lack_rows, kept_before = self._may_lack_rows(pipeline), self._count_kept()
            changes = diff.record(pipeline.count_all(), may_lack_rows=may_lack_rows)
            if not (self._listed or is_edited):
                self._history.db.execute(f"DELETE FROM items WHERE state = {GONE} AND NOT kept")
            self._store_facts(table, layout)
            identity = self._identity(table, layout)
            if self._appends:
                pipeline = RowPipeline(self._kept_table(table, layout, identity), pipeline.options, progress)
            else:
                identity = identity._replace(row_ids=diff.row_ids(pipeline.count_all()))
                pipeline.table = table._replace(identity=identity, missing_rows=may_lack_rows)
            if self._listed:
                from pagepluck.core.jobs.change_report import ChangeReport

                pipeline.table = ChangeReport(self._history, settings, diff).attach_to(pipeline.table)
            return self._write(pipeline, layout, changes, self._count_kept() - kept_before), changes

    def _pair(self, pipeline: RowPipeline, *, is_edited: bool, accept: bool) -> RowLayout:
        """Fit the run's columns to the history, and pair its rows with the stored ones."""
        history, columns = self._history, pipeline.table.columns
        layout = RowLayout(history, self._recipe, pipeline, fit_columns(history, columns, self._name))
        layout.rehash_stored_rows()
        history.make_link_table()
        if history.columns_differ(columns, layout.slots):
            history.db.execute("UPDATE items SET whole = 0 WHERE kept")
        stage_rows(history, layout, pipeline, appends=self._appends)
        pair_rows(history, layout, is_cautious=self._appends or is_edited)
        self._check_key(layout, accept=accept, matters=self._appends or self._listed or is_edited)
        return layout

    def _write(
        self, pipeline: RowPipeline, layout: RowLayout, changes: RowChanges, growth: int
    ) -> SaveResult:
        """Save the output, which ends the revision. `growth` is how many more rows the history keeps."""
        notes, added = self._notes(layout, changes), None
        unfound = self._history.one("SELECT count(*) FROM items WHERE state = ?", UNCHECKED)
        saved = save_pipeline(pipeline, self._output, self._revision)
        if unfound and saved.rows and not (self._appends or saved.merged or is_database(self._output)):
            text = tr(
                "Earlier rows that are left out, as this run did not find them, but may not be gone: {:,}."
            )
            notes.append(text.format(unfound))
        if saved.rows and is_database(self._output):
            self._revision.keep()
        if self._appends:
            new = changes.new if self._recipe.output.filters else growth
            added = saved.rows if changes.first else min(new, saved.rows)
            notes.insert(0, tr("New rows: {:,}. Rows in the table now: {:,}.").format(added, saved.rows))
        return saved._replace(added=added, notes=(*notes, *saved.notes))

    def _check_key(self, layout: RowLayout, *, accept: bool, matters: bool) -> None:
        """Raise `KeyMismatch` if a wrong key would repeat rows, list false changes or misplace notes."""
        history = self._history
        is_log = any(name not in layout.names.values() for name in self._recipe.output.key)
        if is_log or not (found := find_other_key(history, layout, is_partial=self._may_skip)):
            return
        slot, count = found
        accepted = history.fact("accepted_keys") or []
        if not matters:
            layout.key = [slot] if layout.is_automatic else layout.key
        elif accept:
            history.set_facts(accepted_keys=[*accepted, [*layout.key, slot]])
        elif [*layout.key, slot] not in accepted:
            raise KeyMismatch(self._name, layout.key_names, (layout.names[slot],), count)

    def _may_lack_rows(self, pipeline: RowPipeline) -> bool:
        """Whether a stored row that the run lacks may still be on the site."""
        table, history = pipeline.table, self._history
        is_cut = table.page_limit is not None and table.page_limit != history.fact("page_limit")
        has_gaps = not table.complete and history.one(
            "SELECT EXISTS (SELECT 1 FROM staged WHERE role >= ?)", GAP
        )
        lacks_values = pipeline.selects_by_unread_cells()
        return bool(table.missing_rows or is_cut or self._may_skip or has_gaps or lacks_values)

    def _count_kept(self) -> int:
        return int(self._history.one("SELECT count(*) FROM items WHERE kept")) if self._appends else 0

    def _notes(self, layout: RowLayout, changes: RowChanges) -> list[str]:
        notes = []
        shared = f"SELECT 1 FROM staged WHERE key AND role = {SHOWN} GROUP BY key HAVING count(*) > 1"
        if self._appends and layout.has_own_key and self._history.one(f"SELECT EXISTS ({shared})"):
            notes.append(
                tr(
                    "Some different rows share their key, so one that changes may be added again. "
                    "Choose more columns for the key."
                )
            )
        if self._appends and changes.changed:
            notes.append(tr("Rows updated: {:,}.").format(changes.changed))
        if changes.first and (self._listed or self._appends):
            notes.append(tr("Rows are told apart by: {}.").format(", ".join(layout.key_names)))
        return notes

    def _store_facts(self, table: Table, layout: RowLayout) -> None:
        history = self._history
        history.store_columns(table.columns, layout.slots)
        history.set_facts(
            key=layout.key,
            pairs_by_link=layout.keeps_links and bool(history.one("SELECT EXISTS (SELECT 1 FROM links)")),
            language=table.language or history.fact("language"),
            covered=table.covers if self._appends else None,
            page_limit=table.page_limit,
            began=history.fact("began") or table.started or time.time(),
        )

    def _identity(self, table: Table, layout: RowLayout) -> RowIdentity:
        history, slots = self._history, layout.slots
        key = tuple(slots.index(slot) for slot in layout.key if slot != ADDRESS)
        parent_key: tuple[int, ...] = ()
        if self._recipe.output.child_sheet and table.row_start:
            stored = history.fact("parent_key") or [ADDRESS]
            given = () if layout.is_automatic else tuple(place for place in key if place < table.row_start)
            kept = tuple(map(slots.index, stored)) if set(stored) <= set(slots) else ()
            parent_key = given or kept or choose_parent_key(table)
            history.set_facts(parent_key=[slots[place] for place in parent_key])
        return RowIdentity((), [self._column_id(slot) for slot in slots], key, parent_key)

    def _kept_table(self, table: Table, layout: RowLayout, identity: RowIdentity) -> Table:
        """Return the rows of all runs. A column that the recipe no longer has moves to the right."""
        history, columns = self._history, self._history.columns
        slots = [*layout.slots, *(slot for slot in range(len(columns)) if slot not in layout.slots)]
        ids = array(
            "q", (item for (item,) in history.db.execute("SELECT id FROM items WHERE kept ORDER BY id"))
        )
        return table._replace(
            columns=[columns[slot] for slot in slots],
            rows=lambda: history.kept_rows(slots),
            origins=history.kept_origins,
            language=history.fact("language"),
            complete=True,
            missing_rows=False,
            identity=identity._replace(row_ids=ids, column_ids=[self._column_id(slot) for slot in slots]),
        )

    def _column_id(self, slot: int) -> str:
        return f"{self._history.fact('epoch') or 0}.{slot}"
