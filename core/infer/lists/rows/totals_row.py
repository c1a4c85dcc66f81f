"""Finds a table's totals row, which would count everything twice in a sum of the column."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from pagepluck.core.document import Element, Page, visible_text
from pagepluck.core.extract import GridRow, grid_rows
from pagepluck.core.infer.features.boilerplate_regions import TOTAL_WORDS, own_cells
from pagepluck.core.infer.features.page_index import records_of
from pagepluck.core.infer.features.value_types import has_digit, has_letter
from pagepluck.core.infer.lists.rows.table_headers import table_rows
from pagepluck.core.infer.selectors.xpath_steps import exact_text_test
from pagepluck.core.recipe import Column, RowRule, TableRows
from pagepluck.core.values import convert_rows

_LABEL = re.compile(
    rf"(?:grand |sub-?)?(?:{TOTAL_WORDS}|totale|totaux|sum|overall|world(?:wide)?|insgesamt|всего)"
    r"(?:\W*|\s*\(.*\)|,? (?:for |of )?all\b.*)",
    re.IGNORECASE,
)
_HAS_TOTAL_WORD = re.compile(rf"(?:{TOTAL_WORDS}|小计)(?![a-z])", re.IGNORECASE)
_FEWEST_ROWS = 3
_MOST_ROWS = 2000
_MAX_LAST_ROWS = 3
_MAX_CELLS_FOR_A_LABEL = 3
_LEAST_SUM_BEYOND_CHANCE = 1000


class TotalsRow(NamedTuple):
    element: Element
    label: str
    is_taken: bool
    other_rows: RowRule
    """The rows without it if it is taken, and with it if it is not."""


def find_totals_row(page: Page, rows: RowRule | None) -> TotalsRow | None:
    """Return the subtotals, or a first or last row that is called a total or holds the others' sums."""
    if not isinstance(rows, str | TableRows) or getattr(rows, "sideways", False):
        return None
    taken = [record.element for record in records_of(page, rows)]
    table = next(taken[0].iterancestors("table"), None) if taken and taken[0].tag == "tr" else None
    if table is None:
        return None
    lines = table_rows(table)
    own = set(taken).intersection(lines)
    if not own:
        return None
    xpath = rows if isinstance(rows, str) else rows.xpath
    if subtotals := _subtotal_cells(page, [line for line in lines if line in own]):
        tests = " or ".join(dict.fromkeys(map(exact_text_test, subtotals)))
        rule = _with_xpath(rows, f"({xpath})[not(*[{tests}])]")
        return TotalsRow(next(subtotals[0].iterancestors("tr")), visible_text(subtotals[0]), True, rule)
    last_three, around_first = lines[::-1][:_MAX_LAST_ROWS], lines[max(lines.index(taken[0]) - 1, 0) :][:2]
    for line in dict.fromkeys([*last_three, *around_first]):
        others = [other for other in lines if other in own and other is not line]
        if len(others) >= _FEWEST_ROWS and (cell := _label_cell(page, line, others)) is not None:
            rule = _with_xpath(rows, _toggle_row(xpath, cell, line in own))
            return TotalsRow(line, visible_text(cell), line in own, rule)
    return None


def _with_xpath(rows: str | TableRows, xpath: str) -> RowRule:
    return xpath if isinstance(rows, str) else rows.but(xpath=xpath)


def _subtotal_cells(page: Page, lines: list[Element]) -> list[Element]:
    """Return the labels of the rows that are called totals and sum up a group, if there are several."""
    found, start = [], 0
    for index, line in enumerate(lines[:_MOST_ROWS]):
        cells = own_cells(line)[:_MAX_CELLS_FOR_A_LABEL]
        label = next((cell for cell in cells if _HAS_TOTAL_WORD.search(visible_text(cell))), None)
        if label is not None:
            found += [label] if any(_sums(page, grid_rows([line, *lines[start:index]]), fewest=1)) else []
            start = index + 1
    return found if len(found) > 1 else []


def _label_cell(page: Page, line: Element, others: list[Element]) -> Element | None:
    cells = own_cells(line)
    worded = [cell for cell in cells[:_MAX_CELLS_FOR_A_LABEL] if has_letter(visible_text(cell))]
    if not worded or not has_digit(visible_text(line)):
        return None
    if _LABEL.fullmatch(visible_text(worded[0])):
        return worded[0]
    sums = list(_sums(page, grid_rows([line, *others]))) if len(others) <= _MOST_ROWS else []
    # A small figure may be the sum of the others by chance.
    return worded[0] if len(sums) > 1 or any(total >= _LEAST_SUM_BEYOND_CHANCE for total in sums) else None


def _sums(page: Page, lines: list[GridRow], fewest: int = _FEWEST_ROWS) -> Iterator[Decimal]:
    """Yield the first line's figures that are the sum of their column."""
    for place in range(len(lines[0].cells)):
        cells = dict.fromkeys(line.cells[place] for line in lines if place < len(line.cells))
        texts = [(None if cell is None else visible_text(cell),) for cell in cells]
        if has_digit(texts[0][0] or ""):
            total, *rest = (row[0] for row in convert_rows([Column("", type="number")], texts, page.language))
            figures = [figure for figure in rest if isinstance(figure, Decimal) and figure]
            if isinstance(total, Decimal) and len(figures) >= fewest and total == sum(figures):
                yield total


def _toggle_row(xpath: str, cell: Element, is_taken: bool) -> str:
    test = f"*[{exact_text_test(cell)}]"
    without, within = f"[not({test})]", f"/ancestor::table[1]/*/tr[{test}]"
    # An earlier choice is taken back, so that the path does not grow with each change of mind.
    if not is_taken and xpath.startswith("(") and xpath.endswith(f"){without}"):
        return xpath[1 : -len(without) - 1]
    if is_taken and xpath.endswith(f")[1]{within}"):
        return xpath[: (len(xpath) - len(f" | ()[1]{within}")) // 2]
    return f"({xpath}){without}" if is_taken else f"{xpath} | ({xpath})[1]{within}"
