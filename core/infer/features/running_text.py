"""Finds the box of a running text, such as a comment or a description, whose paragraphs are one value."""

import re
from itertools import takewhile

from pagepluck.core.document import Element, closest, own_texts
from pagepluck.core.infer.features.page_index import PageIndex
from pagepluck.core.infer.features.stable_class_names import class_words
from pagepluck.core.infer.features.value_types import value_type

_NAMED = re.compile(
    r"\b(?:content|body|text|desc|description|summary|excerpt|abstract|message|comment|review|answer|bio"
    r"|markdown|markup|prose|rte|richtext|wysiwyg)\b"
)
PROSE_PARTS = ("p", "ul", "ol", "blockquote", "pre")
_PARTS = frozenset((*PROSE_PARTS, "figure", "img", "br", "hr", "table", "h3", "h4"))
_NO_BOXES = frozenset(("li", "article", "main", "body", "form", "header", "footer"))
_SENTENCE = re.compile(r"(?:\S+ ){2}.*[.!?…]|.{6,}[。！？]", re.DOTALL)
_COMPARED = 40


def text_box_around(index: PageIndex, element: Element) -> Element | None:
    """Return the box of the running text that a paragraph is in, if it is in one."""
    paragraph = element if element.tag == "p" else None
    if element.tag in ("b", "i", "em", "strong") and not element.get("class"):
        paragraph = closest(element, "p")
        if paragraph is not None and len(index.text(element)) * 2 < len(index.text(paragraph)):
            return None
    box = None if paragraph is None else paragraph.getparent()
    return box if box is not None and is_text_box(index, box) else None


def section_head_of(index: PageIndex, element: Element) -> Element | None:
    """Return the heading, or its wrapper, over a paragraph that has only running text beside it."""
    if element.tag != "p" or not _is_prose_part(element):
        return None
    before = list(takewhile(_is_prose_part, element.itersiblings("*", preceding=True)))
    head = next([element, *before][-1].itersiblings("*", preceding=True), None)
    heading = None if head is None else next(head.iter("h2", "h3", "h4"), None)
    if head is None or heading is None or index.text(head) != index.text(heading) or head.xpath(".//a"):
        return None
    run = (*before, element, *takewhile(_is_prose_part, element.itersiblings("*")))
    is_prose = all(_is_sentence(index, each) for each in run if each.tag == "p" and index.text(each))
    return head if is_prose else None


def _is_prose_part(element: Element) -> bool:
    return element.tag in PROSE_PARTS and not _has_own_class(element)


def is_text_box(index: PageIndex, box: Element) -> bool:
    """Tell whether an element and those like it hold only what an author wrote, however much that is."""
    if box.tag in _NO_BOXES or (first := box.find("p")) is None or not _has_only_prose_parts(box):
        return False
    others = index.cousins(box)[:_COMPARED]
    if not all(map(_has_only_prose_parts, others)):
        return False
    is_named = _NAMED.search(f"{class_words(box)} {box.get('itemprop', '').lower()}") is not None
    if all(len(each) <= 1 for each in (box, *others)):
        return _is_sentence(index, first) or (is_named and value_type(index.text(first)) == "words")
    # Two or three paragraphs may as well be a name, a date and a price.
    paragraphs = [p for each in (box, *others) for p in each.iterchildren("p") if index.text(p)]
    is_prose = 4 * sum(_is_sentence(index, each) for each in paragraphs) >= 3 * len(paragraphs)
    return is_prose and (is_named or len({len(each) for each in others}) > 1)


def _has_only_prose_parts(box: Element) -> bool:
    are_plain = all(
        part.tag in _PARTS and not (part.tag in ("p", "h3", "h4") and _has_own_class(part))
        for part in box.iterchildren("*")
    )
    is_titled = len(box) > 0 and box[0].tag in ("h3", "h4", "img", "figure")
    return are_plain and not is_titled and not any(own_texts(box))


def _has_own_class(part: Element) -> bool:
    """Tell whether a paragraph has a class that names it as a field."""
    return any("paragraph" not in name.lower() for name in part.get("class", "").split())


def _is_sentence(index: PageIndex, paragraph: Element) -> bool:
    text = index.text(paragraph)
    return value_type(text) == "prose" or _SENTENCE.fullmatch(text) is not None
