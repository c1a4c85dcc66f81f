"""Finds tables that only a style sheet lays out: one run of like cells, with nothing around each row."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Page, self_and_ancestors
from pagepluck.core.infer.features.page_index import PageIndex, index_page
from pagepluck.core.infer.features.value_types import FIGURES, NUMERIC, value_type
from pagepluck.core.infer.lists.columns.learn_columns import resolve_rule
from pagepluck.core.infer.lists.columns.table_builder import TableBuilder
from pagepluck.core.infer.selectors.absolute_paths import unique_path
from pagepluck.core.infer.selectors.xpath_steps import name_test
from pagepluck.core.recipe import Column, Level, SiblingRows, Take

_CELLS = ("div", "span")
_WIDEST = 12
_FEWEST_ROWS = 4
_JUDGED = 120
_AGREEING = 0.85
_MOST_ELEMENTS_IN_A_CELL = 3


class FlatGrid(NamedTuple):
    rows: SiblingRows
    headers: list[str]
    """One for each column, and empty if there is no header row."""


def find_flat_grid(page: Page, element: Element) -> FlatGrid | None:
    """Return the grid that an element is in. Its width shows in where figures recur among the words."""
    index = index_page(page)
    for cell in self_and_ancestors(element, 1):
        parent = cell.getparent()
        if parent is None or cell.tag not in _CELLS or len(parent) < 2 * _FEWEST_ROWS:
            continue
        cells = list(parent.iterchildren("*"))
        if width := _width(index, cells):
            first = [index.text(each) for each in cells[:width]]
            headed = not any(value_type(text) in NUMERIC for text in first)
            test = f"position() mod {width} = 1" + " and position() > 1" * headed
            rows = SiblingRows(f"{unique_path(page, parent)}/{name_test(cell)}[{test}]")
            return FlatGrid(rows, first if headed else [""] * width)
    return None


def grid_table(page: Page, grid: FlatGrid) -> Level:
    rows = resolve_rule(page, grid.rows).rows
    table = TableBuilder(rows, keep_constant=True)
    first = rows.records[0].element
    cells = (first, *islice(first.itersiblings("*"), _WIDEST))
    for place, (header, cell) in enumerate(zip(grid.headers, cells, strict=False)):
        xpath = f"following-sibling::{name_test(cell)}[{place}]" if place else "."
        table.offer(Column(header, xpath), cell, headed=True)
        if (link := cell.find(".//a")) is not None:
            table.offer(Column("", xpath, take=Take.LINK), link)
    return Level(rows=grid.rows, columns=table.columns())


def _width(index: PageIndex, cells: list[Element]) -> int | None:
    sample = cells[:_JUDGED]
    if any(cell.tag != cells[0].tag or len(index.span(cell)) > _MOST_ELEMENTS_IN_A_CELL for cell in sample):
        return None
    # A cell holds one value.
    if 4 * sum(index.variety(cell) > 1 for cell in sample) > len(sample):
        return None
    # Cells that their classes tell apart are found as any run of siblings is.
    if len({index.classes[cell] for cell in sample[_WIDEST // 2 :]}) > 2:
        return None
    figures = [value_type(index.text(cell)) in FIGURES for cell in sample]
    widths = (n for n in range(2, _WIDEST + 1) if len(cells) % n == 0 and len(cells) >= n * _FEWEST_ROWS)
    return next((width for width in widths if _recur(figures[width:], width)), None)


def _recur(figures: list[bool], width: int) -> bool:
    """Tell whether each column holds either figures or words, and both kinds are there."""
    columns = [figures[place::width] for place in range(width)]
    usual = [Counter(column).most_common(1)[0] for column in columns]
    agree = all(count >= _AGREEING * len(column) for (_, count), column in zip(usual, columns, strict=True))
    return agree and len({kind for kind, _ in usual}) == 2
