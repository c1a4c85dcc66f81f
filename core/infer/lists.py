"""From clicks to the rows and columns of a list."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf
from pagepluck.core.documents.page import Page
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.records import find_records
from pagepluck.core.extract.table import read_column
from pagepluck.core.extract.take import take
from pagepluck.core.infer.column_search import Rows, Search
from pagepluck.core.infer.cues import value_text
from pagepluck.core.infer.outer_paths import outer_column
from pagepluck.core.infer.outline import outline_of
from pagepluck.core.infer.regexes import learn_part
from pagepluck.core.infer.rejections import rejected_rows
from pagepluck.core.infer.row_paths import row_path
from pagepluck.core.infer.row_sets import RowSet
from pagepluck.core.infer.targets import Target
from pagepluck.core.model.columns import Column
from pagepluck.core.model.rows import SiblingRows, TableRows
from pagepluck.core.values.guess import guess_type

ElementRows = str | SiblingRows | TableRows
_TYPING_SAMPLE = 300


class Settled(NamedTuple):
    """A rule for the rows, and the records that it gives."""

    rule: ElementRows
    rows: Rows


def records_of(page: Page, rule: ElementRows) -> Settled:
    """Plain rows that are `tr` are read with their table's grid, in case a column needs it."""
    records = find_records(page, rule)
    if isinstance(rule, str) and records and all(record.element.tag == "tr" for record in records):
        records = find_records(page, TableRows(rule))
    return Settled(rule, Rows(page, records))


def settle_rows(page: Page, found: RowSet, targets: Sequence[Target] = (), first: str = "") -> Settled:
    """The rule for a set of rows, less those that were refused. `first` names the table's first column."""
    rejected: list[Element] = []
    for _ in range(2):
        xpath = row_path(page, found.kin, found.models, rejected)
        settled = records_of(page, SiblingRows(xpath) if found.siblings else xpath)
        elements = {record.element for record in settled.rows.records}
        rejected = rejected or rejected_rows(found, settled.rows, targets, first)
        if elements.isdisjoint(rejected):
            return settled
    raise LearnError(
        "Nothing in the page tells that row from the wanted ones. "
        "Keep it for now, and filter it out of the finished table."
    )


def learn_column(rows: Rows, target: Target, outer: bool) -> Column:
    if outer:
        column = outer_column(rows, target)
    else:
        search = Search(rows, target)
        way = search.best() if len(search.examples) == len(target.wanted) else None
        column = way and way.column(target.name, target.ending)
    if column is None:
        raise LearnError(_conflict(rows, target))
    return _with_part(rows, column.but(take=target.take, join=target.join), target)


def typed(rows: Rows, column: Column) -> Column:
    texts = read_column(rows.page, rows.records[:_TYPING_SAMPLE], column)
    return guess_type(column, texts, rows.page.language)


def rule_for(rule: ElementRows, columns: Sequence[Column]) -> ElementRows:
    """The rule, as a table's if a column names a cell."""
    return TableRows(rule) if isinstance(rule, str) and any(column.cell for column in columns) else rule


def _with_part(rows: Rows, column: Column, target: Target) -> Column:
    if not target.parts:
        return column
    examples = [
        (take(rows.page, _readable(pick.node), target.take) or "", pick.part or "") for pick in target.parts
    ]
    others = read_column(rows.page, rows.records[:_TYPING_SAMPLE], column.but(join=None))
    return column.but(regex=learn_part(examples, [text for text in others if text]))


def _readable(node: object) -> object:
    return node.value if isinstance(node, Leaf) else node


def _conflict(rows: Rows, target: Target) -> str:
    outline = outline_of(rows.page)
    shown = " and ".join(f'"{value_text(outline, node)[:30]}"' for node in target.wanted[-2:])
    refused = " and leaves out the ones that you refused" if target.unwanted else ""
    return (
        f'No one rule for "{target.name}" gives {shown}{refused}: the page marks them in the same way as '
        "other values. Undo the last click, or give that value a column of its own."
    )
