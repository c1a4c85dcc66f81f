"""Fits a recipe to a redesigned page, from what is known of the page that it was made for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from pagepluck.core.document import Node, Page, holder
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import columns_and_link, read_column
from pagepluck.core.infer.features.node_features import top_elements
from pagepluck.core.infer.features.page_index import records_of
from pagepluck.core.infer.learn_recipe import learn
from pagepluck.core.infer.level_defaults import table_headers
from pagepluck.core.infer.lists.columns.learn_columns import ElementRows, rule_for
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.repairs.find_list import ListMatch, OldList, locate_cells
from pagepluck.core.infer.repairs.fingerprints import (
    compare_fingerprints,
    fingerprint_value,
    merge_fingerprints,
)
from pagepluck.core.infer.repairs.label_selectors import selectors_by_words
from pagepluck.core.infer.repairs.make_fingerprints import Fingerprinter
from pagepluck.core.infer.repairs.relearn_list import ListRelearner, pick_for
from pagepluck.core.infer.repairs.repair_paging import repair_paging
from pagepluck.core.infer.repairs.repair_single_value import find_single_value
from pagepluck.core.infer.repairs.weights import CONTENT, SAMPLE_SIZES, THRESHOLDS
from pagepluck.core.recipe import Column, Level, LineRows, RegexRows, RowRule

AnyLevel = TypeVar("AnyLevel", bound=Level)
NOTHING = "/*[false()]"
"""The XPath of what was not found."""


def repair(recipe: AnyLevel, old_page: Page, new_page: Page) -> AnyLevel:
    """Return the recipe with its top level fitted to `new_page`. What is not found again matches nothing.

    `old_page` is one on which the recipe worked. The two need not show the same records.
    """
    repairer = _LevelRepair(recipe, old_page, new_page)
    rows, columns = repairer.table()
    follow = recipe.follow
    if follow is not None and len(columns) > len(recipe.columns):
        link = columns.pop()
        follow = follow.but(link=link.xpath, link_cell=link.cell, link_group=link.group)
    paging = recipe.next and repair_paging(recipe.next, old_page, new_page)
    fitted = recipe.but(rows=rows, columns=tuple(columns), follow=follow, next=paging, total=repairer.total())
    return fitted.but(headers=table_headers(new_page, fitted)) if recipe.headers else fitted


def repaired_columns(level: Level) -> list[Column]:
    """Return the columns that a repair looks for, with the next level's link unless it is the row."""
    below = level.follow
    has_link = below is not None and (below.link or below.link_cell or below.link_group)
    return columns_and_link(level) if has_link else list(level.columns)


