"""Learns a list's level from clicks: with fresh rows, or with those that the level has, amended."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pagepluck.core.document import Page, get_or_compute, holder
from pagepluck.core.errors import LearnError
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.lists.columns.blank_rows import without_blank_rows
from pagepluck.core.infer.lists.columns.learn_columns import (
    ElementRows,
    ResolvedRows,
    learn_column,
    resolve_rule,
    row_rule,
    rule_for,
    with_guessed_type,
)
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.css_grid_tables import find_flat_grid
from pagepluck.core.infer.lists.merge_into_level import satisfies_picks, with_example
from pagepluck.core.infer.lists.rows.row_choice import amend_rows, choose_rows
from pagepluck.core.infer.lists.rows.table_headers import sideways_list_around, sideways_rows
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.picks_by_column import ColumnTarget, gather_targets
from pagepluck.core.recipe import Column, Level, LineRows, RegexRows, SiblingRows, Take

_FEWEST_ROWS_OF_A_PLAIN_LIST = 3


class _FoundRows(NamedTuple):
    rule: ElementRows
    outer: list[str]
    """The names of the columns that are outside the rows."""


def learn_list(page: Page, picks: Sequence[Pick], base: Level) -> Level | None:
    """Return the level that some clicks in a list ask for, or None if nothing around them repeats."""
    if isinstance(base.rows, RegexRows):
        raise LearnError(
            tr("These rows come from a regex, so a click cannot add to them. Add a group to the regex.")
        )
    targets = gather_targets(page, picks)
    if not isinstance(base.rows, LineRows | None) and _stands_by_itself(page, picks, base):
        held = resolve_rule(page, base.rows)
        old = {column.name: column for column in base.columns}
        targets = [with_example(held.rows, old.get(target.name), target) for target in targets]
        if held.rows.records and (level := _amend_level(held, _require_wanted(targets), base)):
            return level
    if found := _fresh_rows(page, _require_wanted(targets)):
        return _build_level(resolve_rule(page, found.rule), found.outer, targets, {})
    if several := _with_several(targets):
        raise LearnError(
            tr(
                'The values clicked for "{}" are not in records of one list. Give each a column of its own.'
            ).format(several[0].name)
        )
    return None


def _with_several(targets: list[ColumnTarget]) -> list[ColumnTarget]:
    """Return the targets whose clicks must be in different rows."""
    return [target for target in targets if len(target.wanted) > 1 and target.join is None]


def _require_wanted(targets: list[ColumnTarget]) -> list[ColumnTarget]:
    for target in targets:
        if not target.wanted:
            raise LearnError(
                tr('"{}" has only values that are not wanted. Click one that is.').format(target.name)
            )
    return targets


def _stands_by_itself(page: Page, picks: Sequence[Pick], base: Level) -> bool:
    """Tell whether the level's rows came from a file, a suggestion or the keyboard, not these clicks."""
    earlier = [target for target in gather_targets(page, picks[:-1]) if target.wanted]
    if not {target.name for target in earlier} >= {column.name for column in base.columns} or not earlier:
        return True
    try:
        found = _fresh_rows(page, earlier)
    except LearnError:
        return True
    return found is None or rule_for(found.rule, base.columns) != base.rows


def _fresh_rows(page: Page, targets: list[ColumnTarget]) -> _FoundRows | None:
    """Find the rows for some clicks. Cached, because the next click asks what the earlier ones gave."""
    return get_or_compute(
        page, ("rows", *(target.key for target in targets)), partial(_find_rows, page, targets)
    )


