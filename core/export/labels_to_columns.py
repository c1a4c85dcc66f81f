"""Giving each label in a column of "other labels" a column of its own, once all the rows are known."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pagepluck.core.export.table_types import RowOrigin, Table
from pagepluck.core.extract import label_key, read_pairs
from pagepluck.core.recipe import OTHER_LABELS, Column
from pagepluck.core.unique_names import free_names

MOST_LABELS = 250
"""Rarer labels than these stay together in the column that they came in."""


def spread_labels(table: Table, keep: Sequence[str] = ()) -> Table:
    """Replace each such column by the columns of its labels. One that is named in `keep` also stays."""
    for place in reversed(range(len(table.columns))):
        if table.columns[place].label == OTHER_LABELS:
            table = _spread(table, place, table.columns[place].name in keep)
    return table


def _spread(table: Table, place: int, is_kept: bool) -> Table:
    counts: Counter[str] = Counter()
    spelled: dict[str, str] = {}
    has_other_text = False
    for cell in filter(None, (row[place] for row in table.rows())):
        pairs = read_pairs(cell)
        has_other_text |= len(pairs) <= cell.count("\n")
        for label in pairs:
            counts[key := label_key(label)] += 1
            spelled.setdefault(key, label)
    if has_other_text:
        # A clean-up step has made something else of the cells.
        return table
    common = {key for key, _ in counts.most_common(MOST_LABELS)}
    keys = [key for key in spelled if key in common]
    names = free_names((spelled[key] for key in keys), (column.name for column in table.columns))
    has_rest = is_kept or len(keys) < len(spelled) or not (keys or len(table.columns) > 1)
    added = [Column(name, label=spelled[key], guessed="text") for name, key in zip(names, keys, strict=True)]
    added += [table.columns[place]] * has_rest

    def rows() -> Iterator[tuple[str | None, ...]]:
        for row in table.rows():
            pairs = {
                label_key(label): (label, value) for label, value in read_pairs(row[place] or "").items()
            }
            cells = [pairs.pop(key, (None, None))[1] for key in keys]
            rest = row[place] if is_kept else "\n".join(map(": ".join, pairs.values())) or None
            yield (*row[:place], *cells, *[rest] * has_rest, *row[place + 1 :])

    def moved(old: int) -> range:
        start = old + (len(added) - 1) * (old > place)
        return range(start, start + (len(added) if old == place else 1))

    def origins() -> Iterator[RowOrigin]:
        for origin in table.origins() if table.origins else ():
            yield origin._replace(unread=tuple(new for old in origin.unread for new in moved(old)))

    return table._replace(
        columns=(*table.columns[:place], *added, *table.columns[place + 1 :]),
        rows=rows,
        origins=origins if table.origins else None,
        row_start=moved(table.row_start).start,
        level_starts=tuple(moved(start).start for start in table.level_starts),
    )
