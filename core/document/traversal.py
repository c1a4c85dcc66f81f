"""Moving through a tree: up from a node, and along its siblings."""

from collections.abc import Iterator
from itertools import islice, takewhile

from pagepluck.core.document.nodes import Element, Leaf, Node, element_of


def holder(node: Node) -> Element:
    """The element that is, or holds, a node of the tree."""
    element = element_of(node)
    assert element is not None
    return element


def parent_or_root(element: Element) -> Element:
    """The parent; for the root, the root."""
    parent = element.getparent()
    return element if parent is None else parent


def self_and_ancestors(element: Element, up: int | None = None) -> list[Element]:
    """An element and its ancestors, nearest first. `up` is the most levels to climb."""
    return [element, *islice(element.iterancestors(), up)]


def closest(element: Element, *tags: str) -> Element | None:
    """The element, or else its nearest ancestor, that has one of these tags."""
    return element if element.tag in tags else next(element.iterancestors(*tags), None)


def chain(top: Element | None, element: Element) -> list[Element]:
    """The elements below `top` on the way down to `element`; from the root if `top` is None."""
    return list(takewhile(lambda above: above is not top, self_and_ancestors(element)))[::-1]


def group_by_parent(elements: list[Element]) -> list[list[Element]]:
    groups: dict[Element | None, list[Element]] = {}
    for element in elements:
        groups.setdefault(element.getparent(), []).append(element)
    return list(groups.values())


def content_of(element: Element) -> Iterator[Node]:
    """The text nodes and child nodes, in order."""
    if element.text:
        yield Leaf(element, "text")
    for child in element:
        yield child
        if child.tail:
            yield Leaf(child, "tail")


def own_texts(element: Element) -> list[Leaf]:
    """The text nodes directly in an element, but for white space."""
    return [node for node in content_of(element) if isinstance(node, Leaf) and node.value.strip()]


def siblings_of(node: Node, *, before: bool) -> Iterator[Node]:
    """The nodes before or after a node, text included, nearest first."""
    if isinstance(node, Leaf) and node.kind != "tail":
        yield from () if before else islice(content_of(node.owner), 1, None)
        return
    owner = node.owner if isinstance(node, Leaf) else node
    if before and isinstance(node, Leaf):
        yield owner
    elif not before and node is owner and owner.tail:
        yield Leaf(owner, "tail")
    for sibling in owner.itersiblings(preceding=before):
        pair: list[Node] = [sibling, Leaf(sibling, "tail")] if sibling.tail else [sibling]
        yield from reversed(pair) if before else pair
    if before and (parent := owner.getparent()) is not None and parent.text:
        yield Leaf(parent, "text")
