"""Finds the labels and values of a specification, an infobox or a fact sheet, however it is marked up."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple
from unicodedata import normalize

from pagepluck.core.document import (
    BLOCKS,
    COLONS,
    Element,
    Leaf,
    Node,
    Page,
    content_of,
    get_or_compute,
    is_element,
    tidy,
    visible_text,
)
from pagepluck.core.extract.extractors.registry import extract_value
from pagepluck.core.recipe import Take

_UNREAD = frozenset(
    ("head", "script", "style", "template", "noscript", "svg", "select", "nav", "footer", "button")
)
_CONTROLS = ("input", "select", "textarea", "button")
_BOLD = ("b", "strong")
_LABEL_CLASS = re.compile(
    r"label|(?<![a-z])(?:key|term)\b|(?:field|attr|spec|prop)\w*[-_]*(?:name|title)", re.I
)
_BADGE_CLASS = re.compile(
    r"(?<![a-z])(?:badge|pill|chip)(?![a-z])|(?<!\S)ui\s.*(?<!\S)label(?!\S)"
    r"|(?<!\S)label-+(?:default|primary|secondary|success|info|warning|danger|important)(?!\S)",
    re.I,
)
"""Style libraries call a coloured badge a label. It holds a value, such as "Closed", and names none."""
_LEADING = re.compile(r"([^\W\d_][^:：\n]{1,30}?) ?(?::\s|：)\s*(\S.*)", re.DOTALL)
_AROUND_LABEL = " :：•·*\u200e\u200f"
_LONGEST_LABEL = 50
_LONGEST_VALUE = 600
_LARGEST_PAIR = 60
_ALIKE_NEEDED = 3


class LabelPair(NamedTuple):
    """A label with its value, such as "Weight" and "2 kg"."""

    label: str
    value: str
    node: Node
    """What holds the value."""
    block: Element
    """The table, list or other element that holds this pair and those like it."""
    is_marked: bool = True
    """Whether the markup or a colon says so, and not only the neighbours that are built alike."""


def label_pairs(page: Page, *scopes: Element) -> list[LabelPair]:
    """List the pairs inside some elements in reading order, each label once."""
    pairs = (pair for scope in scopes for pair in find_pairs(page, scope))
    return get_or_compute(page, ("label pairs", scopes), lambda: list(number_repeats(pairs)))


def label_key(label: str) -> str:
    """Return a label without what differs between its spellings: capitals, spaces, a colon, m² or m2."""
    return "".join(normalize("NFKC", label.strip(_AROUND_LABEL)).casefold().split())


def write_pairs(pairs: Iterable[LabelPair]) -> str:
    """Write pairs into one cell, each on a line as `Label: value`."""
    return "\n".join(f"{pair.label}: {'; '.join(pair.value.splitlines())}" for pair in pairs)


def read_pairs(cell: str) -> dict[str, str]:
    """Read back what `write_pairs` wrote."""
    lines = (line.partition(": ") for line in cell.split("\n"))
    return {label: value for label, colon, value in lines if colon}


def number_repeats(pairs: Iterable[LabelPair]) -> Iterator[LabelPair]:
    """Drop a pair that comes again, and number a label that comes again with another value."""
    values: dict[str, list[str]] = {}
    for pair in pairs:
        known = values.setdefault(label_key(pair.label), [])
        if pair.value not in known[:_LARGEST_PAIR]:
            known.append(pair.value)
            yield pair._replace(label=f"{pair.label} {len(known)}") if len(known) > 1 else pair


def find_pairs(page: Page, scope: Element) -> Iterator[LabelPair]:
    """Yield every pair inside an element, in reading order."""
    waiting = [scope]
    while waiting:
        element = waiting.pop()
        found = list(_own_pairs(page, element))
        yield from found
        if not found or element.tag not in ("tr", "dl"):
            used = {pair.node for pair in found}
            inner = (
                e for e in element.iterchildren("*", reversed=True) if e.tag not in _UNREAD and e not in used
            )
            waiting += inner


def _own_pairs(page: Page, element: Element) -> Iterator[LabelPair]:
    parent = element.getparent()
    block, is_marked = element if parent is None else parent, True
    if element.tag == "tr":
        found, block = _row_pairs(element), next(element.iterancestors("table"), block)
        is_marked = any(map(_is_marked, element.findall("*")[:1]))
    elif element.tag == "dl":
        found, block = _definition_pairs(element), element
    elif (halves := _split_in_two(element)) and (
        (is_marked := _is_marked(halves[0])) or _is_among_pairs(element)
    ):
        found = iter([(visible_text(halves[0]), [halves[1]])])
    else:
        lines = list(_line_pairs(page, element))
        yield from lines if len(lines) > 1 else (pair._replace(block=block) for pair in lines)
        return
    for label, nodes in found:
        if pair := _make_pair(page, label, nodes, block):
            yield pair._replace(is_marked=is_marked)


def _make_pair(
    page: Page, label: str, nodes: list[Node], block: Element, between: str = "\n"
) -> LabelPair | None:
    label = re.sub(r"\s*[:：]\s*", " ", tidy(label).strip(_AROUND_LABEL))
    elements = [node for node in nodes if not isinstance(node, Leaf)]
    if not _is_label(label) or any(
        _is_large(e) or next(e.iter(*_CONTROLS), None) is not None for e in elements
    ):
        return None
    texts = (
        node.value if isinstance(node, Leaf) else extract_value(page, node, Take.TEXT) or "" for node in nodes
    )
    lines = between.join(texts).split("\n") if between else [tidy("".join(texts))]
    value = "\n".join(filter(None, map(tidy, lines))).lstrip(" :：\u200e\u200f")
    shown = (node for node in nodes if not isinstance(node, Leaf) or node.value.strip(" :：\n\t"))
    return LabelPair(label, value, next(shown), block) if 0 < len(value) <= _LONGEST_VALUE else None


def _is_label(text: str) -> bool:
    is_words = sum(map(str.isalpha, text)) >= 2 or text > "\u2e7f"
    return (
        is_words
        and len(text) <= _LONGEST_LABEL
        and len(text.split()) <= 7
        and not text.endswith(("?", "!", ">"))
    )


def _is_large(element: Element) -> bool:
    return any(
        index > 5 * _LARGEST_PAIR or e.tag in ("h1", "h2") for index, e in enumerate(element.iter("*"))
    )


def _row_pairs(row: Element) -> Iterator[tuple[str, list[Node]]]:
    """Yield the pairs of a row of two cells, or of headers and values by turns."""
    cells = [cell for cell in row.iterchildren("th", "td") if (cell.text or "").strip() not in COLONS]
    labels, values = cells[::2], cells[1::2]
    if len(labels) != len(values) or any(cell.tag == "th" for cell in values):
        return
    if any(map(_is_large, labels)) or any(cell.find(".//tr") is not None for cell in cells):
        return
    if all(map(_is_marked, labels)) or (
        len(cells) == 2 and not _is_link(cells[0]) and not _has_header_row(row)
    ):
        yield from (
            (visible_text(label), list[Node]([value])) for label, value in zip(labels, values, strict=True)
        )


def _has_header_row(row: Element) -> bool:
    """Whether the row's table starts with two headers, and so lists records and not pairs."""
    table = next(row.iterancestors("table"), None)
    first = None if table is None else next(table.iter("tr"), None)
    return first is not None and len(first.findall("th")) == 2


