"""Adds a fallback selector to a column, for the pages of a level that are laid out differently."""

from collections.abc import Sequence
from dataclasses import replace

from pagepluck.core.document import Page, element_of
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, WholePage, find_records, read_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.details.learn_columns import learn_details
from pagepluck.core.infer.learn_recipe import learn
from pagepluck.core.infer.lists.columns.learn_columns import learn_column, resolve_rule
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.picks_by_column import gather_targets
from pagepluck.core.recipe import Column, Level, LineRows, RegexRows


def add_fallback_selector(page: Page, level: Level, pick: Pick, similar: Sequence[Page]) -> Level | None:
    """Return the level with a further XPath for the pick's column, which changes no other page.

    Returns None unless the column is empty all over this page.
    """
    column = next(column for column in level.columns if column.name == pick.name)
    of_page = column.once or level.rows is None
    records: Sequence[Record] = [WholePage(page.root)] if of_page else find_records(page, level.rows)
    if column.is_fact_or_label:
        return None
    if column.xpath is None or column.cell or element_of(pick.node) is None or _fills(page, records, column):
        return None
    pick = replace(pick, part=None)
    if of_page:
        # Only the pages that lack the value can tell a good way from a bad one.
        lacking = [other for other in similar if not _fills(other, [WholePage(other.root)], column)]
        xpath = learn_details(page, [pick], lacking)[0].xpath
    elif level.rows is None or isinstance(level.rows, RegexRows | LineRows):
        return None
    else:
        level = level if records else _with_more_rows(page, level, pick)
        assert level.rows is not None and not isinstance(level.rows, RegexRows | LineRows)
        rows = resolve_rule(page, level.rows).rows
        target = gather_targets(page, [pick])[0]
        records, xpath = rows.records, learn_column(rows, target, not rows.around(target.wanted[0])).xpath
    widened = column.but(otherwise=(*column.otherwise, xpath))
    if not _fills(page, records, widened):
        text = tr('That value is not of the kind that "{}" takes. Give it a column of its own.')
        raise LearnError(text.format(column.name))
    return level.but(columns=tuple(widened if old is column else old for old in level.columns))


def _fills(page: Page, records: Sequence[Record], column: Column) -> bool:
    return any(read_column(page, records, column.but(cleanup=())))


def _with_more_rows(page: Page, level: Level, pick: Pick) -> Level:
    here = learn(page, [pick]).rows
    if not isinstance(level.rows, str) or not isinstance(here, str):
        raise LearnError(tr("The rows on this page are too unlike those on the others for one recipe."))
    # The second rows count only where there are none of the first, so that no other page gains any.
    return level.but(rows=f"{level.rows} | ({here})[not({level.rows})]")
