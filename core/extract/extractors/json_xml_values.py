"""The extractors for JSON and XML elements."""

import re

from lxml import etree

from pagepluck.core.document import (
    Element,
    Page,
    as_json,
    html_tree,
    is_element,
    is_json,
    name_of,
    tidy,
    visible_text,
)

_FEEDS = ("rss", "feed", "rdf:RDF")
_HTML_IN_FEEDS = ("description", "content:encoded")
_ADDRESSES = ("href", "url", "src", "xlink:href", "rdf:resource")
_LIKE_AN_ADDRESS = re.compile(r"https?://|\.{0,2}/|\S*(?:[/?]\S*|\.[A-Za-z]\w+)$")


def extract_text(page: Page, element: Element) -> str:
    """The value, without its markup where a feed defines it to be HTML."""
    text = data_text(element)
    return _without_markup(text) if _is_feed_html(element) else text


def extract_main(page: Page, element: Element) -> str:
    """The value, without any markup."""
    return _without_markup(data_text(element))


def extract_address(page: Page, element: Element) -> str | None:
    """The absolute address in the element's attributes or text."""
    address = next(filter(None, (attribute_value(element, name) for name in _ADDRESSES)), None)
    if address is None and _LIKE_AN_ADDRESS.match(text := (element.text or "").strip()):
        address = text
    return page.absolute(address) if address else None


def data_text(element: Element) -> str:
    """A value with tidy white space; for a list or a record, all its values with commas between."""
    if len(element) == 0:
        return _tidy_lines(element.text or "")
    if element.get("type") == "xhtml":
        return visible_text(element)
    if any((text or "").strip() for text in (element.text, *(child.tail for child in element))):
        return _tidy_lines(str(element.xpath("string()")))
    return ", ".join(filter(None, map(data_text, element.iterchildren("*"))))


def in_feed(element: Element) -> bool:
    return name_of(element.getroottree().getroot()) in _FEEDS


def attribute_value(element: Element, name: str) -> str | None:
    values = (value for full, value in element.items() if name in (full, name_of(element, full)))
    return next(values, "").strip() or None


def _is_feed_html(element: Element) -> bool:
    """Whether RSS or Atom defines this element's text to be HTML."""
    named = is_element(element) and (element.get("type") == "html" or name_of(element) in _HTML_IN_FEEDS)
    return named and in_feed(element)


def extract_markup(page: Page, element: Element) -> str:
    """The value as it is written; a list or a record as JSON or XML."""
    if len(element) == 0:
        return (element.text or "").strip()
    return (
        as_json(element) if is_json(element) else etree.tostring(element, encoding="unicode", with_tail=False)
    )


def _without_markup(text: str) -> str:
    return visible_text(html_tree(text)) if "<" in text or "&" in text else text


def _tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(tidy, text.splitlines()))) if "\n" in text else tidy(text)
