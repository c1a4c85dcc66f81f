"""A table's headers, and which way it reads."""

from itertools import islice, pairwise, takewhile, zip_longest
from statistics import fmean

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import COLONS
from pagepluck.core.documents.walks import closest, wrapper_of
from pagepluck.core.extract.grid import grid_of
from pagepluck.core.infer.rows.kin import SURE
from pagepluck.core.infer.rows.paths import row_path
from pagepluck.core.infer.survey.labels import has_label_tag
from pagepluck.core.infer.survey.outline import Outline, outline_of
from pagepluck.core.infer.survey.regions import cells_of, frames_list, is_marked_header
from pagepluck.core.infer.survey.shapes import shape_of
from pagepluck.core.model.rows import TableRows

_MOST_FIELDS = 60


def lines_of(table: Element) -> list[Element]:
    """A table's own rows, without those of tables inside it."""
    return [
        row for section in table.iterchildren("thead", "tbody", "tfoot") for row in section.iterchildren("tr")
    ]


def headers_of(outline: Outline, row: Element) -> list[str]:
    """The header over each column of a row's table. Two header rows give names like "2024 Profit"."""
    table = next(row.iterancestors("table"), None)
    lines = [] if table is None else lines_of(table)
    first = list(takewhile(lambda line: line is not row, islice(lines, 6)))
    heads = list(takewhile(lambda line: is_marked_header(line) or len(cells_of(line)) < 2, first))
    heads = [line for line in heads if len(cells_of(line)) > 1]
    if not heads:
        unmarked = (
            line for n, line in enumerate(first[:2]) if frames_list(outline, line, lines[n + 1 : n + 4])
        )
        heads = list(islice(unmarked, 1))
    said = ([_said(outline, cell) for cell in _places_in(line)] for line in heads)
    return [" ".join(dict.fromkeys(filter(None, column))) for column in zip_longest(*said)]


def header_over(outline: Outline, cell: Element) -> str:
    row = wrapper_of(cell)
    headers = headers_of(outline, row)
    headed = zip(_places_in(row), headers, strict=False) if headers else ()
    return next((header for each, header in headed if each is cell), "")


def side_header(outline: Outline, row: Element) -> str:
    cells = cells_of(row)
    return _said(outline, cells[0]).rstrip(":： ") if cells else ""


def is_sideways(outline: Outline, table: Element) -> bool:
    """Whether the names of the fields are down the side, so that each further column is a record."""
    lines = lines_of(table)
    filled = (cells_of(line) for line in lines if len(cells_of(line)) > 1 and not is_marked_header(line))
    body = list(islice(filled, _MOST_FIELDS + 1))
    if not 2 <= len(body) <= _MOST_FIELDS or not all(_is_label(outline, cells[0]) for cells in body):
        return False
    if any(cell.get("rowspan") for cells in body for cell in cells[:1]):
        return False
    shapes = [[shape_of(outline.text(cell)) for cell in cells[1:]] for cells in body]
    down = fmean(a == b for one, other in pairwise(shapes) for a, b in zip(one, other, strict=False))
    along = [a == b for line in shapes for a, b in pairwise(line)]
    headed = is_marked_header(lines[0]) and len(cells_of(lines[0])) > 1
    if not along:
        return not headed and (down < 0.8 or (len(body) < 12 and shapes[0][0] in ("words", "prose")))
    return fmean(along) - down > (0.3 if headed else -0.05)


def sideways_rows(page: Page, table: Element) -> TableRows:
    lines = lines_of(table)
    return TableRows(row_path(page, dict.fromkeys(lines, SURE), lines[-1]), sideways=True)


def sideways_table_around(page: Page, element: Element) -> Element | None:
    table = closest(element, "table")
    return table if table is not None and is_sideways(outline_of(page), table) else None


def sideways_list_around(page: Page, element: Element) -> Element | None:
    """Such a table, if it has several records."""
    table = sideways_table_around(page, element)
    return table if table is not None and any(len(cells_of(line)) > 2 for line in lines_of(table)) else None


def _places_in(row: Element) -> list[Element | None]:
    return grid_of(wrapper_of(row), last=row).get(row, [])


def _is_label(outline: Outline, cell: Element) -> bool:
    return has_label_tag(cell) or outline.text(cell).endswith(COLONS)


def _said(outline: Outline, cell: Element | None) -> str:
    if cell is None:
        return ""
    hints = (inner.get("title") or inner.get("alt") or inner.get("aria-label") for inner in cell.iter("*"))
    return " ".join((outline.text(cell) or next(filter(None, hints), "")).split()).strip(" ▲▼↑↓↕")
