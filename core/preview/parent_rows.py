"""The list's own cells for the detail pages that a preview shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pagepluck.core.document import Page
from pagepluck.core.infer import ListOffer, detail_offers
from pagepluck.core.preview.preview_table import Preview, PreviewRow, preview_level
from pagepluck.core.recipe import Level, Request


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


def offers_beside_parent_row(
    pages: Sequence[Page], link: str, taken: Iterable[str], parent: tuple[Page, Level, Request] | None
) -> list[ListOffer]:
    """Offer the values of the first page, which `link` leads to, that its row in the list lacks.

    `taken` are the names of the recipe's columns, and `parent` is the list's page, level and request.
    """
    listed = dict.fromkeys(taken)
    if parent:
        page, level, request = parent
        row = select_parent_rows(preview_level([page], level, {}, request), [link])
        listed.update(
            (c.name, value) for each in row.rows for c, value in zip(row.columns, each.raw, strict=True)
        )
    return detail_offers(pages[0], pages[1:], listed)
