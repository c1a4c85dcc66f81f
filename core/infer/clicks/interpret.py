"""Decides what a click means: a new column, a value that a column missed, the next link or the total."""

from contextlib import suppress
from dataclasses import replace

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    as_node,
    element_of,
    is_data,
    is_element,
    visible_text,
)
from pagepluck.core.errors import PluckError
from pagepluck.core.extract import (
    Record,
    TextLine,
    extract_value,
    find_records,
    is_in_site_frame,
    is_labelled_once,
    is_price,
    is_struck,
    is_tick_box,
    link_holder,
    locate_column,
)
from pagepluck.core.i18n import tr
from pagepluck.core.infer.clicks.button_detection import button_at
from pagepluck.core.infer.clicks.click_target import find_target
from pagepluck.core.infer.clicks.fallback_selectors import add_fallback_selector
from pagepluck.core.infer.clicks.learn_context import (
    ROWS_SEARCHED,
    Click,
    ClickResult,
    LearnContext,
    PickOptions,
    apply_pick,
    is_outside,
    records_near,
)
from pagepluck.core.infer.clicks.menu_detection import is_in_menu
from pagepluck.core.infer.clicks.missed_values import as_missed_value
from pagepluck.core.infer.clicks.repeated_values import find_repeated_column
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.features.running_text import section_head_of
from pagepluck.core.infer.learn_recipe import is_in_list
from pagepluck.core.infer.lists.columns.column_naming import name_column
from pagepluck.core.infer.lists.preformatted_tables import line_column_name
from pagepluck.core.infer.lists.rows.row_choice import warm_row_cache
from pagepluck.core.infer.lists.rows.table_headers import header_over
from pagepluck.core.infer.pagination.next_page import find_next, learn_next
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.stated_total import learn_total, looks_like_total
from pagepluck.core.recipe import Column, Level, LineRows, Paging, Take
from pagepluck.core.unique_names import free_name

_LONGEST_NEXT_LINK = 30
_MOST_NODES_FOR_A_TRIAL = 10_000
_MOST_WORDS_OF_A_NAME = 3


