"""Finding a page's records, and what a column matches in each. One class for each kind of row."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from pagepluck.core.document import (
    Element,
    Page,
    RegexBudget,
    as_node,
    element_of,
    evaluate,
    is_element,
    is_shown,
    markup_text,
)
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract.table_grid import Grid, grid_of
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, LineRows, RegexRows, RowRule, SiblingRows, TableRows, Take

if TYPE_CHECKING:
    import regex

    from pagepluck.core.extract.preformatted_lines import Part


_SIBLING_STEP = re.compile(r"following-sibling::(\w+)(?=[\[/]|$)")
_SHORT_RUN = 30


class Record:
    """A row that is one element."""

    is_hidden = False
    """Whether `find_rows` kept it though the page hides it."""

    def __init__(self, element: Element) -> None:
        self.element = element

    @property
    def elements(self) -> list[Element]:
        """The elements that are this row's alone. A row that is only a stretch of text has none."""
        return [self.element]

    def matches(self, column: Column) -> list[Any]:
        return _as_list(evaluate(column.xpath or ".", self.element))

    def source(self, page: Page) -> str:
        """The raw source that a column with a regex and no XPath reads."""
        from pagepluck.core.document import positions_of

        start, end = positions_of(page).span(self.element)
        return page.source[start:end]


class WholePage(Record):
    """A row that is the whole page."""

    def source(self, page: Page) -> str:
        return page.source


class SiblingRun(Record):
    """A row that is several siblings. A match among later rows' siblings is not this row's."""

    def __init__(self, element: Element, starts: set[Element]) -> None:
        super().__init__(element)
        self.members = [element]
        for sibling in element.itersiblings():
            if sibling in starts:
                break
            self.members.append(sibling)
        self._members = set(self.members)

    @property
    def elements(self) -> list[Element]:
        return list(filter(is_element, self.members))

    def matches(self, column: Column) -> list[Any]:
        if column.xpath is None or "following" not in column.xpath:
            return super().matches(column)
        found = _as_list(evaluate(self._limit_to_members(column.xpath), self.element))
        return [match for match in found if self._holds(match)]

    def source(self, page: Page) -> str:
        from pagepluck.core.document import positions_of

        positions = positions_of(page)
        return page.source[positions.span(self.element)[0] : positions.span(self.members[-1])[1]]

    def _limit_to_members(self, xpath: str) -> str:
        """The same path, limited to this row's siblings. As written it would test every later row's too."""
        step = _SIBLING_STEP.match(xpath)
        if step is None or len(self.members) > _SHORT_RUN:
            return xpath
        count = max(1, sum(member.tag == step[1] for member in self.members[1:]))
        return f"({' | '.join(f'{step[0]}[{n + 1}]' for n in range(count))}){xpath[step.end() :]}"

    def _holds(self, match: object) -> bool:
        node = as_node(match)
        if node is None:
            return True
        owner = node if isinstance(node, Element) else node.owner
        return owner in self._members or any(above in self._members for above in owner.iterancestors())


class GridRow(Record):
    """A row of a table, with the cell at each position of its grid."""

    def __init__(self, element: Element, cells: list[Element | None]) -> None:
        super().__init__(element)
        self.cells = cells

    @property
    def is_merged(self) -> bool:
        """Whether the grid differs from the row's own cells."""
        return self.cells != list(self.element.iterchildren("td", "th"))

    def matches(self, column: Column) -> list[Any]:
        if column.cell is None:
            return super().matches(column)
        cell = self.cells[column.cell - 1] if 0 < column.cell <= len(self.cells) else None
        return [] if cell is None else _as_list(evaluate(column.xpath or ".", cell))


class GridColumn(GridRow):
    """A row that is a column of a table with its headers down the side. Its element is its first cell."""


class RegexMatch(Record):
    """A row that is one match of a regex in the page's source."""

    def __init__(self, root: Element, match: regex.Match[str]) -> None:
        super().__init__(root)
        self.match = match

    @property
    def elements(self) -> list[Element]:
        return []

    def matches(self, column: Column) -> list[Any]:
        if column.group is None:
            return super().matches(column)
        try:
            text = self.match.group(column.group)
        except IndexError:
            raise SelectorError(
                tr("The rows' regex has no group {}. Choose one it has.").format(column.group)
            ) from None
        return [] if text is None else [text if column.take == Take.HTML else markup_text(text)]

    def source(self, page: Page) -> str:
        return self.match.group()


class TextLine(Record):
    """A row that is one line of preformatted text. Its element holds all the lines."""

    def __init__(self, element: Element, text: str, parts: list[Part | None]) -> None:
        super().__init__(element)
        self.text, self.parts = text, parts

    @property
    def elements(self) -> list[Element]:
        return []

    def matches(self, column: Column) -> list[Any]:
        if column.cell is None:
            return super().matches(column) if column.xpath else [self.text]
        part = self.parts[column.cell - 1] if 0 < column.cell <= len(self.parts) else None
        if part and isinstance(part.node, Element):
            return _as_list(evaluate(column.xpath or ".", part.node))
        return [part.text] if part and not column.takes_url else []

    def source(self, page: Page) -> str:
        return self.text


def is_shown_match(match: object, record: Element) -> bool:
    """Whether a column's match is shown wherever its record is."""
    node = as_node(match)
    element = node if node is None or isinstance(node, Element) else element_of(node)
    return element is None or is_shown(element, record)


def find_records(page: Page, rows: RowRule | None) -> list[Record]:
    """The records that a rule for rows gives on a page."""
    match rows:
        case None:
            return [WholePage(page.root)]
        case str():
            return [Record(element) for element in _elements(page, rows)]
        case SiblingRows():
            elements = _elements(page, rows.xpath)
            starts = set(elements)
            return [SiblingRun(element, starts) for element in elements]
        case TableRows():
            lines = grid_rows(_elements(page, rows.xpath))
            return _transpose(lines) if rows.sideways else list(lines)
        case LineRows():
            from pagepluck.core.extract.preformatted_lines import split_lines

            blocks = _elements(page, rows.xpath)
            return [TextLine(block, *line) for block in blocks for line in split_lines(block).lines]
        case RegexRows():
            return [RegexMatch(page.root, match) for match in RegexBudget().find_all(rows.regex, page.source)]


def grid_rows(rows: list[Element]) -> list[GridRow]:
    """Each `tr` as a row of its table's grid."""
    grid: Grid = {}
    for row in rows:
        if row.tag == "tr" and row not in grid and (section := row.getparent()) is not None:
            grid |= grid_of(section)
    return [GridRow(row, grid.get(row, [])) for row in rows]


def _transpose(lines: list[GridRow]) -> list[Record]:
    records: list[Record] = []
    for cells in list(zip_longest(*(line.cells for line in lines)))[1:]:
        filled = [cell for cell in cells if cell is not None]
        if any(cell.tag == "td" for cell in filled):
            records.append(GridColumn(filled[0], list(cells)))
    return records


def _elements(page: Page, xpath: str) -> list[Element]:
    found = page.xpath(xpath)
    if not isinstance(found, list) or not all(map(is_element, found)):
        raise SelectorError(
            tr(
                "The rows' XPath {} gives text or a number, but a row is an element. "
                "Let it end at an element, without /text() or /@name."
            ).format(xpath)
        )
    return found


def _as_list(result: Any) -> list[Any]:
    return result if isinstance(result, list) else [result]
