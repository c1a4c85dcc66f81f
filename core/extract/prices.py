"""The price that a shopper pays, where a page shows it beside a crossed-out one or with raised cents."""

import copy
import re

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.text import visible_text

_CURRENCY = (
    r"(?:[A-Z]{0,2}[$£€¥￥₹₽₩₪₺₫฿₴円元]|\b(?:USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|RM|R[sp]|kr)|zł|Kč|руб|Ft|lei)"
)
_AMOUNT = r"\d[\d.,'\s]*"
_PRICE = re.compile(rf"\D{{0,14}}?(?:{_CURRENCY}\.?\s?{_AMOUNT}|{_AMOUNT}-?\s?{_CURRENCY})\D{{0,14}}")
_STRUCK_TAGS = frozenset(("del", "s", "strike"))
_STRUCK_CLASS = re.compile(
    r"(?<![a-z])(?:old|was|before|original|previous|compare(?:[-_]?at)?)[-_]*price|price[-_]*(?:old|was|before"
    r"|original|compare)|(?:^|\s)(?:old|was)(?:\s|$)|strike(?!r)|line-through|crossed",
    re.IGNORECASE,
)
_LONGEST = 80


def is_price(text: str) -> bool:
    return _PRICE.fullmatch(text) is not None


def is_struck(element: Element) -> bool:
    """Whether the markup crosses this element out, or calls it an old price."""
    if element.tag in _STRUCK_TAGS or "line-through" in element.get("style", ""):
        return True
    return _STRUCK_CLASS.search(element.get("class", "")) is not None


def current_price(element: Element, text: str) -> str:
    """`text`, which is the element's own, or the current price if the element shows nothing but prices."""
    if len(text) > _LONGEST or not any(map(str.isdigit, text)):
        return text
    if not any(is_struck(inner) or is_cents(inner) for inner in element.iterdescendants("*")):
        return text
    plain = copy.deepcopy(element)
    for inner in list(plain.iterdescendants("*")):
        if is_struck(inner):
            inner.clear(keep_tail=True)
        elif is_cents(inner):
            _add_point(inner)
    rest = visible_text(plain)
    named = "price" in element.get("class", "").lower() and re.fullmatch(_AMOUNT, rest)
    return rest if named or is_price(rest) else text


def is_cents(element: Element) -> bool:
    return element.tag == "sup" and re.fullmatch(r"\d\d", element.text or "") is not None


def _add_point(cents: Element) -> None:
    before = str(cents.xpath("string(preceding::text()[normalize-space()][1])"))
    if before[-1:].isdigit():
        # A point in 1.299 groups thousands, so that shop's decimal sign is a comma.
        cents.text = ("," if re.search(r"\d\.\d{3}$", before) else ".") + (cents.text or "")
