"""The list's own cells for the detail pages that a preview shows."""

from collections.abc import Sequence
from dataclasses import replace

from pagepluck.core.preview.preview_table import Preview, PreviewRow


def select_parent_rows(listed: Preview, links: Sequence[str]) -> Preview:
    """Return a row of the list's own columns for each link. One that no row has gives an incomplete row."""
    if not listed.rows:
        return Preview()
    own = len(listed.rows[0].nodes)
    by_link = {row.link.url: row for row in reversed(listed.rows) if row.link}
    empty = PreviewRow(
        listed.rows[0].page, listed.rows[0].element, (None,) * own, (), False, None, (None,) * own
    )
    rows = (by_link.get(link, empty) for link in links)
    return Preview(
        listed.columns[:own],
        tuple(
            replace(row, raw=row.raw[:own], values=row.values[:own], complete=row is not empty)
            for row in rows
        ),
    )
