"""Every useful column of a list, named and typed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from pagepluck.core.document import Element, Leaf, Node, Page, holder, visible_text
from pagepluck.core.extract import GridRow, Record
from pagepluck.core.i18n import tr
from pagepluck.core.infer.column_targets import ColumnTarget
from pagepluck.core.infer.features.page_index import HEADINGS, dice, index_page, usual_traits
from pagepluck.core.infer.features.regions import cells_of, is_advert
from pagepluck.core.infer.features.value_types import has_alnum, value_type
from pagepluck.core.infer.lists.columns.learning import resolve_row_set, resolve_rule, rule_for
from pagepluck.core.infer.lists.columns.ordering import put_title_first
from pagepluck.core.infer.lists.columns.outer_columns import learn_outer_column
from pagepluck.core.infer.lists.columns.path_search import ColumnPathSearch
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.columns.row_values import fields_in, fields_of
from pagepluck.core.infer.lists.columns.table_builder import TableBuilder
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW
from pagepluck.core.infer.lists.rows.table_headers import headers_of, side_header, sideways_rows, table_rows
from pagepluck.core.recipe import Column, Level

_MOST_FIELDS = 40
_WORST_PATH = -5.5
_PLAIN_LINES = [{(tag, None)} for tag in ("a", "li", "p")]


def list_table(page: Page, found: RowSet, keep_constant: bool) -> Level | None:
    found.siblings = found.start_runs and _runs_hold_values(found)
    rule, rows = resolve_row_set(page, found)
    rows = RowSample(page, rows.records, most=16)
    table = TableBuilder(rows, keep_constant)
    model = found.models[0]
    in_table = model.tag == "tr" and not found.siblings
    headers = headers_of(found.outline, model) if in_table else []
    if headers or (in_table and not any(found.outline.classes[cell] for cell in model.iter("td"))):
        _add_cells(table, headers)
    else:
        _add_fields(table, _fields(rows))
        put_title_first(table)
    _add_section(table)
    columns = table.columns()
    return Level(rows=rule_for(rule, columns), columns=columns) if columns else None


def sideways_table(page: Page, element: Element) -> Level | None:
    rule, rows = resolve_rule(page, sideways_rows(page, element))
    if len(rows.records) == 1:
        return _facts(page, element)
    table = TableBuilder(rows, keep_constant=True)
    names = [
        (side_header(rows.outline, line) or tr("Name")) if len(cells_of(line)) > 1 else None
        for line in table_rows(element)
    ]
    _add_cells(table, names)
    return Level(rows=rule, columns=table.columns()) if table.taken else None


def _facts(page: Page, element: Element) -> Level | None:
    """A table of labels and values is one record, and each value goes by its label."""
    rule, rows = resolve_row_set(page, RowSet(index_page(page), {element: CERTAIN_ROW}, [element]))
    table = TableBuilder(rows, keep_constant=True)
    for cells in map(cells_of, table_rows(element)):
        is_fact = len(cells) == 2 and cells[1].tag == "td"
        if is_fact and (way := ColumnPathSearch(rows, ColumnTarget("", wanted=[cells[1]])).best()):
            table.offer(way.column(), cells[1], headed=True)
    return Level(rows=rule, columns=table.columns()) if table.taken else None


def _runs_hold_values(found: RowSet) -> bool:
    outline, model = found.outline, found.members[0]
    after = outline.elements[outline.span(model).stop : found.extents[0].stop]
    if after and is_advert(after[0]):
        return False
    tails = (element.tail or "" for element in (model, *after))
    return any(map(outline.weight, after)) or any(map(has_alnum, tails))


def _add_cells(table: TableBuilder, headers: Sequence[str | None]) -> None:
    """A column for each of the grid's, or for each value in it if its cells hold several. None skips one."""
    records = [record for record in table.records if isinstance(record, GridRow)]
    for place in range(max((len(record.cells) for record in records), default=0)):
        header = headers[place] if place < len(headers) else ""
        cells = {r: cell for r in records if place < len(r.cells) and (cell := r.cells[place]) is not None}
        if header is not None and cells:
            _add_cell(table, Column(header, cell=place + 1), cells, headed=bool(headers))


