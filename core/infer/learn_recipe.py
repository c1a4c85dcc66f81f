"""Learns a recipe from clicks."""

from collections.abc import Sequence
from typing import Any

import msgspec

from pagepluck.core.document import Element, Page, closest, is_data
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import WholePage, read_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.data.learn_from_picks import data_repeats, has_data_rows, learn_data
from pagepluck.core.infer.details.learn_columns import learn_details
from pagepluck.core.infer.details.per_site_corrections import correct_for_sites
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.level_defaults import complete_level
from pagepluck.core.infer.lists.click_learning import learn_list
from pagepluck.core.infer.lists.columns.learn_columns import resolve_row_set
from pagepluck.core.infer.lists.columns.path_search import ColumnPathSearch
from pagepluck.core.infer.lists.merge_into_level import merge_levels
from pagepluck.core.infer.lists.preformatted_tables import learn_lines, line_table_around
from pagepluck.core.infer.lists.rows.row_choice import choose_rows
from pagepluck.core.infer.lists.rows.table_headers import sideways_list_around
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.picks_by_column import target_at
from pagepluck.core.recipe import Column, Level, Recipe
from pagepluck.core.values import guess_type, question_for

_MOST_ROWS_THAT_NEED_CHECKING = 4
_LIKENESS_THAT_NEEDS_NO_CHECK = 0.85


def learn(
    page: Page,
    picks: Sequence[Pick],
    *,
    single: bool = False,
    similar: Sequence[Page] = (),
    keep: Level | None = None,
) -> Recipe:
    """Learn a recipe with a row for each record, or with `single` one row a page.

    `similar` are other pages of the same template. `keep` is the level so far: what the picks do not speak of
    stays. Raises `LearnError` if no rule satisfies every pick.
    """
    base = keep or Level()
    if not picks and not base.columns:
        raise LearnError(tr("Nothing has been picked. Click a value in the page."))
    found = {column.name for column in base.columns if column.is_fact_or_label}
    if any(pick.name in found for pick in picks):
        pages = list(dict.fromkeys([page, *similar]))
        base = base.but(
            columns=tuple(
                correct_for_sites(c, picks, pages) if c.is_fact_or_label else c for c in base.columns
            )
        )
        picks = [pick for pick in picks if pick.name not in found]
    if not picks:
        learned = base
    elif has_data_rows(base) or any(is_data(pick.node) for pick in picks):
        learned = _learn_data(page, picks, single, similar, base)
    elif single:
        learned = _learn_single(page, picks, similar)
    else:
        learned = (
            learn_lines(page, picks, base)
            or learn_list(page, picks, base)
            or _learn_single(page, picks, similar)
        )
    fields = msgspec.structs.asdict(complete_level(page, merge_levels(page, base, learned), base, picks))
    fields["start"] = fields.get("start") or (page.url,)
    return Recipe(**fields)


def is_in_list(page: Page, node: Any) -> bool:
    """Tell whether a value is in a list, as against something that the page says once."""
    if is_data(node):
        return data_repeats(page, node)
    if line_table_around(page, node) is not None:
        return True
    target = target_at(page, node)
    if sideways_list_around(page, target.element) is not None:
        return True
    found = choose_rows(index_page(page), [target])
    if found is None or not found.is_list:
        return False
    if len(found.members) > _MOST_ROWS_THAT_NEED_CHECKING and found.likeness > _LIKENESS_THAT_NEEDS_NO_CHECK:
        return True
    if _names_the_page(page, target.element):
        return False
    # The panels of a page may be built alike without having the same fields.
    rows = resolve_row_set(page, found).rows
    best = ColumnPathSearch(rows, target).best()
    return best is not None and sum(bool(rows.matches(row, best.column())) for row in rows.sample) > 1


def _names_the_page(page: Page, element: Element) -> bool:
    """Tell whether this is the main heading, though some panel has one of the same build."""
    is_top = closest(element, "h1") is not None
    text = index_page(page).text(element)
    return is_top and bool(text) and text in page.title


def _learn_data(
    page: Page, picks: Sequence[Pick], single: bool, similar: Sequence[Page], base: Level
) -> Level:
    """Learn from picks in data. Any in the page itself settle the rows, and its JSON then adds columns."""
    in_data = [pick for pick in picks if is_data(pick.node)]
    if len(in_data) == len(picks):
        return learn_data(page, picks, single=single, base=base)
    if has_data_rows(base):
        raise LearnError(
            tr("These rows are in the page's data, so their columns must be too. Click one in the tree.")
        )
    own = learn(page, [p for p in picks if not is_data(p.node)], single=single, similar=similar, keep=base)
    added = learn_data(page, in_data, own.rows is None, own).columns
    columns = {column.name: column for column in (*own.columns, *added)}
    return Level(rows=own.rows, columns=tuple(columns[name] for name in dict.fromkeys(p.name for p in picks)))


def _learn_single(page: Page, picks: Sequence[Pick], similar: Sequence[Page]) -> Level:
    def with_type(column: Column) -> Column:
        """Guess a type. Other pages may settle what this one leaves open, as 1,064,500 does for 282,000."""
        texts = [read_column(one, [WholePage(one.root)], column)[0] for one in (page, *similar)]
        is_open = question_for(column, texts[:1], page.language) is not None
        return guess_type(column, texts if is_open else texts[:1], page.language)

    return Level(columns=tuple(map(with_type, learn_details(page, picks, similar))))
