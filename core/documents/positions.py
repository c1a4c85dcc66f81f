"""Where each node is in a page's source. Only the window and regex columns need this."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right, insort
from functools import cached_property
from weakref import WeakKeyDictionary

from pagepluck.core.documents.data import is_json, origin_of
from pagepluck.core.documents.embedded import blobs_of
from pagepluck.core.documents.nodes import Element, Leaf, Node, children_of, is_element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.tags import Span, Tags, html_tags, json_tags, xml_tags

_COMMENT = re.compile(r"<!--(?:-?>|.*?(?:--!?>|\Z))|<(?:\?|!(?!doctype)|/[^a-z>])[^>]*>?", re.I | re.S)


class Positions:
    """Offsets in `page.source`, in code points. An implied element, such as `tbody`, spans its content."""

    def __init__(self, source: str, root: Element, tags: Tags, cursor: int = 0) -> None:
        self._source = source
        self._root = root
        self._tags = tags
        self._openings, self._closings, self._doctype = tags.openings, tags.closings, tags.doctype
        self._inner: dict[Element, Positions] = {}
        self._marks = sorted(span[0] for spans in (self._openings, self._closings) for span in spans.values())
        self._spans: dict[Element, Span] = {}
        for node in self._top_elements():
            cursor = self._measure(node, cursor)
        self._written = sorted(self._openings, key=self._openings.__getitem__)

    def top_nodes(self) -> list[Node]:
        """The document's own children: the doctype, the root, and comments outside it."""
        nodes: list[Node] = list(self._top_elements())
        if self._doctype:
            nodes.append(Leaf(self._root, "doctype", self._source[slice(*self._doctype)]))
        return sorted(nodes, key=lambda node: (self.span(node)[0], node is self._root))

    def span(self, node: Node) -> Span:
        if inner := self._inside(node):
            return inner.span(node)
        if not isinstance(node, Leaf):
            return self._spans[node]
        if node.kind == "doctype":
            return self._doctype or (0, 0)
        if node.kind == "attribute":
            return self._tags.attribute(node) or self.opening(node.owner)
        return self._text_from(
            self._spans[node.owner][1] if node.kind == "tail" else self.opening(node.owner)[1]
        )

    def opening(self, element: Element) -> Span:
        """The start tag alone; empty for an implied element."""
        start = self.span(element)[0]
        return (self._inside(element) or self)._openings.get(element, (start, start))

    def content(self, element: Element) -> Span:
        """What is between an element's tags."""
        closing = (self._inside(element) or self)._closings.get(element)
        return self.opening(element)[1], closing[0] if closing else self.span(element)[1]

    def is_written(self, node: Node) -> bool:
        return isinstance(node, Leaf) or node in (self._inside(node) or self)._openings

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._lines, offset)
        return line, offset - self._lines[line - 1] + 1

    def node_at(self, offset: int) -> Node:
        """The innermost node at an offset."""
        if self._doctype and self._doctype[0] <= offset < self._doctype[1]:
            return next(node for node in self.top_nodes() if isinstance(node, Leaf))
        place = bisect_right(self._written, offset, key=lambda node: self._openings[node][0])
        latest = self._written[place - 1] if place else self._root
        around = (node for node in (latest, *latest.iterancestors()) if offset < self._spans[node][1])
        holder = next(around, self._root)
        previous = next(
            (node for node in (latest, *latest.iterancestors()) if node.getparent() is holder), None
        )
        if is_json(holder):
            return holder
        for blob in blobs_of(holder) if holder.tag == "script" else ():
            if (
                (inner := self._inside(blob))
                and inner._written
                and inner._marks[0] <= offset < inner.span(blob)[1]
            ):
                return inner.node_at(offset)
        leaves = children_of(holder) if previous is None else [Leaf(previous, "tail")]
        for leaf in leaves:
            if isinstance(leaf, Leaf) and (leaf.kind == "attribute" or leaf.value.strip()):
                start, end = self.span(leaf)
                if start <= offset < end:
                    return leaf
        return holder

    def _top_elements(self) -> list[Element]:
        before = reversed(list(self._root.itersiblings(preceding=True)))
        return [*before, self._root, *self._root.itersiblings()]

    @cached_property
    def _lines(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self._source))]

    def _inside(self, node: Node) -> Positions | None:
        """The positions of the embedded JSON that a node is in; None for a node of the page itself."""
        element = node.owner if isinstance(node, Leaf) else node
        if element in self._spans:
            return None
        root = element.getroottree().getroot()
        if root not in self._inner:
            self._inner[root] = self._embedded(root)
        return self._inner[root]

    def _embedded(self, root: Element) -> Positions:
        origin = origin_of(root)
        assert origin is not None and origin.holder is not None
        holder, attribute = origin.holder, origin.attribute
        start = self.span(Leaf(holder, "attribute", attribute))[0] if attribute else self.content(holder)[0]
        # Where the source escapes the JSON, as an attribute does, its values all get the holder's place.
        verbatim = not attribute and self._source.startswith(holder.text or "", start)
        tags = json_tags(self._source, root, origin, start) if verbatim else Tags()
        return Positions(self._source, root, tags, start)

    def _measure(self, node: Element, cursor: int) -> int:
        """Record the spans of a node and all in it, and return where it ends."""
        if not is_element(node):
            if node not in self._openings:
                found = _COMMENT.search(self._source, cursor)
                self._openings[node] = found.span() if found else (cursor, cursor)
                insort(self._marks, self._openings[node][0])
            self._spans[node] = self._openings[node]
            return self._spans[node][1]
        opening = self._openings.get(node)
        end = opening[1] if opening else cursor
        for child in node:
            end = max(end, self._measure(child, end))
        if closing := self._closings.get(node):
            end = max(end, closing[1])
        elif (node[-1].tail if len(node) else node.text) and not is_json(node):
            end = self._text_from(end)[1]
        start = opening[0] if opening else self._spans[node[0]][0] if len(node) and not node.text else cursor
        self._spans[node] = start, end
        return end

    def _text_from(self, start: int) -> Span:
        place = bisect_left(self._marks, start)
        return start, self._marks[place] if place < len(self._marks) else len(self._source)


_known: WeakKeyDictionary[Page, Positions] = WeakKeyDictionary()


def positions_of(page: Page) -> Positions:
    if page not in _known:
        _known[page] = Positions(page.source, page.root, _tags(page))
    return _known[page]


def _tags(page: Page) -> Tags:
    origin = origin_of(page.root)
    if origin is None:
        return html_tags(page.source, page.root)
    return (
        xml_tags(page.source, page.nodes)
        if origin.kind == "xml"
        else json_tags(page.source, page.root, origin)
    )