def _find_rows(page: Page, targets: list[ColumnTarget]) -> _FoundRows | None:
    if (table := sideways_list_around(page, targets[0].element)) is not None:
        settled = resolve_rule(page, sideways_rows(page, table))
        if _one_a_line(settled.rows, targets):
            return _FoundRows(settled.rule, _outside(settled.rows, targets))
    if grid := find_flat_grid(page, targets[0].element):
        settled = resolve_rule(page, grid.rows)
        if all(map(settled.rows.around, targets[0].wanted)):
            return _FoundRows(settled.rule, _outside(settled.rows, targets))
    found = choose_rows(index_page(page), targets)
    if found is None or len(found.models) > 1:
        _refuse_two_in_a_row(page, targets)
    if found is None:
        return None
    outer = [target.name for target in targets if found.is_outer(target)]
    resolved = resolve_rule(page, row_rule(page, found, targets, targets[0].name))
    columns = [_learn_column(resolved, target, outer=False) for target in targets if target.name not in outer]
    rule = without_blank_rows(found, resolved, columns)
    if rule != resolved.rule:
        # The rows that went had none of these values, so the columns stay as they are.
        for target, column in zip((t for t in targets if t.name not in outer), columns, strict=True):
            get_or_compute(page, ("column", rule, target.key, False), partial(copy, column))
    return _FoundRows(rule, outer)


def _refuse_two_in_a_row(page: Page, targets: list[ColumnTarget]) -> None:
    """Refuse two unlike values of one record as one column, which would cut the rows to pieces."""
    index = index_page(page)
    several = _with_several(targets)
    plain = several and choose_rows(index, [replace(target, wanted=target.wanted[:1]) for target in targets])
    if not plain or len(plain.members) < _FEWEST_ROWS_OF_A_PLAIN_LIST or not plain.is_list:
        return
    for target in several:
        rows = [row for node in target.wanted for row in plain.members if index.holds(row, holder(node))]
        if len(set(rows)) < len(rows):
            raise LearnError(
                tr(
                    'Two values for "{}" are in the same row, and a cell holds one. '
                    "Give the second a column of its own, or join all the matches."
                ).format(target.name)
            )


def _one_a_line(rows: RowSample, targets: list[ColumnTarget]) -> bool:
    """Tell whether the clicks read a table sideways: none on its headers, no two columns in one line."""
    lines = [next(t.element.iterancestors("tr"), None) for t in targets if t.take == Take.TEXT]
    inside = all(rows.around(node) for node in targets[0].wanted)
    return inside and len(set(lines)) == len(lines) and not any(target.unwanted for target in targets)


def _outside(rows: RowSample, targets: list[ColumnTarget]) -> list[str]:
    return [target.name for target in targets if not any(map(rows.around, target.wanted))]


def _amend_level(held: ResolvedRows, targets: list[ColumnTarget], base: Level) -> Level | None:
    page, old = held.rows.page, {column.name: column for column in base.columns}
    if getattr(held.rule, "sideways", False):
        return _build_level(held, _outside(held.rows, targets), targets, old)
    elements = [record.element for record in held.rows.records]
    siblings = isinstance(held.rule, SiblingRows)
    found = amend_rows(index_page(page), elements, siblings, targets)
    if found is None:
        return None
    if found.members != elements or found.siblings != siblings or any(target.unwanted for target in targets):
        settled = resolve_rule(page, row_rule(page, found, targets, first=next(iter(old), "")))
        if [record.element for record in settled.rows.records] != elements or found.siblings != siblings:
            held = settled
    return _build_level(held, [t.name for t in targets if found.is_outer(t)], targets, old)


def _build_level(
    settled: ResolvedRows, outer: list[str], targets: list[ColumnTarget], old: dict[str, Column]
) -> Level:
    columns = tuple(
        old[target.name]
        if target.name in old and satisfies_picks(settled.rows, old[target.name], target)
        else _learn_column(settled, target, target.name in outer)
        for target in targets
    )
    return Level(rows=rule_for(settled.rule, columns), columns=columns)


def _learn_column(settled: ResolvedRows, target: ColumnTarget, outer: bool) -> Column:
    """Learn a typed column. Cached, because each click asks again for the columns of those before it."""
    rule, rows = settled
    question = "column", rule, target.key, outer
    return get_or_compute(
        rows.page, question, lambda: with_guessed_type(rows, learn_column(rows, target, outer))
    )
