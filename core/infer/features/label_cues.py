"""What tells a reader which field a value is: the label or icon before it, or the unit after it.

`labels` judges one text by itself, for a page about one thing. In a list every neighbour is a candidate, and
the other rows decide.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from pagepluck.core.document import (
    COLONS,
    Element,
    Leaf,
    Node,
    holder,
    is_element,
    parent_of,
    parent_or_root,
    tidy,
)
from pagepluck.core.infer.features.labels import has_label_tag, is_icon, leading_label
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex
from pagepluck.core.infer.features.value_types import has_digit, value_type

_LONGEST = 30
_WORDS = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*")


class Cue(NamedTuple):
    words: str
    where: Literal["element before", "icon before", "text before", "after", "start", "inside"]
    subject: Node
    """The value, or the ancestor of it that the cue is next to."""
    label: Element | None = None
    certain: bool = False
    """Whether the markup or a colon says that this is a label."""


def find_cues(outline: PageIndex, node: Node, top: Element) -> list[Cue]:
    """Nearest first. A cue may be just a neighbouring value: only other rows can tell."""
    found = list(_cues_in_text(outline.text(node), node))
    subject = node
    for _ in range(3):
        if subject is top:
            break
        before, after = _cue_before(outline, subject), _cue_after(outline, subject)
        found += filter(None, (before, after))
        parent = holder(subject) if isinstance(subject, Leaf) else subject.getparent()
        if before or parent is None or not outline.holds(top, parent):
            break
        subject = parent
    return found


def _cues_in_text(text: str, node: Node) -> Iterator[Cue]:
    if (label := leading_label(text)[:-1].strip()) and not has_digit(label):
        yield Cue(label, "start", node, certain=len(label.split()) < 4 and len(text) < 60)
    elif value_type(text) in ("counted", "money") and (words := _unit_stem(text)):
        yield Cue(words, "inside", node)


def _unit_stem(text: str) -> str:
    """The longest run of words, in a form that both "1 reply" and "2 replies" contain."""
    words = max(_WORDS.findall(text), key=len, default="")
    return re.sub(r"(?<=\w{3})(?:ies|y|s)$", "", words)


def _cue_before(outline: PageIndex, subject: Node) -> Cue | None:
    previous: Element | None
    if isinstance(subject, Leaf):
        previous, text = (subject.owner if subject.kind == "tail" else None), ""
    else:
        previous = subject.getprevious()
        text = (parent_or_root(subject).text if previous is None else previous.tail) or ""
    if previous is not None and previous.tag == "br" and not text.strip():
        cue = _cue_before(outline, previous)
        return cue._replace(subject=subject) if cue and (cue.certain or cue.label is not None) else None
    if words := _WORDS.findall(text):
        certain = text.rstrip().endswith(COLONS)
        return Cue(words[-1], "text before", subject, None, certain) if len(words[-1]) < _LONGEST else None
    if previous is None or not is_element(previous) or previous.tag in HEADINGS:
        return None
    if outline.text(previous):
        return _element_cue(outline, previous, text.strip(), subject)
    name = previous.get("alt") or previous.get("title") or previous.get("class")
    return Cue(name, "icon before", subject, previous) if name and is_icon(previous) else None


def _element_cue(outline: PageIndex, previous: Element, between: str, subject: Node) -> Cue | None:
    label = outline.text(previous)
    # The `dt` of a list of news is each record's date, and no label.
    if len(label) > _LONGEST or not _WORDS.search(label) or value_type(label) == "date":
        return None
    marked = has_label_tag(previous) or "label" in previous.get("class", "")
    certain = marked or (label + between).endswith(COLONS)
    if not certain and has_digit(label):
        return None
    certain = certain or _is_one_of_pairs(outline, previous)
    return Cue(label.rstrip(":： "), "element before", subject, previous, certain)


def _is_one_of_pairs(outline: PageIndex, label: Element) -> bool:
    """Whether an element opens a pair, beside another such pair, with words that the page says again."""
    pair = parent_of(label)
    if pair is None or len(pair) != 2 or pair[0] is not label or next(label.iter("a"), None) is not None:
        return False
    beside = [
        other for other in (pair.getprevious(), pair.getnext()) if other is not None and len(other) == 2
    ]
    if not any((other.tag, other[0].tag) == (pair.tag, label.tag) for other in beside):
        return False
    cousins = (other for other in outline.by_route[outline.route[label]][:60] if other is not label)
    said = (other for other in cousins if outline.text(other) == outline.text(label))
    return any(_grandparent(other) is not _grandparent(label) for other in said)


def _grandparent(element: Element) -> Element | None:
    return next(islice(element.iterancestors(), 1, 2), None)


def _cue_after(outline: PageIndex, subject: Node) -> Cue | None:
    if isinstance(subject, Leaf) or value_type(outline.text(subject)) not in ("number", "counted"):
        return None
    text = tidy(subject.tail or "")
    following = subject.getnext()
    if not text and following is not None and is_element(following) and following.getnext() is None:
        text = outline.text(following)
    words = _unit_stem(text) if len(text) < _LONGEST and not has_digit(text) else ""
    return Cue(words, "after", subject) if words else None
