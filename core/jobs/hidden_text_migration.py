"""The first refresh of a history whose rows were read without style sheets, and so may hold hidden text."""

from collections import Counter
from collections.abc import Sequence

from pagepluck.core.jobs.history_columns import RowLayout
from pagepluck.core.jobs.row_history import GONE, UNKNOWN, JobHistory, StoredCells, unpack_cells
from pagepluck.core.jobs.row_pairing import UNPAIRED_STAGED, UNPAIRED_STORED

_LOOK_AHEAD = 50


def lacks_only_hidden_text(old: str | int | None, new: str | int | None) -> bool:
    """Return whether `new` may be `old` without some stretches, such as words that the page hides."""
    remaining = iter("".join(str(old or "").split()))
    return bool(new) and all(sign in remaining for sign in "".join(str(new).split()))


def allow_for_hidden_text(history: JobHistory, layout: RowLayout) -> set[int]:
    """Pair the rows whose key lost hidden text, and return the slots in which such a loss is no change.

    A price that falls from 19.99 to 9.99 looks the same, so of numbers most in a column must have lost some.
    """
    if history.fact("reads_styles") or not history.has_rows:
        return set()
    if 2 * history.one("SELECT count(*) FROM pairs") < history.one("SELECT count(*) FROM staged"):
        _pair_shortened(history, layout)
    shortened, count = Counter[int](), 0
    query = "SELECT items.cells, staged.cells FROM pairs JOIN staged USING (place) JOIN items ON id = item"
    for packed in history.db.execute(query):
        old, new = (unpack_cells(cells, layout.width) for cells in packed)
        shortened.update(
            s for s in layout.compared if old[s] != new[s] and lacks_only_hidden_text(old[s], new[s])
        )
        count += 1
    is_text = {slot: column.type == "text" for slot, column in zip(layout.slots, layout.columns, strict=True)}
    return {slot for slot, times in shortened.items() if is_text[slot] or 2 * times > max(count, 2)}


def _pair_shortened(history: JobHistory, layout: RowLayout) -> None:
    """Pair, in their order, the left-over rows that differ only by what may be hidden text."""
    db, key = history.db, [slot for slot in layout.pairing_key if slot in layout.compared] or layout.compared
    query = f"SELECT id, cells FROM items WHERE state < {GONE} AND {UNPAIRED_STORED} ORDER BY id"
    stored = ((item, unpack_cells(cells, layout.width)) for item, cells in db.execute(query).fetchall())
    waiting: dict[int, StoredCells] = {}
    unpaired = f"SELECT place, cells FROM staged WHERE {UNPAIRED_STAGED} ORDER BY place"
    for place, cells in db.execute(unpaired).fetchall():
        waiting.update(row for _, row in zip(range(_LOOK_AHEAD - len(waiting)), stored, strict=False))
        new = unpack_cells(cells, layout.width)
        fitting = [item for item, old in waiting.items() if _fits(old, new, key)]
        if fitting:
            item = min(fitting, key=lambda item: sum(len(waiting[item][slot] or "") for slot in key))
            db.execute("INSERT INTO pairs VALUES (?, ?)", (place, item))
            del waiting[item]


def _fits(old: StoredCells, new: StoredCells, key: Sequence[int]) -> bool:
    return all(
        new[slot] != UNKNOWN and (old[slot] == new[slot] or lacks_only_hidden_text(old[slot], new[slot]))
        for slot in key
    )
