"""Where each element's start and end are written: in HTML, in XML and in JSON."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import turbohtml

from pagepluck.core.document.html_parser import parse_html
from pagepluck.core.document.json_parser import STRING
from pagepluck.core.document.json_xml_nodes import DataParser, name_of
from pagepluck.core.document.nodes import Element, Leaf, is_element

Span = tuple[int, int]

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_HTML_DOCTYPE = re.compile(r"<!doctype[^>]*>", re.IGNORECASE)
_XML_TOKEN = re.compile(
    rf"<!\[CDATA\[.*?\]\]>|<\?xml\s[^>]*>|(?P<other><!--.*?-->|<\?.*?\?>)"
    rf"|(?P<doctype><!DOCTYPE(?:{_QUOTED}|\[(?:<!--.*?-->|{_QUOTED}|[^\]])*+\]|[^>])*+>)"
    rf"|(?P<end></[^>]*>)|<(?P<name>[^\s/>]+)(?:{_QUOTED}|[^>])*+>",
    re.DOTALL,
)
_XML_ATTRIBUTE = re.compile(rf"(?<=\s)([^\s=]+)\s*=\s*(?:{_QUOTED})")
_JSON_TOKEN = re.compile(rf"{STRING}|[\[\]{{}}]|[^\s,:\[\]{{}}]+", re.DOTALL)


@dataclass
class TagSpans:
    """The spans of the start and end tags in a source. An implied element has none."""

    openings: dict[Element, Span] = field(default_factory=dict)
    closings: dict[Element, Span] = field(default_factory=dict)
    doctype: Span | None = None
    attribute: Callable[[Leaf], Span | None] = lambda attribute: None


def html_tags(source: str, root: Element) -> TagSpans:
    """The spans of the tags in HTML source, whose tree is `root`."""
    parsed_by_element: dict[Element, turbohtml.Element] = {}
    tags = TagSpans(attribute=lambda leaf: _html_attribute(parsed_by_element.get(leaf.owner), leaf.name))
    document = parse_html(source, locations=True)
    if any(isinstance(node, turbohtml.Doctype) for node in document.children):
        tags.doctype = found.span() if (found := _HTML_DOCTYPE.search(source)) else None
    for element, parsed in _pair_elements(root, document):
        if location := parsed.source_location:
            parsed_by_element[element] = parsed
            start, end, _ = location
            tags.openings[element] = start.start_offset, start.end_offset
            if end:
                tags.closings[element] = end.start_offset, end.end_offset
    return tags


def _pair_elements(
    root: Element, document: turbohtml.Document
) -> Iterator[tuple[Element, turbohtml.Element]]:
    """Pair each lxml element with turbohtml's, by name and in order: XML cannot hold every name."""
    written = document.iter_elements()
    for element in root.iter("*"):
        for parsed in written:
            if parsed.tag == element.tag or parsed.tag == name_of(element):
                yield element, parsed
                break


def _html_attribute(parsed: turbohtml.Element | None, name: str) -> Span | None:
    location = parsed.source_location if parsed else None
    spans = {written.lower(): span for written, span in location.attrs.items()} if location else {}
    span = spans.get(name.lower())
    return (span.start_offset, span.end_offset) if span else None


def xml_tags(source: str, nodes: list[Element]) -> TagSpans:
    """The spans of the tags in XML source, whose `nodes` are given in order."""
    tags = TagSpans()
    tags.attribute = lambda leaf: _xml_attribute(source, tags.openings.get(leaf.owner, (0, 0)), leaf)
    waiting = iter(nodes)
    still_open: list[Element] = []
    for token in _XML_TOKEN.finditer(source):
        if token["doctype"]:
            tags.doctype = token.span()
        elif token["end"] and still_open:
            tags.closings[still_open.pop()] = token.span()
        elif token["name"] or token["other"]:
            # Elements that an entity brought in are passed over: they have no tag of their own.
            named = (
                node for node in waiting if token["name"] == (name_of(node) if is_element(node) else None)
            )
            if (node := next(named, None)) is not None:
                tags.openings[node] = token.span()
                if token["name"] and not token[0].endswith("/>"):
                    still_open.append(node)
    return tags


def _xml_attribute(source: str, opening: Span, leaf: Leaf) -> Span | None:
    name = name_of(leaf.owner, leaf.name)
    return next(
        (found.span() for found in _XML_ATTRIBUTE.finditer(source, *opening) if found[1] == name), None
    )


def json_tags(source: str, root: Element, origin: DataParser, offset: int = 0) -> TagSpans:
    """The spans of each JSON value's opening and closing.

    A value opens with its key and its bracket or quote. `offset` is where the JSON's text starts.
    """
    tags = TagSpans()
    for element, start in zip(list(root) if origin.gathered else [root], origin.starts, strict=True):
        _mark_value(element, _JSON_TOKEN.finditer(source, offset + start), tags, keyed=False)
    return tags


def _mark_value(element: Element, tokens: Iterator[re.Match[str]], tags: TagSpans, *, keyed: bool) -> None:
    first = next(tokens)
    token = next(tokens) if keyed else first
    edge = int(token[0][0] in "[{\"'")
    tags.openings[element] = first.start(), token.start() + edge
    # The children of a string, as in `JSON.parse("...")`, have no span of their own.
    if token[0] in ("[", "{"):
        for child in element:
            _mark_value(child, tokens, tags, keyed=token[0] == "{")
        token = next(tokens)
    tags.closings[element] = token.end() - edge, token.end()
