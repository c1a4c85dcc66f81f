"""The nodes of a page's tree."""

from typing import Literal, NamedTuple, TypeAlias

from lxml import etree

from pagepluck.core.document.embedded_json import embedded_json_of
from pagepluck.core.document.json_xml_nodes import data_parser_of

Element: TypeAlias = etree._Element
"""An element. In lxml, comments and processing instructions are of this type too."""


class Leaf(NamedTuple):
    """A node that lxml has no object for: an attribute, text, or the doctype."""

    owner: Element
    kind: Literal["attribute", "text", "tail", "doctype"]
    name: str = ""

    @property
    def value(self) -> str:
        if self.kind == "attribute":
            return self.owner.get(self.name, "")
        if self.kind == "doctype":
            return self.name
        return (self.owner.text if self.kind == "text" else self.owner.tail) or ""


Node: TypeAlias = Element | Leaf


def is_element(node: object) -> bool:
    """Whether this is an element proper, and not a comment, an instruction or a string."""
    return isinstance(node, Element) and isinstance(node.tag, str)


def as_node(result: object) -> Node | None:
    """The node behind one result of an XPath; None for a computed string, number or boolean."""
    if isinstance(result, Element | Leaf):
        return result
    if not isinstance(result, etree._ElementUnicodeResult) or (owner := result.getparent()) is None:
        return None
    if result.is_attribute:
        return Leaf(owner, "attribute", result.attrname or "")
    return Leaf(owner, "tail" if result.is_tail else "text")


def parent_of(node: Node) -> Element | None:
    """The element above a node. For the root of embedded JSON, it is the element that holds it."""
    if not isinstance(node, Leaf):
        parent = node.getparent()
        return origin.holder if parent is None and (origin := data_parser_of(node)) else parent
    if node.kind == "doctype":
        return None
    return node.owner.getparent() if node.kind == "tail" else node.owner


def element_of(node: Node) -> Element | None:
    """The element that is, or holds, this node."""
    return node if not isinstance(node, Leaf) and is_element(node) else parent_of(node)


def children_of(element: Element) -> list[Node]:
    """An element's attributes, content in order, then any JSON inside. White space alone is left out."""
    if not is_element(element):
        return []
    children: list[Node] = [Leaf(element, "attribute", name) for name in element.attrib]
    if (element.text or "").strip():
        children.append(Leaf(element, "text"))
    for child in element:
        children.append(child)
        if (child.tail or "").strip():
            children.append(Leaf(child, "tail"))
    return [*children, *embedded_json_of(element)]


def find_neighbour(node: Node, direction: str) -> Node | None:
    """Return the "parent", first "child", or "next" or "previous" sibling element of a node."""
    above = parent_of(node)
    if direction == "parent":
        return above
    holder = node if direction == "child" else above
    if holder is None or isinstance(holder, Leaf):
        return None
    shown: list[Node] = [child for child in children_of(holder) if element_of(child) is child]
    if direction == "child" or node not in shown:
        return next(iter(shown), None)
    index = shown.index(node) + (1 if direction == "next" else -1)
    return shown[index] if 0 <= index < len(shown) else None
