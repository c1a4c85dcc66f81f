"""Finds the values in a row that are worth a column."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from pagepluck.core.document import (
    BLOCKS,
    COLONS,
    Element,
    Leaf,
    Node,
    is_element,
    is_omitted_from_text,
    own_texts,
    route_of,
)
from pagepluck.core.extract import Record, SiblingRun, is_struck
from pagepluck.core.infer.features.labels import has_label_tag
from pagepluck.core.infer.features.node_features import top_elements
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex
from pagepluck.core.infer.features.running_text import is_text_box
from pagepluck.core.infer.features.series import ends_series, is_separator, is_tag, series_around
from pagepluck.core.infer.features.value_types import value_type
from pagepluck.core.infer.picks_by_column import ColumnTarget
from pagepluck.core.recipe import Take

_NO_VALUES = frozenset(("svg", "select", "button", "textarea", "iframe"))
_EMPHASIS = frozenset(("b", "i", "em", "strong", "sup", "sub", "mark", "wbr", "u", "span"))
_LETTERS = re.compile(r"\w")
_PROSE = 50
_MAX_TEXTS = 6
_MAX_CHILDREN = 40
_THRESHOLDS = {"share of prose": 0.5, "longest label": 30, "longest tag": 30, "largest icon": 24}


def fields_in(index: PageIndex, record: Record) -> Iterator[ColumnTarget]:
    """Yield an unnamed target for each value of a row, in the page's order."""
    for top in top_elements(record):
        if top is record.element and _has_parts(index, top):
            yield from _link(top)
            yield from _inner_fields(index, top)
        elif is_element(top) and (top is record.element or not is_omitted_from_text(top)):
            yield from fields_of(index, top)
        if isinstance(record, SiblingRun) and _LETTERS.search(top.tail or ""):
            yield _text(Leaf(top, "tail"))


def fields_of(index: PageIndex, element: Element) -> Iterator[ColumnTarget]:
    if element.tag == "img":
        if not _is_icon(element):
            yield ColumnTarget("", Take.IMAGE, wanted=[element])
    elif not _is_one_value(index, element):
        yield from _inner_fields(index, element)
        yield from _link(element)
    else:
        yield _text(element)
        yield from _link(element)
        if element.tag in ("a", *HEADINGS) or (
            _own_length(element) < _PROSE and not _is_body(index, element)
        ):
            yield from (field for link in islice(element.iterdescendants("a"), 1) for field in _link(link))
            yield from (field for image in element.iter("img") for field in fields_of(index, image))
        yield from (_text(inner) for inner in element.iterdescendants("*") if _is_old_price(index, inner))


def _has_parts(index: PageIndex, row: Element) -> bool:
    """Tell whether a row that is one sentence has parts: a bold name, a link, the words between them."""
    return (
        row.tag not in ("a", *HEADINGS) and bool(_pieces(row)) and any(map(index.text, row.iterchildren("*")))
    )


def _is_one_value(index: PageIndex, element: Element) -> bool:
    """Tell whether an element's text reads as one value, whatever tags are inside it."""
    text, own = index.text(element), _own_length(element)
    filled = [
        child for child in element.iterchildren("*") if index.text(child) and not is_omitted_from_text(child)
    ]
    lined = own > 0 and element.find("br") is not None and element.tag not in ("a", *HEADINGS)
    if not text or (not filled and not lined) or _is_body(index, element):
        return bool(text)
    if lined or any(child.tag in BLOCKS and child.tag != "br" for child in filled):
        return False
    if value_type(text) == "money" and not re.search(r"[^\W\d]{4}", text):
        return len(filled) > 1 or own > 0
    stressed = all(child.tag in _EMPHASIS and not child.get("class") for child in filled)
    if index.text(filled[0]).endswith(COLONS) or _is_labelled_child(element, filled):
        return False
    if own == 0:
        return stressed and len(filled) > 2 and all(value_type(index.text(c)) == "words" for c in filled)
    if len(filled) > 1 and own < _PROSE and any(child.get("class") for child in filled):
        return element.tag in HEADINGS
    return own >= _PROSE or stressed or element.tag in ("a", "td", "th", *HEADINGS)


def _is_body(index: PageIndex, element: Element) -> bool:
    """Tell whether an element is running text, such as a post, whose paragraphs differ from row to row."""
    if is_text_box(index, element):
        return True
    if next(element.iter(*HEADINGS), None) is not None or element.tag in ("li", "tr", "article"):
        return False
    paragraphs = [child for child in element.iterchildren("p") if not child.get("class")]
    prose = _own_length(element) + sum(map(_own_length, paragraphs))
    if paragraphs and len(paragraphs) < len(element.findall("*")) / 2:
        return False
    return prose >= 2 * _PROSE and (
        len(paragraphs) > 1 or prose > _THRESHOLDS["share of prose"] * len(index.text(element))
    )


