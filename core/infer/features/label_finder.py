"""Finds the labels around a value: in its own text, before it, after it, over its column, or as an icon.

In a list every neighbour is a candidate and the other rows decide, so `find_labels` gives them all. A page
about one thing has no other rows, so `label_of` gives the likeliest.
"""

import re
from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import (
    COLONS,
    Element,
    Leaf,
    Node,
    element_of,
    holder,
    is_element,
    parent_of,
    parent_or_root,
    self_and_ancestors,
    siblings_of,
    tidy,
)
from pagepluck.core.infer.features.labels import (
    LABEL_CONFIDENCE,
    LIKELY_LABEL,
    MAX_LABEL_LENGTH,
    Label,
    Position,
    drop_plural,
    first_texts,
    has_label_tag,
    is_icon,
    judge_text,
    leading_label,
    pair_around,
    text_of,
    texts_in,
)
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex
from pagepluck.core.infer.features.value_types import has_digit, value_type

LIMITS = {
    "levels up": 3,
    "characters of a label": 30,
    "words of a leading label": 3,
    "characters of a value with a leading label": 60,
    "cousins compared": 60,
}
_WORDS = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*")
_FIGURE = re.compile(r"[$£€]?\d[\d., ]*(?:[+%]|[^\W\d]{1,4})?")


def find_labels(index: PageIndex, node: Node, top: Element) -> list[Label]:
    """List what may label a value inside `top`, nearest first. Some may be just neighbouring values."""
    text = index.text(node)
    found = list(filter(None, [_leading_label(node, text) or _unit_inside(node, text)]))
    subject = node
    for _ in range(LIMITS["levels up"]):
        if subject is top:
            break
        before = _label_before(index, subject)
        found += filter(None, (before, _unit_after(index, subject)))
        parent = holder(subject) if isinstance(subject, Leaf) else subject.getparent()
        if before or parent is None or not index.holds(top, parent):
            break
        subject = parent
    return found


def label_of(node: Node) -> Label | None:
    """Return a value's likeliest label: its start, its column's header, its unit, or the text before it."""
    own = own_label(node)
    if own and own.confidence >= LIKELY_LABEL:
        return own
    return header_above(node) or label_after(node) or next(labels_beside(node), None)


def labels_beside(node: Node, *, before: bool = True) -> Iterator[Label]:
    """Yield the texts before or after a node, nearest first, whether or not they look like labels."""
    where: Position = "text before" if before else "after"
    return (judge_text(leaf, where, node) for leaf in texts_beside(node, before=before))


def texts_beside(node: Node, *, before: bool) -> Iterator[Leaf]:
    branch: Node | None = node
    while branch is not None:
        for sibling in siblings_of(branch, before=before):
            yield from texts_in(sibling, backwards=before)
        branch = parent_of(branch)


def own_label(node: Node) -> Label | None:
    """Return the label in `<li><b>Weight</b> 2 kg</li>` or `<li>Weight: 2 kg</li>`."""
    if not (texts := first_texts(node)):
        return None
    first, *rest = texts
    if (label := _leading_label(node, tidy(first.value))) and label.text != tidy(first.value):
        return label._replace(leaf=first)
    return judge_text(first, "start", node) if rest and len(first.value.strip()) <= MAX_LABEL_LENGTH else None


def label_after(node: Node) -> Label | None:
    """Return the label in `<li><b>3</b> beds</li>`."""
    figure = next(texts_in(node), None)
    pair = pair_around(figure) if figure and _FIGURE.fullmatch(figure.value.strip()) else None
    texts = [] if pair is None else list(texts_in(pair))
    if not texts or texts[0] != figure or text_of(node) != text_of(figure):
        return None
    label = judge_text(texts[1], "after", node)
    is_words = label.confidence >= LABEL_CONFIDENCE["plain"]
    return label._replace(confidence=LABEL_CONFIDENCE["after a figure"]) if is_words else None


def icon_beside(node: Node) -> Label | None:
    """Return the icon before a node or its parent, such as a picture of a telephone."""
    for branch in (node, parent_of(node)):
        near = () if branch is None else siblings_of(branch, before=True)
        icon = next((one for one in near if not isinstance(one, Leaf) or one.value.strip()), None)
        if branch is not None and isinstance(icon, Element) and (label := _icon_label(icon, branch)):
            return label
    return None


def header_above(node: Node) -> Label | None:
    """Return the header of the node's column, if its row is values alone, directly under a row of headers."""
    cell = cell_of(node)
    row = None if cell is None else cell.getparent()
    above = None if row is None else next(row.itersiblings("tr", preceding=True), None)
    if cell is None or row is None or row.find("th") is not None:
        return None
    if above is None and (body := row.getparent()) is not None:
        above = next((head.find("tr") for head in body.itersiblings("thead", preceding=True)), None)
    if above is None or len(above) != len(row) or len(row) < 2 or above.find("td") is not None:
        return None
    header = above[row.index(cell)]
    return next(
        (judge_text(leaf, "header", cell)._replace(element=header) for leaf in texts_in(header)), None
    )


