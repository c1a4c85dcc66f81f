"""Finds what may tell sibling nodes apart as fields: their labels, units, icons, names and kinds of link."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from pagepluck.core.document import COLONS, Element, Leaf, Node, is_element, literal, tidy
from pagepluck.core.infer.features.labels import drop_plural, has_label_tag, leading_label
from pagepluck.core.infer.features.page_index import PageIndex
from pagepluck.core.infer.features.stable_class_names import is_stable
from pagepluck.core.infer.features.value_types import has_alnum, has_digit, value_type

Kind = Literal["label", "name", "icon", "link", "unit", "classes", "neighbour"]
KINDS: tuple[Kind, ...] = ("label", "name", "icon", "link", "unit", "classes", "neighbour")
"""The most trusted first."""

_LIMITS = {
    "elements": 14,
    "texts": 4,
    "letters of a label": 32,
    "letters of a count": 40,
    "letters of a fact": 60,
    "letters of an icon": 40,
}
_NAMES = (
    "itemprop",
    "data-testid",
    "data-test",
    "data-qa",
    "data-label",
    "data-field",
    "title",
    "aria-label",
)
_ICON_NAMES = {
    "i": ("class",),
    "span": ("class",),
    "img": ("alt", "src"),
    "svg": ("data-icon", "data-testid", "aria-label", "class"),
    "use": ("href",),
    "path": ("d",),
}
_UNIT = re.compile(r"[^\W\d_]+|[$£€¥₹₽₩%]")
_KIND_OF_LINK = re.compile(
    r"^(?:mailto|tel):|\.(?!html?|php|aspx?|com|org|net)[a-z]{3,4}$|(?<![/:])/[a-z_-]{3,}[/?]"
)
_BEFORE = "preceding-sibling::node()[normalize-space()][1]"
_AFTER = "following-sibling::node()[normalize-space()][1]"


class FieldKey(NamedTuple):
    """A mark that the nodes of one field may share, and their siblings lack."""

    kind: Kind
    test: str
    """A predicate that a node with the mark passes."""
    is_sure: bool = False
    """Whether a colon or a tag says that it is a label, however few rows have it."""


def find_keys(index: PageIndex, node: Node, *, own_words: bool) -> set[FieldKey]:
    """Return a node's possible keys. Its only text counts with `own_words`: for a link, that is no value."""
    if isinstance(node, Leaf):
        before = _label_before(index, node.owner if node.kind == "tail" else None, "", None)
        return {*_text_keys(tidy(node.value), is_alone=True), *before}
    keys = set(_neighbour_keys(index, node))
    keys |= class_keys(index, node)
    span = index.span(node)
    texts = [text for text in map(tidy, islice(node.itertext(), 4 * _LIMITS["elements"])) if text]
    if len(texts) <= _LIMITS["texts"]:
        for text in texts:
            keys.update(_text_keys(text, is_alone=sum(map(has_alnum, texts)) == 1 and not own_words))
    for inner in index.elements[span.start : min(span.stop, span.start + _LIMITS["elements"])]:
        if inner.attrib:
            keys.update(_attribute_keys(index, inner, "" if inner is node else ".//", len(texts)))
    return keys


@lru_cache(4096)
def _text_keys(text: str, *, is_alone: bool) -> tuple[FieldKey, ...]:
    if (label := leading_label(text)) and not has_digit(label):
        key = FieldKey("label", _contains(label[:-1].strip()))
        return (key, key._replace(is_sure=True)) if len(text) <= _LIMITS["letters of a fact"] else (key,)
    if has_digit(text):
        is_count = len(text) <= _LIMITS["letters of a count"] and value_type(text) != "date"
        return tuple(FieldKey("unit", _contains(word)) for word in _UNIT.findall(text)) if is_count else ()
    if is_alone:
        return (
            ()
            if text[0].isalnum()
            else (FieldKey("unit", f"starts-with(normalize-space(),{literal(text[0])})"),)
        )
    is_label = len(text) <= _LIMITS["letters of a label"] and _UNIT.search(text)
    return (FieldKey("label", _contains(text)),) if is_label else ()


def _contains(words: str) -> str:
    """Return a predicate for a text that has these words, in the singular or the plural."""
    text = "normalize-space()" if " " in words else "."
    return f"contains({text},{literal(drop_plural(words))})"


def _attribute_keys(index: PageIndex, element: Element, axis: str, texts: int) -> Iterator[FieldKey]:
    tag = str(element.tag)

    def key(kind: Kind, test: str) -> FieldKey:
        return FieldKey(kind, f"{axis}{tag}[{test}]" if axis else test)

    if not tag.isalnum() or (axis and texts > _LIMITS["texts"]):
        return
    for name in _NAMES:
        if (value := element.get(name)) and len(value) <= _LIMITS["letters of a label"] and is_stable(value):
            yield key("name", f"@{name}={literal(value)}")
    if tag == "a" and (link := _KIND_OF_LINK.search(element.get("href", ""))):
        yield key("link", f"contains(@href,{literal(link[0])})")
    if axis and tag in _ICON_NAMES and (tag == "img" or not index.weight(element)):
        yield from (key("icon", test) for test in _icon_tests(element))


def _icon_tests(icon: Element) -> Iterator[str]:
    most = _LIMITS["letters of an icon"]
    for name in _ICON_NAMES.get(str(icon.tag), ()):
        if value := icon.get(name):
            is_drawn = name == "d" or value.startswith("data:")
            yield f"starts-with(@{name},{literal(value[:most])})" if is_drawn else f"@{name}={literal(value)}"


def _neighbour_keys(index: PageIndex, element: Element) -> Iterator[FieldKey]:
    """Yield the label or icon just before an element, and the unit just after it."""
    previous, parent = element.getprevious(), element.getparent()
    between = (previous.tail if previous is not None else None if parent is None else parent.text) or ""
    yield from _label_before(index, previous, tidy(between), element)
    unit = _UNIT.search(after := tidy(element.tail or ""))
    if (
        unit
        and len(after) <= _LIMITS["letters of a label"]
        and not after.endswith(COLONS)
        and has_digit(index.text(element))
    ):
        yield FieldKey("unit", f"{_AFTER}[{_contains(unit[0])}]")


def _label_before(
    index: PageIndex, previous: Element | None, between: str, value: Element | None
) -> Iterator[FieldKey]:
    if between.strip(":： "):
        text, is_sure = between, between.endswith(COLONS)
    elif previous is None or not is_element(previous):
        return
    elif text := index.text(previous):
        is_sure = (text + between).endswith(COLONS) or has_label_tag(previous)
        # A like sibling is rather the value before this one.
        is_like = value is not None and (previous.tag, index.classes[previous]) == (
            value.tag,
            index.classes[value],
        )
        if is_like and not is_sure:
            return
    else:
        yield from (FieldKey("icon", f"preceding-sibling::*[1][{test}]") for test in _icon_tests(previous))
        return
    if (
        len(text) <= _LIMITS["letters of a label"]
        and not has_digit(text)
        and (words := text.strip(":： "))
        and _UNIT.search(words)
    ):
        step = "preceding-sibling::*[1]" if between in COLONS else _BEFORE
        yield FieldKey("label" if is_sure else "neighbour", f"{step}[{_contains(words)}]", is_sure)


def class_keys(index: PageIndex, element: Element) -> set[FieldKey]:
    """Return the key of an element's classes, if it has any. It serves for sorting, and is no predicate."""
    return {FieldKey("classes", " ".join(sorted(classes)))} if (classes := index.classes[element]) else set()
