"""A page's source with one node a line, indented."""

import copy

import msgspec
import turbohtml
from lxml import etree

from pagepluck.core.document.html_parser import parse_html
from pagepluck.core.document.json_tree import as_json
from pagepluck.core.document.nodes import Leaf, Node
from pagepluck.core.document.page import Page


def pretty_print_page(page: Page) -> Page:
    """The same page, written out tidily. JSON that is wrapped or in lines becomes plain JSON."""
    if page.kind == "html":
        source = parse_html(page.source).serialize(turbohtml.Html(layout=turbohtml.Indent(2)))
    elif page.kind == "xml":
        etree.indent(tree := copy.deepcopy(page.root.getroottree()))
        source = etree.tostring(tree, encoding="unicode", pretty_print=True)
    else:
        try:
            source = msgspec.json.format(as_json(page.root))
        except msgspec.DecodeError:  # NaN and Infinity are read, but are not JSON.
            return page
    return Page.from_bytes(source.encode(errors="replace"), "", f"text/{page.kind}", "utf-8")


def corresponding_node(node: Node, page: Page, other: Page) -> Node | None:
    """The same node in another writing of the page, if the two have the same nodes."""
    if page is other:
        return node
    if len(page.nodes) != len(other.nodes):
        return None
    if isinstance(node, Leaf):
        return node._replace(owner=other.nodes[page.numbers[node.owner]])
    return other.nodes[page.numbers[node]]
