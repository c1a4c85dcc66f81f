"""Merges what clicks have taught into a level that exists. What no click speaks of stays as it is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pagepluck.core.document import Leaf, Node, Page, as_node, is_data
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, locate_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.data.learn_from_picks import learn_data
from pagepluck.core.infer.details.learn_columns import learn_details
from pagepluck.core.infer.features.page_index import records_of
from pagepluck.core.infer.lists.columns.learn_columns import learn_column, resolve_rule, rule_for
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.picks_by_column import ColumnTarget, gather_targets
from pagepluck.core.recipe import Column, Level, LineRows, RegexRows, link_column

_MOST_EXAMPLES = 4


def locate_nodes(records: Sequence[Record], column: Column) -> list[Node | None]:
    """Return a column's node in each row, as a target would hold it."""
    nodes = map(as_node, locate_column(records, column))
    return [node.owner if isinstance(node, Leaf) and node.kind == "attribute" else node for node in nodes]


def satisfies_picks(rows: RowSample, column: Column, target: ColumnTarget) -> bool:
    """Tell whether a column already does all that the clicks ask."""
    found = set(locate_nodes(rows.records, column))
    same = (column.take, column.join) == (target.take, target.join) and not target.parts
    return same and found.issuperset(target.wanted) and found.isdisjoint(target.unwanted)


def with_example(rows: RowSample, column: Column | None, target: ColumnTarget) -> ColumnTarget:
    """Add one of a column's present values to a click that fills a gap in it or refuses a value."""
    if column is None:
        return target
    values = dict(zip(rows.records, locate_nodes(rows.records, column), strict=True))
    records = [rows.around(node) for node in target.wanted]
    overruled = [
        home and values[home] not in (None, node) for home, node in zip(records, target.wanted, strict=True)
    ]
    if overruled and all(overruled):
        return target
    refused = {rows.around(node) for node in target.unwanted}
    others = (node for record, node in values.items() if record not in refused and record not in records)
    example = next((node for node in others if node is not None), None)
    if example is None or example in target.wanted or (not target.wanted and example in target.unwanted):
        return target
    kept = target if target.wanted else replace(target, take=column.take, join=column.join)
    return replace(kept, wanted=[example, *target.wanted])


def merge_levels(page: Page, keep: Level, learned: Level) -> Level:
    """Return `keep` with the learned rows and columns."""
    new = {column.name: column for column in learned.columns}
    move = _ColumnMover(page, keep, learned)
    columns = [
        _update_column(old, new.pop(old.name)) if old.name in new else move.of(old) for old in keep.columns
    ]
    columns += new.values()
    follow, link = keep.follow, []
    if follow is not None and (follow.link or follow.link_cell):
        link = [move.of(link_column(follow))]
        follow = follow.but(link=link[0].xpath, link_cell=link[0].cell)
    rows = rule_for(learned.rows, [*columns, *link]) if isinstance(learned.rows, str) else learned.rows
    return keep.but(rows=rows, columns=tuple(columns), follow=follow)


def _update_column(old: Column, new: Column) -> Column:
    same_kind = old.take == new.take
    typed = old if same_kind and (new.regex is None or old.type != "text") else new
    return old.but(
        xpath=new.xpath,
        cell=new.cell,
        group=None,
        take=new.take,
        join=new.join,
        regex=new.regex or (old.regex if same_kind and old.xpath else None),
        type=typed.type,
        guessed=(new if old.has_guessed_type and old.type == new.type else typed).guessed,
    )


class _ColumnMover:
    """Carries columns from one level's rows over to another's."""

    def __init__(self, page: Page, old: Level, new: Level) -> None:
        self.page, self.old, self.rule = page, old, new.rows

    @cached_property
    def _old_records(self) -> list[Record]:
        return records_of(self.page, self.old.rows)

    def of(self, column: Column) -> Column:
        if self.rule == self.old.rows or isinstance(self.rule, RegexRows | LineRows):
            return column
        before = [node for node in locate_nodes(self._old_records, column) if node is not None]
        if self.rule is None:
            after = locate_nodes(records_of(self.page, None), column)
            return column if after[:1] == before[:1] else self._for_page(column, before)
        rows = resolve_rule(self.page, self.rule).rows
        if not before or set(before) <= set(locate_nodes(rows.records, column)):
            return column
        if is_data(before[0]):
            return self._in_data(column)
        return self._relearn_column(column, rows, before)

    def _for_page(self, column: Column, before: list[Node]) -> Column:
        picks = [Pick(column.name, node, column.take, join=column.join) for node in before[:1]]
        return column.but(xpath=learn_details(self.page, picks)[0].xpath, cell=None) if picks else column

    def _in_data(self, column: Column) -> Column:
        learned = learn_data(self.page, [self._as_pick(column)], single=False, base=Level(rows=self.rule))
        return column.but(xpath=learned.columns[0].xpath)

    def _as_pick(self, column: Column) -> Pick:
        """Return a click on the column's first value."""
        first = next(match for match in locate_column(self._old_records, column) if match is not None)
        return Pick(column.name, first, column.take, join=column.join)

    def _relearn_column(self, column: Column, rows: RowSample, before: list[Node]) -> Column:
        inside = [node for node in before if rows.around(node) is not None]
        wanted = inside or before
        if set(wanted) <= set(locate_nodes(rows.records, column)):
            return column
        target = gather_targets(self.page, [self._as_pick(column)])[0]
        target.wanted = wanted[:1]
        for _ in range(_MOST_EXAMPLES):
            moved = learn_column(rows, target, outer=not inside)
            found = set(locate_nodes(rows.records, moved))
            if (lost := next((node for node in wanted if node not in found), None)) is None or not inside:
                return column.but(xpath=moved.xpath, cell=moved.cell)
            target.wanted.append(lost)
        raise LearnError(
            tr(
                'This click needs other rows, in which "{}" would lose values. '
                "Delete that column first, and pick it again afterwards."
            ).format(column.name)
        )
