"""What a click in the page means: a new column, a value that a column missed, or the next-page link."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element, Leaf, Node, as_node, element_of, is_element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import tidy, visible_text
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.menus import breadcrumb_around
from pagepluck.core.extract.prices import is_cents, is_price, is_struck, price_holder
from pagepluck.core.extract.records import Record, find_records
from pagepluck.core.extract.stars import stars_around
from pagepluck.core.extract.table import is_same_in_every_row, locate_column, read_column
from pagepluck.core.extract.take import link_holder, take
from pagepluck.core.infer.column_search import Rows
from pagepluck.core.infer.data_columns import plain_take
from pagepluck.core.infer.learn import learn, repeats
from pagepluck.core.infer.looks import tops_of
from pagepluck.core.infer.naming import name_column
from pagepluck.core.infer.next_page import find_next, learn_next
from pagepluck.core.infer.outline import outline_of
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.second_ways import with_second_way
from pagepluck.core.infer.shapes import shape_of
from pagepluck.core.infer.targets import gather
from pagepluck.core.infer.totals import learn_total, looks_like_total
from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level
from pagepluck.core.model.paging import Paging
from pagepluck.core.recipe.edits import free_name
from pagepluck.core.words import tr

_ROWS_SEARCHED = 200


@dataclass(frozen=True)
class Click:
    node: Node
    line: Leaf | None = None
    """The stretch of the element's own text that was under the pointer."""
    part: str | None = None
    """The text that was highlighted by dragging."""


@dataclass(frozen=True)
class Wish:
    """What the user said that a click is for. With nothing said, it is worked out."""

    take: str | None = None
    column: str | None = None
    """The column that the value belongs in, or does not."""
    wanted: bool = True
    join: str | None = None
    single: bool | None = None
    """Whether a level with no columns yet gives one row a page."""


@dataclass(frozen=True)
class Lesson:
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
class Outcome:
    kind: Literal["new", "corrected", "known", "next", "total"]
    level: Level
    picks: tuple[Pick, ...]
    column: str | None = None
    next: Paging | None = None
    repeats: bool = False
    """The level gives one row a page, but the page has more values like the new column's."""
    old_price: Element | None = None
    """A crossed-out price beside the new column's."""


def study(page: Page) -> None:
    """Work out what every click on a page needs, so that the first is as quick as the rest."""
    outline_of(page)
    learn_next(page)


def follow_click(lesson: Lesson, click: Click, wish: Wish) -> Outcome:
    page, level = lesson.page, lesson.level
    node, what = _drawn(level, click, wish) or _aim(click, wish)
    records = _near(find_records(page, level.rows), node) if not level.is_blank else []
    name = wish.column
    if wish.take is None and name is None and wish.join is None:
        holder = _column_holding(records, level, node)
        if holder and click.part is None:
            return Outcome("known", level, lesson.picks, holder.name)
        if holder is None and (level.rows or not lesson.detail) and (rule := _as_next_link(page, node)):
            return Outcome("next", level, lesson.picks, next=rule)
        if holder is None and _is_total(lesson, records, node):
            return Outcome("total", level.but(total=learn_total(page, node)), lesson.picks)
    if name is not None:
        column = next(column for column in level.columns if column.name == name)
        pick = Pick(name, node, column.take, click.part, wish.wanted, wish.join or column.join)
        if lesson.detail and wish.wanted and (wider := with_second_way(page, level, pick, lesson.similar)):
            return Outcome("corrected", wider, lesson.picks, name)
        return _taught("corrected", lesson, pick, wish)
    pick = Pick(_name(lesson, node, what), node, what, click.part, join=wish.join)
    # In JSON and XML a key says exactly what a value is, so no column can have missed it.
    may_be_missed = wish == Wish() and level.rows is not None and not is_data(node)
    # Nor have the reviews missed the product's own rating, however like theirs it looks.
    is_the_pages = lesson.detail and _is_outside(page, records, node)
    if may_be_missed and not is_the_pages and (corrected := _as_missed_value(lesson, records, pick)):
        return corrected
    outcome = _taught("new", lesson, pick, wish)
    is_one_of_many = lesson.detail and outcome.level.rows is None and wish.join is None and not wish.single
    return replace(
        outcome,
        repeats=is_one_of_many and repeats(page, node),
        old_price=_old_price(page, outcome.level, pick),
    )


