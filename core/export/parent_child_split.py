"""Splitting a joined table in two: the parents, once each, and the lower rows with their parent's key."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress

from pagepluck.core.export.key_choice import choose_key
from pagepluck.core.export.row_fingerprints import hash_cells
from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.export.table_types import RowIdentity, RowOrigin, Table
from pagepluck.core.i18n import tr
from pagepluck.core.values import Row

_PARENTS_SAMPLED = 5000


def parent_places(table: Table) -> list[int]:
    """Return the places of the columns above the lowest rows, and of those that belong to their page."""
    return [place for place, column in enumerate(table.columns) if place < table.row_start or column.once]


def choose_parent_key(table: Table) -> tuple[int, ...]:
    places, parents = parent_places(table), dict[Row, None]()
    for row in table.rows():
        parents[tuple(row[place] for place in places)] = None
        if len(parents) == _PARENTS_SAMPLED:
            break
    key = choose_key([table.columns[place] for place in places], list(parents), table.language)
    return tuple(places[at] for at in key)


def split_child_rows(joined: RowPipeline, name: str) -> RowPipeline:
    """Return the parents' pipeline, whose `child` is that of the lower rows. Filters apply to joined rows."""
    table = joined.table
    identity = table.identity or RowIdentity()
    key, above = identity.parent_key or choose_parent_key(table), parent_places(table)
    below = [place for place in range(len(table.columns)) if place not in above]
    is_saved = joined.saved_flags()
    is_child = bytearray(len(is_saved))
    # By id, with the row that gives each its values.
    parents: dict[int, int] = {}
    seen: Counter[int] = Counter()
    last = None
    for number, row in compress(enumerate(table.rows()), is_saved):
        is_child[number] = any(row[place] for place in below)
        if (cells := [row[place] for place in above]) != last:
            last, parent = cells, hash_cells([row[place] for place in key])
            # In a table that grows, a parent's later rows come after other parents'.
            seen[parent] = 1 if joined.options.add_new else seen[parent] + 1
            parents[hash_cells([parent, seen[parent]])] = number
    if any(times > 1 for times in seen.values()):
        text = tr(
            "Some rows share their {}, so “{}” does not show which of them each of its rows belongs to."
        )
        joined.sentences.append(text.format(", ".join(table.columns[place].name for place in key), name))
    is_parent = bytearray(len(is_saved))
    for number in parents.values():
        is_parent[number] = True
    parent_ids = array("q", sorted(parents, key=parents.__getitem__))
    child_ids = array("q", compress(identity.row_ids or range(len(is_child)), is_child))
    main = _select(joined, is_parent, above, parent_ids, key, ids_from_key=True)
    main.child = name, _select(joined, is_child, [*key, *below], child_ids, (*key, *identity.key))
    joined.remarks[tr("Rows under “{}”").format(name)] = len(child_ids)
    return main


def _select(
    joined: RowPipeline,
    rows: bytearray,
    places: Sequence[int],
    ids: Sequence[int],
    key: Sequence[int],
    *,
    ids_from_key: bool = False,
) -> RowPipeline:
    table, options = joined.table, joined.options

    def origins() -> Iterator[RowOrigin]:
        for origin in compress(table.origins(), rows) if table.origins else ():
            yield origin._replace(
                unread=tuple(at for at, place in enumerate(places) if place in origin.unread)
            )

    part = table._replace(
        columns=[joined.columns[place].but(guessed=None) for place in places],
        rows=lambda: (tuple(row[place] for place in places) for row in compress(table.rows(), rows)),
        origins=origins if table.origins else None,
        identity=RowIdentity(
            ids,
            [joined.column_ids[place] for place in places],
            tuple(at for at, place in enumerate(places) if place in key),
            ids_from_key=ids_from_key,
        ),
    )
    pipeline = RowPipeline(part, options.but(filters=(), unique=(), key=()))
    pipeline.remarks, pipeline.sentences = joined.remarks, joined.sentences
    return pipeline