def cell_of(node: Node) -> Element | None:
    element = element_of(node)
    near = () if element is None else self_and_ancestors(element, 2)
    return next((one for one in near if one.tag == "td"), None)


def _leading_label(node: Node, text: str) -> Label | None:
    """Return the label that starts a text. A title may have a colon too, but its neighbours will not."""
    leading = leading_label(text)
    if not (words := leading[:-1].strip()) or has_digit(words):
        return None
    beside = (tidy(leaf.value) for way in (True, False) for leaf in islice(texts_beside(node, before=way), 1))
    among_others = any(leading_label(other) not in ("", other) for other in beside)
    certain = (
        len(words.split()) <= LIMITS["words of a leading label"]
        and len(text) < LIMITS["characters of a value with a leading label"]
    )
    return Label(
        leading,
        words,
        "start",
        node,
        LABEL_CONFIDENCE["ends in a colon" if among_others else "plain"],
        certain,
    )


def _unit_inside(node: Node, text: str) -> Label | None:
    words = _unit_stem(text) if value_type(text) in ("counted", "money") else ""
    return Label(text, words, "inside", node, LABEL_CONFIDENCE["plain"]) if words else None


def _unit_after(index: PageIndex, subject: Node) -> Label | None:
    if isinstance(subject, Leaf) or value_type(index.text(subject)) not in ("number", "counted"):
        return None
    text = tidy(subject.tail or "")
    following = subject.getnext()
    if not text and following is not None and is_element(following) and following.getnext() is None:
        text = index.text(following)
    words = _unit_stem(text) if len(text) < LIMITS["characters of a label"] and not has_digit(text) else ""
    return Label(text, words, "after", subject, LABEL_CONFIDENCE["after a figure"]) if words else None


def _unit_stem(text: str) -> str:
    """Return the longest run of words, without its plural."""
    return drop_plural(max(_WORDS.findall(text), key=len, default=""))


def _label_before(index: PageIndex, subject: Node) -> Label | None:
    previous: Element | None
    if isinstance(subject, Leaf):
        previous, text = (subject.owner if subject.kind == "tail" else None), ""
    else:
        previous = subject.getprevious()
        text = (parent_or_root(subject).text if previous is None else previous.tail) or ""
    if previous is not None and previous.tag == "br" and not text.strip():
        label = _label_before(index, previous)
        return (
            label._replace(subject=subject)
            if label and (label.certain or label.element is not None)
            else None
        )
    if words := _WORDS.findall(text):
        certain = text.rstrip().endswith(COLONS)
        confidence = LABEL_CONFIDENCE["ends in a colon" if certain else "plain"]
        is_short = len(words[-1]) < LIMITS["characters of a label"]
        return Label(tidy(text), words[-1], "text before", subject, confidence, certain) if is_short else None
    if previous is None or not is_element(previous) or previous.tag in HEADINGS:
        return None
    if index.text(previous):
        return _element_label(index, previous, text.strip(), subject)
    return _icon_label(previous, subject)


def _icon_label(icon: Element, subject: Node) -> Label | None:
    name = is_icon(icon) and (icon.get("alt") or icon.get("title") or icon.get("class"))
    return (
        Label(name, name, "icon before", subject, LABEL_CONFIDENCE["plain"], element=icon) if name else None
    )


def _element_label(index: PageIndex, previous: Element, between: str, subject: Node) -> Label | None:
    text = index.text(previous)
    # The `dt` of a list of news is each record's date, and no label.
    if len(text) > LIMITS["characters of a label"] or not _WORDS.search(text) or value_type(text) == "date":
        return None
    if (text + between).endswith(COLONS):
        sign = "ends in a colon"
    elif has_label_tag(previous) or "label" in previous.get("class", ""):
        sign = "marked as a label"
    elif has_digit(text):
        return None
    else:
        sign = "first of a pair among pairs" if _is_one_of_pairs(index, previous) else "plain"
    words, confidence = text.rstrip(":： "), LABEL_CONFIDENCE[sign]
    return Label(text, words, "element before", subject, confidence, sign != "plain", element=previous)


def _is_one_of_pairs(index: PageIndex, label: Element) -> bool:
    """Tell whether an element opens a pair, beside another such pair, with words that the page says again."""
    pair = parent_of(label)
    if pair is None or len(pair) != 2 or pair[0] is not label or next(label.iter("a"), None) is not None:
        return False
    beside = [
        other for other in (pair.getprevious(), pair.getnext()) if other is not None and len(other) == 2
    ]
    if not any((other.tag, other[0].tag) == (pair.tag, label.tag) for other in beside):
        return False
    cousins = (
        other
        for other in index.by_route[index.route[label]][: LIMITS["cousins compared"]]
        if other is not label
    )
    said = (other for other in cousins if index.text(other) == index.text(label))
    return any(_grandparent(other) is not _grandparent(label) for other in said)


def _grandparent(element: Element) -> Element | None:
    return next(islice(element.iterancestors(), 1, 2), None)
