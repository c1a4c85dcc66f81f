"""Finds the metadata beside the rows of JSON or XML, such as a total or the next page's address."""

import re
from collections.abc import Iterator

from pagepluck.core.document import Element, key_of
from pagepluck.core.infer.data.column_names import words_of
from pagepluck.core.infer.data.key_paths import KeyPaths, xpath_of

_NEXT = re.compile(r"\bnext|\bafter$|\bend cursor|continu(?:e|ation)|^cursor$|resumption token|scroll id")
_BACKWARDS = re.compile(r"\b(?:prev|previous|before|has|is|last)\b")
_ADDRESS_KEYS = ("href", "url", "uri", "link")
_MOST_CHILDREN = 60


def metadata_in(routes: KeyPaths, element: Element) -> Iterator[Element]:
    """Yield the plain values that describe the whole answer and not one of its rows."""
    children = list(element.iterchildren("*"))
    if not children:
        yield element
    for child in children[:_MOST_CHILDREN] + children[_MOST_CHILDREN:][-_MOST_CHILDREN:]:
        if _relation(child) or not routes.to(child)[-1].repeats:
            yield from metadata_in(routes, child)


def metadata_text(fact: Element) -> str:
    return (fact.text or "").strip()


def _relation(element: Element) -> str | None:
    return element.get("rel") or element.findtext("rel") or element.findtext("relation")


def meaning_of(fact: Element) -> str:
    """Return the name of a value, in words. For `href` and its like, it is the name of the link around it."""
    parent = fact.getparent()
    if key_of(fact) in (*_ADDRESS_KEYS, "offset") and parent is not None and not _relation(fact):
        around = _relation(parent) or words_of(key_of(parent))
        return around if "next" in around or key_of(fact) != "offset" else "offset"
    return _relation(fact) or words_of(key_of(fact))


def points_ahead(fact: Element) -> bool:
    meaning = meaning_of(fact)
    return bool(_NEXT.search(meaning)) and not _BACKWARDS.search(meaning) and fact.get("type") != "boolean"


def metadata_xpath(routes: KeyPaths, fact: Element) -> str:
    """Return the XPath of a metadata value. A link among links goes by its relation, as its place varies."""
    parent = fact.getparent()
    if fact.get("rel") == "next" and parent is not None:
        return f"{xpath_of(routes.only(parent))}/{key_of(fact)}[@rel='next']"
    if parent is not None and _relation(parent) == "next":
        test = "rel" if parent.find("rel") is not None else "relation"
        return f"{xpath_of(routes.to(parent))}[{test}='next']/{routes.to(fact)[-1].test}"
    return xpath_of(routes.only(fact))
