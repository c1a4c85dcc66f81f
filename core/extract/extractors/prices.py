"""The price that a shopper pays, where a page shows it beside a crossed-out one or with raised cents."""

import copy
import re
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import (
    BLOCKS,
    Element,
    appearance_of,
    is_omitted_from_text,
    self_and_ancestors,
    visible_text,
)

_CURRENCY = (
    r"(?:[A-Z]{0,2}[$£€¥￥₹₽₩₪₺₫฿₴円元]|\b(?:USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|RM|R[sp]|kr)|zł|Kč|руб|Ft|lei)"
)
_AMOUNT = r"\d[\d.,'\s]*"
_MONEY = rf"(?:{_CURRENCY}\.?\s?{_AMOUNT}|{_AMOUNT}-?\s?{_CURRENCY})"
# Patterns with a currency are slow to compile and most runs need none, so `re` does it on first use.
_PRICE = rf"\D{{0,14}}?{_MONEY}\D{{0,14}}"
# The rest of a range, a rate of tax or a quantity may follow.
_OFFER = rf"{_MONEY}.{{0,24}}|(?i:free|gratis|gratuit|kostenlos)!?|免费|無料"
_NOT_THE_PRICE = rf"^\+|{_MONEY}\s?(?:off|shipping|delivery)\b"
_STRUCK_TAGS = frozenset(("del", "s", "strike"))
_STRUCK_CLASS = re.compile(
    r"(?<![a-z])(?:old|was|before|original|previous|compare(?:[-_]?at)?)[-_]*price|price[-_]*(?:old|was|before"
    r"|original|compare)|(?:^|\s)(?:old|was)(?:\s|$)|strike(?!r)|line-through|crossed",
    re.IGNORECASE,
)
_SCREEN_READER_CLASS = re.compile(r"screen-?reader|sr-only|visually-?hidden|offscreen", re.IGNORECASE)
_SAVING = (
    rf"(?i)\(?(?:(?:you )?save:? (?:{_CURRENCY})?[\d.,]+%?"
    r"|[-−–]\d+ ?%(?: off)?|\d+ ?%(?: off|(?! ?[^\W\d])))\)?"
    r"|^was\W+(?=now)|^[-–—] "
)
_RANGE_WORD = re.compile(r"[-‐–—−~～〜至]|to|bis|à|a|tot|till?|do|до", re.IGNORECASE)
_LONGEST = 160


class PriceRange(NamedTuple):
    """Two amounts in like elements, with a dash or a word such as "to" between them."""

    low: Element
    high: Element
    height: int
    """How many wrappers these are above the amount that was asked about."""
    is_alone: bool
    """Whether their parent holds nothing else."""


def is_price(text: str) -> bool:
    """Whether a text is one amount with its currency, and few other words."""
    return re.fullmatch(_PRICE, text) is not None


def is_struck(element: Element) -> bool:
    """Whether the markup or a style crosses this element out, or calls it an old price."""
    if element.tag in _STRUCK_TAGS or appearance_of(element).struck:
        return True
    return _STRUCK_CLASS.search(element.get("class", "")) is not None


def current_price(element: Element, text: str) -> str:
    """The price to pay if the element shows nothing but prices; otherwise `text`, which is its own."""
    if len(text) > _LONGEST or not any(map(str.isdigit, text)):
        return text
    if not any(_is_struck_or_unseen(inner) or is_cents(inner) for inner in element.iterdescendants("*")):
        return text
    plain = copy.deepcopy(element)
    # The copy has no ancestors for a style to match by, so the original is asked.
    for original, inner in list(zip(element.iterdescendants("*"), plain.iterdescendants("*"), strict=True)):
        if _is_struck_or_unseen(original) or is_omitted_from_text(original):
            inner.clear(keep_tail=True)
        elif is_cents(inner):
            _add_point(inner)
    rest = re.sub(_SAVING, "", visible_text(plain)).strip()
    if re.fullmatch(_AMOUNT, rest) and (_is_named_price(element) or _has_plain_cents(element, rest)):
        return rest
    is_offer = is_price(rest) or re.fullmatch(_OFFER, rest)
    return rest if is_offer and not re.search(_NOT_THE_PRICE, rest) else text


