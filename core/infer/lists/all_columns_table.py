"""Makes a table of every useful column of a list, named and typed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise, takewhile, zip_longest

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    holder,
    is_hidden,
    is_omitted_from_text,
    is_shown,
    self_and_ancestors,
    visible_text,
)
from pagepluck.core.extract import GridRow, Record, is_struck, is_unsafe_link, price_holder, yes_or_no
from pagepluck.core.i18n import tr
from pagepluck.core.infer.details.label_tables import label_table
from pagepluck.core.infer.features.boilerplate_regions import is_advert, own_cells
from pagepluck.core.infer.features.page_index import HEADINGS, dice, usual_traits
from pagepluck.core.infer.features.value_types import has_alnum, value_type, whole_amount
from pagepluck.core.infer.lists.columns.blank_rows import without_blank_rows
from pagepluck.core.infer.lists.columns.candidate_values import fields_in, fields_of
from pagepluck.core.infer.lists.columns.column_naming import URL_NAMES
from pagepluck.core.infer.lists.columns.column_order import put_title_first
from pagepluck.core.infer.lists.columns.columns_outside_rows import learn_outer_column
from pagepluck.core.infer.lists.columns.junk_columns import is_action_link, is_fragment
from pagepluck.core.infer.lists.columns.learn_columns import (
    ResolvedRows,
    resolve_row_set,
    resolve_rule,
    rule_for,
)
from pagepluck.core.infer.lists.columns.path_search import ColumnPathSearch
from pagepluck.core.infer.lists.columns.price_columns import find_regular_price
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.columns.sibling_fields import Field
from pagepluck.core.infer.lists.columns.table_builder import MOST_COLUMNS, TableBuilder
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW
from pagepluck.core.infer.lists.rows.table_cells import header_texts, table_line_of
from pagepluck.core.infer.lists.rows.table_headers import (
    ARIA_CELLS,
    aria_cells,
    aria_headers,
    headers_of,
    side_header,
    sideways_rows,
    table_rows,
)
from pagepluck.core.infer.picks_by_column import ColumnTarget
from pagepluck.core.infer.selectors.unlinked_values import also_unlinked
from pagepluck.core.recipe import Column, Level, Take

_MOST_FIELDS = 40
_WORST_PATH = -5.5
_LEAST_SHARE_OF_ROWS = 0.12
_FEWEST_INNER_ITEMS = 4
_FEWEST_ROWS_UNDER_A_TITLE = 8
_EMPTY_TICK_BOX = ".//input[@type='checkbox'][not(@checked or @disabled)]"
_PLAIN_LINES = [{(tag, None)} for tag in ("a", "li", "p")]
# How much is read.
_LIMITS = {
    "kinds of row": 16,
    "cells": 12,
    "unusual rows": 3,
    "elements up to a heading": 12,
    "elements up to a table's heading": 40,
    "gaps": 50,
}
_MOST_COUSINS_EQUAL_BY_CHANCE = 3


def list_table(page: Page, found: RowSet, keep_constant: bool) -> Level | None:
    found.siblings = found.start_runs and _runs_hold_values(found)
    found = _without_opening_title(found) if found.siblings else found
    rule, rows = resolve_row_set(page, found)
    rows = RowSample(page, rows.records, most=_LIMITS["kinds of row"])
    table = TableBuilder(rows, keep_constant)
    model = found.models[0]
    in_table = model.tag == "tr" and not found.siblings
    headers = headers_of(found.index, model) if in_table else []
    is_wide = _is_wide_table_line(found)
    if not in_table and (names := aria_headers(found.index, model)):
        for place, (name, cell) in enumerate(zip(names, aria_cells(model), strict=True), 1):
            _offer_cell(table, Column(name, f"({ARIA_CELLS})[{place}]"), [cell], headed=True)
    elif headers or (in_table and (is_wide or not any(found.index.classes[td] for td in model.iter("td")))):
        _add_cells(table, headers)
    elif is_wide:
        pairs = zip_longest(model.iterchildren("*"), header_texts(found.index, model))
        for place, (cell, name) in enumerate(pairs, 1):
            _offer_cell(table, Column(name or "", f"*[{place}]"), [cell], headed=True)
    else:
        _add_fields(table, _fields(rows))
        _complete_price(table)
        _widen_prices(table)
        table.drop_repeats()
        put_title_first(table)
        _allow_unlinked(table)
    _add_section(table)
    columns = table.columns()
    if not columns:
        return None
    inner = [
        column
        for column in columns
        if not (column.xpath or "").startswith(("ancestor", "preceding", "..", "/"))
    ]
    rule = without_blank_rows(found, ResolvedRows(rule, rows), inner)
    return Level(rows=rule_for(rule, columns), columns=columns)


def _without_opening_title(found: RowSet) -> RowSet:
    """Drop a first row that only titles the list: it is plainer than the rest, and alone has no run."""
    index, first = found.index, found.members[0]
    bare = [
        row for row, extent in zip(found.members, found.extents, strict=True) if extent == index.span(row)
    ]
    if bare != [first] or len(found.members) < _FEWEST_ROWS_UNDER_A_TITLE or first in found.models:
        return found
    is_plainer = index.traits(first) < usual_traits(index, found.members)
    return replace(found, scores=found.scores | {first: -CERTAIN_ROW}) if is_plainer else found


def _is_wide_table_line(found: RowSet) -> bool:
    """Tell whether the rows are a table's lines, with more cells than a card's suggestion has columns."""
    line = found.models[0]
    cells = line.findall("*")
    if found.siblings or len(cells) <= MOST_COLUMNS[Take.TEXT]:
        return False
    return any(table_line_of(found.index, cell) is line for cell in cells)


def sideways_table(page: Page, element: Element) -> Level | None:
    rule, rows = resolve_rule(page, sideways_rows(page, element))
    if len(rows.records) == 1:
        return label_table(page, element)
    table = TableBuilder(rows, keep_constant=True)
    names = [
        (side_header(rows.index, line) or tr("Name")) if len(own_cells(line)) > 1 else None
        for line in table_rows(element)
    ]
    _add_cells(table, names)
    return Level(rows=rule, columns=table.columns()) if table.taken else None


def _runs_hold_values(found: RowSet) -> bool:
    index, middle = found.index, (len(found.members) - 1) // 2
    model = found.members[middle]
    after = index.elements[index.span(model).stop : found.extents[middle].stop]
    if after and is_advert(after[0]):
        return False
    tails = (element.tail or "" for element in (model, *after))
    return any(map(index.weight, after)) or any(map(has_alnum, tails))


def _add_cells(table: TableBuilder, headers: Sequence[str | None]) -> None:
    """Add a column for each of the grid's, or for each value if its cells hold several. None skips one."""
    records = [record for record in table.records if isinstance(record, GridRow)]
    for place in range(max((len(record.cells) for record in records), default=0)):
        header = headers[place] if place < len(headers) else ""
        cells = {r: cell for r in records if place < len(r.cells) and (cell := r.cells[place]) is not None}
        # A place that only an overlong span reaches is no column.
        is_own = bool(header) or any(not place or r.cells[place - 1] is not cell for r, cell in cells.items())
        if header is not None and is_own and not all(map(is_hidden, cells.values())):
            _add_cell(table, Column(header, cell=place + 1), cells, headed=bool(headers))


