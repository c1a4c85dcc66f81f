"""Classifies a value by its form: a price, a number, a date, words."""

import re
from functools import lru_cache
from typing import Literal

from pagepluck.core.extract import is_price

ValueType = Literal["empty", "money", "number", "date", "counted", "words", "prose"]
FIGURES = frozenset(("money", "number", "date"))
NUMERIC = FIGURES | {"counted"}
FORMER_PRICE = re.compile(r"\b(?:old|was|original|compared?|rrp|msrp|uvp|statt|list price|before)\b")
"""Words for the price before a sale, in lower case."""

_NUMBER = re.compile(r"[-+−(#]?\d[\d.,\s']*[%kKmM万)]?\.?")
_MONTH = (
    r"(?:jan|feb|fév|m[aä]r|apr|avr|abr|ma[yi]|ju[nli]|aug|ago|aoû|sep|o[ck]t|nov|d[eéi][cz]|ene)[^\W\d]*"
)
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d\d?:\d\d|\d[年月]|\b{_MONTH}\.? \d"
    rf"|\d(?:st|nd|rd|th|\.)?[ -]{_MONTH}|\bago$|^(?:today|yesterday)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?:(?:\w+:)?//([^/?#]*))?([^?#]*)(?:\?([^=&#]*))?")
_MAX_LETTERS_MEASURED = 50
_THRESHOLDS = {"longest before prose": 45, "most letters in a date": 22, "longest count": 25}
_PRICE = re.compile(r"\D{0,16}(\d{1,3}(?:[., ]?\d{3})*)(?:[.,]\d\d?)?\D{0,6}")
_CURRENCY = re.compile("[$£€¥₹₽₩]")


@lru_cache(8192)
def value_type(text: str) -> ValueType:
    if not text:
        return "empty"
    length = _display_width(text)
    if length > _THRESHOLDS["longest before prose"]:
        return "prose"
    if is_price(text):
        return "money"
    if _DATE.search(text) and sum(map(str.isalpha, text)) < _THRESHOLDS["most letters in a date"]:
        return "date"
    if _NUMBER.fullmatch(text):
        return "number"
    return "counted" if length < _THRESHOLDS["longest count"] and has_digit(text) else "words"


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def has_alnum(text: str) -> bool:
    """Tell whether there is more than spaces and signs."""
    return any(map(str.isalnum, text))


def _display_width(text: str) -> int:
    """Measure a text, counting a Chinese or Japanese character twice."""
    return (
        len(text)
        if text.isascii()
        else len(text) + sum(sign > "\u2e7f" for sign in text[:_MAX_LETTERS_MEASURED])
    )


@lru_cache(4096)
def url_pattern(address: str) -> str:
    """Return what addresses of one kind share: `/user/7` and `/user/ann`, but not `/topic/7`."""
    parts = _ADDRESS.match(address.strip())
    assert parts is not None
    host, path, parameter = parts.groups("")
    folder, _, rest = path.strip("./").partition("/")
    if not rest and not parameter:
        folder = folder.rpartition(".")[2] if "." in folder else "#" * (not path)
    return f"{host}/{re.sub(r'[0-9]+', '0', folder)}?{parameter}"


def whole_amount(text: str) -> int:
    """Return a price without its cents, for comparing two. 0 if the text is no price."""
    found = _PRICE.fullmatch(text)
    has_currency = found and (value_type(text) == "money" or _CURRENCY.search(text))
    return int(re.sub(r"\D", "", found[1])) if found and has_currency else 0