def _near(records: list[Record], node: Node) -> list[Record]:
    """Of a long list, the stretch around a node: enough to tell what a click on it means."""
    element = element_of(node)
    around = set() if element is None else {element, *element.iterancestors()}
    place = next((at for at, record in enumerate(records) if not around.isdisjoint(tops_of(record))), 0)
    return records[max(place - _ROWS_SEARCHED, 0) : place + _ROWS_SEARCHED]


def _old_price(page: Page, level: Level, pick: Pick) -> Element | None:
    """A crossed-out price beside those of a new column, unless a column has it already."""
    if (
        pick.take != "text"
        or isinstance(pick.node, Leaf)
        or not is_price(take(page, pick.node, "text") or "")
    ):
        return None
    records = find_records(page, level.rows)[:_ROWS_SEARCHED]
    located = {column.name: locate_column(records, column) for column in level.columns}
    shown = {found for matches in located.values() for found in matches if isinstance(found, Element)}
    for record, price in zip(records, located[pick.name], strict=True):
        holder = price.getparent() if isinstance(price, Element) and price is not record.element else None
        for inner in () if holder is None else holder.iterdescendants("*"):
            if is_struck(inner) and is_price(take(page, inner, "text") or ""):
                return inner if shown.isdisjoint(inner.iter()) else None
    return None


def one_row_each(lesson: Lesson, name: str) -> Outcome:
    """Make a row of each value like a column's. Columns outside those rows are repeated in all of them."""
    page, level, whole = lesson.page, lesson.level, find_records(lesson.page, None)
    matches = ((column, locate_column(whole, column)[0]) for column in level.columns)
    picks = {c.name: Pick(c.name, match, c.take) for c, match in matches if match is not None}
    listed = learn(page, [picks[name]]).rows if name in picks else None
    if listed is None:
        raise LearnError(tr("This page has no list of values like that one. Open a page that has several."))
    rows = Rows(page, find_records(page, listed))
    inside = [t.name for t in gather(page, list(picks.values())) if any(map(rows.around, t.wanted))]
    learned = learn(page, [picks[each] for each in dict.fromkeys((name, *inside))])
    new = {column.name: column for column in learned.columns}
    columns = tuple(_in_rows(column, new.get(column.name)) for column in level.columns)
    kept = sorted(lesson.picks, key=lambda pick: pick.name != name)
    return Outcome("corrected", level.but(rows=learned.rows, columns=columns), tuple(kept), name)


def _in_rows(column: Column, relative: Column | None) -> Column:
    if relative is None:
        return column.but(once=column.take not in ("keyword", "address"))
    return column.but(xpath=relative.xpath, cell=relative.cell, otherwise=(), join=None)


def relearn(lesson: Lesson) -> Level:
    """Learn a detail page's columns again, now that there are more pages to compare."""
    return learn(
        lesson.page,
        (*lesson.elsewhere, *lesson.picks),
        single=True,
        similar=lesson.similar,
        keep=lesson.level,
    )


def _drawn(level: Level, click: Click, wish: Wish) -> tuple[Element, str] | None:
    """Stars and a breadcrumb are each one value, whichever of their pieces is clicked."""
    element = click.node
    if isinstance(element, Leaf) or is_data(element) or not is_element(element) or click.part:
        return None
    asked = next((column.take for column in level.columns if column.name == wish.column), wish.take)
    by_itself = asked is None and wish.join is None
    if (asked == "path" or (by_itself and level.rows)) and (crumbs := breadcrumb_around(element)) is not None:
        return crumbs, "path"
    if (asked == "stars" or by_itself) and (stars := stars_around(element)) is not None:
        return stars, "stars"
    return None


def _name(lesson: Lesson, node: Node, what: str) -> str:
    if plain := {"stars": tr("Rating"), "path": tr("Breadcrumb")}.get(what):
        return free_name(plain, lesson.taken)
    name = name_column(lesson.page, node, what, lesson.taken)
    heads_list = lesson.level.rows and what == "text" and getattr(node, "tag", None) == "h1"
    return free_name(tr("Heading"), lesson.taken) if heads_list else name


