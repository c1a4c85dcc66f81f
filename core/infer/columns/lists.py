"""From clicks to the rows and columns of a list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf, Node, as_node
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.per_page import recalled
from pagepluck.core.documents.walks import holder
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.records import Record, find_records, grid_rows
from pagepluck.core.extract.table import locate_column, read_column
from pagepluck.core.extract.takes.prices import is_price, is_struck
from pagepluck.core.extract.takes.take import take
from pagepluck.core.infer.columns.outer_paths import outer_column
from pagepluck.core.infer.columns.rejections import rejected_rows
from pagepluck.core.infer.columns.sampling import Rows
from pagepluck.core.infer.columns.search import Search, Way
from pagepluck.core.infer.details.evidence import value_of
from pagepluck.core.infer.regexes.learning import learn_part
from pagepluck.core.infer.rows.paths import row_path
from pagepluck.core.infer.rows.sets import RowSet
from pagepluck.core.infer.survey.names import LAYOUT, risk_of, stable_classes
from pagepluck.core.infer.survey.outline import HEADINGS
from pagepluck.core.infer.survey.shapes import NUMERIC, says_something, shape_of
from pagepluck.core.infer.targets import Target
from pagepluck.core.model.columns import Column
from pagepluck.core.model.rows import SiblingRows, TableRows
from pagepluck.core.values.guess import guess_type
from pagepluck.core.words import tr

ElementRows = str | SiblingRows | TableRows
_TYPING_SAMPLE = 300
_INLINE = frozenset(("a", "b", "i", "em", "strong", "ins", "font", "span"))
_NAMED = re.compile("price|title|name", re.IGNORECASE)


class Settled(NamedTuple):
    """A rule for the rows, and the records that it gives."""

    rule: ElementRows
    rows: Rows


def records_of(page: Page, rule: ElementRows) -> Settled:
    """Plain rows that are `tr` are read with their table's grid, in case a column needs it."""
    records = find_records(page, rule)
    if isinstance(rule, str) and records and all(record.element.tag == "tr" for record in records):
        return Settled(rule, Rows(page, grid_rows([record.element for record in records])))
    return Settled(rule, Rows(page, records))


def settle_rows(page: Page, found: RowSet) -> Settled:
    return records_of(page, row_rule(page, found))


def row_rule(page: Page, found: RowSet, targets: Sequence[Target] = (), first: str = "") -> ElementRows:
    """The rule for a set of rows, less those that were refused. `first` names the table's first column."""
    rule = _rule_without(page, found, [])
    if not any(target.unwanted for target in targets):
        return rule
    rows = records_of(page, rule).rows
    rejected = rejected_rows(found, rows, targets, first)
    if _leaves_out(rows.records, rejected):
        return rule
    rule = _rule_without(page, found, rejected)
    if _leaves_out(find_records(page, rule), rejected):
        return rule
    raise LearnError(
        tr(
            "Nothing in the page tells that row from the wanted ones. "
            "Keep it for now, and filter it out of the finished table."
        )
    )


def learn_column(rows: Rows, target: Target, outer: bool) -> Column:
    """`outer` says that its values are outside the rows."""
    column = _outside_rows(rows, target) if outer else _inside_rows(rows, target)
    if column is None:
        raise LearnError(_conflict(rows, target))
    return _with_part(rows, column.but(take=target.take, join=target.join), target)


def typed(rows: Rows, column: Column) -> Column:
    texts = read_column(rows.page, rows.records[:_TYPING_SAMPLE], column)
    return guess_type(column, texts, rows.page.language)


def rule_for(rule: ElementRows, columns: Sequence[Column]) -> ElementRows:
    """The rule, as a table's if a column names a cell."""
    return TableRows(rule) if isinstance(rule, str) and any(column.cell for column in columns) else rule


