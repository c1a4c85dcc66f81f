"""Extracts the main text of a page or of a part of one, without menus, adverts and comments."""

import logging
import re
import warnings
from collections.abc import Sequence

from lxml import etree

from pagepluck.core.document import (
    BLOCKS,
    Element,
    Leaf,
    Node,
    Page,
    content_of,
    self_and_ancestors,
    tidy,
    visible_text,
)
from pagepluck.core.extract.facts.main_entity import MainEntity, main_entity_of
from pagepluck.core.extract.facts.text_regions import Region, TextNode

_INDENTED_BREAK = re.compile(r"(<(pre|code|script)\b.*?</\2>)|\n[ \t]+", re.DOTALL)
_ARTICLE_BODY = (
    ".//*[@itemprop='articleBody' or contains(concat(' ', @class, ' '), ' entry-content ')"
    " or contains(concat(' ', @class, ' '), ' e-content ')]"
)
"""As schema.org and the two microformats for posts mark it."""
_SHORT_TEXT = 500
_SHORT_LINE = 40
_LINES_OF_A_COPY = 8
_SHARE_OF_A_COPY = 0.4
_LONGER_BY = 1.3
_MISSED_PROSE = 0.1
"""A block replaces trafilatura's text if it is so much longer, and its missed sentences are such a share."""

# With no handler, what the library says of an empty page would reach the terminal.
logging.getLogger("trafilatura").addHandler(logging.NullHandler())
# Nor is its downloader used, whose import warns of a missing option.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def main_text(page: Page, element: Element) -> str:
    """Return the main text under an element, a paragraph a line. It is empty if there is none."""
    # In a page with little text, trafilatura takes everything: the menu, the byline and the comments.
    declared = element.xpath(_ARTICLE_BODY) if element.tag in ("html", "body") else []
    if len(declared) == 1 and 0 < len(text := visible_text(declared[0])) < _SHORT_TEXT:
        return text
    import trafilatura

    markup = etree.tostring(element, encoding="unicode", method="html", with_tail=False)
    markup = markup if element.tag == "html" else f"<html>{markup}</html>"
    # trafilatura would keep some of the source's own line breaks, in the middle of a sentence.
    markup = _INDENTED_BREAK.sub(lambda match: match[1] or " ", markup)
    text = trafilatura.extract(markup, include_comments=False) or ""
    if len(text) < _SHORT_TEXT:
        # In a forum's thread, the comments are the content.
        text = trafilatura.extract(markup, include_comments=True) or text
    if element.tag in ("html", "body"):
        text = _complete_text(main_entity_of(page), text)
    return "\n".join(_without_copies(text.split("\n"))).strip()


def _complete_text(main: MainEntity, text: str) -> str:
    """Return the whole block that a text came from, if the text lacks much of it; otherwise the text.

    trafilatura takes one container, so of a page that is built in sections it may take only some.
    """
    index, flat = main.text, " ".join(text.split())
    content = [node for node in index.nodes if not index.region(node.element) & ~Region.LINK]
    sentences = [node for node in content if len(node.text) > _SHORT_LINE]
    if not (taken := [node for node in sentences if node.text in flat]):
        return text
    first = min(taken[0].place, taken[0].place if main.place is None else main.place)
    block = next(each for each in self_and_ancestors(taken[-1].element) if first in index.spans[each])
    kept = [
        node
        for node in content
        if first <= node.place < index.spans[block].stop
        and node.element.tag not in ("button", "label")
        and not main.is_in_listed_item(node.element)
    ]
    missed = (node for node in set(sentences).intersection(kept).difference(taken))
    missed_size = sum(len(node.text) for node in missed if not index.region(node.element))
    is_longer = sum(len(node.text) for node in kept) > _LONGER_BY * len(flat)
    return _write_nodes(main, block, kept) if is_longer and missed_size > _MISSED_PROSE * len(flat) else text


def _write_nodes(main: MainEntity, block: Element, nodes: Sequence[TextNode]) -> str:
    """Write some of a block's text nodes as a reader sees them, with a line for each paragraph."""
    leaves, places = {node.leaf for node in nodes}, {node.place for node in nodes}
    parts: list[str] = []
    waiting: list[Node | str] = [block]
    while waiting:
        each = waiting.pop()
        if isinstance(each, str):
            parts.append(each)
        elif isinstance(each, Leaf):
            parts.append(each.value.replace("\n", " ") if each in leaves else " ")
        else:
            span, edge = main.text.spans.get(each, range(0)), "\n" if each.tag in BLOCKS else ""
            if places.isdisjoint(span):
                parts.append(edge)
            elif places.issuperset(span):
                parts += edge, visible_text(each), edge
            else:
                waiting += edge, *reversed(list(content_of(each))), edge
    return "\n".join(filter(None, map(tidy, "".join(parts).split("\n"))))


def _without_copies(lines: list[str]) -> list[str]:
    """Drop the whole copies of its text that a page holds for other screen sizes. A refrain stays."""
    first = {line: index for index, line in reversed(list(enumerate(lines)))}
    copies = {index for index, line in enumerate(lines) if len(line) >= _SHORT_LINE and first[line] != index}
    is_copied = len({lines[index] for index in copies}) >= _LINES_OF_A_COPY and sum(
        len(lines[index]) for index in copies
    ) > _SHARE_OF_A_COPY * sum(map(len, lines))
    return [line for index, line in enumerate(lines) if not (is_copied and index in copies)]
