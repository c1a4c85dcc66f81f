"""Turns a set of rows into a recipe's rule, and the clicks of a column into a `Column`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, Page, as_node, get_or_compute, holder
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, extract_value, grid_rows, is_price, is_struck, locate_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.details.value_plausibility import value_of
from pagepluck.core.infer.features.page_index import HEADINGS, records_of
from pagepluck.core.infer.features.stable_class_names import LAYOUT, name_risk, stable_classes
from pagepluck.core.infer.features.value_types import NUMERIC, has_alnum, value_type
from pagepluck.core.infer.lists.columns.columns_outside_rows import learn_outer_column
from pagepluck.core.infer.lists.columns.path_search import ColumnPath, ColumnPathSearch, union_parts
from pagepluck.core.infer.lists.columns.rejected_values import find_rejected_rows
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.row_xpath import build_row_xpath
from pagepluck.core.infer.picks_by_column import ColumnTarget
from pagepluck.core.infer.regexes.from_highlight import learn_part
from pagepluck.core.infer.selectors.unlinked_values import also_unlinked
from pagepluck.core.recipe import Column, SiblingRows, TableRows, Take
from pagepluck.core.values import guess_type

ElementRows = str | SiblingRows | TableRows
_TYPING_SAMPLE = 300
_INLINE = frozenset(("a", "b", "i", "em", "strong", "ins", "font", "span"))
_NAMED = re.compile("price|title|name", re.IGNORECASE)
_MAX_LETTERS_QUOTED = 30


class ResolvedRows(NamedTuple):
    """A rule for the rows, and the records that it gives."""

    rule: ElementRows
    rows: RowSample


def resolve_rule(page: Page, rule: ElementRows) -> ResolvedRows:
    """Find a rule's records. Plain `tr` rows are read with their table's grid, in case a column needs it."""
    records = records_of(page, rule)
    if isinstance(rule, str) and records and all(record.element.tag == "tr" for record in records):
        return ResolvedRows(rule, RowSample(page, grid_rows([record.element for record in records])))
    return ResolvedRows(rule, RowSample(page, records))


def resolve_row_set(page: Page, found: RowSet) -> ResolvedRows:
    return resolve_rule(page, row_rule(page, found))


def row_rule(page: Page, found: RowSet, targets: Sequence[ColumnTarget] = (), first: str = "") -> ElementRows:
    """Return the rule for a set of rows, less those refused. `first` names the table's first column."""
    rule = _rule_without(page, found, [])
    if not any(target.unwanted for target in targets):
        return rule
    rows = resolve_rule(page, rule).rows
    rejected = find_rejected_rows(found, rows, targets, first)
    if _leaves_out(rows.records, rejected):
        return rule
    rule = _rule_without(page, found, rejected)
    if _leaves_out(records_of(page, rule), rejected):
        return rule
    raise LearnError(
        tr(
            "Nothing in the page tells that row from the wanted ones. "
            "Keep it for now, and filter it out of the finished table."
        )
    )


def learn_column(rows: RowSample, target: ColumnTarget, outer: bool) -> Column:
    """Learn one column from its clicks. `outer` says that its values are outside the rows."""
    column = _outside_rows(rows, target) if outer else _inside_rows(rows, target)
    if column is None:
        raise LearnError(_conflict_message(rows, target))
    return _with_part(rows, column.but(take=target.take, join=target.join), target)


def with_guessed_type(rows: RowSample, column: Column) -> Column:
    texts = rows.read(rows.records[:_TYPING_SAMPLE], column)
    return guess_type(column, texts, rows.page.language)


def rule_for(rule: ElementRows, columns: Sequence[Column]) -> ElementRows:
    """Return the rule, as a table's if a column names a cell."""
    return TableRows(rule) if isinstance(rule, str) and any(column.cell for column in columns) else rule


def _rule_without(page: Page, found: RowSet, rejected: list[Element]) -> ElementRows:
    model = next(row for row in (*found.models, *found.row_of.values()) if row not in rejected)
    # A click for a further column mostly finds the same rows.
    question = "row path", model, tuple(rejected), frozenset(found.scores.items())
    xpath = get_or_compute(page, question, lambda: build_row_xpath(page, found.scores, model, rejected))
    return SiblingRows(xpath) if found.siblings else xpath


def _leaves_out(records: Sequence[Record], rejected: list[Element]) -> bool:
    return {record.element for record in records}.isdisjoint(rejected)


def _outside_rows(rows: RowSample, target: ColumnTarget) -> Column | None:
    column = learn_outer_column(rows, target)
    if column is None or not target.unwanted:
        return column
    found = map(as_node, locate_column(rows.records, column))
    return column if set(target.unwanted).isdisjoint(found) else None


