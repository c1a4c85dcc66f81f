"""Where each node is in a page's source. Only the window and regex columns need this."""

import re
from bisect import bisect_left, bisect_right, insort
from weakref import WeakKeyDictionary

import turbohtml

from pagepluck.core.documents.html import repair
from pagepluck.core.documents.nodes import Element, Leaf, Node, children_of, is_element
from pagepluck.core.documents.page import Page

Span = tuple[int, int]

_DOCTYPE = re.compile(r"<!doctype[^>]*>", re.IGNORECASE)
_COMMENT = re.compile(r"<!--(?:-?>|.*?(?:--!?>|\Z))|<(?:\?|!(?!doctype)|/[^a-z>])[^>]*>?", re.I | re.S)


class Positions:
    """Offsets in `page.source`, in code points. An implied element, such as `tbody`, spans its content."""

    def __init__(self, page: Page) -> None:
        self._source = page.source
        self._root = page.root
        self._lines = [0, *(match.end() for match in re.finditer("\n", self._source))]
        self._openings: dict[Element, Span] = {}
        self._closings: dict[Element, Span] = {}
        self._attributes: dict[Element, turbohtml.Element] = {}
        self._doctype: Span | None = None
        self._find_tags(page)
        self._marks = sorted(span[0] for spans in (self._openings, self._closings) for span in spans.values())
        self._spans: dict[Element, Span] = {}
        cursor = 0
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
        if not isinstance(node, Leaf):
            return self._spans[node]
        if node.kind == "doctype":
            return self._doctype or (0, 0)
        if node.kind == "attribute":
            return self._attribute_span(node)
        return self._text_from(
            self._spans[node.owner][1] if node.kind == "tail" else self.opening(node.owner)[1]
        )

    def opening(self, element: Element) -> Span:
        """The start tag alone; empty for an implied element."""
        start = self._spans[element][0]
        return self._openings.get(element, (start, start))

    def content(self, element: Element) -> Span:
        """What is between an element's tags."""
        closing = self._closings.get(element)
        return self.opening(element)[1], closing[0] if closing else self._spans[element][1]

    def is_written(self, node: Node) -> bool:
        return isinstance(node, Leaf) or node in self._openings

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

    def _find_tags(self, page: Page) -> None:
        document = repair(page.source, locations=True)
        if any(isinstance(node, turbohtml.Doctype) for node in document.children):
            self._doctype = found.span() if (found := _DOCTYPE.search(page.source)) else None
        # An element whose name XML cannot hold is not in the tree, so the two are matched by name, in order.
        written = (node for node in document.descendants if isinstance(node, turbohtml.Element))
        for element in filter(is_element, page.nodes):
            twin = next((node for node in written if node.tag == element.tag), None)
            if twin is not None and (location := twin.source_location):
                self._openings[element] = location.start_tag.start_offset, location.start_tag.end_offset
                self._attributes[element] = twin
                if location.end_tag:
                    self._closings[element] = location.end_tag.start_offset, location.end_tag.end_offset

    def _measure(self, node: Element, cursor: int) -> int:
        """Record the spans of a node and all in it, and return where it ends."""
        if not is_element(node):
            found = _COMMENT.search(self._source, cursor)
            self._spans[node] = self._openings[node] = found.span() if found else (cursor, cursor)
            insort(self._marks, self._spans[node][0])
            return self._spans[node][1]
        opening = self._openings.get(node)
        end = opening[1] if opening else cursor
        for child in node:
            end = max(end, self._measure(child, end))
        if closing := self._closings.get(node):
            end = max(end, closing[1])
        elif node[-1].tail if len(node) else node.text:
            end = self._text_from(end)[1]
        start = opening[0] if opening else self._spans[node[0]][0] if len(node) and not node.text else cursor
        self._spans[node] = start, end
        return end

    def _text_from(self, start: int) -> Span:
        place = bisect_left(self._marks, start)
        return start, self._marks[place] if place < len(self._marks) else len(self._source)

    def _attribute_span(self, attribute: Leaf) -> Span:
        twin = self._attributes.get(attribute.owner)
        location = twin.source_location if twin else None
        spans = {name.lower(): span for name, span in location.attrs.items()} if location else {}
        span = spans.get(attribute.name.lower())
        return (span.start_offset, span.end_offset) if span else self.opening(attribute.owner)


_known: WeakKeyDictionary[Page, Positions] = WeakKeyDictionary()


def positions_of(page: Page) -> Positions:
    if page not in _known:
        _known[page] = Positions(page)
    return _known[page]
