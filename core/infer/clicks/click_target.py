"""Chooses the node that a click is aimed at, and what to take of it."""

from typing import NamedTuple

from pagepluck.core.document import (
    COLONS,
    Element,
    Leaf,
    Node,
    Page,
    element_of,
    is_data,
    is_element,
    is_omitted_from_text,
    is_shown,
    parent_or_root,
    self_and_ancestors,
    tidy,
    visible_text,
)
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import (
    breadcrumb_around,
    is_stated_on_page,
    is_tick_box,
    price_holder,
    stars_around,
    whole_price,
    with_its_arrow,
    yes_or_no,
)
from pagepluck.core.i18n import tr
from pagepluck.core.infer.clicks.learn_context import Click, PickOptions
from pagepluck.core.infer.clicks.multi_value_fields import series_item
from pagepluck.core.infer.data.column_types import plain_take
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.features.running_text import section_head_of, text_box_around
from pagepluck.core.infer.lists.columns.price_ranges import whole_range
from pagepluck.core.infer.lists.preformatted_tables import line_table_around
from pagepluck.core.infer.picks import Pick
from pagepluck.core.recipe import Level, Take

_READ_WHERE_SHOWN = (Take.TEXT, Take.STARS, Take.RATING, Take.YES_NO)
"""A hidden link or picture, as in a carousel, is as good as a shown one."""
_ROW_TAGS = ("tr", "li", "article", "body", "form")
_COMPARED = 20


class ClickTarget(NamedTuple):
    node: Node
    take: str
    join: str | None = None

    def as_pick(self, name: str, part: str | None = None) -> Pick:
        element = None if is_data(self.node) else element_of(self.node)
        visible = self.take in _READ_WHERE_SHOWN and element is not None and is_shown(element)
        return Pick(name, self.node, self.take, part, join=self.join, visible=visible)


def find_target(
    page: Page, level: Level, click: Click, options: PickOptions, *, is_first_click: bool
) -> ClickTarget:
    """Return the node to learn from, and what to take of it.

    On a first click, values that stand together only once on the page are more likely meant as its rows.
    """
    node = click.node
    if click.line is not None and line_table_around(page, node) is not None and click.line.value.strip():
        node = click.line if getattr(node, "tag", None) == "pre" else node
        return ClickTarget(node, options.take or Take.TEXT)
    if isinstance(node, Leaf) or is_data(node) or not is_element(node) or click.part:
        return ClickTarget(*_literal_target(click, options), options.join)
    asked = next((column.take for column in level.columns if column.name == options.column), options.take)
    is_plain = asked is None and options.join is None
    if found := _composite_target(page, level, node, asked, is_plain):
        return found
    if options.take is None and options.join is None:
        price = price_holder(whole_price(with_its_arrow(node)))
        if wider := whole_range(page, price):
            return ClickTarget(wider[0], Take.TEXT, wider[1])
        if price is not node:
            return ClickTarget(price, Take.TEXT)
    target = ClickTarget(*_literal_target(click, options), options.join)
    is_text = target == (node, Take.TEXT, None) and options.take is None and asked in (None, Take.TEXT)
    if is_text and (box := text_box_around(index_page(page), node)) is not None:
        return ClickTarget(box, Take.TEXT)
    if is_text and level.rows is None and section_head_of(index_page(page), node) is not None:
        return ClickTarget(node, Take.TEXT, "\n")
    series = series_item(page, node) if is_plain and target == (node, Take.TEXT, None) else None
    return ClickTarget(series[0], Take.TEXT, ", ") if series and (series[1] or not is_first_click) else target


def _composite_target(
    page: Page, level: Level, element: Element, asked: str | None, is_plain: bool
) -> ClickTarget | None:
    """Return the breadcrumb, stars or control around a click: one value, whichever piece is clicked."""
    if (asked == Take.PATH or (is_plain and level.rows)) and (
        crumbs := breadcrumb_around(element)
    ) is not None:
        return ClickTarget(crumbs, Take.PATH)
    if (is_plain or asked in (Take.STARS, Take.RATING)) and (stars := stars_around(element)) is not None:
        return ClickTarget(stars, Take.RATING if is_stated_on_page(page, stars) else Take.STARS)
    if (is_plain or asked == Take.YES_NO) and (answer := _yes_no_around(element)) is not None:
        return ClickTarget(answer, Take.YES_NO)
    if is_plain and (box := _box_of_label(page, element)) is not None:
        return ClickTarget(box, Take.YES_NO)
    if is_plain and element.tag == "option":
        return ClickTarget(next(element.iterancestors("select"), element), Take.TEXT)
    return None


def _yes_no_around(element: Element) -> Element | None:
    """Return a tick box, or what holds a yes or no icon: other rows draw the other answer differently."""
    found = None
    for each in self_and_ancestors(element, 3):
        if is_tick_box(each):
            return each
        has_words = any(map(str.isalnum, visible_text(each))) and not is_omitted_from_text(each)
        if each.tag in _ROW_TAGS or has_words:
            break
        if yes_or_no(each):
            found = each
            if each.tag in ("td", "dd") or len(parent_or_root(each)) > 1:
                break
    return found


def _box_of_label(page: Page, element: Element) -> Element | None:
    """Return the tick box that words belong to, if every row has the same words, such as "Active"."""
    text = visible_text(element)
    for each in self_and_ancestors(element, 2):
        boxes = [box for box in each.iter("input") if box.get("type") == "checkbox"]
        if len(boxes) == 1 and text and each.tag not in _ROW_TAGS and visible_text(each) == text:
            others = index_page(page).cousins(each)[:_COMPARED]
            return boxes[0] if len(others) > 1 and all(visible_text(o) == text for o in others) else None
    return None


def _literal_target(click: Click, options: PickOptions) -> tuple[Node, str]:
    node = click.node
    if is_data(node) and options.take is None and click.part is None and plain_take(node) == "link":
        return node, "link"
    if isinstance(node, Leaf):
        if node.kind == "doctype":
            raise LearnError(tr("The doctype cannot be a column. Choose a value in the page."))
        return (node.owner, f"@{node.name}") if node.kind == "attribute" else (node, "text")
    if options.take not in (None, Take.TEXT):
        return node, options.take or "text"
    if click.line is not None and click.part is None and _follows_label(click.line):
        return click.line, "text"
    textless = options.take is None and is_element(node) and not visible_text(node)
    return node, "image" if textless and next(node.iter("img"), None) is not None else "text"


def _follows_label(line: Leaf) -> bool:
    """Tell whether this text is the value in `<b>Label:</b> value` or `<b>Label</b><br>value`."""
    if line.kind != "tail":
        return False
    if line.owner.tag != "br":
        return is_element(line.owner) and visible_text(line.owner).endswith(COLONS)
    label, holder = line.owner.getprevious(), line.owner.getparent()
    before = tidy((label.tail if label is not None else holder.text if holder is not None else "") or "")
    if before or label is None:
        return before.endswith(COLONS)
    return label.tag in ("b", "strong", "label", "span", "small", "em")