def _definition_pairs(definitions: Element) -> Iterator[tuple[str, list[Node]]]:
    for term in definitions.xpath("dt | div/dt"):
        if values := list(takewhile(lambda each: each.tag == "dd", term.itersiblings("*"))):
            yield visible_text(term), list[Node](values)


def _split_in_two(element: Element) -> tuple[Element, Element] | None:
    """Return the two children of an element that holds nothing else, if the first could be a label."""
    if (
        len(element) != 2
        or not all(map(is_element, element))
        or element.tag in ("tbody", "table", "ul", "ol")
    ):
        return None
    first, second = element
    if any((text or "").strip(" \n\t\r:") for text in (element.text, first.tail, second.tail)):
        return None
    is_small = (
        len(first) <= 3
        and sum(1 for _ in first.itertext()) <= 5
        and "\n" not in (text := visible_text(first))
    )
    return (
        (first, second)
        if is_small and _is_label(text) and not _is_link(first) and not _LEADING.match(text)
        else None
    )


def _is_marked(label: Element) -> bool:
    classes = label.get("class", "")
    if label.tag in ("th", "dt") or (_LABEL_CLASS.search(classes) and not _BADGE_CLASS.search(classes)):
        return True
    return _ends_in_colon(visible_text(label)) or (label.tail or "").lstrip().startswith(COLONS)