def _add_cell(table: TableBuilder, column: Column, cells: dict[GridRow, Element], headed: bool) -> None:
    outline = table.rows.outline
    fields = {
        r: list(islice(fields_of(outline, cell), _MOST_FIELDS)) for r, cell in islice(cells.items(), 12)
    }
    if 2 * sum(map(_are_several, fields.values())) > len(fields):
        by_size = sorted(fields, key=lambda record: -len(fields[record]))
        usual, fullest = by_size[len(by_size) // 2], by_size[0]
        _add_fields(table, ((record, field) for record in (usual, fullest) for field in fields[record]))
        return
    table.offer(column, next(iter(cells.values())), headed=headed)
    for what, tag, name in (("link", "a", tr("{} link")), ("image", "img", tr("{} image"))):
        holding = [record for record in fields if any(field.take == what for field in fields[record])]
        if 2 * len(holding) >= len(fields):
            inner = column.but(name=column.name and name.format(column.name), xpath=f".//{tag}", take=what)
            table.offer(inner, cells[holding[0]])


def _are_several(fields: list[ColumnTarget]) -> bool:
    """Lines that are marked up alike, as in an address or a list of names, are one value."""
    texts = [field.wanted[0] for field in fields if field.take == "text"]
    kinds = {(node.tag, node.get("class")) for node in texts if not isinstance(node, Leaf)}
    return len(texts) > 1 and bool(kinds) and not (kinds in _PLAIN_LINES and _one_a_line(texts))


def _one_a_line(texts: list[Node]) -> bool:
    cell = next(holder(texts[-1]).iterancestors("td", "th"), None)
    is_alike = not any(isinstance(node, Leaf) for node in texts)
    return is_alike and cell is not None and len(visible_text(cell).split("\n")) == len(texts)


def _add_fields(table: TableBuilder, fields: Iterable[tuple[Record, ColumnTarget]]) -> None:
    rows, tried = table.rows, table.tried
    for record, target in fields:
        if len(tried) >= _MOST_FIELDS:
            break
        node = target.wanted[0]
        if not table.has_room(target.take) or _is_boilerplate(rows, target):
            continue
        known = [
            c for c in tried if c.take == target.take and node in rows.found(record, c, c.join is not None)
        ]
        # The row that was seen first may have had one tag where others have several.
        is_wider = target.join and target.element.get("class") and not any(c.join for c in known)
        if known and not is_wider:
            continue
        if (way := ColumnPathSearch(rows, target).best()) is not None and way.path.score > _WORST_PATH:
            tried.append(way.column().but(take=target.take, join=target.join))
            if known:
                table.widen(known[0], tried[-1])
            else:
                table.offer(tried[-1], node, score=way.path.score)


def _is_boilerplate(rows: RowSample, target: ColumnTarget) -> bool:
    """Whether every element like this one says the same, so that its path is not worth a search."""
    outline, node = rows.outline, target.wanted[0]
    if isinstance(node, Leaf) or target.take != "text" or value_type(outline.text(node)) == "money":
        return False
    cousins = outline.cousins(node)
    return len(cousins) > 3 and all(outline.text(cousin) == outline.text(node) for cousin in cousins)


def _fields(rows: RowSample) -> Iterator[tuple[Record, ColumnTarget]]:
    """Those of a typical row, and then of rows that have something more."""
    outline = rows.outline
    traits = {record: rows.traits(record) for record in rows.sample}
    usual = usual_traits(outline, [record.element for record in rows.sample])
    order = sorted(
        rows.sample, key=lambda r: (-dice(usual, outline.traits(r.element)), -len(outline.span(r.element)))
    )
    chosen = [order[0]]
    for _ in range(3):
        seen = frozenset[str]().union(*(traits[record] for record in chosen))
        chosen += [record for record in order if traits[record] - seen][:1]
    for record in chosen:
        yield from ((record, target) for target in islice(fields_in(outline, record), 2 * _MOST_FIELDS))


def _add_section(table: TableBuilder) -> None:
    """A list that is split under headings gets a column for them."""
    rows, outline = table.rows, table.rows.outline
    spans = [outline.span(record.element) for record in rows.records]
    gaps = [range(max(0, spans[0].start - 12), spans[0].start)]
    gaps += [range(one.stop, other.start)[-12:] for one, other in pairwise(spans) if other.start > one.stop]
    headings = [
        next(filter(_is_heading, outline.elements[gap.start : gap.stop][::-1]), None) for gap in gaps[:50]
    ]
    first = headings[0]
    if first is None or not any(other is not None and other.tag == first.tag for other in headings[1:]):
        return
    if column := learn_outer_column(rows, ColumnTarget(tr("Section"), wanted=[first])):
        table.offer(column, first)


def _is_heading(element: Element) -> bool:
    alone = element.tag in ("td", "th") and element.getprevious() is None and element.getnext() is None
    return element.tag in HEADINGS or element.tag == "caption" or alone
