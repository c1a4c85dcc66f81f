"""Noticing that rows which look new are stored ones that the key no longer recognises."""

from collections import Counter

from pagepluck.core.errors import OutputError
from pagepluck.core.export import Stability, rate_stability
from pagepluck.core.i18n import tr
from pagepluck.core.jobs.history_columns import ADDRESS, SAMPLED_ROWS, RowLayout
from pagepluck.core.jobs.row_history import GONE, JobHistory, StoredCells, unpack_cells
from pagepluck.core.jobs.row_pairing import UNPAIRED_STAGED, UNPAIRED_STORED
from pagepluck.core.jobs.row_staging import SHOWN

_NEARLY_ALL = 0.9
_FEW = 5


class KeyMismatch(OutputError):
    """Rows that are new by the job's key are stored ones by `other_key`. Nothing was saved."""

    def __init__(self, name: str, key: tuple[str, ...], other_key: tuple[str, ...], count: int) -> None:
        text = tr(
            "Rows that are new by {0}, but that {1} has already by {2}: {3:,}. Nothing was saved, so that "
            "none is there twice. Make {2} the key, or accept them as new rows (--accept)."
        )
        super().__init__(text.format(", ".join(key), name, ", ".join(other_key), count))
        self.other_key = other_key


def find_other_key(history: JobHistory, layout: RowLayout, *, is_partial: bool) -> tuple[int, int] | None:
    """Return a slot by which unpaired rows match unpaired stored ones, and how many do.

    One match is enough in a column that is more stable than a weak key. Otherwise half the rows must match.
    A run that `is_partial` has left out the rows that it knew, so a few matches among its rest prove nothing.
    """

    def read(query: str) -> list[StoredCells]:
        return [
            unpack_cells(cells, layout.width)
            for (cells,) in history.db.execute(f"{query} LIMIT {SAMPLED_ROWS}")
        ]

    unpaired = f"FROM staged WHERE role = {SHOWN} AND {UNPAIRED_STAGED}"
    left = f"SELECT cells FROM items WHERE (state < {GONE} OR kept) AND {UNPAIRED_STORED}"
    if not history.one(f"SELECT EXISTS ({left})") or not (new := read(f"SELECT cells {unpaired}")):
        return None
    ranks = {
        slot: rate_stability(layout.columns, layout.sample, place, layout.language)
        for place, slot in enumerate(layout.slots)
    } | {ADDRESS: Stability.LINK}
    weakest = min((ranks[slot] for slot in layout.pairing_key), default=Stability.FIGURE)
    # As a key that is in use, such a figure is more likely a name than a rank.
    weakest = Stability.WORDS if weakest == Stability.FIGURE_IN_WORDS else weakest
    stored = read("SELECT cells FROM items ORDER BY id DESC")
    wanted = {
        slot: {text for cells in new if (text := cells[slot])}
        for slot in layout.compared
        if ranks[slot] > Stability.FIGURE and [slot] != layout.pairing_key
        if _tells_apart(stored, slot) and _tells_apart(new, slot)
    }
    matches: Counter[int] = Counter()
    for (packed,) in history.db.execute(left) if wanted else ():
        cells = unpack_cells(packed, layout.width)
        for slot, texts in wanted.items():
            if (text := cells[slot]) in texts and text:
                texts.remove(text)
                matches[slot] += 1
    share = history.one(f"SELECT count(*) {unpaired}") / history.one("SELECT count(*) FROM staged") / len(new)
    fewest = max(2, min(_FEW, len(stored) // 2)) if is_partial else 2
    for slot in sorted(matches, key=lambda slot: (-matches[slot], -ranks[slot])):
        is_better = weakest < min(ranks[slot], Stability.LINK)
        if is_better or (matches[slot] >= fewest and matches[slot] * share >= 0.5):
            return slot, matches[slot]
    return None


def _tells_apart(rows: list[StoredCells], slot: int) -> bool:
    texts = [cells[slot] for cells in rows if cells[slot]]
    return len(set(texts)) >= _NEARLY_ALL * len(texts)