class _LevelRepair:
    def __init__(self, level: Level, old: Page, new: Page) -> None:
        self.level, self.columns = level, repaired_columns(level)
        self.old, self.new = Fingerprinter(old, new), Fingerprinter(new, old)
        self.records = records_of(old, level.rows)

    def table(self) -> tuple[RowRule | None, list[Column]]:
        rule = self.level.rows
        if rule is None:
            return None, [self._single_column(column) for column in self.columns]
        if isinstance(rule, RegexRows | LineRows) or not (old := self._old_list(rule)):
            return rule, [self._keep_or_empty(column, rule) for column in self.columns]
        found = old.find(self.new)
        learned, fitting = (None, set()) if found is None else self._relearn(old, found)
        if learned is None or learned.rows is None:
            return NOTHING, list(self.columns)
        rows = rule if self._elements(rule) == self._elements(learned.rows) else learned.rows
        new = {c.name: c for c in (*learned.columns, *(fitting if rows == rule else ()))}
        columns = [
            self._single_column(c) if c.once else self._with_new_selector(c, new.get(c.name), rows)
            for c in self.columns
        ]
        return _rule_for(rows, columns), columns

    def _relearn(self, old: OldList, found: ListMatch) -> tuple[Level | None, set[Column]]:
        """Return the level learned on the new list, and the old columns that still fit it."""
        outside = (column for column in self.columns if column not in old.fields and not column.once)
        outer = {column: pick for column in outside if (pick := self._pick(column))}
        fitting = old.still_fit(found) | {c for c, pick in outer.items() if self._gives(c, pick)}
        if fitting >= {*outer, *(c for c in old.fields if c.name in found.matches)}:
            return Level(rows=old.rule), fitting
        return ListRelearner(old, found).learn_level(list(outer.values())), fitting

    def total(self) -> str | None:
        return self.level.total and self._single_column(Column("total", self.level.total, once=True)).xpath

    def _old_list(self, rule: ElementRows) -> OldList | None:
        if not self.records or self.records[0].element not in self.old.index.place:
            return None
        old = OldList(self.old, rule, [column for column in self.columns if not column.once])
        return old if old.fields else None

    def _elements(self, rule: RowRule) -> list[object]:
        return [top_elements(record) for record in records_of(self.new.page, rule)]

    def _old_node(self, column: Column) -> Node | None:
        records = records_of(self.old.page, None) if column.once else self.records
        node = next(iter(locate_cells(records, column).values()), None)
        return node if node is not None and holder(node) in self.old.index.place else None

    def _pick(self, column: Column) -> Pick | None:
        node = self._old_node(column)
        found = None if node is None else find_single_value(self.old, self.new, node, column.take)
        return None if found is None else pick_for(column, found)

    def _gives(self, column: Column, pick: Pick) -> bool:
        return pick.node in locate_cells(records_of(self.new.page, self.level.rows), column).values()

    def _single_column(self, column: Column) -> Column:
        learned = None
        if pick := self._pick(column):
            with suppress(LearnError):
                learned = learn(self.new.page, [pick], single=True).columns[0]
        return self._with_new_selector(column, learned, None)

    def _with_new_selector(self, column: Column, learned: Column | None, rows: RowRule | None) -> Column:
        """Return the column with the learned selector, and with its own name, type and clean-up."""
        if by_words := self._by_label_words(column, learned, rows):
            return by_words
        if learned is None:
            return (
                self._keep_or_empty(column, rows)
                if self._old_node(column) is None
                else self._empty_lost(column, rows)
            )
        records = records_of(self.new.page, _rule_for(rows, [learned]))
        if locate_cells(records, column) == locate_cells(records, learned) and not column.regex:
            return column
        moved = column.but(xpath=learned.xpath, cell=learned.cell, otherwise=())
        if not column.regex:
            return moved
        # The part that a regex cut out may have an element to itself now.
        ways = (column, moved, moved.but(regex=None))
        return next((way for way in ways if self._is_alike(column, way, rows)), _with_no_selector(column))

    def _by_label_words(self, column: Column, learned: Column | None, rows: RowRule | None) -> Column | None:
        """Return the column by its old label, if that gives like values and mostly agrees with `learned`."""
        if rows is None or column.xpath is None or column.cell or column.regex:
            return None
        if learned and any(selectors_by_words(learned.xpath or "")):
            return None
        for xpath in selectors_by_words(column.xpath):
            moved = column.but(xpath=xpath, otherwise=())
            values = self._values(self.new.page, moved, rows)
            others = set(values if learned is None else self._values(self.new.page, learned, rows))
            # Without its tag and class, the label's word may also be found in a title.
            shared = sum(value in others for value in values)
            agrees = 2 * shared > len(values) and (xpath == column.xpath or shared == len(values))
            if agrees and self._is_alike(column, moved, rows):
                return moved
        return None

    def _keep_or_empty(self, column: Column, rows: RowRule | None) -> Column:
        """Keep or empty a column that has no node: a regex, a keyword, or one that was empty before."""
        if column.is_fact_or_label:
            return self._without_lost_scope(column)
        was_empty = not self._values(self.old.page, column, self.level.rows)
        holds = rows == self.level.rows if was_empty else self._is_alike(column, column, rows)
        return column if holds or column.is_from_request else _with_no_selector(column)

    def _without_lost_scope(self, column: Column) -> Column:
        """Seek a label on the whole page if its block is gone. A fact, or a bare label, needs no repair."""
        anywhere = column.but(xpath=None)
        is_lost = self._values(self.old.page, column, None) and not self._values(self.new.page, column, None)
        return anywhere if is_lost and self._is_alike(column, anywhere, None) else column

    def _empty_lost(self, column: Column, rows: RowRule | None) -> Column:
        """Empty a column that was not found, unless few rows had it and it may be on other pages still."""
        is_rare = 2 * len(locate_cells(self.records, column)) <= len(self.records)
        is_harmless = rows == self.level.rows and not self._values(self.new.page, column, rows)
        return column if is_rare and is_harmless else _with_no_selector(column)

    def _is_alike(self, old: Column, new: Column, rows: RowRule | None) -> bool:
        values = self._values(self.old.page, old, self.level.rows), self._values(self.new.page, new, rows)
        before, after = (merge_fingerprints([fingerprint_value(value) for value in each]) for each in values)
        return not values[0] or compare_fingerprints(CONTENT, before, after) >= THRESHOLDS["content"]

    def _values(self, page: Page, column: Column, rows: RowRule | None) -> Sequence[str]:
        records = records_of(page, _rule_for(rows, [column]))
        values = list(filter(None, read_column(page, records, column.but(cleanup=()))))
        return values[: SAMPLE_SIZES["values compared"]]


def _rule_for(rows: RowRule | None, columns: Sequence[Column]) -> RowRule | None:
    return rule_for(rows, columns) if isinstance(rows, str) else rows


def _with_no_selector(column: Column) -> Column:
    return column.but(xpath=NOTHING, cell=None, group=None, otherwise=())
