"""The words near a value that say what it is."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import (
    COLONS,
    Element,
    Leaf,
    Node,
    content_of,
    element_of,
    is_element,
    is_hidden,
    parent_of,
    self_and_ancestors,
    siblings_of,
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

_LABEL_TAGS = ("th", "dt", "label", "legend")
_BOLD_TAGS = ("b", "strong", "h2", "h3", "h4", "h5", "h6")
_LABEL_CLASS = re.compile(
    r"label|lbl|(?<![a-z])(?:key|term|caption)\b|(?:field|attr|spec|prop)\w*[-_]?name", re.I
)
_ICON_TAGS = ("i", "img", "svg", "span")
_FIGURE = re.compile(r"[$£€]?\d[\d., ]*(?:[+%]|[^\W\d]{1,4})?")
_AFTER_THE_STEM = re.compile(r"\s*(?:[:：(（]|\s\d).*")
# Not the colon in "http://" or "10:30".
_LEADING = re.compile(r"[^\W\d_][^:：\n]{0,30}(?:：|:(?=\s)|(?<!\d):(?!//))")


class Label(NamedTuple):
    leaf: Leaf
    text: str
    sureness: float

    @property
    def stem(self) -> str:
        """What stays the same from page to page: no colon, no plural, no count as in "Reviews (12)"."""
        return _AFTER_THE_STEM.sub("", self.text).removesuffix("s")


def text_of(node: Node) -> str:
    return tidy(node.value) if isinstance(node, Leaf) else visible_text(node)


def leading_label(text: str) -> str:
    """The "Weight:" of "Weight: 2 kg", or nothing."""
    return found[0] if (found := _LEADING.match(text)) else ""


def has_label_tag(element: Element) -> bool:
    """A `th` or `dt` with a link in it may rather be the name of a record."""
    return element.tag in _LABEL_TAGS and element.find(".//a") is None


def is_icon(element: Element) -> bool:
    return element.tag in _ICON_TAGS and not any(texts_in(element))


def texts_in(node: Node, *, backwards: bool = False) -> Iterator[Leaf]:
    """The visible text nodes that hold a letter or a digit."""
    if isinstance(node, Leaf):
        if has_alnum(node.value):
            yield node
    elif is_element(node) and not is_hidden(node):
        for child in reversed(list(content_of(node))) if backwards else content_of(node):
            yield from texts_in(child, backwards=backwards)


def labels_beside(node: Node, *, before: bool = True) -> Iterator[Label]:
    """The texts before or after a node, nearest first, whether or not they look like labels."""
    branch: Node | None = node
    while branch is not None:
        for sibling in siblings_of(branch, before=before):
            yield from map(as_label, texts_in(sibling, backwards=before))
        branch = parent_of(branch)


def label_of(node: Node) -> Label | None:
    """What names this value: its own start, its column's header, or the text before it."""
    own = own_label(node)
    if own and own.sureness >= LIKELY_LABEL:
        return own
    return header_above(node) or label_after(node) or next(labels_beside(node), None)


def own_label(node: Node) -> Label | None:
    """The label in `<li><b>Weight</b> 2 kg</li>` or `<li>Weight: 2 kg</li>`."""
    if not (texts := _first_texts(node)):
        return None
    first, *rest = texts
    if leading := _label_before_value(tidy(first.value)):
        beside = (text for way in (True, False) for text in islice(labels_beside(node, before=way), 1))
        in_a_list = any(_label_before_value(other.text) for other in beside)
        return Label(first, leading, LABEL_CONFIDENCE["ends in a colon" if in_a_list else "plain"])
    return as_label(first) if rest and len(first.value.strip()) <= MAX_LABEL_LENGTH else None


def label_after(node: Node) -> Label | None:
    """The label in `<li><b>3</b> beds</li>`."""
    figure = next(texts_in(node), None)
    pair = _pair_around(figure) if figure and _FIGURE.fullmatch(figure.value.strip()) else None
    texts = [] if pair is None else list(texts_in(pair))
    if not texts or texts[0] != figure or text_of(node) != text_of(figure):
        return None
    label = as_label(texts[1])
    return (
        label._replace(sureness=LABEL_CONFIDENCE["after a figure"])
        if label.sureness >= LABEL_CONFIDENCE["plain"]
        else None
    )


