"""Learns tables that are lines of preformatted text, as a file listing is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pagepluck.core.document import Element, Node, Page, as_node, closest, element_of, get_or_compute, is_data
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Part, TextTable, read_column, split_lines
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.page_index import records_of
from pagepluck.core.infer.picks import Pick
from pagepluck.core.recipe import Column, Level, LineRows, Take
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import guess_type

_FEWEST_LINES = 3
_SHARE_OF_LINES = 0.6
"""Of a block's lines, how many must be records. In a program's source few are."""
_SAMPLE = 300


class LineTable(NamedTuple):
    block: Element
    rule: LineRows
    table: TextTable


def line_table_around(page: Page, node: Any) -> LineTable | None:
    """Return the table of lines that a node is in, or is."""
    found = as_node(node)
    element = None if found is None or is_data(found) else element_of(found)
    block = None if element is None else closest(element, "pre")
    return None if block is None else get_or_compute(page, ("lines", block), lambda: _read_block(page, block))


def suggest_line_table(page: Page) -> tuple[Level, Element] | None:
    """Return the level for a page's longest table of lines, with the element that holds it."""
    found = filter(None, (line_table_around(page, block) for block in page.html_elements("pre")))
    best = max(found, key=lambda each: len(each.table.lines), default=None)
    return best and (whole_line_table(page, best), best.block)


def whole_line_table(page: Page, found: LineTable) -> Level:
    """Return a level with a column for each aligned part, and for the links of a part that has them."""
    columns: list[Column] = []
    for place, parts in enumerate(zip(*(parts for _, parts in found.table.lines), strict=True)):
        if any(parts):
            columns.append(_column(page, found, place, [column.name for column in columns]))
        if 2 * sum(map(_is_link, parts)) > len(parts):
            name = free_name(tr("Link"), [column.name for column in columns])
            columns.append(Column(name, cell=place + 1, take=Take.LINK))
    return Level(rows=found.rule, columns=tuple(columns))


def learn_lines(page: Page, picks: Sequence[Pick], base: Level) -> Level | None:
    """Learn the columns of picks in a table of lines; None if they are elsewhere.

    A click does not say where in a stretch of text it was, so it takes each part of that stretch.
    """
    found = line_table_around(page, picks[0].node)
    is_started = isinstance(base.rows, LineRows)
    if not is_started and (found is None or base.rows is not None):
        return None
    columns: dict[str, Column] = {}
    for pick in picks:
        if is_started and not pick.wanted:
            raise LearnError(tr("A line of text cannot be left out by a click. Use a filter when you save."))
        places = _places_of(found, pick) if found and pick.wanted else []
        if not found or not places:
            if not is_started:
                return None
            raise LearnError(tr("These rows are lines of text. Click a value in one of those lines."))
        first, *others = places
        own = Column(pick.name, cell=first + 1, take=pick.take)
        columns[pick.name] = _with_guessed_type(page, found.rule, own)
        for place in others:
            known = [*base.columns, *columns.values()]
            if all(column.cell != place + 1 for column in known):
                names = [*(column.name for column in known), *(each.name for each in picks)]
                extra = _column(page, found, place, names)
                columns[extra.name] = extra
    assert found is not None
    return Level(rows=base.rows if is_started else found.rule, columns=tuple(columns.values()))


def line_column_name(page: Page, node: Node, taken: Sequence[str]) -> str | None:
    """Return a name for the first part that a node is or starts; None outside a table of lines."""
    found = line_table_around(page, node)
    places = _places_of(found, Pick("", node)) if found else []
    return _column(page, found, places[0], taken).name if found and places else None


def _read_block(page: Page, block: Element) -> LineTable | None:
    table = split_lines(block)
    written = sum(bool(line.strip()) for line in "".join(block.itertext()).splitlines())
    if len(table.lines) < max(_FEWEST_LINES, written * _SHARE_OF_LINES):
        return None
    by_column = zip(*(parts for _, parts in table.lines), strict=True)
    has_values = any(sum(map(_is_value, parts)) > len(parts) * _SHARE_OF_LINES for parts in by_column)
    if not (has_values or table.header):
        return None
    blocks = list(page.html_elements("pre"))
    return LineTable(
        block, LineRows("//pre" if len(blocks) == 1 else f"(//pre)[{blocks.index(block) + 1}]"), table
    )


def _is_value(part: Part | None) -> bool:
    return part is not None and (_is_link(part) or any(map(str.isdigit, part.text[:2])))


def _is_link(part: Part | None) -> bool:
    return part is not None and isinstance(part.node, Element) and part.node.get("href") is not None


def _places_of(found: LineTable, pick: Pick) -> list[int]:
    """Return the columns with a part in the picked node, or the one that holds the highlight."""
    node = as_node(pick.node)
    around = [node, *node.iterancestors()] if isinstance(node, Element) else [node]
    cells = ((place, part) for _, parts in found.table.lines for place, part in enumerate(parts) if part)
    held = {place: part for place, part in cells if part.node in around}
    chosen = [place for place, part in held.items() if pick.part and pick.part.strip() in part.text]
    return chosen[:1] or sorted(held)


def _column(page: Page, found: LineTable, place: int, taken: Sequence[str]) -> Column:
    header = found.table.header[place] if found.table.header else ""
    column = _with_guessed_type(page, found.rule, Column(header, cell=place + 1))
    is_name = any(_is_link(parts[place]) for _, parts in found.table.lines[:_FEWEST_LINES])
    plain = {"date": tr("Date"), "number": tr("Number")}.get(
        column.type, tr("Name") if is_name else tr("Text")
    )
    return column.but(name=free_name(header or plain, taken))


def _with_guessed_type(page: Page, rule: LineRows, column: Column) -> Column:
    return guess_type(column, read_column(page, records_of(page, rule)[:_SAMPLE], column), page.language)
