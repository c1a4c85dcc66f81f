"""From clicks to a recipe."""

from collections.abc import Sequence
from typing import Any

import msgspec

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.walks import closest
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.records import WholePage
from pagepluck.core.extract.table import read_column
from pagepluck.core.infer.columns.lists import (
    settle_rows,
)
from pagepluck.core.infer.columns.search import Search
from pagepluck.core.infer.data.learning import data_repeats, has_data_rows, learn_data
from pagepluck.core.infer.details.learning import learn_details
from pagepluck.core.infer.keeping import merged
from pagepluck.core.infer.listing import learn_list
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.rows.search import best_rows
from pagepluck.core.infer.rows.tables import (
    sideways_list_around,
)
from pagepluck.core.infer.survey.outline import outline_of
from pagepluck.core.infer.targets import target_at
from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.values.guess import guess_type, question_for
from pagepluck.core.words import tr


def learn(
    page: Page,
    picks: Sequence[Pick],
    *,
    single: bool = False,
    similar: Sequence[Page] = (),
    keep: Level | None = None,
) -> Recipe:
    """A recipe with a row for each record, or with `single` one row a page.

    `similar` are other pages of the same template. `keep` is the level so far: what the picks do not speak of
    stays. Raises `LearnError` if no rule satisfies every pick.
    """
    base = keep or Level()
    if not picks and not base.columns:
        raise LearnError(tr("Nothing has been picked. Click a value in the page."))
    if not picks:
        learned = base
    elif has_data_rows(base) or any(is_data(pick.node) for pick in picks):
        learned = _learn_data(page, picks, single, similar, base)
    elif single:
        learned = _learn_single(page, picks, similar)
    else:
        learned = learn_list(page, picks, base) or _learn_single(page, picks, similar)
    fields = msgspec.structs.asdict(merged(page, base, learned))
    fields["start"] = fields.get("start") or (page.url,)
    return Recipe(**fields)


def repeats(page: Page, node: Any) -> bool:
    """Whether a value is in a list, as against something that the page says once."""
    if is_data(node):
        return data_repeats(page, node)
    target = target_at(page, node)
    if sideways_list_around(page, target.element) is not None:
        return True
    found = best_rows(outline_of(page), [target])
    if found is None or not found.is_list:
        return False
    if len(found.members) > 4 and found.likeness > 0.85:
        return True
    if _names_the_page(page, target.element):
        return False
    # The panels of a page may be built alike without having the same fields.
    rows = settle_rows(page, found).rows
    way = Search(rows, target).best()
    return way is not None and sum(bool(rows.matches(row, way.column())) for row in rows.sample) > 1


def _names_the_page(page: Page, element: Element) -> bool:
    """Whether this is the main heading, though some panel has one of the same build."""
    is_top = closest(element, "h1") is not None
    text = outline_of(page).text(element)
    return is_top and bool(text) and text in page.title


def _learn_data(
    page: Page, picks: Sequence[Pick], single: bool, similar: Sequence[Page], base: Level
) -> Level:
    """Picks in the page itself settle the rows; those in its embedded JSON then add columns."""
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
        """The other pages may settle what this one leaves open, as 1,064,500 does for 282,000."""
        texts = [read_column(one, [WholePage(one.root)], column)[0] for one in (page, *similar)]
        is_open = question_for(column, texts[:1], page.language) is not None
        return guess_type(column, texts if is_open else texts[:1], page.language)

    return Level(columns=tuple(map(with_type, learn_details(page, picks, similar))))