def _is_old_price(index: PageIndex, element: Element) -> bool:
    return is_struck(element) and value_type(index.text(element)) == "money"


def _own_length(element: Element) -> int:
    return sum(len(piece.value.strip()) for piece in _pieces(element))


def _inner_fields(index: PageIndex, element: Element) -> Iterator[ColumnTarget]:
    pieces = _pieces(element)[:_MAX_TEXTS]
    after = {piece.owner: piece for piece in pieces if piece.kind == "tail"}
    yield from (_text(piece) for piece in pieces[:1] if piece.kind == "text")
    # A dot between two tags does not end their series.
    parts = (child for child in element if child in after or not is_separator(child))
    for children in _like_runs(index, parts):
        if (len(children) > 1 or _has_company_elsewhere(index, children[0])) and _is_series(index, children):
            yield ColumnTarget("", join=", ", wanted=[children[0]])
            continue
        if children[0].tag == "p" and all(value_type(index.text(child)) == "prose" for child in children):
            del children[1:]
        for child in children[:_MAX_CHILDREN]:
            if _may_hold_values(index, child):
                yield from fields_of(index, child)
            if child in after:
                yield _text(after[child])


def _may_hold_values(index: PageIndex, child: Element) -> bool:
    # A button with several texts is a card that opens by a click, and one with a figure counts votes.
    is_card = child.tag == "button" and (
        sum(bool(_LETTERS.search(str(text))) for text in child.itertext()) > 2
        or value_type(index.text(child)) == "number"
    )
    is_read = (
        is_element(child) and (is_card or child.tag not in _NO_VALUES) and not is_omitted_from_text(child)
    )
    return is_read and not _is_label(index, child)


def _is_label(index: PageIndex, element: Element) -> bool:
    text = index.text(element)
    plain = has_label_tag(element) and element.tag != "th" and value_type(text) == "words"
    return len(text) < _THRESHOLDS["longest label"] and (plain or text.endswith(COLONS))


def _like_runs(index: PageIndex, children: Iterable[Element]) -> Iterator[list[Element]]:
    """Yield the runs of like siblings. Words after a link end its run."""

    def build(child: Element) -> object:
        if not is_element(child):
            return child
        # A tag's later classes give its colour.
        classes = child.get("class", "").split()[0] if is_tag(child) else index.classes[child]
        return child.tag, classes, index.traits(child)

    for _, alike in groupby(children, build):
        run: list[Element] = []
        for child in alike:
            if run and child.tag == "a" and ends_series(run[-1]):
                yield run
                run = []
            run.append(child)
        yield run


def _has_company_elsewhere(index: PageIndex, item: Element) -> bool:
    """Tell whether a lone tag is one of several in other rows."""
    if not (is_element(item) and is_tag(item)):
        return False
    others = filter(is_tag, index.by_route[index.route[item]][:_MAX_CHILDREN])
    return any(len(series_around(other)) > 1 for other in others)


def _is_series(index: PageIndex, children: list[Element]) -> bool:
    """Tell whether like siblings are several values of one field, such as tags, and not several fields."""
    first = children[0]
    if first.tag not in ("a", "li", "span") or index.variety(first) != 1:
        return False
    named = first.tag == "li" or bool(index.classes[first]) or len(series_around(first)) > 1
    texts = [index.text(child) for child in children]
    return named and all(
        value_type(text) == "words" and ":" not in text and len(text) < _THRESHOLDS["longest tag"]
        for text in texts
    )


def _pieces(element: Element) -> list[Leaf]:
    """Return the stretches of an element's own text that say something."""
    return [leaf for leaf in own_texts(element) if _LETTERS.search(leaf.value)]


def _text(node: Node) -> ColumnTarget:
    return ColumnTarget("", wanted=[node])


def _link(element: Element) -> Iterator[ColumnTarget]:
    address = element.get("href", "").strip() if element.tag == "a" else ""
    if route_of(address) or (address and not address.lower().startswith(("#", "javascript:"))):
        yield ColumnTarget("", Take.LINK, wanted=[element])


def _is_icon(image: Element) -> bool:
    sizes = [size for name in ("width", "height") if (size := image.get(name, "")).isdecimal()]
    return any(len(size) < 3 and int(size) <= _THRESHOLDS["largest icon"] for size in sizes)


def _is_labelled_child(element: Element, filled: list[Element]) -> bool:
    """Tell whether an element is a label and then its value, as in `Judge: <b>Ann Lee</b>`."""
    is_title = element.tag in ("a", *HEADINGS)
    return (
        not is_title
        and len(filled) == 1 == len(_pieces(element))
        and (element.text or "").rstrip().endswith(COLONS)
    )
