"""Finds the menu of categories that a clicked link is in."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Node, Page, chain, element_of, parent_or_root
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import (
    LISTS,
    entries_above,
    entry_over,
    is_marked_current,
    label_of,
    link_holder,
    subcategory_links,
)
from pagepluck.core.i18n import tr
from pagepluck.core.infer.selectors.absolute_paths import unique_path
from pagepluck.core.infer.selectors.xpath_steps import name_test, stable_steps

_LINK = "a[@href][not(starts-with(@href,'#') or starts-with(@href,'javascript:'))]"
OR_THE_PAGE = "concat(self::a/@href, substring('#', 1, not(self::a)))"
_MOST_WRAPPERS = 5


class CategoryMenu(NamedTuple):
    rows: str
    """Its first-level links."""
    labels: list[str]
    deeper: str | None
    """Its links below those, which many sites show only on the page of the category that they are in."""
    link: str = "."


def menus_at(page: Page, node: Node) -> list[CategoryMenu]:
    """Return the menu of the clicked link and its neighbours, then the wider menus that it is under."""
    element = element_of(node)
    link = None if element is None else link_holder(element)
    found = [] if link is None else list(_nested_menus(page, link)) or list(_flat_menus(page, link))
    if not found:
        raise LearnError(tr("That is not one of several links. Choose a link in the menu of categories."))
    return found


def with_subcategories(page: Page, node: Node, deeper: str | None) -> str:
    """Return the XPath `deeper`, widened to the links like this one."""
    menu = menus_at(page, node)[0]
    if not subcategory_links(page, menu.rows, page.url):
        raise LearnError(tr("Those links do not lead down from this page. Choose one of its subcategories."))
    return " | ".join(dict.fromkeys(filter(None, (*(deeper or "").split(" | "), menu.rows))))


def _nested_menus(page: Page, link: Element) -> Iterator[CategoryMenu]:
    lists = list(link.iterancestors(*LISTS))
    for holder in lists:
        # A heading that leads nowhere is no category, so the links under it are first-level ones.
        if holder is not lists[-1] and not _leads_somewhere(entry_over(holder)):
            continue
        route = _stable_xpath(page, holder)
        links = [each for each in page.xpath(f"{route}//{_LINK}") if label_of(each)]
        first = [each for each in links if not _is_under_link(each, holder)]
        if len(first) > 1 or (first and any(map(is_marked_current, holder.findall("li[span]")))):
            yield _with_own_entry(
                page, route, _first_level(page, route, first), _subcategory_xpath(page, lists[-1])
            )


def _with_own_entry(page: Page, route: str, rows: str, deeper: str) -> CategoryMenu:
    """Build a menu, with the entry of the shown page even where that is no link."""
    entries = f"{route}/li[not(.//{_LINK})]"
    marked = [
        (place, entry) for place, entry in enumerate(page.xpath(entries), 1) if is_marked_current(entry)
    ]
    if marked:
        rows = f"{rows} | {entries}[{marked[0][0]}]"
    return CategoryMenu(rows, list(map(label_of, page.xpath(rows))), deeper, OR_THE_PAGE if marked else ".")


def _leads_somewhere(entry: Element | None) -> bool:
    return entry is not None and bool(entry.xpath(f"self::{_LINK}"))


def _is_under_link(link: Element, holder: Element) -> bool:
    return any(_leads_somewhere(entry) and holder in entry.iterancestors() for entry in entries_above(link))


def _first_level(page: Page, route: str, first: list[Element]) -> str:
    top = page.xpath(route)[0]
    ways = list(dict.fromkeys(_tags_down(top, parent_or_root(link)) for link in first))
    plain = " | ".join(f"{route}/{way}/a[@href]" for way in ways)
    if page.xpath(plain) == first:
        return plain
    return " | ".join(f"{route}/{way}/{_LINK}[normalize-space() or .//img]" for way in ways)


def _subcategory_xpath(page: Page, outermost: Element) -> str:
    route = _stable_xpath(page, outermost)
    return f"{route}//{name_test(outermost)}//a"


def _stable_xpath(page: Page, element: Element) -> str:
    """Return an XPath that still gives this element alone where the menu has more lists open."""
    if own := next((s for s in stable_steps(page, element)[:-1] if page.xpath(f"//{s}") == [element]), None):
        return f"//{own}"
    for above in islice(element.iterancestors(), _MOST_WRAPPERS):
        way = _tags_down(above, element)
        steps = stable_steps(page, above)[: None if above.tag in ("nav", "aside") else -1]
        for xpath in (f"//{step}/{way}" for step in steps):
            if page.xpath(xpath) == [element]:
                return xpath
    return unique_path(page, element)


def _tags_down(top: Element, element: Element) -> str:
    return "/".join(map(name_test, chain(top, element)))


def _flat_menus(page: Page, link: Element) -> Iterator[CategoryMenu]:
    """Yield a menu of tiles or links side by side: those with the same tags below the nearest holder."""
    for above in islice(link.iterancestors(), _MOST_WRAPPERS):
        rows = f"{_stable_xpath(page, above)}/{_tags_down(above, link)}[@href]"
        links = page.xpath(rows)
        if len({each.get("href") for each in links}) > 1:
            yield CategoryMenu(rows, list(map(label_of, links)), None)
            return
