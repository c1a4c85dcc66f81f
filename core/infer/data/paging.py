"""Paging for JSON and XML: a next address, a cursor to send back, or a number to count up."""

import re
from collections.abc import Mapping
from itertools import chain

from pagepluck.core.documents.data import key_of
from pagepluck.core.documents.nodes import Element, Leaf, Node, element_of
from pagepluck.core.documents.page import Page
from pagepluck.core.extract.parameters import parameters_of
from pagepluck.core.extract.takes.take import take
from pagepluck.core.infer.data.counters import counter_for, is_count
from pagepluck.core.infer.data.facts import fact_path, fact_text, facts_in, meaning_of, points_ahead
from pagepluck.core.infer.data.keys import is_cursor, without_next
from pagepluck.core.infer.data.names import words_of
from pagepluck.core.infer.data.routes import Routes, xpath_of
from pagepluck.core.model.paging import CursorPaging, Paging
from pagepluck.core.model.requests import Request

_ADDRESS = re.compile(r"https?://|[/?]\S*[?=/]|\?|[\w./-]+(?:\?\w+=|\.(?:jsonl?|xml|rss|atom)$)")


def data_paging(
    page: Page, node: Node | None = None, *, asked: Mapping[str, str] | None = None
) -> Paging | None:
    """The rule that a clicked value stands for; with no click, the best that the data shows.

    `asked` has the request's parameters, when they are not just those of the page's address.
    """
    routes = Routes(page)
    if asked is None:
        asked = parameters_of(Request(page.url))
    if node is not None:
        return _clicked(routes, node, asked)
    facts = list(facts_in(routes, page.root))
    ahead = [fact for fact in facts if points_ahead(fact)]
    if ahead and all(fact.get("type") == "null" and "next" in meaning_of(fact) for fact in ahead):
        return None
    addresses = (_address_rule(routes, fact) for fact in ahead)
    cursors = (_cursor_rule(routes, fact, asked) for fact in ahead)
    return next(filter(None, chain(addresses, cursors)), None) or counter_for(page, facts, asked)


def _clicked(routes: Routes, node: Node, asked: Mapping[str, str]) -> Paging | None:
    element = element_of(node)
    if element is None:
        return None
    if isinstance(node, Leaf) and node.kind == "attribute" and node.name != "rel":
        xpath = xpath_of(routes.only(node))
        if _ADDRESS.match(node.value):
            return xpath if node.name != "href" else _address_rule(routes, element)
        return CursorPaging(xpath, _parameter(asked, node.name))
    facts = list(facts_in(routes, element))
    if len(facts) > 1:
        facts = [fact for fact in facts if points_ahead(fact)] or facts
    addresses = (_address_rule(routes, fact) for fact in facts)
    numbered = (counter_for(routes.page, [fact], asked, sure=True) for fact in facts if is_count(fact))
    cursors = (_cursor_rule(routes, fact, asked) for fact in facts if len(facts) == 1 or points_ahead(fact))
    return next(filter(None, chain(addresses, numbered, cursors)), None)


def _address_rule(routes: Routes, fact: Element) -> str | None:
    written = fact.get("href") or fact_text(fact)
    is_address = fact.get("href") or _ADDRESS.match(written)
    if not is_address or take(routes.page, fact, "link") == routes.page.url:
        return None
    # A cursor in base 64 may start with a slash.
    if not written.startswith("http") and re.search("cursor|token", meaning_of(fact)):
        return None
    return fact_path(routes, fact)


def _cursor_rule(routes: Routes, fact: Element, asked: Mapping[str, str]) -> CursorPaging | None:
    text = fact_text(fact)
    if not text or len(text.split()) > 1 or is_count(fact) or not routes.page.url.startswith("http"):
        return None
    if text.startswith("http") or (text.isdecimal() and meaning_of(fact) == "next"):
        return None
    return CursorPaging(fact_path(routes, fact), _parameter(asked, key_of(fact)))


def _parameter(asked: Mapping[str, str], key: str) -> str:
    """What a cursor is sent back as: the one that the request has, or else what its key implies."""
    if used := next((name for name in asked if is_cursor(name)), None):
        return used
    return "after" if words_of(key) == "end cursor" else without_next(key) or "cursor"
