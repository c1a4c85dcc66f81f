"""Finding what a page has beside the values that a level takes: more like them, and more labels."""

import re
from collections.abc import Iterator, Sequence

from pagepluck.core.crawl.page_evidence import LeftOut, MoreMatches
from pagepluck.core.document import COLONS, Element, as_node, element_of, is_element, literal, tidy
from pagepluck.core.extract import Record, is_price, locate_column, price_range
from pagepluck.core.recipe import Column, Level, Take, is_same_in_every_row

_ROWS_READ = 50
_LONGEST_LABEL = 40
_MOST_LABELS = 60
_LABEL_NAME = re.compile(r"label|key|term", re.IGNORECASE)
_LAST_POSITION = re.compile(r"\[1\](?=(?:/[\w@()-]+)*$)")


def find_left_out(level: Level, records: Sequence[Record]) -> LeftOut:
    """Compare a level's columns with the page. Its tree must be whole."""
    records = [record for record in records[:_ROWS_READ] if record.elements]
    columns = [c for c in level.columns if c.xpath and not (level.rows and is_same_in_every_row(c))]
    located = {column: [_element(match) for match in locate_column(records, column)] for column in columns}
    taken = {element for found in located.values() for element in found if element is not None}
    left_out = LeftOut()
    for column, elements in located.items():
        if column.join is None and column.regex is None and column.take in (Take.TEXT, Take.LINK, Take.IMAGE):
            groups = [[] if e is None else _amounts(e, taken) or _peers(e, taken) for e in elements]
            if any(groups):
                xpath = _xpath_for_all(column, records, groups)
                left_out.matches[column.name] = MoreMatches([len(group) for group in groups if group], xpath)
    if level.rows is None:
        used = {label for element in taken if (label := _label_of(element)) is not None}
        others = {other: None for label in used for other in _labels_beside(label) if other not in used}
        left_out.labels = dict(map(_describe, list(others)[:_MOST_LABELS]))
        left_out.labels_taken = len(used)
    return left_out


def _element(match: object) -> Element | None:
    node = as_node(match)
    return None if node is None else element_of(node)


def _is_like(one: Element, other: Element) -> bool:
    return (
        one.tag == other.tag and one.get("class") == other.get("class") and one.get("rel") == other.get("rel")
    )


def _amounts(element: Element, taken: set[Element]) -> list[Element]:
    """Return a price and the other end of its range, if it has one that no column takes."""
    if len(words := _words(element)) > _LONGEST_LABEL or not is_price(words):
        return []
    found = price_range(element)
    other = None if found is None else next(found.high.iter(str(element.tag)), None)
    return [element] if other is None or other in taken else [element, other]


def _peers(element: Element, taken: set[Element]) -> list[Element]:
    """Return a value and its similar siblings, such as a row's tags, if it is the first of them."""
    parent = element.getparent()
    if parent is None or not (
        element.tag in ("a", "li", "img") or (element.tag == "span" and element.get("class"))
    ):
        return []
    if parent.tag == "li" and len(parent) == 1 and (holder := parent.getparent()) is not None:
        peers = [item[0] for item in holder if is_element(item) and len(item) == 1 and _is_like(item, parent)]
    else:
        peers = [other for other in parent if is_element(other)]
    like = [other for other in peers if _is_like(other, element)]
    # Bare links among other things, or values that other columns take, are different facts.
    is_mixed = not element.get("class") and any(
        e.tag in ("a", "img", "div", "p") and e not in like for e in peers
    )
    if is_mixed or like[:1] != [element] or not taken.isdisjoint(like[1:]):
        return []
    different = {(tidy("".join(other.itertext())), other.get("src")) for other in like}
    return like[: len(different)]


def _xpath_for_all(column: Column, records: Sequence[Record], groups: Sequence[list[Element]]) -> str | None:
    record, group = max(zip(records, groups, strict=True), key=lambda pair: len(pair[1]))
    assert column.xpath is not None
    for xpath in (column.xpath, _LAST_POSITION.sub("", column.xpath), f"{column.xpath}/../{group[0].tag!s}"):
        if [_element(match) for match in record.matches(column.but(xpath=xpath))] == group:
            return xpath
    return None


def _words(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _is_label(element: Element) -> bool:
    words = _words(element)
    if not 1 < len(words) <= _LONGEST_LABEL:
        return False
    is_first_cell = element.tag == "td" and element.getprevious() is None
    named = _LABEL_NAME.search(element.get("class", ""))
    return element.tag in ("th", "dt") or is_first_cell or words[-1] in COLONS or bool(named)


def _label_of(value: Element) -> Element | None:
    for element in (value, *list(value.iterancestors())[:2]):
        inside = (
            element[0] if element is value and len(element) and not (element.text or "").strip() else None
        )
        for label in (element.getprevious(), inside):
            if label is not None and is_element(label) and _is_label(label):
                return label
    return None


def _labels_beside(label: Element) -> Iterator[Element]:
    above = list(label.iterancestors())[:2]
    block = above[0] if len(above[0].findall(str(label.tag))) > 2 and label.tag != "td" else above[-1]
    for other in block.iter(str(label.tag)):
        has_value = other.getnext() is not None or (other.tail or "").strip()
        if has_value and _is_like(other, label) and _is_label(other):
            yield other


def _describe(label: Element) -> tuple[str, str]:
    """Return a label's name, and the XPath of its value."""
    step = "text()" if (label.tail or "").strip() else "*"
    shown = label.xpath("normalize-space()")
    return _words(label).rstrip("".join(COLONS) + " "), (
        f"//{label.tag!s}[normalize-space()={literal(str(shown))}]/following-sibling::{step}[1]"
    )