def warm_cache(page: Page) -> None:
    """Work out what every click on a page needs, so that the first is as quick as the rest.

    A trial click in the middle of the page fills whichever caches a real one would. On a huge page it
    would hold up an early click for longer than it saves.
    """
    warm_row_cache(index_page(page))
    learn_next(page)
    value = next(filter(_holds_only_text, page.nodes[len(page.nodes) // 2 :]), None)
    if value is not None and len(page.nodes) <= _MOST_NODES_FOR_A_TRIAL:
        with suppress(PluckError):
            interpret_click(LearnContext(page, Level()), Click(value), PickOptions())


def _holds_only_text(element: Element) -> bool:
    return len(element) == 0 and is_element(element) and bool(visible_text(element))


def interpret_click(context: LearnContext, click: Click, options: PickOptions) -> ClickResult:
    """Apply a click to the level that is being learned, and say what it was taken for."""
    page, level = context.page, context.level
    target = find_target(page, level, click, options, is_first_click=level.is_blank and not context.detail)
    node, what = target.node, target.take
    records = records_near(find_records(page, level.rows), node) if not level.is_blank else []
    name = options.column
    if options.take is None and name is None and options.join is None:
        holder = _column_holding(page, records, level, node)
        if holder and click.part is None:
            return ClickResult("known", level, context.picks, holder.name)
        if holder is None and (level.rows or not context.detail) and (rule := _as_next_link(page, node)):
            return ClickResult("next", level, context.picks, next=rule)
        if holder is None and _is_total(context, records, node):
            return ClickResult("total", level.but(total=learn_total(page, node)), context.picks)
        is_plain = holder is None and click.part is None and options == PickOptions()
        if is_plain and (button := button_at(page, click.node)) is not None:
            return ClickResult("button", level, context.picks, button=button)
        if is_plain and (repeated := find_repeated_column(context, node, what)):
            return ClickResult("known", level, context.picks, repeated.name, repeats=True)
    if name is not None:
        column = next(column for column in level.columns if column.name == name)
        pick = Pick(name, node, column.take, click.part, options.wanted, options.join or column.join)
        if (
            context.detail
            and options.wanted
            and (wider := add_fallback_selector(page, level, pick, context.similar))
        ):
            return ClickResult("corrected", wider, context.picks, name)
        return apply_pick("corrected", context, pick, options)
    is_series = target.join not in (None, "\n") and options.join is None
    pick = target.as_pick(_name(context, node, what, is_series), click.part)
    # In JSON and XML a key says exactly what a value is, so no column can have missed it.
    has_row_elements = level.rows is not None and not isinstance(level.rows, LineRows)
    may_be_missed = options == PickOptions() and has_row_elements and not is_data(node)
    # Nor have the reviews missed the product's own rating, however like theirs it looks.
    is_the_pages = context.detail and is_outside(page, records, node)
    if may_be_missed and not is_the_pages and (corrected := as_missed_value(context, records, pick)):
        return corrected
    outcome = apply_pick("new", context, pick, options)
    is_one_of_many = (
        context.detail and outcome.level.rows is None and pick.join is None and not options.single
    )
    return replace(
        outcome,
        repeats=is_one_of_many and is_in_list(page, node) and not is_labelled_once(page, node),
        joined=is_series,
        old_price=_old_price(page, outcome.level, pick),
        menu_link=_menu_link(context, node) if options == PickOptions() and click.part is None else None,
    )


def _menu_link(context: LearnContext, node: Node) -> str | None:
    """Return where a first click on the site's own menu leads, or None for any other click."""
    element = element_of(node)
    if context.detail or context.taken or element is None or link_holder(element) is None:
        return None
    is_menus = is_in_site_frame(element) or is_in_menu(element)
    return extract_value(context.page, element, "link") if is_menus else None


def _old_price(page: Page, level: Level, pick: Pick) -> Element | None:
    """Return a crossed-out price beside those of a new column, unless a column has it already."""
    if pick.take != Take.TEXT or isinstance(pick.node, Leaf) or not _shows_price(page, pick.node):
        return None
    records = find_records(page, level.rows)[:ROWS_SEARCHED]
    located = {column.name: locate_column(records, column) for column in level.columns}
    shown = {found for matches in located.values() for found in matches if isinstance(found, Element)}
    for record, price in zip(records, located[pick.name], strict=True):
        holder = price.getparent() if isinstance(price, Element) and price is not record.element else None
        for inner in () if holder is None else holder.iterdescendants("*"):
            if is_struck(inner) and _shows_price(page, inner):
                return inner if shown.isdisjoint(inner.iter()) else None
    return None


def _shows_price(page: Page, element: Element) -> bool:
    return is_price(extract_value(page, element, "text") or "")


def _name(context: LearnContext, node: Node, what: str, is_series: bool) -> str:
    if plain := {"stars": tr("Rating"), "rating": tr("Rating"), "path": tr("Breadcrumb")}.get(what):
        return free_name(plain, context.taken)
    if what == Take.TEXT and (of_line := line_column_name(context.page, node, sorted(context.taken))):
        return of_line
    if context.detail and context.level.rows is None and (shown := _name_shown_for(context.page, node)):
        return free_name(shown, context.taken)
    if (
        is_series
        and isinstance(node, Element)
        and (cell := node.getparent()) is not None
        and cell.tag == "td"
    ):
        # The series fills its cell, so the header over that names it.
        node = cell if header_over(index_page(context.page), cell) else node
    name = name_column(context.page, node, Take.TEXT if what == Take.YES_NO else what, context.taken)
    if is_series and name.rstrip("0123456789 ") == tr("Text"):
        return free_name(tr("Tags"), context.taken)
    heads_list = context.level.rows and what == "text" and getattr(node, "tag", None) == "h1"
    return free_name(tr("Heading"), context.taken) if heads_list else name


def _name_shown_for(page: Page, node: Node) -> str:
    """Return a tick box's label, or the short heading over a paragraph."""
    if not isinstance(node, Element):
        return ""
    index = index_page(page)
    labels = (
        node.xpath("ancestor::label | //label[@for = $id]", id=node.get("id", " "))
        if is_tick_box(node)
        else []
    )
    shown = next(iter(labels), section_head_of(index, node))
    name = "" if shown is None else index.text(shown).rstrip(":： ")
    return name if len(name.split()) <= _MOST_WORDS_OF_A_NAME else ""


def _column_holding(page: Page, records: list[Record], level: Level, node: Node) -> Column | None:
    """Return the column that shows this value already. A link's column does not show its text."""
    for column in level.columns:
        if any(column.take == Take.TEXT and _is_part(record, column, node) for record in records):
            return column
        if column.join is not None and any(node in record.matches(column) for record in records):
            return column
        if (
            column.take in (Take.TEXT, Take.IMAGE, Take.STARS, Take.RATING, Take.YES_NO, Take.PATH)
            or isinstance(node, Leaf)
            or is_data(node)
        ):
            for found in map(as_node, locate_column(records, column, page)):
                if isinstance(found, Leaf) and column.is_fact_or_label and element_of(found) is node:
                    return column
                if found is not None and (found == node or _wraps(found, node)):
                    return column
    return None


def _is_part(record: Record, column: Column, node: Node) -> bool:
    parts = (
        record.parts[column.cell - 1 : column.cell] if isinstance(record, TextLine) and column.cell else []
    )
    return any(part is not None and part.node == node for part in parts)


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
    clicked = (element, *element.iterancestors("a", "button"))
    if isinstance(found, list) and any(each in found for each in clicked):
        return rule
    leads_on = link_holder(element) is not None and extract_value(page, element, "link") == find_next(page)
    return rule if leads_on and len(visible_text(element)) < _LONGEST_NEXT_LINK else None


def _is_total(context: LearnContext, records: list[Record], node: Node) -> bool:
    """Tell whether a click is on words such as "4,312 results". On a detail page those make a column."""
    if context.detail or is_data(node) or not looks_like_total(context.page, node):
        return False
    if context.level.rows is None:
        return (
            context.level.is_blank and context.page.keyword is not None and not is_in_list(context.page, node)
        )
    return is_outside(context.page, records, node)