def _add_cell(table: TableBuilder, column: Column, cells: dict[GridRow, Element], headed: bool) -> None:
    index = table.rows.index
    if column.cell == 1 and all(map(_only_selects_its_row, cells.values())):
        return
    fields = {
        r: list(islice(fields_of(index, cell), _MOST_FIELDS))
        for r, cell in islice(cells.items(), _LIMITS["cells"])
    }
    if 2 * sum(map(_are_several, fields.values())) > len(fields):
        by_size = sorted(fields, key=lambda record: -len(fields[record]))
        usual, fullest = by_size[len(by_size) // 2], by_size[0]
        before = list(table.taken)
        _add_fields(table, ((record, field) for record in (usual, fullest) for field in fields[record]))
        table.drop_repeats()
        if added := [
            place for place, each in enumerate(table.taken) if all(each is not old for old in before)
        ]:
            _name_by_header(table, added, column.name)
            return
    _offer_cell(table, column, list(cells.values()), headed)
    for take, tag in ((Take.LINK, "a"), (Take.IMAGE, "img")):
        holding = [record for record in fields if any(field.take == take for field in fields[record])]
        is_tick = take == Take.IMAGE and all(yes_or_no(cells[record]) for record in holding)
        is_unsafe = take == Take.LINK and any(
            is_unsafe_link(link) for r in holding for link in islice(cells[r].iter("a"), 1)
        )
        if 2 * len(holding) >= len(fields) and not is_tick and not is_unsafe:
            name = column.name and URL_NAMES[take][1].format(column.name)
            table.offer(column.but(name=name, xpath=f".//{tag}", take=take), cells[holding[0]])


def _only_selects_its_row(cell: Element) -> bool:
    """Tell whether a cell has an empty tick box, with words that are only for screen readers."""
    if not cell.xpath(_EMPTY_TICK_BOX):
        return False
    holders = cell.xpath("descendant-or-self::*[text()[normalize-space()]]")
    return bool(holders) and all(
        any(map(is_omitted_from_text, takewhile(lambda above: above is not cell, self_and_ancestors(each))))
        for each in holders
    )


def _name_by_header(table: TableBuilder, places: list[int], header: str) -> None:
    """Name a cell's values after its header, if that has a part for each, as "Replies / Views" has.

    Of a name with a bare number after it, such as its key or a count, the header belongs to the name.
    """
    texts = [place for place in places if table.taken[place].column.take == Take.TEXT]
    parts = [header] if len(texts) == 1 else header.split("/")
    are_numbers = [all(map(str.isdecimal, filter(None, table.taken[place].values))) for place in texts]
    if header and len(parts) == 1 and are_numbers == [False, True]:
        parts.append(tr("{} number").format(header))
    for place, part in zip(texts, parts, strict=True) if len(parts) == len(texts) else ():
        each = table.taken[place]
        table.taken[place] = each._replace(column=each.column.but(name=part.strip()))


def _offer_cell(table: TableBuilder, column: Column, cells: list[Element], headed: bool) -> None:
    """Offer a table's own column. One with a name is kept whatever it holds, as page 2 may differ."""
    only_pictures = all(
        not visible_text(cell) and cell.find(".//img") is not None and not yes_or_no(cell) for cell in cells
    )
    is_for_selecting = all(cell.xpath(_EMPTY_TICK_BOX) for cell in cells)
    if column.name and not only_pictures and not (is_for_selecting and column.cell == 1):
        table.add(column, cells[0])
    else:
        table.offer(column, cells[0], headed=headed)


def _are_several(fields: list[ColumnTarget]) -> bool:
    """Tell whether a cell holds several values. Lines marked up alike, as in an address, are one."""
    texts = [field.wanted[0] for field in fields if field.take == Take.TEXT]
    kinds = {(node.tag, node.get("class")) for node in texts if not isinstance(node, Leaf)}
    return len(texts) > 1 and bool(kinds) and not (kinds in _PLAIN_LINES and _one_a_line(texts))


def _one_a_line(texts: list[Node]) -> bool:
    cell = next(holder(texts[-1]).iterancestors("td", "th"), None)
    is_alike = not any(isinstance(node, Leaf) for node in texts)
    return is_alike and cell is not None and len(visible_text(cell).split("\n")) == len(texts)


def _add_fields(table: TableBuilder, fields: Iterable[tuple[Record, ColumnTarget]]) -> None:
    rows, tried = table.rows, table.tried
    searched: set[object] = set()
    for record, target in fields:
        if len(tried) >= _MOST_FIELDS:
            break
        node = target.wanted[0]
        if not table.has_room(target.take) or _is_boilerplate(rows, target):
            continue
        known = [
            c for c in tried if c.take == target.take and node in rows.found(record, c, c.join is not None)
        ]
        is_marked = target.element.get("class") or target.element.tag == "a"
        # The row that was seen first may have had one tag where others have several.
        is_wider = target.join and is_marked and not any(c.join for c in known)
        if known and not is_wider:
            continue
        field = rows.alignment([record], target.take).field_of(record, node)
        if field is not None and (
            (field, target.take, target.join) in searched or _is_dull(table, target, field)
        ):
            continue
        searched.add((field, target.take, target.join))
        if (best := ColumnPathSearch(rows, target).best()) is not None and best.path.score > _WORST_PATH:
            tried.append(
                best.column().but(take=target.take, join=target.join, visible=_is_shown_text(target))
            )
            if known:
                table.widen(known[0], tried[-1])
            else:
                table.offer(tried[-1], node, score=best.path.score)


def _complete_price(table: TableBuilder) -> None:
    """Make the first price the one to pay in every row, where it is only that of the rows on sale."""
    texts = [each for each in table.taken if each.column.take == Take.TEXT]
    prices = [each for each in texts if whole_amount(next(filter(None, each.values)))]
    price = next(
        (each for each in prices if not any(map(is_struck, self_and_ancestors(holder(each.example), 2)))),
        None,
    )
    if price is None or (place := find_regular_price(price.values, [each.values for each in prices])) is None:
        return
    gap = next(record for record, value in zip(table.records, price.values, strict=True) if not value)
    wanted = [price.example, *table.rows.found(gap, prices[place].column, many=False)]
    if (found := ColumnPathSearch(table.rows, ColumnTarget("", wanted=wanted)).best()) is not None:
        table.widen(price.column, found.column().but(visible=price.column.visible))


def _widen_prices(table: TableBuilder) -> None:
    """Take each price by the element around it, where that changes no value: later rows may hold a range."""
    for place, (column, example, values) in enumerate(table.taken):
        if column.take != Take.TEXT or column.join or isinstance(example, Leaf):
            continue
        if (around := price_holder(example)) is example:
            continue
        if (found := ColumnPathSearch(table.rows, ColumnTarget("", wanted=[around])).best()) is not None:
            wide = found.column().but(visible=column.visible)
            if table.rows.read(table.records, wide) == values:
                table.taken[place] = table.taken[place]._replace(column=wide)


def _allow_unlinked(table: TableBuilder) -> None:
    read = partial(table.rows.read, table.records)
    table.taken = [
        each._replace(column=also_unlinked(each.column, each.example, read)) for each in table.taken
    ]


def _is_shown_text(target: ColumnTarget) -> bool:
    return target.take == Take.TEXT and is_shown(target.element)


def _is_boilerplate(rows: RowSample, target: ColumnTarget) -> bool:
    """Tell whether every element like this one says the same, so that it is not worth a search."""
    index, node = rows.index, target.wanted[0]
    if isinstance(node, Leaf) or target.take != Take.TEXT or target.join:
        return False
    if value_type(index.text(node)) == "money":
        return False
    cousins = index.cousins(node)
    return len(cousins) > _MOST_COUSINS_EQUAL_BY_CHANCE and all(
        index.text(cousin) == index.text(node) and not is_hidden(cousin) for cousin in cousins
    )


def _fields(rows: RowSample) -> Iterator[tuple[Record, ColumnTarget]]:
    """Yield the values of a typical row, and then of rows that have something more."""
    index = rows.index
    traits = {record: rows.traits(record) for record in rows.sample}
    usual = usual_traits(index, [record.element for record in rows.sample])
    order = sorted(
        rows.sample, key=lambda r: (-dice(usual, index.traits(r.element)), -len(index.span(r.element)))
    )
    chosen = [order[0]]
    for _ in range(_LIMITS["unusual rows"]):
        seen = frozenset[str]().union(*(traits[record] for record in chosen))
        chosen += [record for record in order if traits[record] - seen][:1]
    for record in chosen:
        yield from ((record, target) for target in islice(fields_in(index, record), 2 * _MOST_FIELDS))


def _add_section(table: TableBuilder) -> None:
    """Add a column for the headings that a list is split under."""
    rows, index = table.rows, table.rows.index
    spans = [index.span(record.element) for record in rows.records]
    is_table = rows.records[0].element.tag == "tr"
    reach = _LIMITS["elements up to a table's heading" if is_table else "elements up to a heading"]
    gaps = [range(max(0, spans[0].start - reach), spans[0].start)]
    gaps += [
        range(one.stop, other.start)[-reach:] for one, other in pairwise(spans) if other.start > one.stop
    ]
    headings = [
        next(filter(_is_heading, index.elements[gap.start : gap.stop][::-1]), None)
        for gap in gaps[: _LIMITS["gaps"]]
    ]
    first = headings[0]
    if first is None or not any(other is not None and other.tag == first.tag for other in headings[1:]):
        return
    if column := learn_outer_column(rows, ColumnTarget(tr("Section"), wanted=[first])):
        table.offer(column, first)


def _is_heading(element: Element) -> bool:
    alone = element.tag in ("td", "th") and element.getprevious() is None and element.getnext() is None
    return element.tag in HEADINGS or element.tag == "caption" or alone


def _is_dull(table: TableBuilder, target: ColumnTarget, field: Field) -> bool:
    """Tell, before any search for its path, that a field is rare, constant, or a link for sharing."""
    index, node = table.rows.index, target.wanted[0]
    if target.take == Take.LINK and is_unsafe_link(target.element):
        return True
    if target.take == Take.LINK and is_action_link(target.element):
        return any(each.column.take == Take.LINK for each in table.taken)
    if target.take == Take.TEXT and (is_fragment(index, node) or _wraps_a_column(table, node)):
        return True
    if _is_in_inner_list(table.rows, field):
        return True
    if value_type(index.text(node)) == "money":
        return False
    rows = len(table.rows.alignment([], target.take).records)
    is_rare = (
        max(len(field.nodes), len(index.cousins(target.element)) * rows / len(table.rows.records))
        < _LEAST_SHARE_OF_ROWS * rows
    )
    if is_rare or target.take != Take.TEXT or target.join:
        return is_rare
    is_constant = (
        len(field.nodes) == rows > _MOST_COUSINS_EQUAL_BY_CHANCE
        and len(set(map(index.text, field.nodes.values()))) == 1
    )
    return is_constant and all(is_shown(holder(each)) for each in field.nodes.values())


def _wraps_a_column(table: TableBuilder, node: Node) -> bool:
    """Tell whether a node holds what other rows have as two or more columns of their own."""
    index, record = table.rows.index, table.rows.around(node)
    if isinstance(node, Leaf) or record is None or not len(node):
        return False
    columns = (each.column for each in table.taken if each.column.take == Take.TEXT)
    inside = (found for column in columns for found in table.rows.found(record, column, many=False))
    return sum(found is not node and index.holds(node, holder(found)) for found in inside) > 1


def _is_in_inner_list(rows: RowSample, field: Field) -> bool:
    """Tell whether a field is only the third, say, of the like links or cards that a row holds."""
    level: Field | None = field
    while level is not None:
        item = holder(next(iter(level.nodes.values())))
        is_item = item.tag not in ("td", "th") and (item.tag in ("a", "p") or item.find(".//a") is not None)
        if (
            is_item
            and len(level.siblings) >= _FEWEST_INNER_ITEMS
            and level is not level.siblings[0]
            and not level.keys
        ):
            cousins = rows.index.cousins(item)
            alike = sum(
                rows.index.cousins(holder(next(iter(each.nodes.values())))) is cousins
                for each in level.siblings
            )
            if alike >= _FEWEST_INNER_ITEMS and not all(
                len(each.nodes) == len(level.nodes) for each in level.siblings
            ):
                return True
        level = level.parent
    return False
