"""The price that a shopper pays, where a page shows it beside a crossed-out one or with raised cents."""

import copy
import re
from itertools import islice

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
_ASIDE_CLASS = re.compile(r"screen-?reader|sr-only|visually-?hidden", re.IGNORECASE)
_SAVING = re.compile(
    rf"\(?(?:(?:you )?save:? (?:{_CURRENCY})?[\d.,]+%?|[-−–]?\d+ ?%(?: off)?)\)?", re.IGNORECASE
)
_LONGEST = 160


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
        if is_struck(inner) or _ASIDE_CLASS.search(inner.get("class", "")):
            inner.clear(keep_tail=True)
        elif is_cents(inner):
            _add_point(inner)
    rest = _SAVING.sub("", visible_text(plain)).strip()
    if re.fullmatch(_AMOUNT, rest) and (_is_named_price(element) or _has_plain_cents(element, rest)):
        return rest
    return rest if is_price(rest) else text


def price_holder(element: Element) -> Element:
    """The widest element that is called a price and shows only this one. In a sale it holds both prices."""
    text = visible_text(element)
    if not is_price(text) or any(map(is_struck, (element, *islice(element.iterancestors(), 3)))):
        return element
    price, found = current_price(element, text), element
    for above in islice(element.iterancestors(), 3):
        if current_price(above, visible_text(above)) != price or above.tag in ("tr", "li", "article"):
            break
        found = above if "price" in above.get("class", "").lower() else found
    return found


def _is_named_price(element: Element) -> bool:
    return any(
        "price" in each.get("class", "").lower() for each in (element, *islice(element.iterancestors(), 2))
    )


def _has_plain_cents(element: Element, amount: str) -> bool:
    """With no currency and no name, 19⁹⁹ is still a price, but 10¹² and 2³² are powers."""
    is_power = re.fullmatch(r"(?:10|2)\.(?!00|[24579][059])\d\d", amount)
    return not is_power and any(map(is_cents, element.iterdescendants("sup")))


def is_cents(element: Element) -> bool:
    return element.tag == "sup" and re.fullmatch(r"\d\d", element.text or "") is not None


def _add_point(cents: Element) -> None:
    before = str(cents.xpath("string(preceding::text()[normalize-space()][1])"))
    if before[-1:].isdigit():
        # A point in 1.299 groups thousands, so that shop's decimal sign is a comma.
        cents.text = ("," if re.search(r"\d\.\d{3}$", before) else ".") + (cents.text or "")
