"""Menus and breadcrumbs: where an entry stands, and which entries are under the page itself."""

import re
from collections.abc import Iterator

from pagepluck.core.document import (
    Element,
    Page,
    is_element,
    is_hidden,
    self_and_ancestors,
    tidy,
    visible_text,
)
from pagepluck.core.extract.links import link_request
from pagepluck.core.recipe import Request

BETWEEN = " > "
LISTS = ("ul", "ol")
_BREADCRUMB = re.compile(r"bread-?_?crumb|\bcrumbs\b", re.IGNORECASE)
_COUNT = re.compile(r"\s*[(\[（][\d.,\s]+[)\]）]$")
_SEPARATOR = re.compile(r"^\s*[/|\\-](?:\s|$)|\s[/|\\-]\s*$|[>›»→❯]+")
_CURRENT = re.compile(r"current|(?<!in)active|selected")
_LONGEST_BREADCRUMB = 300


def path_of(element: Element) -> str:
    """A breadcrumb's steps, or a menu's entries down to this one, such as "Fiction > Crime"."""
    if _is_breadcrumb(element):
        return BETWEEN.join(step for step in map(tidy, _steps(element)) if step and not step.endswith(":"))
    return BETWEEN.join(filter(None, map(label_of, [*entries_above(element)[::-1], element])))


def _steps(part: Element) -> Iterator[str]:
    if part.tag == "a":
        yield label_of(part).strip("›»> ")
        return
    yield from _SEPARATOR.split(part.text or "")
    for child in part:
        if is_element(child) and not is_hidden(child) and child.tag not in ("h2", "h3", "label"):
            yield from _steps(child)
        yield from _SEPARATOR.split(child.tail or "")


def label_of(entry: Element) -> str:
    """An entry's words, without the number of its products."""
    words = visible_text(entry) or entry.get("title") or "".join(entry.xpath("(.//img/@alt)[1]"))
    return _COUNT.sub("", tidy(words.partition("\n")[0]))


def breadcrumb_around(element: Element) -> Element | None:
    """The breadcrumb trail that an element is in, if any."""
    around = filter(_is_breadcrumb, self_and_ancestors(element, 5))
    fitting = [
        each
        for each in around
        if len(visible_text(each)) < _LONGEST_BREADCRUMB and each.find(".//h1") is None
    ]
    return fitting[-1] if fitting and BETWEEN in path_of(fitting[-1]) else None


def entries_above(link: Element) -> list[Element]:
    """The links or headings that an entry is listed under, nearest first."""
    return [entry for holder in link.iterancestors(*LISTS) if (entry := entry_over(holder)) is not None]


def entry_over(inner: Element) -> Element | None:
    """The link or heading of the item that a list is in, or that it follows in another list."""
    item = next(inner.iterancestors("li"), None)
    if (holder := inner.getparent()) is not None and holder.tag in LISTS:
        item = next(inner.itersiblings("li", preceding=True), None)
    if item is None:
        return None
    for part in item.iterdescendants("*"):
        if part.tag in LISTS:
            break
        if part.tag == "a" and label_of(part):
            return part
    return item


def subcategory_links(page: Page, xpath: str, asked: str) -> list[tuple[str, Request]]:
    """The words and request of each link that leads down from this page, which was asked for as `asked`.

    In a nested menu those are the entries right under the page's own. Links that are under no entry lead
    down unless the page is one of them: then they are its neighbours.
    """
    found = page.xpath(xpath)
    links = [link for link in found if isinstance(link, Element)] if isinstance(found, list) else []
    here = {page.url, asked}
    above = {link: entries_above(link)[:1] for link in links}
    among = any(not above[link] and _address(page, link) in here for link in links)
    down = (
        link
        for link in links
        if (_is_current_entry(page, above[link][0], here) if above[link] else not among)
    )
    requests = ((label_of(link), link_request(page, _address(page, link))) for link in down)
    kept = {request.url: (label, request) for label, request in requests if request}
    return [branch for url, branch in kept.items() if url not in here]


def _is_current_entry(page: Page, entry: Element, here: set[str]) -> bool:
    """Whether a menu's entry is that of the page shown: it links there, or is marked as current."""
    if entry.get("href", "#") != "#":
        return _address(page, entry) in here
    item = entry if entry.tag == "li" else next(entry.iterancestors("li"))
    below = (_address(page, link) for link in item.iter("a") if link is not entry)
    return is_marked_current(item) and here.isdisjoint(below)


def is_marked_current(item: Element) -> bool:
    parts = (part for part in (item, *item.iterchildren("*")) if part.tag not in LISTS)
    return any(part.get("aria-current") or _CURRENT.search(part.get("class", "")) for part in parts)


def _address(page: Page, link: Element) -> str:
    request = link_request(page, page.absolute(link.get("href", "")) or "")
    return request.url if request else ""


def _is_breadcrumb(element: Element) -> bool:
    names = (element.get(name, "") for name in ("class", "id", "aria-label", "itemtype"))
    return element.tag not in ("body", "html") and any(map(_BREADCRUMB.search, names))
