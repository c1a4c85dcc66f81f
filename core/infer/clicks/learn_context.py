"""Holds the state of a level that is being learned from clicks, and applies one more pick to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pagepluck.core.document import Element, Leaf, Node, Page, element_of, is_data, self_and_ancestors
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, find_records, locate_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.node_features import top_elements
from pagepluck.core.infer.learn_recipe import is_in_list, learn
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.picks_by_column import gather_targets
from pagepluck.core.recipe import Column, Level, Paging, is_same_in_every_row

ROWS_SEARCHED = 200


@dataclass(frozen=True)
class Click:
    """A click in the page: the node, and the text under the pointer or highlighted."""

    node: Node
    line: Leaf | None = None
    """The stretch of the element's own text that was under the pointer."""
    part: str | None = None
    """The text that was highlighted by dragging."""


@dataclass(frozen=True)
class PickOptions:
    """What the user said that a click is for. With nothing said, it is worked out."""

    take: str | None = None
    column: str | None = None
    """The column that the value belongs in, or does not."""
    wanted: bool = True
    join: str | None = None
    single: bool | None = None
    """Whether a level with no columns yet gives one row a page."""


@dataclass(frozen=True)
class LearnContext:
    """A level, the page that it is being learned on, and the clicks so far."""

    page: Page
    level: Level
    picks: tuple[Pick, ...] = ()
    similar: Sequence[Page] = ()
    taken: frozenset[str] = frozenset()
    """The names of the recipe's columns, at every level."""
    detail: bool = False
    elsewhere: tuple[Pick, ...] = ()
    """The clicks so far on the `similar` pages."""


@dataclass(frozen=True)
class ClickResult:
    """What a click was taken for, the level after it, and what the window may offer next."""

    kind: Literal["new", "corrected", "known", "next", "total", "button"]
    level: Level
    picks: tuple[Pick, ...]
    column: str | None = None
    next: Paging | None = None
    button: Element | None = None
    """The button or tab that was clicked, which is seldom meant as a column."""
    repeats: bool = False
    """The level gives one row a page, but the page has more values like the new column's."""
    joined: bool = False
    """The click took all the values like it in each row, such as all the tags."""
    old_price: Element | None = None
    """A crossed-out price beside the new column's."""
    menu_link: str | None = None
    """Where a first click on the site's own menu leads. It is more often meant to go there."""


def apply_pick(
    kind: Literal["new", "corrected"], context: LearnContext, pick: Pick, options: PickOptions
) -> ClickResult:
    """Learn the level again with one more pick."""
    level = context.level
    if not level.is_blank or level.rows is not None:
        single = level.rows is None
    elif options.single is not None:
        single = options.single
    else:
        single = context.detail or not is_in_list(context.page, pick.node)
    # A later word on the same value overrules an earlier one.
    picks = (*(old for old in context.picks if (old.name, old.node) != (pick.name, pick.node)), pick)
    if context.detail and not single:
        return _apply_pick_in_rows(kind, context, picks)
    known = (*context.elsewhere, *picks) if single else picks
    learned = learn(context.page, known, single=single, similar=context.similar, keep=level)
    return ClickResult(kind, learned, picks, pick.name)


def _apply_pick_in_rows(
    kind: Literal["new", "corrected"], context: LearnContext, picks: tuple[Pick, ...]
) -> ClickResult:
    """Apply a pick on a detail page with rows. A value outside the rows is learned as the page's own."""
    page, level, pick = context.page, context.level, picks[-1]
    of_page = {column.name: column for column in level.columns if column.once}
    learned = level.but(columns=tuple(column for column in level.columns if not column.once))
    if pick.name not in of_page:
        listed = learn(page, [each for each in picks if each.name not in of_page], keep=learned)
        column = next(column for column in listed.columns if column.name == pick.name)
        records = find_records(page, level.rows)
        is_apart = is_same_in_every_row(column) or len(find_records(page, listed.rows)) != len(records)
        if kind == "new" and level.rows and is_apart and is_outside(page, records, pick.node):
            of_page[pick.name] = column
        else:
            learned = listed
    if pick.name in of_page:
        own = [each for each in (*context.elsewhere, *picks) if each.name == pick.name]
        keep = Level(columns=(of_page[pick.name],))
        column = learn(page, own, single=True, similar=context.similar, keep=keep).columns[0]
        of_page[pick.name] = column.but(once=True)
    named = {column.name: column for column in learned.columns} | of_page
    order = dict.fromkeys([*(column.name for column in level.columns), pick.name])
    return ClickResult(kind, learned.but(columns=tuple(named[name] for name in order)), picks, pick.name)


def relearn(context: LearnContext) -> Level:
    """Learn a detail page's columns again, now that there are more pages to compare."""
    return learn(
        context.page,
        (*context.elsewhere, *context.picks),
        single=True,
        similar=context.similar,
        keep=context.level,
    )


def split_into_rows(context: LearnContext, name: str) -> ClickResult:
    """Make a row of each value like a column's. Columns outside those rows repeat in all of them."""
    page, level, whole = context.page, context.level, find_records(context.page, None)
    matches = ((column, locate_column(whole, column)[0]) for column in level.columns)
    picks = {c.name: Pick(c.name, match, c.take) for c, match in matches if match is not None}
    listed = learn(page, [picks[name]]).rows if name in picks else None
    if listed is None:
        raise LearnError(tr("This page has no list of values like that one. Open a page that has several."))
    rows = RowSample(page, find_records(page, listed))
    inside = [t.name for t in gather_targets(page, list(picks.values())) if any(map(rows.around, t.wanted))]
    learned = learn(page, [picks[each] for each in dict.fromkeys((name, *inside))])
    new = {column.name: column for column in learned.columns}
    columns = tuple(_in_rows(column, new.get(column.name)) for column in level.columns)
    kept = sorted(context.picks, key=lambda pick: pick.name != name)
    return ClickResult(
        "corrected",
        level.but(columns=columns, **learned.row_settings),
        tuple(kept),
        name,
    )


def _in_rows(column: Column, relative: Column | None) -> Column:
    if relative is None:
        return column.but(once=not column.is_from_request)
    return column.but(xpath=relative.xpath, cell=relative.cell, otherwise=(), join=None)


def records_near(records: list[Record], node: Node) -> list[Record]:
    """Return the stretch of a long list around a node: enough to tell what a click on it means."""
    element = element_of(node)
    around = set() if element is None else set(self_and_ancestors(element))
    place = next((at for at, record in enumerate(records) if not around.isdisjoint(top_elements(record))), 0)
    return records[max(place - ROWS_SEARCHED, 0) : place + ROWS_SEARCHED]


def is_outside(page: Page, records: list[Record], node: Node) -> bool:
    """Tell whether a node is in none of the records."""
    element = element_of(node)
    return element is not None and not is_data(node) and RowSample(page, records).around(element) is None
