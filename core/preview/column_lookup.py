"""Questions about a preview: which columns lead to other pages, and which column shows a node."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, Page, element_of, is_element, positions_of
from pagepluck.core.extract import extract_value, link_holder
from pagepluck.core.preview.preview_table import Preview, PreviewRow
from pagepluck.core.recipe import Column, Request, Take

_ROWS_READ = 50
_LONGEST_ROW = 20_000
_SIBLINGS = 3
_Links = set[tuple[int, str]]
"""Addresses, each with the number of its row."""


class ColumnMatch(NamedTuple):
    """A column's name, and the node that it matches."""

    column: str
    match: Node


def link_columns(preview: Preview) -> list[Column]:
    """Return the level's own columns whose values are on links."""
    return list(_links_by_column(preview))


def distinct_link_columns(preview: Preview) -> list[Column]:
    """Return the link columns, keeping only the fullest of those that lead to the same pages."""
    links = _links_by_column(preview)
    kept: list[Column] = []
    for column in sorted(links, key=lambda column: -len(links[column])):
        if not any(links[column] <= links[other] for other in kept):
            kept.append(column)
    return [column for column in links if column in kept]


def sample_sibling_links(sample: Request, links: list[Request]) -> list[Request]:
    """Choose a few more pages to learn from, from across the list: neighbours differ less."""
    others = [link for link in links if link.url != sample.url]
    return others[:: max(len(others) // _SIBLINGS, 1)][:_SIBLINGS]


def has_new_link(preview: Preview, page: Page, node: Node) -> bool:
    """Tell whether the node is on a link that no column holds."""
    if not (isinstance(node, Element) and is_element(node)) or link_holder(node) is None:
        return False
    address = extract_value(page, node, "link")
    return not any(address in row.raw for row in preview.rows)


def column_holding(preview: Preview, node: Node, preferred: str | None) -> ColumnMatch | None:
    """Return the column that shows a node: one that matches the node itself, then the preferred one."""
    element = element_of(node)
    if element is None:
        return None
    around = {node} if isinstance(node, Leaf) else {node, *element.iterancestors()}
    holders = [
        ColumnMatch(preview.columns[index].name, match)
        for row in preview.rows
        for index, match in row.located
        if match in around or (isinstance(match, Leaf) and element_of(match) is node)
    ]
    return min(holders, key=lambda holder: (holder.match != node, holder.column != preferred), default=None)


def _links_by_column(preview: Preview) -> dict[Column, _Links]:
    links: dict[Column, _Links] = {}
    for number, row in enumerate(preview.rows[:_ROWS_READ]):
        for index, column in enumerate(preview.columns[: len(row.nodes)]):
            found = links.setdefault(column, set())
            if address := _link_in(row, index, column):
                found.add((number, address))
    return {column: found for column, found in links.items() if found}


def _link_in(row: PreviewRow, index: int, column: Column) -> str | None:
    node = row.nodes[index]
    # A link that a regex finds, or that an XPath joins from an id, has no element.
    if column.take == Take.LINK and (column.group is not None or not isinstance(node, Element)):
        return row.raw[index]
    address = extract_value(row.page, node, "link") if isinstance(node, Element) else None
    return address if address and address.startswith(("http:", "https:", "file:")) else None


def row_source(page: Page, rows: Sequence[Element], node: Node | None) -> str:
    """Return the source of the row that holds a node, or of the first row. With no rows, of its parent."""
    element = None if node is None else element_of(node)
    around = [] if element is None else [element, *element.iterancestors()]
    rows = [row for row in rows if row is not page.root]
    wanted = [*(each for each in around if each in rows), *rows[:1], *around[1:2], *around[:1]]
    spans = (positions_of(page).span(each) for each in wanted)
    return next((page.source[start:end] for start, end in spans if 0 < end - start <= _LONGEST_ROW), "")
