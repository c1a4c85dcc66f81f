"""Parsing only the start of a page, into the part of its tree that the rest cannot change.

An HTML parser adds to the elements that are still open, which are the last child, its last child, and so
on. It changes what it has already built in only these ways:

- a late `html` or `body` tag adds attributes, `frameset` replaces the body, and `base` moves every link;
- a late style sheet may hide anything;
- stray content in an open table goes just before that table;
- a misplaced end tag rearranges what is inside an open `b`, `a` or the like;
- an option is copied to the top of an open `select`;
- past 512 levels, elements that are still open get siblings.
"""

import re

import turbohtml

from pagepluck.core.document.html_parser import parse_html, pruned_tree
from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.page_sheets import NO_SHEETS, SheetTexts

# The first letter is spelled out because a search that ignores case is twice as slow.
_REACHES_BACK = re.compile("<[bBfFhHlLsS](?i:ase|ody|rameset|tml|tyle|ink [^<>]*sheet)")
_REARRANGED = "table, select, a, b, big, code, em, font, i, nobr, s, small, strike, strong, tt, u"
_DEEPEST = 100


def parse_prefix(source: str, length: int, keep: str, linked: SheetTexts = NO_SHEETS) -> Element | None:
    """The pruned tree of about the first `length` characters; None if the rest could change all of it.

    Each match of `keep` in it is whole. What it lacks of the others comes later in the page,
    unless they match only for a child that does.
    """
    end = source.find("<", length)
    if end < 0 or _REACHES_BACK.search(source, end):
        return None
    document = parse_html(source[:end])
    still_open = _open_elements(document)
    # Until the body has begun, the head is open too.
    if not 2 < len(still_open) < _DEEPEST or still_open[1].tag != "body":
        return None
    selector = f"{keep}, {_REARRANGED}"
    unsettled = next((element for element in still_open if element.matches(selector)), None)
    if unsettled in still_open[:2]:
        return None
    stray = _previous_element(unsettled) if unsettled and unsettled.tag == "table" else None
    for element in filter(None, (stray, unsettled)):
        if element.tag == "base" or element.select_one("base, style, link"):
            return None
        element.extract()
    return pruned_tree(document, linked, keep)


def _open_elements(document: turbohtml.Document) -> list[turbohtml.Element]:
    found = []
    element = document.root
    while element is not None:
        found.append(element)
        last = element[-1] if len(element) else None
        element = last if last is None or isinstance(last, turbohtml.Element) else _previous_element(last)
    return found


def _previous_element(node: turbohtml.Node) -> turbohtml.Element | None:
    return next((each for each in node.previous_siblings if isinstance(each, turbohtml.Element)), None)
