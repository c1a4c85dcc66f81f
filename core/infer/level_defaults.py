"""Completes a learned level with its table's headers, its rules for hidden content, and date types."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from pagepluck.core.document import Element, Page, as_node, element_of, is_data, is_shown, parent_or_root
from pagepluck.core.extract import (
    AlignedRow,
    GridRow,
    Record,
    align_rows,
    cells_of,
    grid_rows,
    headers_over,
    is_aria_row,
    locate_column,
    read_column,
    split_cell_step,
)
from pagepluck.core.infer.features.page_index import index_page, records_of
from pagepluck.core.infer.lists.rows.table_headers import headers_of
from pagepluck.core.infer.picks import Pick
from pagepluck.core.recipe import Column, Level, SiblingRows, TableRows, Take
from pagepluck.core.values import guess_type, is_relative_date, may_stand_for_date, resolved_date

AnyLevel = TypeVar("AnyLevel", bound=Level)
_SAMPLE = 20


def complete_level(page: Page, level: AnyLevel, before: Level, picks: Sequence[Pick] = ()) -> AnyLevel:
    """Return a level with its headers, its rule for hidden rows and matches, and its relative dates typed.

    `before` is the level that it was learned from. What that has already is left as it is.
    """
    if page.kind != "html":
        return level
    records = records_of(page, level.rows)
    if not records or is_data(records[0].element):
        return level
    old = {column.name for column in before.columns}
    columns = [c if c.name in old else _as_dates(page, records[:_SAMPLE], c) for c in level.columns]
    level = level.but(columns=tuple(_with_visibility(column, picks) for column in columns))
    if before.rows is None and isinstance(level.rows, str | SiblingRows | TableRows):
        level = level.but(hidden_rows="distinct")
    if level.headers and getattr(level.rows, "xpath", level.rows) == getattr(
        before.rows, "xpath", before.rows
    ):
        moved = {column.name for column in level.columns if column not in before.columns}
        return _in_header_order(level, records, moved & {pick.name for pick in picks})
    return level.but(headers=table_headers(page, level))


def table_headers(page: Page, level: Level) -> tuple[str, ...]:
    """Return the header over each cell of a level's rows; none unless they are a headed table's."""
    rule = level.rows
    if not (isinstance(rule, str) or (isinstance(rule, TableRows) and not rule.sideways)):
        return ()
    elements = [record.element for record in records_of(page, rule)[:_SAMPLE]]
    if elements and all(map(is_aria_row, elements)):
        headers = headers_over(elements[0])
        is_one_table = sum(map(bool, headers)) > 1 and headers == headers_over(elements[-1])
        return headers if is_one_table else ()
    if not elements or any(element.tag != "tr" or is_data(element) for element in elements):
        return ()
    rows = grid_rows(elements)
    # Paths such as td[3] count the grid's places only in rows with no merged cell.
    usable = rows if isinstance(rule, TableRows) else [row for row in rows if not row.is_merged]
    if 2 * len(usable) <= len(rows):
        return ()
    typical = sorted(usable, key=lambda row: len(row.cells))[len(usable) // 2].element
    headers = headers_over(typical) if any(headers_of(index_page(page), typical)) else ()
    is_usable = sum(map(bool, headers)) > 1
    return headers if is_usable and not _has_other_headers(rows, headers) else ()


def _has_other_headers(rows: Sequence[Record], headers: tuple[str, ...]) -> bool:
    """Tell whether the rows come from several tables whose headers differ."""
    firsts = {parent_or_root(row.element): row.element for row in reversed(rows)}
    return any(set(headers_over(row)) - {""} != set(headers) - {""} for row in firsts.values())


def _in_header_order(level: AnyLevel, records: list[Record], names: Collection[str]) -> AnyLevel:
    """Renumber the columns that were just learned on a page whose cells are in another order."""
    rows = align_rows(records[:_SAMPLE], level.headers)
    if not names or not all(isinstance(row, AlignedRow) for row in rows) or not rows:
        return level
    headers, row = list(level.headers), GridRow(rows[0].element, cells_of(rows[0].element))
    here = headers_over(row.element)

    def renumber(column: Column) -> Column:
        found = locate_column([row], column)[0]
        node = None if found is None else as_node(found)
        element = None if node is None else element_of(node)
        around = () if element is None else (element, *element.iterancestors())
        header = next((text for text, cell in zip(here, row.cells, strict=False) if cell in around), "")
        step = split_cell_step(column.xpath or "", row.element)
        if not header or not (column.cell or step):
            return column
        headers.extend([] if header in headers else [header])
        place = headers.index(header) + 1
        return column.but(cell=place) if column.cell or not step else column.but(xpath=f"*[{place}]{step[2]}")

    columns = tuple(renumber(column) if column.name in names else column for column in level.columns)
    return level.but(columns=columns, headers=tuple(headers))


def _with_visibility(column: Column, picks: Sequence[Pick]) -> Column:
    """Limit a column to shown values if its clicks were on shown ones, and none on a hidden one."""
    own = [pick for pick in picks if pick.name == column.name and pick.wanted]
    if not (column.visible or any(pick.visible for pick in own)):
        return column
    elements = (element_of(node) for pick in own if (node := as_node(pick.node)) is not None)
    return column.but(visible=all(element is None or is_shown(element) for element in elements))


def _as_dates(page: Page, records: list[Record], column: Column) -> Column:
    """Make dates of a text column that says "3 days ago", or whose elements carry their exact time."""
    if column.type != "text" or column.take != Take.TEXT or column.fact:
        return column
    texts = list(filter(None, read_column(page, records[:3], column)))
    nodes = locate_column(records[:3], column)
    has_time = any(isinstance(n, Element) and n.xpath("(.//@datetime | ../@datetime)[1]") for n in nodes)
    if not (has_time or any(may_stand_for_date(text, page.language) for text in texts)):
        return column
    dated = column.but(type="date", guessed=None)
    values = list(filter(None, read_column(page, records, dated)))
    # Coarse ones stay text in their cells, and say nothing against the others.
    exact = [v for v in values if resolved_date(v, page.language) or not is_relative_date(v, page.language)]
    guess = guess_type(column, exact, page.language)
    return dated.but(date_order=guess.date_order) if guess.type == "date" else column