def _ends_in_colon(text: str) -> bool:
    return text.rstrip(" \u200e\u200f").endswith(COLONS)


def _is_link(element: Element) -> bool:
    link = next(element.iter("a"), None)
    return link is not None and visible_text(link) == visible_text(element)


def _is_among_pairs(element: Element) -> bool:
    """Whether several neighbours also have two halves, with no heading or figure in the first."""

    def is_pair(other: Element) -> bool:
        halves = _split_in_two(other) if other.tag == element.tag and other.tag != "a" else None
        if halves is None or halves[0].tag in ("h1", "h2", "h3") or _is_link(halves[1]):
            return False
        return len(visible_text(halves[0]).split()) <= 4 and len(visible_text(halves[1])) <= 80

    sides = (element.itersiblings("*", preceding=preceding) for preceding in (True, False))
    near = [other for side in sides for other in islice(side, _ALIKE_NEEDED - 1)]
    return (
        len(near) + 1 >= _ALIKE_NEEDED and is_pair(element) and sum(map(is_pair, near)) + 1 >= _ALIKE_NEEDED
    )


def _line_pairs(page: Page, element: Element) -> Iterator[LabelPair]:
    """Yield the pairs in an element's own lines: `<b>Weight:</b> 2 kg`, or `Weight: 2 kg`."""
    if element.tag not in BLOCKS and element.tag not in ("td", "body", "span", "font"):
        return
    if (
        element.tag in ("h1", "h2", "h3", "h4", "option")
        or next(element.iterancestors("a", "h1", "h2"), None) is not None
    ):
        return
    for first, *rest in _lines(element):
        if not isinstance(first, Leaf):
            label = visible_text(first) if rest and len(first) <= 2 and first.tag != "a" else ""
            follows_colon = (
                bool(rest) and isinstance(rest[0], Leaf) and rest[0].value.lstrip().startswith(COLONS)
            )
            if rest and (_ends_in_colon(label) or (follows_colon and first.tag in _BOLD)):
                yield from filter(None, [_make_pair(page, label, rest, element, between="")])
        elif (text := tidy(first.value)).endswith(COLONS) and len(text.split()) <= 4 and rest:
            yield from filter(None, [_make_pair(page, text, rest, element, between="")])
        elif (
            (match := _LEADING.fullmatch(text))
            and not rest
            and len(match[1].split()) <= 4
            and len(match[2]) <= 80
        ):
            yield LabelPair(match[1].strip(_AROUND_LABEL), match[2], first, element)


def _lines(element: Element) -> Iterator[list[Node]]:
    """Yield the runs of inline content between an element's line breaks and blocks."""
    line: list[Node] = []
    for node in content_of(element):
        if isinstance(node, Leaf):
            line += [node] if line or node.value.strip() else []
        elif node.tag in BLOCKS or node.tag in _UNREAD:
            yield from [line] if line else []
            line = []
        elif is_element(node):
            line.append(node)
    while line and isinstance(line[-1], Leaf) and not line[-1].value.strip():
        line.pop()
    yield from [line] if line else []
