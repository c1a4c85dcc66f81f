"""Reads a table's headers, and tells whether they run along the top or down the side."""

from itertools import islice, pairwise, takewhile, zip_longest
from statistics import fmean

from pagepluck.core.document import COLONS, Element, Page, closest, parent_or_root
from pagepluck.core.extract import grid_of, marked_header_rows, names_over_cells
from pagepluck.core.infer.features.boilerplate_regions import is_header_or_total, is_marked_header, own_cells
from pagepluck.core.infer.features.labels import has_label_tag
from pagepluck.core.infer.features.page_index import PageIndex, index_page
from pagepluck.core.infer.features.value_types import has_alnum, value_type
from pagepluck.core.infer.lists.rows.row_xpath import build_row_xpath
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW
from pagepluck.core.recipe import TableRows

ARIA_CELLS = ".//*[@role='cell' or @role='gridcell' or @role='rowheader']"
_FILTER_FIELDS = ".//select | .//input[not(@type='checkbox' or @type='hidden')]"
_MOST_FIELDS = 60
_MAX_HEADER_ROWS = 6
_MAX_ROWS_UNDER_A_HEADER = 4
_THRESHOLDS = {
    "longest header": 80,
    "sameness down a column": 0.8,
    "rows beyond a fact table": 12,
    "lead of rows, with headers": 0.3,
    "lag of rows, without": 0.05,
}


def table_rows(table: Element) -> list[Element]:
    """Return a table's own rows, without those of tables inside it."""
    return [
        row for section in table.iterchildren("thead", "tbody", "tfoot") for row in section.iterchildren("tr")
    ]


def headers_of(index: PageIndex, row: Element) -> list[str]:
    """Return the header over each column of a row's table. Two header rows give "2024 Profit"."""
    table = next(row.iterancestors("table"), None)
    lines = [] if table is None else table_rows(table)
    first = list(takewhile(lambda line: line is not row, islice(lines, _MAX_HEADER_ROWS)))
    heads = list(takewhile(lambda line: is_marked_header(line) or len(own_cells(line)) < 2, first))
    heads = [line for line in heads if len(own_cells(line)) > 1]
    if not heads and table is not None:
        heads = [line for line in marked_header_rows(table) if line is not row]
    if not heads:
        unmarked = (
            line
            for n, line in enumerate(first[:2])
            if is_header_or_total(index, line, lines[n + 1 : n + _MAX_ROWS_UNDER_A_HEADER])
        )
        heads = list(islice(unmarked, 1))
    heads = [line for line in heads if line is heads[0] or not line.xpath(_FILTER_FIELDS)]
    said = ([_header_text(index, cell) for cell in _grid_cells(line)] for line in heads)
    names = [" ".join(dict.fromkeys(filter(None, column))) for column in zip_longest(*said)]
    return names_over_cells(names, _grid_cells(heads[-1]), _grid_cells(row)) if names else []


def aria_cells(row: Element) -> list[Element]:
    """Return the cells of a row that only its ARIA roles make a table's."""
    cells: list[Element] = row.xpath(ARIA_CELLS) if row.get("role") == "row" and row.tag != "tr" else []
    return cells


def aria_headers(index: PageIndex, row: Element) -> list[str]:
    """Return the header over each of `aria_cells`; none if the table has other headers than cells."""
    table = "ancestor::*[@role='table' or @role='grid' or @role='treegrid'][1]"
    headers = row.xpath(
        f"({table}//*[@role='row'][.//@role='columnheader'])[last()]//*[@role='columnheader']"
    )
    return [_header_text(index, cell) for cell in headers] if len(headers) == len(aria_cells(row)) else []


def aria_header_over(index: PageIndex, element: Element) -> str:
    """Return the header over the ARIA cell that an element is or is in."""
    around = [element, *element.iterancestors()]
    row = next((each for each in around if each.get("role") == "row"), None)
    headed = () if row is None else zip(aria_cells(row), aria_headers(index, row), strict=False)
    return next((header for cell, header in headed if cell in around), "")


def header_over(index: PageIndex, cell: Element) -> str:
    row = parent_or_root(cell)
    headers = headers_of(index, row)
    headed = zip(_grid_cells(row), headers, strict=False) if headers else ()
    return next((header for each, header in headed if each is cell), "")


def side_header(index: PageIndex, row: Element) -> str:
    cells = own_cells(row)
    return _header_text(index, cells[0]).rstrip(":： ") if cells else ""


def is_sideways(index: PageIndex, table: Element) -> bool:
    """Tell whether the fields' names are down the side, so that each further column is a record."""
    lines = table_rows(table)
    filled = (own_cells(line) for line in lines if len(own_cells(line)) > 1 and not is_marked_header(line))
    body = list(islice(filled, _MOST_FIELDS + 1))
    if not 2 <= len(body) <= _MOST_FIELDS or not all(_is_label(index, cells[0]) for cells in body):
        return False
    if any(cell.get("rowspan") for cells in body for cell in cells[:1]):
        return False
    shapes = [[value_type(index.text(cell)) for cell in cells[1:]] for cells in body]
    down = fmean(a == b for one, other in pairwise(shapes) for a, b in zip(one, other, strict=False))
    along = [a == b for line in shapes for a, b in pairwise(line)]
    headed = is_marked_header(lines[0]) and len(own_cells(lines[0])) > 1
    if not along:
        return not headed and (
            down < _THRESHOLDS["sameness down a column"]
            or (len(body) < _THRESHOLDS["rows beyond a fact table"] and shapes[0][0] in ("words", "prose"))
        )
    return fmean(along) - down > (
        _THRESHOLDS["lead of rows, with headers"] if headed else -_THRESHOLDS["lag of rows, without"]
    )


def sideways_rows(page: Page, table: Element) -> TableRows:
    lines = table_rows(table)
    return TableRows(build_row_xpath(page, dict.fromkeys(lines, CERTAIN_ROW), lines[-1]), sideways=True)


def sideways_table_around(page: Page, element: Element) -> Element | None:
    table = closest(element, "table")
    return table if table is not None and is_sideways(index_page(page), table) else None


def sideways_list_around(page: Page, element: Element) -> Element | None:
    """Return the sideways table around an element, if it has several records."""
    table = sideways_table_around(page, element)
    return (
        table if table is not None and any(len(own_cells(line)) > 2 for line in table_rows(table)) else None
    )


def _grid_cells(row: Element) -> list[Element | None]:
    return grid_of(parent_or_root(row), last=row).get(row, [])


def _is_label(index: PageIndex, cell: Element) -> bool:
    return has_label_tag(cell) or index.text(cell).endswith(COLONS)


def _header_text(index: PageIndex, cell: Element | None) -> str:
    if cell is None:
        return ""
    hints = (inner.get("title") or inner.get("alt") or inner.get("aria-label") for inner in cell.iter("*"))
    text = index.text(cell) or next(filter(None, hints), "")
    # A long header has a tooltip or a note in it.
    if len(text) > _THRESHOLDS["longest header"]:
        text = next(filter(has_alnum, cell.itertext()), text)
    return " ".join(text.split()).strip(" ▲▼↑↓↕")