def icon_beside(node: Node) -> tuple[Element, Node] | None:
    """A picture of a telephone is a label too. Gives it with its sibling that is, or holds, the node."""
    for branch in (node, parent_of(node)):
        near = () if branch is None else siblings_of(branch, before=True)
        icon = next((one for one in near if not isinstance(one, Leaf) or one.value.strip()), None)
        if branch is not None and isinstance(icon, Element) and is_icon(icon):
            return icon, branch
    return None


def header_above(node: Node) -> Label | None:
    """The header of the node's column, if its row is values alone, directly under a row of headers."""
    cell = cell_of(node)
    row = None if cell is None else cell.getparent()
    above = None if row is None else next(row.itersiblings("tr", preceding=True), None)
    if cell is None or row is None or row.find("th") is not None:
        return None
    if above is None and (body := row.getparent()) is not None:
        above = next((head.find("tr") for head in body.itersiblings("thead", preceding=True)), None)
    if above is None or len(above) != len(row) or len(row) < 2 or above.find("td") is not None:
        return None
    return next(map(as_label, texts_in(above[row.index(cell)])), None)


def cell_of(node: Node) -> Element | None:
    element = element_of(node)
    near = () if element is None else self_and_ancestors(element, 2)
    return next((one for one in near if one.tag == "td"), None)


def as_label(leaf: Leaf) -> Label:
    text = tidy(leaf.value)
    if len(text) > MAX_LABEL_LENGTH or not has_letter(text):
        return Label(leaf, text, 0.0)
    sign = _strongest_signal(leaf, text)
    doubtful = LABEL_CONFIDENCE[sign] < CERTAIN_LABEL and has_digit(text)
    return Label(leaf, text, LABEL_CONFIDENCE[sign] * (0.3 if doubtful else 1))


def _label_before_value(text: str) -> str:
    label = leading_label(text)
    return "" if label == text else label


def _strongest_signal(leaf: Leaf, text: str) -> str:
    holder = parent_of(leaf)
    assert holder is not None
    if text.endswith(COLONS) or (holder.tail or "").lstrip().startswith(COLONS):
        return "ends in a colon"
    wrappers = [one for one in self_and_ancestors(holder, 2) if one is holder or len(_first_texts(one)) == 1]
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
    pair = _pair_around(leaf)
    if (
        pair is None
        or next(texts_in(pair)) != leaf
        or parent_of(leaf) is pair is parent_of(_first_texts(pair)[1])
    ):
        return False
    return any(len(_first_texts(twin)) == 2 for twin in _same_tag_neighbours(pair))


def _alternates(element: Element) -> bool:
    """Whether siblings have two classes by turns, as labels and values do, and this has the first."""
    parent = element.getparent()
    run = [] if parent is None else list(islice(parent.iterchildren(str(element.tag)), 60))
    odd, even = ({one.get("class") for one in run[start::2]} for start in (0, 1))
    return len(run) > 3 and len(run) % 2 == 0 and len(even) == 1 and even != odd == {element.get("class")}


def _pair_around(leaf: Leaf) -> Element | None:
    """The nearest element that holds this text and just one other."""
    holder = parent_of(leaf)
    near = () if holder is None else self_and_ancestors(holder, 3)
    wider = next((one for one in near if len(_first_texts(one)) > 1), None)
    return wider if wider is not None and len(_first_texts(wider)) == 2 else None


def _same_tag_neighbours(element: Element) -> list[Element]:
    """The nearest sibling with the same tag on each side."""
    sides = (element.itersiblings(str(element.tag), preceding=before) for before in (True, False))
    return [twin for side in sides for twin in islice(side, 1)]


def _first_texts(node: Node) -> list[Leaf]:
    """Enough of them to tell one, two and many apart."""
    return list(islice(texts_in(node), 3))
