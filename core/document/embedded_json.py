"""JSON inside a page: in a `script`, or in an attribute.

Each is a tree of its own, so that a page's tree stays the browser's and costs nothing more to build.
An XPath reaches it by starting with `json(...)`.
"""

import re
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from lxml import etree

from pagepluck.core.document.json_tree import script_tree
from pagepluck.core.document.json_xml_nodes import DataParser, data_parser_of, is_data
from pagepluck.core.errors import PageError

Context = TypeVar("Context", bound=etree._Element | etree._ElementTree)
_CALL = re.compile(r"\s*json\s*\(")
_BRACKET = re.compile(r"""[()]|'[^']*'|"[^"]*\"""")
_IN_ATTRIBUTE = re.compile(r'\s*(?:\[\s*)?\{\s*"')

_Trees = dict[tuple[etree._Element, str | None], etree._Element | None]


class EmbeddedJsonCache(_Trees):
    """The trees already built for one page, by holder and attribute. They last as long as its `Page`."""

    def __init__(self, root: etree._Element) -> None:
        _caches_by_root[root] = self


_caches_by_root: WeakValueDictionary[etree._Element, EmbeddedJsonCache] = WeakValueDictionary()


def parse_embedded_json(holder: etree._Element, attribute: str | None = None) -> etree._Element | None:
    """The root of the JSON in an element's text or attribute; always the same nodes for one page."""
    known: _Trees = _caches_by_root.get(holder.getroottree().getroot(), {})
    if (holder, attribute) not in known:
        origin = DataParser("json")
        origin.holder, origin.attribute = holder, attribute
        text = holder.text if attribute is None else holder.get(attribute)
        known.setdefault((holder, attribute), script_tree(text or "", origin))
    return known[holder, attribute]


def embedded_json_of(element: etree._Element) -> list[etree._Element]:
    """The JSON that an HTML element holds, for showing. What is too deep to read is left out."""
    attributes: list[str | None] = [name for name, value in element.items() if _IN_ATTRIBUTE.match(value)]
    if element.tag == "script":
        attributes.append(None)
    found = []
    for attribute_name in attributes if attributes and not is_data(element) else ():
        with suppress(PageError):
            found.append(parse_embedded_json(element, attribute_name))
    return [root for root in found if root is not None]


def holder_of(node: Context) -> Context | etree._Element:
    """The HTML element that holds a node of embedded JSON. Any other node is returned as it is."""
    origin = data_parser_of(node) if isinstance(node, etree._Element) else None
    return node if origin is None or origin.holder is None else origin.holder


def locate_embedded_json(root: etree._Element) -> tuple[etree._Element, str | None]:
    """The element that holds a piece of embedded JSON, and the attribute if it is not in the text."""
    origin = data_parser_of(root)
    assert origin is not None and origin.holder is not None
    return origin.holder, origin.attribute


def split_json_call(expression: str) -> tuple[str, str] | None:
    """Split `json(HOLDERS)REST` into the holders' XPath and one to run on each of their trees."""
    if not (call := _CALL.match(expression)):
        return None
    depth = 1
    for bracket in _BRACKET.finditer(expression, call.end()):
        depth += {"(": 1, ")": -1}.get(bracket[0], 0)
        if depth == 0:
            return expression[call.end() : bracket.start()], f"self::*{expression[bracket.end() :]}"
    return None


def embedded_json_at(holders: Any) -> list[etree._Element]:
    """The JSON trees held by the elements, texts or attributes that an XPath matched."""
    found = []
    for holder in holders if isinstance(holders, list) else ():
        if isinstance(holder, etree._Element):
            found.append(parse_embedded_json(holder))
        elif isinstance(holder, etree._ElementUnicodeResult) and (owner := holder.getparent()) is not None:
            found.append(parse_embedded_json(owner, holder.attrname))
    return [root for root in found if root is not None]
