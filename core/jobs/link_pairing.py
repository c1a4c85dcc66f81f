"""Pairing rows by their link, which outlasts a new title and need be in no column."""

from pagepluck.core.jobs.row_history import GONE, JobHistory

_MATCH = f"""
CREATE TEMP TABLE same_link AS SELECT place, id, new.key = old.key AS has_same_key
FROM (SELECT link, place, key FROM staged WHERE link GROUP BY link HAVING count(*) = 1) AS new
JOIN (
    SELECT link, id, key FROM links JOIN items ON id = item WHERE state < {GONE}
    GROUP BY link HAVING count(*) = 1
) AS old USING (link)
"""
_ANY_HAS_ANOTHER_ROWS_KEY = """
SELECT EXISTS (
    SELECT 1 FROM same_link JOIN staged USING (place) WHERE NOT has_same_key
    AND key IN (SELECT key FROM items GROUP BY key HAVING count(*) = 1 AND state < ?)
    AND key IN (SELECT key FROM staged WHERE key GROUP BY key HAVING count(*) = 1)
)
"""


def pair_by_link(history: JobHistory, *, links_hold_cells: bool) -> None:
    """Add to `pairs` the rows that alone have their link, unless the links name places in the list.

    That shows in a row that has moved to another's link, or in links that mostly lead to other rows now.
    With `links_hold_cells`, a link's hash includes the row's own cells, so it cannot stand for another row.
    """
    history.db.execute(_MATCH)
    is_borne_out = links_hold_cells or history.one("SELECT avg(has_same_key) >= 0.5 FROM same_link")
    if is_borne_out and not history.one(_ANY_HAS_ANOTHER_ROWS_KEY, GONE):
        history.db.execute("INSERT INTO pairs SELECT place, id FROM same_link")


def store_links(history: JobHistory, first_id: int) -> None:
    """Keep the staged rows' links. A row that has no partner is stored under its place plus `first_id`."""
    history.db.execute("DELETE FROM links WHERE item NOT IN (SELECT id FROM items)")
    history.db.execute(
        "INSERT OR REPLACE INTO links SELECT ifnull(item, place + ?), link "
        "FROM staged LEFT JOIN pairs USING (place) WHERE link",
        (first_id,),
    )