def _inside_rows(rows: RowSample, target: ColumnTarget) -> Column | None:
    if not all(map(rows.around, target.wanted)) or (found := ColumnPathSearch(rows, target).best()) is None:
        return None
    found = _from_typical_value(rows, target, found)
    column = _widen_to_wrapper(
        rows, target, _exclude_struck_prices(rows, target, found).column(target.name, target.ending)
    )
    column = column.but(take=target.take, join=target.join)
    return (
        column
        if target.unwanted
        else also_unlinked(column, target.wanted[0], partial(rows.read, rows.sample))
    )


def _exclude_struck_prices(rows: RowSample, target: ColumnTarget, found: ColumnPath) -> ColumnPath:
    """Guard a price that classes only style, since a sale would put a crossed-out one before it."""
    node = target.wanted[0]
    if isinstance(node, Leaf) or is_struck(node) or not is_price(rows.index.text(node)):
        return found
    names, parts = stable_classes(node), union_parts(found.path.xpath)
    if not names or name_risk(names[0]) != LAYOUT or any(p == "." or "line-through" in p for p in parts):
        return found
    xpath = " | ".join(f"{part}[not(contains(@class,'line-through'))]" for part in parts)
    return found._replace(path=found.path.at(xpath))


def _widen_to_wrapper(rows: RowSample, target: ColumnTarget, column: Column) -> Column:
    """Move from a clicked link or bold type to its cell, heading or price, if other rows lack it."""
    if target.take != Take.TEXT or target.join is not None or target.ending or target.unwanted:
        return column
    wrappers: list[Node] = [w for node in target.wanted if (w := _wrapper(rows.page, node)) is not None]
    if len(wrappers) < len(target.wanted) or all(before := rows.read(rows.sample, column)):
        return column
    if (found := ColumnPathSearch(rows, replace(target, wanted=wrappers)).best()) is None:
        return column
    wider = found.column(target.name)
    after = rows.read(rows.sample, wider)
    shapes = {value_type(text) in NUMERIC for text in before if text}
    for record, old, new in zip(rows.sample, before, after, strict=True):
        if new != old and (old or not _is_bare(rows.matches(record, wider)[0], new or "", shapes)):
            return column
    return wider if after != before else column


def _wrapper(page: Page, node: Node) -> Element | None:
    if isinstance(node, Leaf) or node.tag not in _INLINE:
        return None
    text = extract_value(page, node, Take.TEXT)
    for above in islice(node.iterancestors(), 2):
        named = above.tag in ("td", "th", *HEADINGS) or _NAMED.search(above.get("class", ""))
        if named and extract_value(page, above, Take.TEXT) == text:
            return above
    return None


def _is_bare(node: Node, text: str, shapes: set[bool]) -> bool:
    plain = all(
        inner.tag in _INLINE and not inner.get("class") for inner in holder(node).iterdescendants("*")
    )
    return plain and (value_type(text) in NUMERIC) in shapes and has_alnum(text)


def _with_part(rows: RowSample, column: Column, target: ColumnTarget) -> Column:
    if not target.parts:
        return column
    examples = [(value_of(rows.page, pick.node, target.take), pick.part or "") for pick in target.parts]
    others = rows.read(rows.records[:_TYPING_SAMPLE], column.but(join=None))
    return column.but(regex=learn_part(examples, [text for text in others if text]))


def _conflict_message(rows: RowSample, target: ColumnTarget) -> str:
    shown = tr(" and ").join(
        f'"{rows.index.text(node)[:_MAX_LETTERS_QUOTED]}"' for node in target.wanted[-2:]
    )
    refused = tr(" and leaves out the ones that you refused") if target.unwanted else ""
    return tr(
        'No one rule for "{}" gives {}{}: the page marks them in the same way as other values. '
        "Undo the last click, or give that value a column of its own."
    ).format(target.name, shown, refused)


def _from_typical_value(rows: RowSample, target: ColumnTarget, found: ColumnPath) -> ColumnPath:
    """Search again from a column's most usual markup, so that it matters little which row was clicked."""
    if len(target.wanted) > 1 or target.unwanted or target.join is not None:
        return found
    clicked, column = target.wanted[0], found.column()
    values = [node for record in rows.sample for node in rows.found(record, column, many=False)]
    kinds = [id(rows.index.cousins(holder(node))) for node in values]
    if len(values) < 2 or (len(set(kinds)) == 1 and len(values) == len(rows.sample)):
        return found
    typical = values[kinds.index(max(kinds, key=kinds.count))]
    again = None if typical == clicked else ColumnPathSearch(rows, replace(target, wanted=[typical])).best()
    record = rows.around(clicked)
    if again is None or record is None or clicked not in rows.found(record, again.column(), many=False):
        return found
    filled = sum(bool(rows.found(each, again.column(), many=False)) for each in rows.sample)
    return again if filled >= len(values) else found
