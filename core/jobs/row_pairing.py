"""Pairing a run's rows with the stored ones. It is done in SQLite, so that memory stays flat."""

from collections.abc import Iterator
from itertools import repeat

from pagepluck.core.document import fix_surrogates
from pagepluck.core.export import RowOrigin, RowPipeline
from pagepluck.core.jobs.history_columns import ADDRESS, RowLayout
from pagepluck.core.jobs.row_history import GONE, UNKNOWN, JobHistory, StoredCells, pack

SHOWN, FILTERED, GAP, PLACEHOLDER = range(4)
"""A staged row is saved; or left out by the filters; or lacks its key, as a page was not read; or stands for
a whole list that was not read, and cannot be completed later."""

_PAIR_UNIQUE = """
INSERT INTO pairs SELECT place, id
FROM (SELECT key, place FROM fresh WHERE key GROUP BY key HAVING count(*) = 1)
JOIN (SELECT key, id FROM items GROUP BY key HAVING count(*) = 1) USING (key)
"""
_PAIR_IN_ORDER = """
WITH new AS (
    SELECT place, {by}, row_number() OVER (PARTITION BY {by} ORDER BY place) AS nth
    FROM fresh WHERE place NOT IN (SELECT place FROM pairs) AND {new}
), old AS (
    SELECT id, {by}, row_number() OVER (PARTITION BY {by} ORDER BY {order}) AS nth
    FROM items WHERE id NOT IN (SELECT item FROM pairs) AND {old}
)
INSERT INTO pairs SELECT place, id FROM new JOIN old USING ({by}, nth)
"""
_AS_MANY_AS_STORED = (
    "key IN (SELECT key FROM (SELECT key, count(*) FROM fresh GROUP BY key "
    "INTERSECT SELECT key, count(*) FROM items GROUP BY key))"
)
_ALONE = "key IN (SELECT key FROM fresh GROUP BY key HAVING count(*) = 1)"


def stage_rows(history: JobHistory, layout: RowLayout, pipeline: RowPipeline, *, keeps: bool) -> None:
    """Put the run's rows in the temporary table `fresh`, by their place in the run's table."""
    db = history.db
    db.execute(
        "CREATE TEMP TABLE fresh (place INTEGER PRIMARY KEY, key INTEGER, digest INTEGER, head INTEGER, "
        "tail INTEGER, cells BLOB, origin BLOB, whole INTEGER, role INTEGER)"
    )
    db.execute("CREATE TEMP TABLE pairs (place INTEGER PRIMARY KEY, item INTEGER UNIQUE)")
    db.executemany(
        "INSERT INTO fresh VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", _rows_to_stage(layout, pipeline, keeps)
    )
    if keeps:
        db.execute(
            "DELETE FROM fresh WHERE whole AND place NOT IN (SELECT min(place) FROM fresh GROUP BY digest)"
        )


def pair_rows(history: JobHistory, layout: RowLayout, *, is_cautious: bool) -> None:
    """Fill `pairs`. Where a wrong pair would lose a row or misplace a note, a shared key is not enough."""

    def pair(by: str, new: str = "1", old: str = "1", order: str = "state, id") -> None:
        unpaired = (
            "SELECT (SELECT count(*) FROM pairs) < min(count(*), (SELECT count(*) FROM items)) FROM fresh"
        )
        if history.one(unpaired):
            history.db.execute(_PAIR_IN_ORDER.format(by=by, new=new, old=old, order=order))

    if not history.one("SELECT EXISTS (SELECT 1 FROM items)"):
        return
    if layout.has_own_key:
        history.db.execute(_PAIR_UNIQUE)
    pair("digest", old=f"(state < {GONE} OR kept)")
    pair("key, tail", "key AND tail")
    if not is_cautious:
        pair("key", "key")
    elif layout.has_own_key:
        pair("key", f"key AND {_AS_MANY_AS_STORED}")
        if layout.is_automatic:
            pair("key", f"key AND {_ALONE}", order="id DESC")
    pair("head", "head AND NOT whole")
    pair("head", "head", "NOT whole")


def _rows_to_stage(layout: RowLayout, pipeline: RowPipeline, keeps: bool) -> Iterator[tuple[object, ...]]:
    table, options, slots = pipeline.table, pipeline.options, layout.slots
    passing = bytearray(pipeline.count_all()) if options.filters or options.unique else None
    for number, _ in pipeline.numbered_rows() if passing else ():
        assert passing
        passing[number] = True
    is_in_order = slots == list(range(layout.width))
    needs_origins = keeps or not table.complete or ADDRESS in layout.key or bool(options.extra)
    origins = table.origins() if table.origins and needs_origins else repeat(None)
    for place, (row, origin) in enumerate(zip(table.rows(), origins, strict=False)):
        role = SHOWN if passing is None or passing[place] else FILTERED
        if role == FILTERED and not keeps:
            continue
        cells: StoredCells = list(row) if is_in_order else [UNKNOWN] * layout.width
        for slot, cell in () if is_in_order else zip(slots, row, strict=True):
            cells[slot] = cell
        address = origin.address if origin else None
        if origin and origin.unread:
            address = _mark_unread(cells, slots, origin) or (None if table.level_starts else address)
            first = min((at for at in origin.unread if row[at] is None), default=len(row))
            if first <= table.row_start and table.row_start:
                role = GAP if first == max(table.level_starts) else PLACEHOLDER
        hashes = layout.hash_row(cells, address, layout.new_readers)
        is_whole = not (origin and origin.unread)
        role = GAP if role == SHOWN and not (is_whole or hashes[0]) else role
        yield (
            place,
            *hashes,
            _pack_cells(cells),
            origin and pack((address or "", *origin[1:])),
            is_whole,
            role,
        )


def _mark_unread(cells: StoredCells, slots: list[int], origin: RowOrigin) -> str | None:
    """Mark the cells that were not read. Return the row's address, unless its last page is one of them."""
    gaps = [slots[place] for place in origin.unread if cells[slots[place]] is None]
    for slot in gaps:
        cells[slot] = UNKNOWN
    return None if gaps else origin.address


def _pack_cells(cells: StoredCells) -> bytes:
    try:
        return pack(cells)
    except UnicodeEncodeError:
        return pack([cell and fix_surrogates(cell) for cell in cells])
