"""The rows of a table that grows which the next run need not read again."""

from pathlib import Path

from pagepluck.core.export import KnownRows, Target, is_database, row_key
from pagepluck.core.jobs.commit_and_undo import open_revision
from pagepluck.core.jobs.history_columns import fit_columns
from pagepluck.core.jobs.job_output import lists_changes
from pagepluck.core.jobs.row_history import unpack_cells
from pagepluck.core.recipe import OTHER_LABELS, Recipe


def find_known_rows(recipe: Recipe, output: Target, job: str) -> KnownRows | None:
    """Return what a run into a table that grows need not read again. It raises if saving surely would."""
    if not recipe.output.add_new or is_database(output):
        return None
    if any(column.label == OTHER_LABELS for column in recipe.all_columns):
        return None  # Its columns are not known until the pages are read.
    skips = recipe.output.stop_at_known and not lists_changes(recipe, output)
    with open_revision(output) as revision:
        history, columns = revision.history, recipe.output_columns
        slots = fit_columns(history, columns, Path(output).name)
        names = {slot: column.name for slot, column in zip(slots, columns, strict=True)}
        key = (
            recipe.watch.key
            or recipe.output.key
            or tuple(names.get(slot, "") for slot in history.fact("key") or ())
        )
        level = next((lv for lv in recipe.levels if key and set(key) <= {c.name for c in lv.columns}), None)
        if not skips or level is None or history.columns_differ(columns, slots):
            return None
        slot_of = {name: slot for slot, name in names.items()}
        key_slots, listed = (
            [slot_of[name] for name in key],
            [slot_of[c.name] for c in level.columns if not c.download],
        )
        keys, unchanged = set(), set()
        for (packed,) in history.db.execute("SELECT cells FROM items WHERE whole AND kept"):
            cells = [cell or None for cell in unpack_cells(packed, max(slots) + 1)]
            keys.add(row_key(cells, key_slots) or b"")
            unchanged.add(row_key(cells, listed) or b"")
        # After a run that ended early, or of another recipe, there may be new rows beyond the known ones.
        return KnownRows(key, frozenset(keys), history.fact("covered") == job, frozenset(unchanged))
