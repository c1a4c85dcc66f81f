"""Where each node is in a page's source. Only the window and regex columns need this."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right, insort
from functools import cached_property
from itertools import chain
from operator import itemgetter

from pagepluck.core.document.embedded_json import embedded_json_of, locate_embedded_json
from pagepluck.core.document.json_xml_nodes import data_parser_of, is_json
from pagepluck.core.document.nodes import Element, Leaf, Node, children_of, is_element
from pagepluck.core.document.page import Page
from pagepluck.core.document.page_cache import cache_per_page
from pagepluck.core.document.tag_spans import Span, TagSpans, json_tags
from pagepluck.core.document.traversal import self_and_ancestors

_COMMENT = re.compile(r"<!--(?:-?>|.*?(?:--!?>|\Z))|<(?:\?|!(?!doctype)|/[^a-z>])[^>]*>?", re.I | re.S)


class Positions:
    """The span of each node in `page.source`, in code points. An implied `tbody` spans its content."""

    def __init__(self, source: str, root: Element, tags: TagSpans, cursor: int = 0) -> None:
        self._source = source
        self._root = root
        self._tags = tags
        self._openings, self._closings, self._doctype = tags.openings, tags.closings, tags.doctype
        self._inner: dict[Element, Positions] = {}
        self._marks = sorted(map(itemgetter(0), chain(self._openings.values(), self._closings.values())))
        """Where each tag starts, and so where each text ends."""
        self._comment_marks: list[int] = []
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
        if (inner := self._positions_of(node)) is not self:
            return inner.span(node)
        if not isinstance(node, Leaf):
            return self._spans[node]
        if node.kind == "doctype":
            return self._doctype or (0, 0)
        if node.kind == "attribute":
            return self._tags.attribute(node) or self.opening(node.owner)
        before = self._spans[node.owner] if node.kind == "tail" else self.opening(node.owner)
        return self._text_from(before[1])

    def opening(self, element: Element) -> Span:
        """The start tag alone; empty for an implied element."""
        start = self.span(element)[0]
        return self._positions_of(element)._openings.get(element, (start, start))

    def content(self, element: Element) -> Span:
        """What is between an element's tags."""
        closing = self._positions_of(element)._closings.get(element)
        return self.opening(element)[1], closing[0] if closing else self.span(element)[1]

    def is_written(self, node: Node) -> bool:
        return isinstance(node, Leaf) or node in self._positions_of(node)._openings

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._lines, offset)
        return line, offset - self._lines[line - 1] + 1

    def node_at(self, offset: int) -> Node:
        """The innermost node at an offset."""
        if self._doctype and self._doctype[0] <= offset < self._doctype[1]:
            return next(node for node in self.top_nodes() if isinstance(node, Leaf))
        index = bisect_right(self._written, offset, key=lambda node: self._openings[node][0])
        latest = self._written[index - 1] if index else self._root
        around = self_and_ancestors(latest)
        holder = next((node for node in around if offset < self._spans[node][1]), self._root)
        if is_json(holder):
            return holder
        for embedded in embedded_json_of(holder) if holder.tag == "script" else ():
            inner = self._positions_of(embedded)
            if inner._written and inner._marks[0] <= offset < inner.span(embedded)[1]:
                return inner.node_at(offset)
        previous = next((node for node in around if node.getparent() is holder), None)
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

    def _positions_of(self, node: Node) -> Positions:
        """The positions that cover a node: these, or those of the embedded JSON that it is in."""
        element = node.owner if isinstance(node, Leaf) else node
        if element in self._spans:
            return self
        root = element.getroottree().getroot()
        if root not in self._inner:
            self._inner[root] = self._embedded(root)
        return self._inner[root]

    def _embedded(self, root: Element) -> Positions:
        origin = data_parser_of(root)
        assert origin is not None
        holder, attribute = locate_embedded_json(root)
        start = self.span(Leaf(holder, "attribute", attribute))[0] if attribute else self.content(holder)[0]
        # Where the source escapes the JSON, as an attribute does, its values all get the holder's span.
        verbatim = not attribute and self._source.startswith(holder.text or "", start)
        tags = json_tags(self._source, root, origin, start) if verbatim else TagSpans()
        return Positions(self._source, root, tags, start)

    def _measure(self, node: Element, cursor: int) -> int:
        """Record the spans of a node and all in it, and return where it ends."""
        opening = self._openings.get(node)
        if not is_element(node):
            self._spans[node] = opening or self._find_comment(node, cursor)
            return self._spans[node][1]
        start, end = opening or (cursor, cursor)
        if len(node):  # Quicker than a loop over no children, and most elements have none.
            for child in node:
                end = max(end, self._measure(child, end))
            if not opening and not node.text:
                start = self._spans[node[0]][0]
        if closing := self._closings.get(node):
            end = max(end, closing[1])
        elif (node[-1].tail if len(node) else node.text) and not is_json(node):
            end = self._text_from(end)[1]
        self._spans[node] = start, end
        return end

    def _find_comment(self, comment: Element, cursor: int) -> Span:
        """The span of a comment. The parser gives none, so it is the next one in the source."""
        found = _COMMENT.search(self._source, cursor)
        span = self._openings[comment] = found.span() if found else (cursor, cursor)
        insort(self._comment_marks, span[0])
        return span

    def _text_from(self, start: int) -> Span:
        end = len(self._source)
        for marks in (self._marks, self._comment_marks):
            if (index := bisect_left(marks, start)) < len(marks):
                end = min(end, marks[index])
        return start, end


@cache_per_page
def positions_of(page: Page) -> Positions:
    return Positions(page.source, page.root, page.format.tag_spans(page))
