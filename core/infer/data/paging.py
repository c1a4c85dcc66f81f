"""Paging for JSON and XML: a next address, a cursor to send back, or a number to count up."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from pagepluck.core.documents.data import key_of
from pagepluck.core.documents.nodes import Element, Leaf, Node, element_of
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.xpath import literal
from pagepluck.core.extract.parameters import parameters_of
from pagepluck.core.extract.takes.take import take
from pagepluck.core.infer.data.names import words_of
from pagepluck.core.infer.data.routes import Routes, list_of, relative, xpath_of
from pagepluck.core.infer.data.tables import data_lists
from pagepluck.core.model.paging import CounterPaging, CursorPaging, Paging
from pagepluck.core.model.requests import Request

# These match a key as lower-case words with single spaces.
_PAGE = re.compile(r"(?:cur(?:rent)? ?)?page ?(?:no|nr|num|number|index|id)?|p|pg|pn|paged")
_OFFSET = re.compile(r"(?:page )?offset|skip|from|start(?: ?(?:at|index|row))?")
_NEXT = re.compile(r"\bnext|\bafter$|\bend cursor|continu(?:e|ation)|^cursor$|resumption token|scroll id")
_BACKWARDS = re.compile(r"\b(?:prev|previous|before|has|is|last)\b")
_CURSOR = re.compile(r"cursor|token|after|continu|marker|^next$|scroll id")
_FROM_ROW = re.compile(r"since|before|until|(?:max|min|last) ")
_TOTAL = re.compile(r"total|count$|^(?:nb |num )?pages$|last page|has (?:more|next)|^more$|num found")
_PAGE_TOTAL = re.compile(r"pages$|page count|last page|total page")
_ROW_TOTAL = re.compile(r"total(?: ?(?:count|items|results|records|rows|elements|hits))?")
_ADDRESS = re.compile(r"https?://|[/?]\S*[?=/]|\?|[\w./-]+(?:\?\w+=|\.(?:jsonl?|xml|rss|atom)$)")
_ADDRESS_KEYS = ("href", "url", "uri", "link")
_MOST_CHILDREN = 60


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
    facts = list(_facts(routes, page.root))
    ahead = [fact for fact in facts if _points_ahead(fact)]
    if ahead and all(fact.get("type") == "null" and "next" in _meaning(fact) for fact in ahead):
        return None
    addresses = (_address_rule(routes, fact) for fact in ahead)
    cursors = (_cursor_rule(routes, fact, asked) for fact in ahead)
    return next(filter(None, chain(addresses, cursors)), None) or _counter(page, facts, asked)


def seen_paging(page: Page, name: str, before: str | None, after: str) -> Paging | None:
    """The rule by which a parameter went from `before`, which gave this page, to `after`."""
    routes = Routes(page)
    holders = [fact for fact in _facts(routes, page.root) if (fact.text or "").strip() == after]
    words = _last_words(name)
    if after.isdecimal() and (_PAGE.fullmatch(words) or _OFFSET.fullmatch(words)):
        if before and before.isdecimal():
            step = int(after) - int(before)
            return CounterPaging(name, step=1 if _PAGE.fullmatch(words) else step) if step > 0 else None
        step = 1 if _PAGE.fullmatch(words) else _most_rows(page) or 1
        return CounterPaging(name, first=max(int(after) - step, 0), step=step)
    if holders:
        return CursorPaging(_xpath(routes, max(holders, key=_points_ahead)), name)
    # Some sites send back a field of the last row, such as its id.
    ends = (
        f"{found.xpath}[last()]/{relative(found.route, route)}"
        for found in data_lists(page)
        for route in found.own_fields
    )
    return next((CursorPaging(end, name) for end in ends if page.xpath(f"{end} = {literal(after)}")), None)


def is_paging_parameter(name: str) -> bool:
    words = _last_words(name)
    return bool(
        _PAGE.fullmatch(words) or _OFFSET.fullmatch(words) or _is_cursor(name) or _FROM_ROW.match(words)
    )


def _last_words(name: str) -> str:
    return words_of(name.rpartition(".")[2])


def _most_rows(page: Page) -> int:
    return next((len(found.items) for found in data_lists(page) if not list_of(found.route[:-1])), 0)


def _facts(routes: Routes, element: Element) -> Iterator[Element]:
    """The plain values that are about the whole answer and not about one of its rows."""
    children = list(element.iterchildren("*"))
    if not children:
        yield element
    for child in children[:_MOST_CHILDREN] + children[_MOST_CHILDREN:][-_MOST_CHILDREN:]:
        if _relation(child) or not routes.to(child)[-1].repeats:
            yield from _facts(routes, child)


def _clicked(routes: Routes, node: Node, asked: Mapping[str, str]) -> Paging | None:
    element = element_of(node)
    if element is None:
        return None
    if isinstance(node, Leaf) and node.kind == "attribute" and node.name != "rel":
        xpath = xpath_of(routes.only(node))
        if _ADDRESS.match(node.value):
            return xpath if node.name != "href" else _address_rule(routes, element)
        return CursorPaging(xpath, _parameter(asked, node.name))
    facts = list(_facts(routes, element))
    if len(facts) > 1:
        facts = [fact for fact in facts if _points_ahead(fact)] or facts
    addresses = (_address_rule(routes, fact) for fact in facts)
    numbered = (_counter(routes.page, [fact], asked, sure=True) for fact in facts if _counts(fact))
    cursors = (_cursor_rule(routes, fact, asked) for fact in facts if len(facts) == 1 or _points_ahead(fact))
    return next(filter(None, chain(addresses, numbered, cursors)), None)


def _relation(element: Element) -> str | None:
    return element.get("rel") or element.findtext("rel") or element.findtext("relation")


def _meaning(fact: Element) -> str:
    """What a value is called. `href` says nothing, so then it is what the link around it is called."""
    parent = fact.getparent()
    if key_of(fact) in (*_ADDRESS_KEYS, "offset") and parent is not None and not _relation(fact):
        around = _relation(parent) or words_of(key_of(parent))
        return around if "next" in around or key_of(fact) != "offset" else "offset"
    return _relation(fact) or words_of(key_of(fact))


def _points_ahead(fact: Element) -> bool:
    meaning = _meaning(fact)
    return bool(_NEXT.search(meaning)) and not _BACKWARDS.search(meaning) and fact.get("type") != "boolean"


def _counts(fact: Element) -> bool:
    meaning = _meaning(fact).removeprefix("next ")
    counted = _PAGE.fullmatch(meaning) or _OFFSET.fullmatch(meaning) or _TOTAL.search(meaning)
    return bool(counted) and bool(re.fullmatch(r"\d+|true", (fact.text or "").strip()))


def _address_rule(routes: Routes, fact: Element) -> str | None:
    written = fact.get("href") or (fact.text or "").strip()
    if (
        not (fact.get("href") or _ADDRESS.match(written))
        or take(routes.page, fact, "link") == routes.page.url
    ):
        return None
    # A cursor in base 64 may start with a slash.
    if not written.startswith("http") and re.search("cursor|token", _meaning(fact)):
        return None
    return _xpath(routes, fact)


def _cursor_rule(routes: Routes, fact: Element, asked: Mapping[str, str]) -> CursorPaging | None:
    text = (fact.text or "").strip()
    if not text or len(text.split()) > 1 or _counts(fact) or not routes.page.url.startswith("http"):
        return None
    if text.startswith("http") or (text.isdecimal() and _meaning(fact) == "next"):
        return None
    return CursorPaging(_xpath(routes, fact), _parameter(asked, key_of(fact)))


def _xpath(routes: Routes, fact: Element) -> str:
    """A link in a list of links is found by its relation, because its place differs from page to page."""
    parent = fact.getparent()
    if fact.get("rel") == "next" and parent is not None:
        return f"{xpath_of(routes.only(parent))}/{key_of(fact)}[@rel='next']"
    if parent is not None and _relation(parent) == "next":
        test = "rel" if parent.find("rel") is not None else "relation"
        return f"{xpath_of(routes.to(parent))}[{test}='next']/{routes.to(fact)[-1].test}"
    return xpath_of(routes.only(fact))


def _parameter(asked: Mapping[str, str], key: str) -> str:
    """What a cursor is sent back as: the one that the request has, or else what its key implies."""
    if used := next((name for name in asked if _is_cursor(name)), None):
        return used
    return "after" if words_of(key) == "end cursor" else _without_next(key) or "cursor"


def _is_cursor(name: str) -> bool:
    """An access token is no cursor."""
    words = _last_words(name)
    return bool(_CURSOR.search(words)) and (
        "token" not in words or bool(re.search("page|next|contin|resum", words))
    )


def _counter(
    page: Page, facts: list[Element], asked: Mapping[str, str], *, sure: bool = False
) -> CounterPaging | None:
    """A number in the request is enough. One in the answer counts only if the answer says there is more."""
    rows = _most_rows(page) if page.url.startswith("http") else 0
    if not rows:
        return None
    for name, value in asked.items():
        if value.isdecimal() and (step := _step(_last_words(name), rows)):
            return CounterPaging(name, step=step)
    said = _said(page, facts)
    more = sure or any(_says_more(words_of(key), text, rows) for key, text in said.items())
    if not more and not any(_points_ahead(fact) or _TOTAL.search(_meaning(fact)) for fact in facts):
        return None
    stated = (_stated_counter(key, int(text[:18]), rows) for key, text in said.items() if text.isdecimal())
    return next(filter(None, stated), CounterPaging("page") if more else None)


def _said(page: Page, facts: list[Element]) -> dict[str, str]:
    """Each fact by its key. XML often has them as attributes: <list page="1" pages="9">."""
    said = {key_of(fact): (fact.text or "").strip() for fact in facts}
    holders = [page.root, *facts] if page.kind == "xml" else []
    return {name: value for holder in holders for name, value in holder.items()} | said


def _says_more(words: str, text: str, rows: int) -> bool:
    if not text.isdecimal():
        return text == "true" and bool(_TOTAL.search(words))
    least = 1 if _PAGE_TOTAL.search(words) else rows if _ROW_TOTAL.fullmatch(words) else None
    return least is not None and int(text[:18]) > least


def _step(words: str, rows: int) -> int:
    return 1 if _PAGE.fullmatch(words) else rows if _OFFSET.fullmatch(words) else 0


def _stated_counter(key: str, value: int, rows: int) -> CounterPaging | None:
    bare = _without_next(key) or "page"
    words = words_of(bare)
    # `from` in an answer is more often the place of its first row than a parameter.
    if words == "from" or not (step := _step(words, rows)):
        return None
    first = value if bare == key else max(value - step, 0)
    return CounterPaging("page" if words.startswith("cur") else bare, first=first, step=step)


def _without_next(key: str) -> str:
    """`nextPageToken` is sent back as `pageToken`."""
    bare = re.sub(r"^next[_-]?", "", key, flags=re.IGNORECASE)
    return bare[:1].lower() + bare[1:] if key.startswith("next") else bare
