"""A page's source with one node a line, indented."""

from pagepluck.core.document.nodes import Leaf, Node
from pagepluck.core.document.page import Page


def pretty_print_page(page: Page) -> Page:
    """The same page, written out tidily. JSON that is wrapped or in lines becomes plain JSON."""
    if (source := page.format.pretty_source(page)) == page.source:
        return page
    return Page.from_bytes(source.encode(errors="replace"), "", f"text/{page.kind}", "utf-8")


def corresponding_node(node: Node, page: Page, other: Page) -> Node | None:
    """The node of `other`, a reformatted copy of `page`, that matches this one; or None."""
    if page is other:
        return node
    if len(page.nodes) != len(other.nodes):
        return None
    if isinstance(node, Leaf):
        return node._replace(owner=other.nodes[page.numbers[node.owner]])
    return other.nodes[page.numbers[node]]
