"""Choosing the node that a click is aimed at, and what to take of it."""

from pagepluck.core.document import COLONS, Element, Leaf, Node, is_data, is_element, tidy, visible_text
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import breadcrumb_around, is_cents, price_holder, stars_around
from pagepluck.core.i18n import tr
from pagepluck.core.infer.clicks.context import Click, PickOptions
from pagepluck.core.infer.data.column_types import plain_take
from pagepluck.core.recipe import Level, Take


def composite_target(level: Level, click: Click, options: PickOptions) -> tuple[Element, str] | None:
    """Return the stars or the breadcrumb around a click, each one value whichever piece is clicked."""
    element = click.node
    if isinstance(element, Leaf) or is_data(element) or not is_element(element) or click.part:
        return None
    asked = next((column.take for column in level.columns if column.name == options.column), options.take)
    by_itself = asked is None and options.join is None
    if (asked == "path" or (by_itself and level.rows)) and (crumbs := breadcrumb_around(element)) is not None:
        return crumbs, "path"
    if (asked == "stars" or by_itself) and (stars := stars_around(element)) is not None:
        return stars, "stars"
    return None


def click_target(click: Click, options: PickOptions) -> tuple[Node, str]:
    """Return the node to learn from, and what to take of it."""
    node = click.node
    if is_data(node) and options.take is None and click.part is None and plain_take(node) == "link":
        return node, "link"
    if isinstance(node, Leaf):
        if node.kind == "doctype":
            raise LearnError(tr("The doctype cannot be a column. Choose a value in the page."))
        return (node.owner, f"@{node.name}") if node.kind == "attribute" else (node, "text")
    if options.take not in (None, Take.TEXT):
        return node, options.take or "text"
    if options.take is None and options.join is None and click.part is None and is_element(node):
        whole = node.getparent() if is_cents(node) else node
        if whole is not None and (price := price_holder(whole)) is not node:
            return price, "text"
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
