"""The values in a row that are worth a column."""

import re
from collections.abc import Iterator
from itertools import groupby

from pagepluck.core.documents.nodes import Element, Leaf, Node, is_element
from pagepluck.core.documents.text import BLOCKS, is_hidden
from pagepluck.core.extract.records import Record, SiblingRun
from pagepluck.core.infer.matching import tops_of
from pagepluck.core.infer.outline import HEADINGS, Outline
from pagepluck.core.infer.shapes import shape_of
from pagepluck.core.infer.targets import Target

_UNREAD = frozenset(("svg", "select", "button", "textarea", "iframe"))
_EMPHASIS = frozenset(("b", "i", "em", "strong", "sup", "sub", "mark", "wbr", "u"))
_LETTERS = re.compile(r"\w")
_PROSE = 50


def fields_in(outline: Outline, record: Record) -> Iterator[Target]:
    """Unnamed targets, in the page's order."""
    for top in tops_of(record):
        if is_element(top) and (top is record.element or not is_hidden(top)):
            yield from fields_of(outline, top)
        if top is record.element and _pieces(top):
            # A row that is one sentence still has parts: its bold name, its link.
            yield from _inner_fields(outline, top, [])
        if isinstance(record, SiblingRun) and _LETTERS.search(top.tail or ""):
            yield _text(Leaf(top, "tail"))


def fields_of(outline: Outline, element: Element) -> Iterator[Target]:
    if element.tag == "img":
        if not _is_icon(element):
            yield Target("", "image", wanted=[element])
        return
    pieces = _pieces(element)
    lined = len(pieces) > 0 and element.find("br") is not None
    own = sum(len(piece.value.strip()) for piece in pieces)
    blocks = any(child.tag in BLOCKS and child.tag != "br" for child in element)
    if _is_one_value(outline, element, own, blocks, lined):
        yield _text(element)
        inner = [link for link in element.iter("a") if own < _PROSE or link is element][:1]
        yield from (field for link in inner for field in _link(link))
        yield from (
            field for image in element.iter("img") if own < _PROSE for field in fields_of(outline, image)
        )
        return
    if own >= _PROSE:
        yield _text(element)
    yield from _link(element)
    if own < _PROSE or blocks or lined:
        yield from _inner_fields(
            outline, element, pieces if own < _PROSE or (not blocks and len(pieces) < 5) else []
        )


def _is_one_value(outline: Outline, element: Element, own: int, blocks: bool, lined: bool) -> bool:
    """Whether an element's text reads as one value, whatever tags are inside it."""
    text = outline.text(element)
    if not text:
        return False
    filled = [child for child in element.iterchildren("*") if outline.text(child)]
    if not filled and not lined:
        return True
    if blocks or (lined and own < 3 * _PROSE and element.tag not in HEADINGS):
        return False
    if (
        shape_of(text) == "money"
        and len(re.findall(r"\d[\d.,]*", text)) == 1
        and not re.search(r"[^\W\d]{4}", text)
    ):
        return len(filled) > 1 or own > 0
    labelled = filled and outline.text(filled[0]).endswith((":", "："))
    stressed = all(child.tag in _EMPHASIS and not child.get("class") for child in filled)
    if labelled or (len(filled) > 1 and own < _PROSE and any(child.get("class") for child in filled)):
        return element.tag in HEADINGS
    return own >= _PROSE or (own > 0 and (stressed or element.tag in ("a", "td", "th", *HEADINGS)))


def _inner_fields(outline: Outline, element: Element, pieces: list[Leaf]) -> Iterator[Target]:
    after = {piece.owner: piece for piece in pieces if piece.kind == "tail"}
    yield from (_text(piece) for piece in pieces[:1] if piece.kind == "text")
    for _, run in groupby(element, key=lambda child: _series(outline, child)):
        children = list(run)
        if len(children) > 1 and _is_series(outline, children):
            yield Target("", join=", ", wanted=children[:1])
            continue
        for child in children[:40]:
            if is_element(child) and child.tag not in _UNREAD and not is_hidden(child):
                yield from fields_of(outline, child)
            if child in after:
                yield _text(after[child])


def _series(outline: Outline, child: Element) -> object:
    return (child.tag, outline.classes[child], outline.traits(child)) if is_element(child) else child


def _is_series(outline: Outline, children: list[Element]) -> bool:
    """Whether like siblings are several values of one field, such as tags, and not several fields."""
    first = children[0]
    if first.tag not in ("a", "li", "span") or outline.variety(outline.span(first)) != 1:
        return False
    named = first.tag == "li" or bool(outline.classes[first]) or first.tag == "a"
    texts = [outline.text(child) for child in children]
    return named and all(shape_of(text) == "words" and ":" not in text and len(text) < 30 for text in texts)


def _pieces(element: Element) -> list[Leaf]:
    """The stretches of an element's own text that say something."""
    leaves = [Leaf(element, "text"), *(Leaf(child, "tail") for child in element)]
    return [leaf for leaf in leaves if _LETTERS.search(leaf.value)]


def _text(node: Node) -> Target:
    return Target("", wanted=[node])


def _link(element: Element) -> Iterator[Target]:
    address = element.get("href", "").strip() if element.tag == "a" else ""
    if address and not address.lower().startswith(("#", "javascript:")):
        yield Target("", "link", wanted=[element])


def _is_icon(image: Element) -> bool:
    sizes = [size for name in ("width", "height") if (size := image.get(name, "")).isdecimal()]
    return any(len(size) < 3 and int(size) <= 24 for size in sizes)
