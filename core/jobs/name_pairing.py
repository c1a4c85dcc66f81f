"""Pairing rows by their name where the key is empty, as when a row loses or gains its link."""

from pagepluck.core.jobs.history_columns import RowLayout
from pagepluck.core.jobs.row_history import GONE, PRESENT, JobHistory, unpack_cells
from pagepluck.core.jobs.row_staging import GAP

_ANY_LACKS_KEY = f"""
SELECT EXISTS (SELECT 1 FROM staged WHERE NOT key AND place NOT IN (SELECT place FROM pairs))
OR EXISTS (SELECT 1 FROM items WHERE NOT key AND state < {GONE} AND id NOT IN (SELECT item FROM pairs))
"""
# In a table that grows, an old row that was not seen last time may be a namesake, and would be overwritten.
_PAIR = f"""
INSERT OR IGNORE INTO pairs SELECT place, id
FROM (SELECT name_of(cells) AS name, place, key, head, role FROM staged GROUP BY 1 HAVING count(*) = 1) AS new
JOIN (
    SELECT name_of(cells) AS name, id, key, head, state, kept FROM items WHERE state < {GONE}
    GROUP BY 1 HAVING count(*) = 1
) AS old USING (name)
WHERE NOT (new.key AND old.key) AND role < {GAP} AND (state = {PRESENT} OR NOT kept)
AND (new.head = old.head OR NOT ?)
"""


def pair_by_name(history: JobHistory, layout: RowLayout) -> None:
    """Add to `pairs` the left-over rows that alone have their name, if one of the two has no key."""
    if not history.one(_ANY_LACKS_KEY) or (slot := layout.find_name_slot()) is None:
        return
    history.db.create_function("name_of", 1, lambda cells: unpack_cells(cells, layout.width)[slot] or None)
    history.db.execute(_PAIR, (layout.row_start,))
