"""Pairing a run's rows with the stored ones. It is done in SQLite, so that memory stays flat."""

from pagepluck.core.jobs.history_columns import RowLayout
from pagepluck.core.jobs.link_pairing import pair_by_link
from pagepluck.core.jobs.name_pairing import pair_by_name
from pagepluck.core.jobs.row_history import GONE, JobHistory

UNPAIRED_STAGED = "place NOT IN (SELECT place FROM pairs)"
UNPAIRED_STORED = "id NOT IN (SELECT item FROM pairs)"
"""The conditions on `staged` and on `items` for a row that has no partner."""

_PAIR_UNIQUE = """
INSERT OR IGNORE INTO pairs SELECT place, id
FROM (SELECT key, place FROM staged WHERE key GROUP BY key HAVING count(*) = 1)
JOIN (SELECT key, id FROM items GROUP BY key HAVING count(*) = 1) USING (key)
"""
_PAIR_IN_ORDER = """
WITH new AS (
    SELECT place, {by}, row_number() OVER (PARTITION BY {by} ORDER BY place) AS nth
    FROM staged WHERE {new}
), old AS (
    SELECT id, {by}, row_number() OVER (PARTITION BY {by} ORDER BY {order}) AS nth
    FROM items WHERE {old}
)
INSERT INTO pairs SELECT place, id FROM new JOIN old USING ({by}, nth)
"""
_AS_MANY_AS_STORED = (
    "key IN (SELECT key FROM (SELECT key, count(*) FROM staged GROUP BY key "
    "INTERSECT SELECT key, count(*) FROM items GROUP BY key))"
)
_ALONE = "key IN (SELECT key FROM staged GROUP BY key HAVING count(*) = 1)"


def pair_rows(history: JobHistory, layout: RowLayout, *, is_cautious: bool) -> None:
    """Fill the temporary table `pairs`.

    With `is_cautious`, as where a wrong pair would lose a row or misplace a note, a shared key is not enough.
    """

    def pair(by: str, new: str = "1", old: str = "1", order: str = "state, id") -> None:
        if history.one("SELECT count(*) FROM pairs") < most_pairs:
            new, old = f"{UNPAIRED_STAGED} AND {new}", f"{UNPAIRED_STORED} AND {old}"
            history.db.execute(_PAIR_IN_ORDER.format(by=by, new=new, old=old, order=order))

    history.db.execute("CREATE TEMP TABLE pairs (place INTEGER PRIMARY KEY, item INTEGER UNIQUE)")
    if not history.has_rows:
        return
    most_pairs = history.one("SELECT min(count(*), (SELECT count(*) FROM items)) FROM staged")
    if layout.pairs_by_link:
        pair_by_link(history, links_hold_cells=layout.links_hold_cells)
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
    if history.one("SELECT count(*) FROM pairs") < most_pairs:
        pair_by_name(history, layout)