def _aim(click: Click, wish: Wish) -> tuple[Node, str]:
    """The node to learn from, and what to take of it."""
    node = click.node
    if is_data(node) and wish.take is None and click.part is None and plain_take(node) == "link":
        return node, "link"
    if isinstance(node, Leaf):
        if node.kind == "doctype":
            raise LearnError(tr("The doctype cannot be a column. Choose a value in the page."))
        return (node.owner, f"@{node.name}") if node.kind == "attribute" else (node, "text")
    if wish.take not in (None, "text"):
        return node, wish.take or "text"
    if wish.take is None and wish.join is None and click.part is None and is_element(node):
        whole = node.getparent() if is_cents(node) else node
        if whole is not None and (price := price_holder(whole)) is not node:
            return price, "text"
    if click.line is not None and click.part is None and _follows_label(click.line):
        return click.line, "text"
    textless = wish.take is None and is_element(node) and not visible_text(node)
    return node, "image" if textless and next(node.iter("img"), None) is not None else "text"


def _follows_label(line: Leaf) -> bool:
    """Whether this text is the value in `<b>Label:</b> value` or `<b>Label</b><br>value`."""
    if line.kind != "tail":
        return False
    if line.owner.tag != "br":
        return is_element(line.owner) and visible_text(line.owner).endswith((":", "："))
    label, holder = line.owner.getprevious(), line.owner.getparent()
    before = tidy((label.tail if label is not None else holder.text if holder is not None else "") or "")
    if before or label is None:
        return before.endswith((":", "："))
    return label.tag in ("b", "strong", "label", "span", "small", "em")


def _taught(kind: Literal["new", "corrected"], lesson: Lesson, pick: Pick, wish: Wish) -> Outcome:
    level = lesson.level
    if not level.is_blank or level.rows is not None:
        single = level.rows is None
    elif wish.single is not None:
        single = wish.single
    else:
        single = lesson.detail or not repeats(lesson.page, pick.node)
    # A later word on the same value overrules an earlier one.
    picks = (*(old for old in lesson.picks if (old.name, old.node) != (pick.name, pick.node)), pick)
    if lesson.detail and not single:
        return _taught_in_rows(kind, lesson, picks)
    known = (*lesson.elsewhere, *picks) if single else picks
    learned = learn(lesson.page, known, single=single, similar=lesson.similar, keep=level)
    return Outcome(kind, learned, picks, pick.name)


def _taught_in_rows(kind: Literal["new", "corrected"], lesson: Lesson, picks: tuple[Pick, ...]) -> Outcome:
    """Below the top, what a page says outside its rows is learned as on a page with one row."""
    page, level, pick = lesson.page, lesson.level, picks[-1]
    of_page = {column.name: column for column in level.columns if column.once}
    learned = level.but(columns=tuple(column for column in level.columns if not column.once))
    if pick.name not in of_page:
        listed = learn(page, [each for each in picks if each.name not in of_page], keep=learned)
        column = next(column for column in listed.columns if column.name == pick.name)
        records = find_records(page, level.rows)
        is_apart = is_same_in_every_row(column) or len(find_records(page, listed.rows)) != len(records)
        if kind == "new" and level.rows and is_apart and _is_outside(page, records, pick.node):
            of_page[pick.name] = column
        else:
            learned = listed
    if pick.name in of_page:
        own = [each for each in (*lesson.elsewhere, *picks) if each.name == pick.name]
        keep = Level(columns=(of_page[pick.name],))
        column = learn(page, own, single=True, similar=lesson.similar, keep=keep).columns[0]
        of_page[pick.name] = column.but(once=True)
    named = {column.name: column for column in learned.columns} | of_page
    order = dict.fromkeys([*(column.name for column in level.columns), pick.name])
    return Outcome(kind, learned.but(columns=tuple(named[name] for name in order)), picks, pick.name)


def _is_outside(page: Page, records: list[Record], node: Node) -> bool:
    element = element_of(node)
    return element is not None and not is_data(node) and Rows(page, records).around(element) is None


