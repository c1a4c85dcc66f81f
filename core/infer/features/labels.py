"""Rates how surely a text is a label. `label_finder` finds those that stand around a value."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from pagepluck.core.document import (
    COLONS,
    Element,
    Leaf,
    Node,
    content_of,
    is_element,
    is_hidden,
    parent_of,
    self_and_ancestors,
    tidy,
    visible_text,
)
from pagepluck.core.infer.features.value_types import has_alnum, has_digit, has_letter

# How surely a short text is a label, by the best sign that it shows.
LABEL_CONFIDENCE = {
    "ends in a colon": 1.0,
    "marked as a label": 0.95,
    "first of a pair among pairs": 0.8,
    "after a figure": 0.8,
    "first cell of two": 0.7,
    "one of a run of headings": 0.7,
    "bold or a heading": 0.6,
    "plain": 0.3,
    "link": 0.1,
}
LIKELY_LABEL = 0.7
CERTAIN_LABEL = 0.9
MAX_LABEL_LENGTH = 48
_WITH_A_DIGIT = 0.3
"""What is left of the confidence in a text that has a digit, and no colon or markup to speak for it."""

_LABEL_TAGS = ("th", "dt", "label", "legend")
_BOLD_TAGS = ("b", "strong", "h2", "h3", "h4", "h5", "h6")
_LABEL_CLASS = re.compile(
    r"label|lbl|(?<![a-z])(?:key|term|caption)\b|(?:field|attr|spec|prop)\w*[-_]?name", re.I
)
_ICON_TAGS = ("i", "img", "svg", "span")
_PLURAL = re.compile(r"(?<=\w{3})(?:ies|y|s)$")
_AFTER_THE_STEM = re.compile(r"\s*(?:[:：(（]|\s\d).*")
# Not the colon in "http://" or "10:30".
_LEADING = re.compile(r"[^\W\d_][^:：\n]{0,30}(?:：|:(?=\s)|(?<!\d):(?!//))")


Position = Literal["start", "inside", "element before", "text before", "icon before", "after", "header"]


class Label(NamedTuple):
    """Something that may tell a reader which field a value is: words, a unit or an icon."""

    text: str
    """As the page has it. For an icon, its name."""
    words: str
    """What to compare from row to row: no colon, and for a unit no plural."""
    where: Position
    subject: Node
    """The value, or the ancestor of it that the label is next to."""
    confidence: float
    certain: bool = False
    """Whether the markup or a colon says that this is a label."""
    leaf: Leaf | None = None
    """The text node that holds it."""
    element: Element | None = None
    """The element that it is, if it is a whole one."""

    @property
    def stem(self) -> str:
        """Return the text less its colon, plural and count, as in "Reviews (12)", which may vary."""
        return _AFTER_THE_STEM.sub("", self.text).removesuffix("s")


def judge_text(leaf: Leaf, where: Position, subject: Node) -> Label:
    """Rate a text node as the label of `subject`, by its own words and markup."""
    text = tidy(leaf.value)
    confidence = 0.0
    if len(text) <= MAX_LABEL_LENGTH and has_letter(text):
        confidence = LABEL_CONFIDENCE[_strongest_signal(leaf, text)]
        confidence *= _WITH_A_DIGIT if confidence < CERTAIN_LABEL and has_digit(text) else 1
    return Label(text, text.rstrip(":： "), where, subject, confidence, confidence >= CERTAIN_LABEL, leaf)


def text_of(node: Node) -> str:
    return tidy(node.value) if isinstance(node, Leaf) else visible_text(node)


def leading_label(text: str) -> str:
    """Return the "Weight:" of "Weight: 2 kg", or nothing."""
    return found[0] if (found := _LEADING.match(text)) else ""


def drop_plural(words: str) -> str:
    """Return words in a form that both "1 reply" and "2 replies" contain."""
    return _PLURAL.sub("", words)


def has_label_tag(element: Element) -> bool:
    """Tell whether a tag marks a label. A `th` or `dt` with a link in it may rather name a record."""
    return element.tag in _LABEL_TAGS and element.find(".//a") is None


def is_icon(element: Element) -> bool:
    return element.tag in _ICON_TAGS and not any(texts_in(element))


def texts_in(node: Node, *, backwards: bool = False) -> Iterator[Leaf]:
    """Yield the visible text nodes that hold a letter or a digit."""
    if isinstance(node, Leaf):
        if has_alnum(node.value):
            yield node
    elif is_element(node) and not is_hidden(node):
        for child in reversed(list(content_of(node))) if backwards else content_of(node):
            yield from texts_in(child, backwards=backwards)


def _strongest_signal(leaf: Leaf, text: str) -> str:
    holder = parent_of(leaf)
    assert holder is not None
    if text.endswith(COLONS) or (holder.tail or "").lstrip().startswith(COLONS):
        return "ends in a colon"
    wrappers = [one for one in self_and_ancestors(holder, 2) if one is holder or len(first_texts(one)) == 1]
    if any(one.tag in _LABEL_TAGS or _LABEL_CLASS.search(one.get("class", "")) for one in wrappers):
        return "marked as a label"
    if any(one.tag == "a" for one in wrappers):
        return "link"
    if _opens_a_pair_among_pairs(leaf) or _alternates(holder):
        return "first of a pair among pairs"
    if any(one.tag == "td" and one.getprevious() is None and one.getnext() is not None for one in wrappers):
        return "first cell of two"
    if holder.tag in _BOLD_TAGS and _same_tag_neighbours(holder):
        return "one of a run of headings"
    return "bold or a heading" if any(one.tag in _BOLD_TAGS for one in wrappers) else "plain"


def _opens_a_pair_among_pairs(leaf: Leaf) -> bool:
    pair = pair_around(leaf)
    if (
        pair is None
        or next(texts_in(pair)) != leaf
        or parent_of(leaf) is pair is parent_of(first_texts(pair)[1])
    ):
        return False
    return any(len(first_texts(twin)) == 2 for twin in _same_tag_neighbours(pair))


def _alternates(element: Element) -> bool:
    """Tell whether siblings have two classes by turns, as labels and values do, and this has the first."""
    parent = element.getparent()
    run = [] if parent is None else list(islice(parent.iterchildren(str(element.tag)), 60))
    odd, even = ({one.get("class") for one in run[start::2]} for start in (0, 1))
    return len(run) > 3 and len(run) % 2 == 0 and len(even) == 1 and even != odd == {element.get("class")}


def pair_around(leaf: Leaf) -> Element | None:
    """Return the nearest element that holds this text and just one other."""
    holder = parent_of(leaf)
    near = () if holder is None else self_and_ancestors(holder, 3)
    wider = next((one for one in near if len(first_texts(one)) > 1), None)
    return wider if wider is not None and len(first_texts(wider)) == 2 else None


def _same_tag_neighbours(element: Element) -> list[Element]:
    """Return the nearest sibling with the same tag on each side."""
    sides = (element.itersiblings(str(element.tag), preceding=before) for before in (True, False))
    return [twin for side in sides for twin in islice(side, 1)]


def first_texts(node: Node) -> list[Leaf]:
    """Return enough of a node's texts to tell one, two and many apart."""
    return list(islice(texts_in(node), 3))
