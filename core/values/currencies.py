"""Recognising currency signs and names. The names come from price-parser."""

import re
import unicodedata
from functools import lru_cache

# These codes are also everyday words and units.
_EVERYDAY = frozenset(("all", "top", "cup", "pen", "mad", "gel", "bob", "sos", "mop", "kgs", "db"))
_RUPEES = ("₹", "₨", "rs", "inr", "৳", "tk")
_WHOLE_UNITS = ("¥", "円", "₩", "원", "₫", "đ", "rp", "ft", "idr", "vnd", "huf", "jpy", "krw", "clp", "isk")


@lru_cache(1024)
def is_currency(word: str) -> bool:
    """Whether a word is a currency as a whole: `$`, `HK$`, `EUR`, `zł` or `Rs.`."""
    if any(map(is_currency_sign, word)):
        return re.fullmatch(r"[A-Z]{0,3}\W|\W[A-Z]{1,2}", word) is not None
    name = word.removesuffix(".")
    # Two Latin letters must be written as the currency writes them: Ft and KM, but not ft and km.
    return (name if name.isascii() and len(name) < 3 else name.casefold()) in _currency_names()


def is_currency_sign(character: str) -> bool:
    return unicodedata.category(character) == "Sc" and character != "¢"


def is_rupee(currency: str) -> bool:
    return currency.strip(" .").casefold() in _RUPEES


def has_no_cents(currency: str) -> bool:
    """Whether prices in this currency are whole numbers."""
    return currency.strip(" .").casefold() in _WHOLE_UNITS


@lru_cache(1)
def _currency_names() -> frozenset[str]:
    from price_parser.parser import OTHER_CURRENCY_SYMBOLS, SAFE_CURRENCY_SYMBOLS

    written = {word.strip(" .\u200f") for word in (*SAFE_CURRENCY_SYMBOLS, *OTHER_CURRENCY_SYMBOLS)}
    names = {word for word in written if word.casefold() not in _EVERYDAY}
    short = {name for name in names if name.isascii() and len(name) < 3}
    return frozenset(
        {name for name in short if len(name) == 2}
        | {name.casefold() for name in names - short}
        | {"Kr", "元"}
    )
