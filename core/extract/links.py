"""A page's links, and the requests that following them makes."""

import html
from functools import lru_cache

from pagepluck.core.document import (
    WEB,
    Element,
    Page,
    cache_per_page,
    clean_url,
    evaluate,
    html_tree,
    route_of,
    site_of,
    tidy,
    visible_text,
)
from pagepluck.core.recipe import Column, Request

_HOLDERS = {"a": "href", "area": "href", "iframe": "src", "frame": "src"}


def page_links(page: Page, same_site: bool = False) -> list[str]:
    """The page's absolute links in order, without fragments, repeats, or schemes that lead to no page."""
    return list(_elements_by_url(page, same_site))


def labelled_links(page: Page, same_site: bool = False) -> list[tuple[str, str]]:
    """Each of `page_links` with the words that the page shows for it."""
    return [
        (url, next(filter(None, map(_label, holders)), ""))
        for url, holders in _elements_by_url(page, same_site).items()
    ]


def link_request(page: Page, address: str, column: Column | None = None) -> Request | None:
    """Return the request for an absolute address from this page, or None if it leads to no page.

    Give the `column` that took the address, if a recipe's selector did.
    """
    if (url := clean_url(address, page.encoding)) is None:
        return None
    if site_of(url) != site_of(page.url):
        composed = not _is_written(page, address)
    else:
        composed = column is not None and _can_compose(column) and address not in _addresses_in_page(page)
    return Request(
        url + route_of(address), referer=page.url or "about:blank", keyword=page.keyword, composed=composed
    )


def _elements_by_url(page: Page, same_site: bool) -> dict[str, list[Element]]:
    found: dict[str, list[Element]] = {}
    site = site_of(page.url)
    for element in page.root.iter(*_HOLDERS):
        written = element.get(_HOLDERS[str(element.tag)])
        address = None if written is None else page.absolute(written)
        url = address and clean_url(address, page.encoding)
        if url and (url.startswith(WEB) or not site) and not (same_site and site_of(url) != site):
            found.setdefault(url, []).append(element)
    return found


def _label(element: Element) -> str:
    pictures = (image.get("alt") for image in element.iter("img"))
    return tidy(visible_text(element) or element.get("title") or next(filter(None, pictures), ""))


@cache_per_page
def _addresses_in_page(page: Page) -> frozenset[str | None]:
    return frozenset(page.absolute(value) for value in page.xpath("//@href | //@src"))


def _is_written(page: Page, address: str) -> bool:
    if address in _addresses_in_page(page):
        return True
    bare = address.partition(":")[2]
    return any(spelled in page.source for spelled in (bare, html.escape(bare), bare.replace("/", "\\/")))


def _can_compose(column: Column) -> bool:
    """Whether a column can give an address that is not one of the page's own, whole."""
    if column.cleanup or column.regex:
        return True
    return _gives_text(column.xpath) or any(map(_gives_text, column.otherwise))


@lru_cache(64)
def _gives_text(xpath: str | None) -> bool:
    return xpath is not None and not isinstance(evaluate(xpath, html_tree("")), list)
