"""Staging a run's rows in a temporary table of the history, with the hashes that pair them."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

from pagepluck.core.document import fix_surrogates
from pagepluck.core.export import RowOrigin, RowPipeline, batched, first_unread, insert_rows
from pagepluck.core.jobs.history_columns import ADDRESS, RowLayout
from pagepluck.core.jobs.row_history import UNKNOWN, JobHistory, StoredCells, pack
from pagepluck.core.values import Row

SHOWN, FILTERED, GAP, PLACEHOLDER = range(4)
"""A staged row is saved; or left out by the filters; or lacks its key, as a page was not read; or stands for
a whole list that was not read, and cannot be completed later."""


def stage_rows(history: JobHistory, layout: RowLayout, pipeline: RowPipeline, *, appends: bool) -> None:
    """Put the run's rows in the temporary table `staged`, by their place in the run's table."""
    db = history.db
    db.execute(
        "CREATE TEMP TABLE staged (place INTEGER PRIMARY KEY, key INTEGER, digest INTEGER, head INTEGER, "
        "tail INTEGER, cells BLOB, origin BLOB, whole INTEGER, role INTEGER, link INTEGER)"
    )
    for batch in batched(_rows_to_stage(layout, pipeline, appends)):
        places, rows, addresses, origins, are_whole, roles, links = zip(*batch, strict=True)
        *hashes, tails = zip(*layout.hash_rows(rows, addresses, layout.new_readers), strict=True)
        link_hashes = map(layout.hash_link, links, tails) if layout.keeps_links else links
        columns = places, *hashes, tails, map(_pack_cells, rows), origins, are_whole, roles, link_hashes
        insert_rows(db, "staged", zip(*columns, strict=True))
        if not all(are_whole):
            lacks_key = f"role = {SHOWN} AND NOT whole AND NOT key"
            db.execute(f"UPDATE staged SET role = {GAP} WHERE place >= ? AND {lacks_key}", places[:1])
    if appends:
        db.execute(
            "DELETE FROM staged WHERE whole AND place NOT IN (SELECT min(place) FROM staged GROUP BY digest)"
        )


def _rows_to_stage(layout: RowLayout, pipeline: RowPipeline, appends: bool) -> Iterator[tuple[Any, ...]]:
    """Yield each row's place, cells, address and packed origin, whether it is whole, its role and link."""
    table, options, slots = pipeline.table, pipeline.options, layout.slots
    flags = pipeline.saved_flags() if options.filters or options.unique else repeat(True)
    is_in_order = slots == list(range(layout.width))
    needs_origins = appends or not table.complete or ADDRESS in layout.key or bool(options.extra)
    origins = table.origins() if table.origins and (needs_origins or layout.keeps_links) else repeat(None)
    for place, (row, origin, is_saved) in enumerate(zip(table.rows(), origins, flags, strict=False)):
        role = SHOWN if is_saved else FILTERED
        if role == FILTERED and not appends:
            continue
        cells: StoredCells = list(row) if is_in_order else _place_in_slots(row, layout)
        address = origin.address if origin else None
        if origin and origin.unread:
            address = _mark_unread(cells, slots, origin) or (None if table.level_starts else address)
            first = first_unread(row, origin.unread)
            if first <= table.row_start and table.row_start:
                role = GAP if first == max(table.level_starts) else PLACEHOLDER
        packed_origin = pack((address or "", *origin[1:4])) if origin and needs_origins else None
        link = origin.link if origin and layout.keeps_links else None
        yield place, cells, address, packed_origin, 0 if origin and origin.unread else 1, role, link


def _place_in_slots(row: Row, layout: RowLayout) -> StoredCells:
    cells: StoredCells = [UNKNOWN] * layout.width
    for slot, cell in zip(layout.slots, row, strict=True):
        cells[slot] = cell
    return cells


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
