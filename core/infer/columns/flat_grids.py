"""Tables that only a style sheet lays out: one run of like cells, with nothing around each row."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.walks import lineage
from pagepluck.core.infer.columns.choice import Choice
from pagepluck.core.infer.columns.lists import records_of
from pagepluck.core.infer.paths.routes import only_route
from pagepluck.core.infer.paths.steps import name_test
from pagepluck.core.infer.survey.outline import Outline, outline_of
from pagepluck.core.infer.survey.shapes import FIGURES, NUMERIC, shape_of
from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level
from pagepluck.core.model.rows import SiblingRows

_CELLS = ("div", "span")
_WIDEST = 12
_FEWEST_ROWS = 4
_JUDGED = 120
_AGREEING = 0.85


class FlatGrid(NamedTuple):
    rows: SiblingRows
    headers: list[str]
    """One for each column, and empty if there is no header row."""


def flat_grid(page: Page, element: Element) -> FlatGrid | None:
    """The grid that an element is in. Its width shows in where the figures recur among the words."""
    outline = outline_of(page)
    for cell in lineage(element, 1):
        parent = cell.getparent()
        if parent is None or cell.tag not in _CELLS or len(parent) < 2 * _FEWEST_ROWS:
            continue
        cells = list(parent.iterchildren("*"))
        if width := _width(outline, cells):
            first = [outline.text(each) for each in cells[:width]]
            headed = not any(shape_of(text) in NUMERIC for text in first)
            test = f"position() mod {width} = 1" + " and position() > 1" * headed
            rows = SiblingRows(f"{only_route(page, parent)}/{name_test(cell)}[{test}]")
            return FlatGrid(rows, first if headed else [""] * width)
    return None


def grid_table(page: Page, grid: FlatGrid) -> Level:
    rows = records_of(page, grid.rows).rows
    table = Choice(rows, keep_constant=True)
    first = rows.records[0].element
    cells = (first, *islice(first.itersiblings("*"), _WIDEST))
    for place, (header, cell) in enumerate(zip(grid.headers, cells, strict=False)):
        xpath = f"following-sibling::{name_test(cell)}[{place}]" if place else "."
        table.offer(Column(header, xpath), cell, headed=True)
        if (link := cell.find(".//a")) is not None:
            table.offer(Column("", xpath, take="link"), link)
    return Level(rows=grid.rows, columns=table.columns())


def _width(outline: Outline, cells: list[Element]) -> int | None:
    sample = cells[:_JUDGED]
    if any(cell.tag != cells[0].tag or len(outline.span(cell)) > 3 for cell in sample):
        return None
    # Cells that their classes tell apart are found as any run of siblings is.
    if len({outline.classes[cell] for cell in sample[_WIDEST // 2 :]}) > 2:
        return None
    figures = [shape_of(outline.text(cell)) in FIGURES for cell in sample]
    widths = (n for n in range(2, _WIDEST + 1) if len(cells) % n == 0 and len(cells) >= n * _FEWEST_ROWS)
    return next((width for width in widths if _recur(figures[width:], width)), None)


def _recur(figures: list[bool], width: int) -> bool:
    """Whether each column holds either figures or words, and both kinds are there."""
    columns = [figures[place::width] for place in range(width)]
    usual = [Counter(column).most_common(1)[0] for column in columns]
    agree = all(count >= _AGREEING * len(column) for (_, count), column in zip(usual, columns, strict=True))
    return agree and len({kind for kind, _ in usual}) == 2
