"""Infers paging for JSON and XML: a next address, a cursor to send back, or a number to count up."""

import re
from collections.abc import Mapping
from itertools import chain

from pagepluck.core.document import Element, Leaf, Node, Page, element_of, key_of
from pagepluck.core.extract import extract_value, parameters_of
from pagepluck.core.infer.data.column_names import words_of
from pagepluck.core.infer.data.key_paths import KeyPaths, xpath_of
from pagepluck.core.infer.data.page_counters import counter_for, is_count
from pagepluck.core.infer.data.paging_keys import is_cursor, without_next
from pagepluck.core.infer.data.paging_metadata import (
    meaning_of,
    metadata_in,
    metadata_text,
    metadata_xpath,
    points_ahead,
)
from pagepluck.core.recipe import CursorPaging, Paging, Request, Take

_ADDRESS = re.compile(r"https?://|[/?]\S*[?=/]|\?|[\w./-]+(?:\?\w+=|\.(?:jsonl?|xml|rss|atom)$)")


def data_paging(
    page: Page, node: Node | None = None, *, asked: Mapping[str, str] | None = None
) -> Paging | None:
    """Return the paging rule for a clicked value or, with no click, the best one that the data shows.

    `asked` has the request's parameters, when they are not just those of the page's address.
    """
    routes = KeyPaths(page)
    if asked is None:
        asked = parameters_of(Request(page.url))
    if node is not None:
        return _paging_for_click(routes, node, asked)
    facts = list(metadata_in(routes, page.root))
    ahead = [fact for fact in facts if points_ahead(fact)]
    if ahead and all(fact.get("type") == "null" and "next" in meaning_of(fact) for fact in ahead):
        return None
    addresses = (_address_rule(routes, fact) for fact in ahead)
    cursors = (_cursor_rule(routes, fact, asked) for fact in ahead)
    return next(filter(None, chain(addresses, cursors)), None) or counter_for(page, facts, asked)


def _paging_for_click(routes: KeyPaths, node: Node, asked: Mapping[str, str]) -> Paging | None:
    element = element_of(node)
    if element is None:
        return None
    if isinstance(node, Leaf) and node.kind == "attribute" and node.name != "rel":
        xpath = xpath_of(routes.only(node))
        if _ADDRESS.match(node.value):
            return xpath if node.name != "href" else _address_rule(routes, element)
        return CursorPaging(xpath, _cursor_parameter(asked, node.name))
    facts = list(metadata_in(routes, element))
    if len(facts) > 1:
        facts = [fact for fact in facts if points_ahead(fact)] or facts
    addresses = (_address_rule(routes, fact) for fact in facts)
    numbered = (counter_for(routes.page, [fact], asked, sure=True) for fact in facts if is_count(fact))
    cursors = (_cursor_rule(routes, fact, asked) for fact in facts if len(facts) == 1 or points_ahead(fact))
    return next(filter(None, chain(addresses, numbered, cursors)), None)


def _address_rule(routes: KeyPaths, fact: Element) -> str | None:
    written = fact.get("href") or metadata_text(fact)
    is_address = fact.get("href") or _ADDRESS.match(written)
    if not is_address or extract_value(routes.page, fact, Take.LINK) == routes.page.url:
        return None
    # A cursor in base 64 may start with a slash.
    if not written.startswith("http") and re.search("cursor|token", meaning_of(fact)):
        return None
    return metadata_xpath(routes, fact)


def _cursor_rule(routes: KeyPaths, fact: Element, asked: Mapping[str, str]) -> CursorPaging | None:
    text = metadata_text(fact)
    if not text or len(text.split()) > 1 or is_count(fact) or not routes.page.url.startswith("http"):
        return None
    if text.startswith("http") or (text.isdecimal() and meaning_of(fact) == "next"):
        return None
    return CursorPaging(metadata_xpath(routes, fact), _cursor_parameter(asked, key_of(fact)))


def _cursor_parameter(asked: Mapping[str, str], key: str) -> str:
    """Return the parameter for a cursor: the one that the request has, or else what its key implies."""
    if used := next((name for name in asked if is_cursor(name)), None):
        return used
    return "after" if words_of(key) == "end cursor" else without_next(key) or "cursor"