def _is_struck_or_unseen(element: Element) -> bool:
    return is_struck(element) or _SCREEN_READER_CLASS.search(element.get("class", "")) is not None


def whole_price(element: Element) -> Element:
    """The price that an element is a piece of, such as its dollars or its sign; else the element itself."""
    if not re.fullmatch(rf"{_CURRENCY}|(?:{_CURRENCY}\s?)?[\d.,\s]+", text := visible_text(element)):
        return element
    found = element
    for above in islice(element.iterancestors(), 3):
        shown = current_price(above, visible_text(above))
        if above.tag in ("tr", "li", "article") or not re.fullmatch(rf"{_MONEY}|{_AMOUNT}", shown):
            break
        is_more = len(shown) > len(text) and text.strip(".,") in shown and not is_struck(found)
        if is_more and (is_price(shown) or any(map(is_cents, above.iterdescendants("*")))):
            found, text = above, shown
    return found


def price_holder(element: Element) -> Element:
    """The widest element that is called a price and shows only this one. In a sale it holds both prices."""
    text = visible_text(element)
    if not is_price(text) or any(map(is_struck, self_and_ancestors(element, 3))):
        return element
    price, found = current_price(element, text), element
    for above in islice(element.iterancestors(), 3):
        if current_price(above, visible_text(above)) != price or above.tag in ("tr", "li", "article"):
            break
        found = above if "price" in above.get("class", "").lower() else found
    return found


def price_range(amount: Element) -> PriceRange | None:
    """The range of which an amount is one end, if it is."""
    for height, end in enumerate(self_and_ancestors(amount, 2)):
        if (parent := end.getparent()) is None:
            break
        for others in (end.itersiblings(str(end.tag), preceding=back) for back in (False, True)):
            like = (e for e in islice(others, 2) if e.get("class") == end.get("class"))
            other = next((e for e in like if not _RANGE_WORD.fullmatch((e.text or "").strip())), None)
            if other is None or end.tag in ("td", "th"):
                continue
            low, high = sorted((end, other), key=parent.index)
            between = parent[parent.index(low) + 1 : parent.index(high)]
            words = "".join([low.tail or "", *(visible_text(e) + (e.tail or "") for e in between)]).strip()
            if _RANGE_WORD.fullmatch(words) and all(is_price(visible_text(e)) for e in (low, high)):
                shown = "".join(f"{visible_text(low)}{words}{visible_text(high)}".split())
                return PriceRange(low, high, height, "".join(visible_text(parent).split()) == shown)
        if len(parent) > 1:
            break
    return None


def _is_named_price(element: Element) -> bool:
    return any("price" in each.get("class", "").lower() for each in self_and_ancestors(element, 2))


def _has_plain_cents(element: Element, amount: str) -> bool:
    """Whether raised digits after a bare number are cents, as in 19⁹⁹, and no power, as in 2³²."""
    is_power = re.fullmatch(r"(?:10|2)\.(?!00|50|49|9[059])\d\d", amount)
    is_usual = re.search(r"[.,](?:00|[2-9][059]|9\d)$", amount)
    return bool(is_usual) and not is_power and any(map(is_cents, element.iterdescendants("sup")))


def is_cents(element: Element) -> bool:
    """Whether an element is a price's cents: two raised digits, or two that end a bare price."""
    text = element.text or ""
    if len(text) != 2 or not text.isdecimal() or element.tag in BLOCKS:
        return False
    if element.tag == "sup":
        return True
    if (parent := element.getparent()) is None:
        return False
    whole = visible_text(parent)
    return bool(re.fullmatch(_MONEY, whole) and re.search(rf"\d{text}\D*$", whole))


def _add_point(cents: Element) -> None:
    before = str(cents.xpath("string(preceding::text()[normalize-space()][1])"))
    if before[-1:].isdigit() and not re.search(r"[.,]\d\d?$", before):
        # A point in 1.299 groups thousands, so that shop's decimal sign is a comma.
        cents.text = ("," if re.search(r"\d\.\d{3}$", before) else ".") + (cents.text or "")
