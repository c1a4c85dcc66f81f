"""A table that grows: the rows of all runs are kept in the data folder, and the file is written from them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from pagepluck.core.export.append_store import key_places, open_append_store
from pagepluck.core.export.table import KnownRows, SaveResult, Table
from pagepluck.core.i18n import tr
from pagepluck.core.overwrite_guard import adopt_file
from pagepluck.core.recipe import Column, Output


def append_rows(
    table: Table, path: Path, options: Output, write: Callable[[Table], SaveResult]
) -> SaveResult:
    """Add the table's new rows to those kept, and `write` them all. If that fails, none were added."""
    with open_append_store(path) as kept:
        for name, checksum in (kept.fact("files") or {}).items():
            adopt_file(path.with_name(name), checksum)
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
                complete=True,
            )
        )
        # Filters leave out some of the rows that were added.
        added = max(0, saved.rows - (kept.fact("saved") or 0)) if options.filters else added
        kept.note(saved=saved.rows, language=language, covered=table.covers)
        told = tr("New rows: {:,}. Rows in the table now: {:,}.").format(added, saved.rows)
        return saved._replace(added=added, notes=(told, *kept.doubts(), *saved.notes))


def known_rows(path: Path, columns: Sequence[Column], options: Output, job: str) -> KnownRows:
    """Return the rows that need not be fetched again. Raises, as saving would, if the key does not fit."""
    with open_append_store(path) as kept:
        kept.fit(columns, options.key)
        rows = kept.whole_keys()
        # After a run that ended early, or of another recipe, there may be new rows beyond the known ones.
        stops = options.stop_at_known and kept.fact("covered") == job
        kept.db.rollback()
    return KnownRows(tuple(columns[place].name for place in key_places(columns, options.key)), rows, stops)