def _column_holding(records: list[Record], level: Level, node: Node) -> Column | None:
    """The column that shows this value already. A link's column does not show the link's text."""
    for column in level.columns:
        if column.take in ("text", "image", "stars", "path") or isinstance(node, Leaf) or is_data(node):
            for found in map(as_node, locate_column(records, column)):
                if found is not None and (found == node or _wraps(found, node)):
                    return column
    return None


def _wraps(outer: Node, inner: Node) -> bool:
    if isinstance(outer, Leaf) or isinstance(inner, Leaf) or outer not in inner.iterancestors():
        return False
    return visible_text(outer) == visible_text(inner) != ""


def _as_next_link(page: Page, node: Node) -> Paging | None:
    element = element_of(node)
    if element is None or (rule := learn_next(page)) is None:
        return None
    xpath = rule if isinstance(rule, str) else getattr(rule, "xpath", None)
    found = page.xpath(xpath) if xpath else []
    if isinstance(found, list) and any(
        each in found for each in (element, *element.iterancestors("a", "button"))
    ):
        return rule
    leads_on = link_holder(element) is not None and take(page, element, "link") == find_next(page)
    return rule if leads_on and len(visible_text(element)) < 30 else None


def _is_total(lesson: Lesson, records: list[Record], node: Node) -> bool:
    """Words such as "4,312 results" beside a list. On a detail page they may well be wanted as a column."""
    element = element_of(node)
    if lesson.detail or element is None or is_data(node) or not looks_like_total(lesson.page, node):
        return False
    if lesson.level.rows is None:
        return lesson.level.is_blank and lesson.page.keyword is not None and not repeats(lesson.page, node)
    return Rows(lesson.page, records).around(element) is None


def _as_missed_value(lesson: Lesson, records: list[Record], pick: Pick) -> Outcome | None:
    """The click as a correction, if a column of values like this one has a gap just here."""
    page, element = lesson.page, element_of(pick.node)
    value = pick.part or (
        pick.node.value if isinstance(pick.node, Leaf) else take(page, pick.node, pick.take)
    )
    if element is None or not value:
        return None
    around = Rows(page, records).around(element)
    place = records.index(around) if around else None
    likely = []
    for column in lesson.level.columns:
        values = read_column(page, records, column)
        if column.take == pick.take and (place is None or values[place] is None):
            likely.append((_likeness(element, value, values, locate_column(records, column)), column))
    for likeness, column in sorted(likely, key=lambda pair: -pair[0]):
        if likeness >= 2 and (outcome := _corrected(lesson, replace(pick, name=column.name), place)):
            return outcome
    return None


def _corrected(lesson: Lesson, pick: Pick, place: int | None) -> Outcome | None:
    try:
        if place is not None and _shares_rows(lesson, pick):
            return None
        outcome = _taught("corrected", lesson, pick, Wish())
    except LearnError:
        return None
    # A value outside the rows is a missed one only if it brings a row of its own.
    before, after = (len(find_records(lesson.page, level.rows)) for level in (lesson.level, outcome.level))
    return outcome if place is not None or before < after <= 4 * before else None


def _shares_rows(lesson: Lesson, pick: Pick) -> bool:
    """Whether, as a column of its own, the value would stand beside this column's in some row."""
    apart = _taught("new", lesson, replace(pick, name="\0"), Wish()).level
    records = _near(find_records(lesson.page, apart.rows), pick.node)
    old, new = (locate_column(records, c) for c in apart.columns if c.name in (pick.name, "\0"))
    return any(a is not None and b is not None and a != b for a, b in zip(old, new, strict=True))


def _likeness(element: Element, value: str, values: list[str | None], matches: list[object]) -> int:
    """How many ways a value is like those of a column. Two make it likely to belong there."""
    others = [
        found
        for node in map(as_node, matches)
        if node is not None and (found := element_of(node)) is not None
    ]
    shape = shape_of(value)
    if shape not in {shape_of(other) for other in values if other}:
        return 0
    classes = set(element.get("class", "").split())
    same_class = any(classes.intersection(other.get("class", "").split()) for other in others)
    same_tag = any(other.tag == element.tag for other in others)
    return 1 + same_class + same_tag + any(map(str.isdigit, value))
