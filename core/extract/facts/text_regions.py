"""Indexes a page's text nodes in reading order, and classifies the region that each is in."""

import re
from enum import IntFlag
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from pagepluck.core.document import Element, Leaf, is_hidden, self_and_ancestors, tidy

_SKIPPED_TAGS = frozenset(
    ("script", "style", "template", "noscript", "head", "svg", "select", "textarea", "iframe")
)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_DIRECTION_MARKS = re.compile("[\u200e\u200f]")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_BOILERPLATE_TAGS = frozenset(("nav", "footer", "aside"))
_BOILERPLATE_WORDS = re.compile(
    r"\b(?:\w*nav|navbar|navigation|\w*menu|footer|sidebar|cookies?|mini ?cart|newsletter)\b"
)
_RELATED_WORDS = re.compile(
    r"\b(?:related|recommend\w*|recos?|similar\w*|up ?sells?|cross ?sell\w*|xsell|carousel|slider|"
    r"swiper|slick|"
    r"navbox|viewed|sponsored|also|accessor\w+|bundle|compar(?:e|ison) (?:table|list|products?)|"
    r"comments?|teaser)\b"
)
_BREADCRUMB_WORDS = re.compile(r"bread ?crumb")


class Region(IntFlag):
    """The kinds of region that an element is in. Main content has no flag."""

    HIDDEN = 1
    BOILERPLATE = 2
    """The site's menu, sidebar or footer."""
    RELATED = 4
    """Related products, comments and the like."""
    LINK = 8
    BREADCRUMB = 16


_REGIONS = [Region(flags) for flags in range(2 * max(Region))]


class TextNode(NamedTuple):
    """A non-blank text node, with its parent element and its index in reading order."""

    text: str
    element: Element
    place: int
    after: Element | None
    """The element whose tail it is; None for its parent's first text."""

    @property
    def leaf(self) -> Leaf:
        return Leaf(self.element, "text") if self.after is None else Leaf(self.after, "tail")


class PageText:
    """The text nodes of a page, numbered in reading order, so that an element's text is a range of them."""

    def __init__(self, root: Element) -> None:
        self.nodes: list[TextNode] = []
        self.spans: dict[Element, range] = {}
        self._root = root
        self._around_heading: set[Element] = set()
        self._main: set[Element] = set()
        self._regions: dict[Element, int] = {}
        nodes, open_elements = self.nodes, list[tuple[Element, int]]()
        walk = etree.iterwalk(root, ("start", "end", "comment", "pi"))
        for event, element in walk:
            if event == "start":
                open_elements.append((element, len(nodes)))
                if element.tag in _SKIPPED_TAGS and element.get("shadowrootmode") is None:
                    walk.skip_subtree()
                    continue
                text, after = element.text, None
            else:
                if event == "end":
                    self.spans[element] = range(open_elements.pop()[1], len(nodes))
                text, after = element.tail, element
            if text and open_elements and not text.isspace():
                text = " ".join(text.split()) if text.isascii() else tidy(_DIRECTION_MARKS.sub("", text))
                if text:
                    nodes.append(TextNode(text, open_elements[-1][0], len(nodes), after))

    def nodes_in(self, element: Element) -> list[TextNode]:
        span = self.spans.get(element, range(0))
        return self.nodes[span.start : span.stop]

    def size(self, element: Element) -> int:
        """Return how many text nodes an element holds."""
        return len(self.spans.get(element, ()))

    def short_text(self, element: Element, most: int) -> str:
        """Return an element's text, or nothing if it has more than `most` text nodes."""
        span = self.spans.get(element, range(0))
        return (
            " ".join([node.text for node in self.nodes[span.start : span.stop]]) if len(span) <= most else ""
        )

    def text_at(self, place: int) -> str:
        return self.nodes[place].text if 0 <= place < len(self.nodes) else ""

    def length_outside(self, regions: Region) -> int:
        """Count the characters that are in none of these regions."""
        length, waiting = sum(len(node.text) for node in self.nodes), [self._root]
        while waiting:
            if self.region(element := waiting.pop()) & regions:
                length -= sum(len(node.text) for node in self.nodes_in(element))
            else:
                waiting += filter(self.size, element.iterchildren("*"))
        return length

    def set_heading(self, heading: Element) -> None:
        """Mark what holds the main heading as main content, whatever its classes say."""
        self._around_heading = set(self_and_ancestors(heading))
        self._main = set(self._around_heading)
        self._regions.clear()

    def set_buy_box(self, button: Element) -> None:
        """Mark what holds the main buy button as main content: shops put it in a sidebar."""
        self._main |= set(self_and_ancestors(button))
        self._regions.clear()

    def holds_heading(self, element: Element) -> bool:
        return element in self._around_heading

    def region(self, element: Element) -> Region:
        unknown: list[Element] = []
        above: Element | None = element
        while above is not None and above not in self._regions:
            unknown.append(above)
            above = above.getparent()
        flags = 0 if above is None else self._regions[above]
        for each in reversed(unknown):
            flags = self._regions[each] = 0 if each in self._main else flags | _own_region(each)
        return _REGIONS[flags]


def name_words(element: Element) -> str:
    """Return the words of the attributes that name an element, in lower case."""
    get = element.get
    return _split_words(f"{get('class', '')} {get('id', '')} {get('itemprop', '')} {get('data-testid', '')}")


def fold(text: str) -> str:
    """Return a text's letters and digits in lower case, for comparing."""
    return _NOT_ALPHANUMERIC.sub("", text[:300].casefold())


@lru_cache(8192)
def _split_words(names: str) -> str:
    return " ".join(_WORDS.findall(names[:300])).lower()


def _own_region(element: Element) -> int:
    if element.tag in ("html", "body"):
        return 0
    flags = _named_region(name_words(element))
    if element.tag in _BOILERPLATE_TAGS:
        flags |= Region.BOILERPLATE.value
    if element.tag == "a" and not element.get("href", "#").startswith(("#", "javascript:")):
        flags |= Region.LINK.value
    return flags | Region.HIDDEN.value if is_hidden(element) else flags


@lru_cache(8192)
def _named_region(words: str) -> int:
    patterns = {
        Region.BOILERPLATE: _BOILERPLATE_WORDS,
        Region.RELATED: _RELATED_WORDS,
        Region.BREADCRUMB: _BREADCRUMB_WORDS,
    }
    return sum(region.value for region, pattern in patterns.items() if pattern.search(words))
