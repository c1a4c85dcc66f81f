"""Converting a sitemap's paging. Web Scraper opens every matching link; a recipe needs the next one."""

import re

from pagepluck.core.convert.jquery_to_xpath import jquery_to_xpath
from pagepluck.core.convert.sitemap_file import SitemapSelector
from pagepluck.core.recipe import ClickPaging, Paging, ScrollPaging

_NEXT_WORDS = ("Next", "next", "›", "»", ">", "→", "下一", "Weiter", "Suivant", "Siguiente")
_CURRENT_CLASSES = ("active", "current", "selected")

_SAYS_NEXT = " or ".join(
    [
        "@rel = 'next'",
        "contains(@class, 'next')",
        *(f"contains(concat(., @aria-label, @title), '{word}')" for word in _NEXT_WORDS),
    ]
)
_IS_CURRENT = " or ".join(
    [
        "@aria-current",
        "@disabled",
        *(f"contains(@class, '{name}')" for name in _CURRENT_CLASSES),
        "not(ancestor-or-self::a[@href] or ancestor-or-self::button or .//a[@href] or .//button)",
    ]
)
# The number after the current page's, or else a link that says "next", or else the last match.
_COMES_NEXT = (
    f"number(.) - 1 = ancestor::*[count(*) > 1][1]//*[{_IS_CURRENT}] or {_SAYS_NEXT} or position() = last()"
)
_NAMES_ONE = re.compile(r"next|more|:last|:contains\(", re.IGNORECASE)
_BUTTON = re.compile(r"(?:^|[\s>+~])button[^\s>+~]*\s*$")


def paging_of(selector: SitemapSelector, base: str) -> Paging | None:
    """Return the paging rule of a selector under `base`, or None if it leads to no more rows."""
    if selector.kind == "ElementClick":
        turns = selector.multiple or selector.click_type == "clickMore"
        return ClickPaging(_next_among(selector.click_element_selector, base)) if turns else None
    if selector.is_element:
        return ScrollPaging() if selector.scroll or selector.kind == "ElementScroll" else None
    xpath = _next_among(selector.selector, base)
    return ClickPaging(xpath) if _is_clicked(selector) else xpath


def names_one_link(css: str) -> bool:
    return bool(_NAMES_ONE.search(css)) and "," not in css


def _is_clicked(selector: SitemapSelector) -> bool:
    link_type = selector.pagination_type if selector.kind == "Pagination" else selector.link_type
    return bool(_BUTTON.search(selector.selector)) if link_type == "auto" else link_type != "linkFromHref"


def _next_among(css: str, base: str) -> str:
    matches = jquery_to_xpath(css, base)
    return matches if names_one_link(css) else f"(({matches})[{_COMES_NEXT}])[1]"