def _rule_without(page: Page, found: RowSet, rejected: list[Element]) -> ElementRows:
    model = next(row for row in (*found.models, *found.homes.values()) if row not in rejected)
    # A click for a further column mostly finds the same rows.
    question = "row path", model, tuple(rejected), frozenset(found.kin.items())
    xpath = recalled(page, question, lambda: row_path(page, found.kin, model, rejected))
    return SiblingRows(xpath) if found.siblings else xpath


def _leaves_out(records: Sequence[Record], rejected: list[Element]) -> bool:
    return {record.element for record in records}.isdisjoint(rejected)


def _outside_rows(rows: Rows, target: Target) -> Column | None:
    column = outer_column(rows, target)
    if column is None or not target.unwanted:
        return column
    found = map(as_node, locate_column(rows.records, column))
    return column if set(target.unwanted).isdisjoint(found) else None


def _inside_rows(rows: Rows, target: Target) -> Column | None:
    if not all(map(rows.around, target.wanted)) or (way := Search(rows, target).best()) is None:
        return None
    return _widened(rows, target, _uncrossed(rows, target, way).column(target.name, target.ending))


def _uncrossed(rows: Rows, target: Target, way: Way) -> Way:
    """Where classes only style a price, a sale on a later page puts a crossed-out twin before it."""
    node = target.wanted[0]
    if isinstance(node, Leaf) or is_struck(node) or not is_price(rows.outline.text(node)):
        return way
    names = stable_classes(node)
    if not names or risk_of(names[0]) != LAYOUT or any(p == "." or "line-through" in p for p in way.paths):
        return way
    return way._replace(paths=tuple(f"{path}[not(contains(@class,'line-through'))]" for path in way.paths))


def _widened(rows: Rows, target: Target, column: Column) -> Column:
    """A click lands on the link or bold type in a cell, heading or price, which other rows may lack."""
    if target.take != "text" or target.join is not None or target.ending or target.unwanted:
        return column
    wrappers: list[Node] = [w for node in target.wanted if (w := _wrapper(rows.page, node)) is not None]
    if len(wrappers) < len(target.wanted) or all(before := read_column(rows.page, rows.sample, column)):
        return column
    if (way := Search(rows, replace(target, wanted=wrappers)).best()) is None:
        return column
    wider = way.column(target.name)
    after = read_column(rows.page, rows.sample, wider)
    shapes = {shape_of(text) in NUMERIC for text in before if text}
    for record, old, new in zip(rows.sample, before, after, strict=True):
        if new != old and (old or not _is_bare(rows.matches(record, wider)[0], new or "", shapes)):
            return column
    return wider if after != before else column


def _wrapper(page: Page, node: Node) -> Element | None:
    if isinstance(node, Leaf) or node.tag not in _INLINE:
        return None
    text = take(page, node, "text")
    for above in islice(node.iterancestors(), 2):
        named = above.tag in ("td", "th", *HEADINGS) or _NAMED.search(above.get("class", ""))
        if named and take(page, above, "text") == text:
            return above
    return None


def _is_bare(node: Node, text: str, shapes: set[bool]) -> bool:
    plain = all(
        inner.tag in _INLINE and not inner.get("class") for inner in holder(node).iterdescendants("*")
    )
    return plain and (shape_of(text) in NUMERIC) in shapes and says_something(text)


def _with_part(rows: Rows, column: Column, target: Target) -> Column:
    if not target.parts:
        return column
    examples = [(value_of(rows.page, pick.node, target.take), pick.part or "") for pick in target.parts]
    others = read_column(rows.page, rows.records[:_TYPING_SAMPLE], column.but(join=None))
    return column.but(regex=learn_part(examples, [text for text in others if text]))


def _conflict(rows: Rows, target: Target) -> str:
    shown = " and ".join(f'"{rows.outline.text(node)[:30]}"' for node in target.wanted[-2:])
    refused = tr(" and leaves out the ones that you refused") if target.unwanted else ""
    return tr(
        'No one rule for "{}" gives {}{}: the page marks them in the same way as other values. '
        "Undo the last click, or give that value a column of its own."
    ).format(target.name, shown, refused)
