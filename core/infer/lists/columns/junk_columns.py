"""Recognises the values of a row that nobody wants as a column: buttons, share links and repeated text."""

import re
from collections import Counter
from collections.abc import Sequence

from pagepluck.core.document import Element, Leaf, Node, holder, own_texts, parent_of, self_and_ancestors
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex
from pagepluck.core.infer.features.stable_class_names import class_words
from pagepluck.core.infer.features.value_types import has_digit

Values = Sequence[str | None]

_THRESHOLDS = {
    "share of one text": 0.9,
    "most texts of a button": 3,
    "shortest quoted text": 30,
    "fewest digits of a copy": 3,
    "share of a duplicate": 0.9,
    "fewest rows": 8,
    "running text": 200,
    "most grades": 6,
}
_ACTION_ADDRESS = re.compile(
    r"(?<![a-z])(?:sharer?|intent/tweet|log_?-?in|sign_?-?(?:in|up)|vote|add-?_?to-?_?(?:cart|basket)|cart/add"
    r"|wish_?-?list|compare|favou?rites?|bookmark)(?:\.\w+|/)?(?:\?|$)|[?&](?:add-to-cart|add_to_wishlist|share)=",
    re.IGNORECASE,
)
_ACTION_NAME = re.compile(
    r"\b(?:share|sharing|social|wishlist|favou?rite|compare|bookmark|quick ?view|swatch)\b"
)
_BUTTON_NAME = re.compile(r"\b(?:btn|button|cta|read ?more)\b")
_PLURAL = re.compile(r"(?<=[^\W\d]{3})(?:ies|y|s)$")
_COUNTER = re.compile(r"1 ?/ ?\d+|\+ ?\d{1,2}")
"""A slider's "1/12", or the "+5" after a few colours or pictures."""
_CALL_TO_ACTION = re.compile(
    r"add to |choose options|select options|(?:read|learn|view|see|show) (?:more|all|details)"
    r"|(?:buy|shop|apply|book|order) now|pre-order\b|quick ?(?:view|shop)|in den warenkorb|weiterlesen"
    r"|ajouter au panier|añadir a|в корзину|подробнее",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\D*(?:[:：]|\b[Bb]y)")
_WORD = re.compile(r"[^\W\d_]+")


def is_action_link(link: Element) -> bool:
    """Tell whether a link does something, such as sharing or voting, rather than lead to a record."""
    if _ACTION_ADDRESS.search(link.get("href", "")):
        return True
    is_small = (
        len(link.xpath("normalize-space()")) < _THRESHOLDS["shortest quoted text"]
        and link.find(".//img") is None
    )
    return is_small and any(_ACTION_NAME.search(class_words(each)) for each in self_and_ancestors(link, 1))


def is_junk_text(example: Node, filled: list[str]) -> bool:
    """Tell whether a column is a button's words, a counter, a label, initials, or "vote" and "votes"."""
    counts = Counter(filled)
    words = sorted(counts)
    if len({_PLURAL.sub("", word) for word in words}) == 1 < len(words):
        return True
    if all(map(_COUNTER.fullmatch, words)):
        return True
    if 2 * sum(bool(_CALL_TO_ACTION.match(text) or _LABEL.fullmatch(text)) for text in filled) > len(filled):
        return True
    line = self_and_ancestors(holder(example), 2)
    if max(map(len, words)) <= 2 and all(map(str.isupper, words)) and line[0].tag not in HEADINGS:
        return max(map(len, words)) == 1 < len(words) - _THRESHOLDS["most grades"] or any(
            "avatar" in f"{class_words(each)} {each.get('data-testid', '')}" for each in line
        )
    if any(map(has_digit, words)) or len(words) > _THRESHOLDS["most texts of a button"]:
        return False
    if any(each.get("role") == "button" or _BUTTON_NAME.search(class_words(each)) for each in line[:2]):
        return len(filled) > len(words)
    is_one_text = (
        max(counts.values()) >= _THRESHOLDS["share of one text"] * len(filled) >= _THRESHOLDS["fewest rows"]
    )
    return is_one_text and (any(each.tag == "a" for each in line) or "label" in class_words(line[0]))


def duplicates(values: Values, others: Values) -> bool:
    """Tell whether a column says nothing that another does not."""
    pairs = [(value, other or "") for value, other in zip(values, others, strict=True) if value]
    return sum(_repeats(*pair) for pair in pairs) >= _THRESHOLDS["share of a duplicate"] * len(pairs)


def _repeats(value: str, other: str) -> bool:
    if value == other or value.startswith(f"{other}#"):
        return True
    if len(value) > _THRESHOLDS["shortest quoted text"]:
        return value in other and "://" not in value
    # A price that is written again for screen readers.
    digits = re.sub(r"\D", "", value)
    is_worded_copy = len(value) > len(other) and not value.isalnum() and digits == re.sub(r"\D", "", other)
    return is_worded_copy and len(digits) >= _THRESHOLDS["fewest digits of a copy"]


def wording_around(values: Values, others: Sequence[Values]) -> tuple[str, list[int]] | None:
    """Return a column's fixed words and which of `others` it quotes, if it holds nothing else.

    "Rated 4 out of 5" beside a column of "4" gives "Rated out of".
    """
    rows = [row for row, value in enumerate(values) if value]
    least = _THRESHOLDS["share of a duplicate"] * len(rows)
    rests, quoted = {row: values[row] or "" for row in rows}, []
    by_length = sorted(range(len(others)), key=lambda place: -max(len(v or "") for v in others[place]))
    for place in by_length:
        parts = {row: (others[place][row] or "").strip("()[] ") for row in rows}
        cut = {row: rest for row in rows if (rest := _without(rests[row], parts[row])) is not None}
        if len(cut) >= least and len({parts[row] for row in cut}) > 1:
            rests |= cut
            quoted.append(place)
    wordings = Counter(
        (*(_PLURAL.sub("", word) for word in _WORD.findall(rest)), *re.findall(r"\d+", rest))
        for rest in rests.values()
    )
    if not quoted or max(wordings.values()) < least:
        return None
    return max((" ".join(_WORD.findall(rest)) for rest in rests.values()), key=len), quoted


def _without(text: str, part: str) -> str | None:
    """Return a text less a part that is whole words or figures of it, or None if it has no such part."""
    start = text.find(part) if part else -1
    before, after = text[:start], text[start + len(part) :]
    is_cut = any(sign.isascii() and sign.isalnum() for sign in before[-1:] + after[:1])
    return None if start < 0 or is_cut else f"{before} {after}"


def is_fragment(index: PageIndex, node: Node) -> bool:
    """Tell whether a node is a link or a stretch in the middle of running text."""
    parent = parent_of(node)
    texts = [] if parent is None else own_texts(parent)
    is_prose = len(texts) > 2 and sum(len(text.value.strip()) for text in texts) > _THRESHOLDS["running text"]
    return is_prose and node != texts[0] and (isinstance(node, Leaf) or not index.classes[node])
