"""Splitting a cell's text into digits, sign, currency, scale, label and unit.

Every character must be in one of these, or the text is no number. Separators are read later, by column.
"""

import re
import unicodedata
from typing import NamedTuple

from pagepluck.core.values.currencies import is_currency, is_currency_sign, is_rupee
from pagepluck.core.values.number_words import (
    MONEY_SCALES,
    NO_CHARGE,
    PER_ITEM,
    SCALES,
    TAX_NOTE,
    is_wording,
    plural_count_word,
)

LONGEST = 200
_PHONE_DIGITS = 7
_QUOTED_TITLE = re.compile(r"[“„«][^\W\d]{2}[^“”«»]{0,200}[”“»]")
_DIGITS = re.compile(
    r"""
    (?: (?<![\w.,])\.(?=\d+(?![.,]?\d)) )?      # .75
    (?: \d{1,3} (?:[ ']\d{3}(?!\d))+ | \d+ )    # 1 234 567
    (?: [.,]\d+ )*
    (?: \ ?[.,]\ ?\d\d(?![\d%]|[.,]\d) )?       # 119. 95: the cents were an element of their own
    (?: e[-+]?\d{1,2}\b )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A single letter is a scale only where it touches the digits or a currency: "5M" and "5 M€", but not "5 M".
_SCALE = re.compile(
    r" ?(百万|千万|万亿|[千万萬亿億천만억])|(?: (?=.[€$£]))?(k|m|b)(?![^\W\d])| ?([^\W\d]{2,})\.?",
    re.IGNORECASE,
)
_NO_CENTS = re.compile(r"[.,]-{1,2}(?!\d)")
_WORD_BEFORE = re.compile(r"[^\s\d(:+-]+$")
_WORD_AFTER = re.compile(r"\s?([^\s\d)*/,;(+-]+)")
_PRICE_NOTES = rf"(?:[\s,]*(?:\*+|{TAX_NOTE}|\({TAX_NOTE}\)))*$"
_OUT_OF = re.compile(
    r"(?:/|out of|of|von|sur|de|su|van|из) ?(?:5|10|20|100)(?: stars)?|(?:[a-z]{0,2}m|ft)[23]"
)
_EURO_AS_POINT = re.compile(r"(\d+) ?€ ?(\d\d)")
_LOOSE_CENTS = re.compile(r"([$£€]\s?[\d.,]*\d|[\d.,]*\d(?=\s\d\d\s?[$£€]$))\s(\d\d)(\s?[$£€])?")
_RAISED_CENTS = re.compile(r"(?<=\d)(?<![.,]\d\d)[.,]?([⁰¹²³⁴-⁹]{2})")
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_SAME_SIGNS = str.maketrans("−–—‒‑’٫٬٪", "-----'.,%", _DIRECTION_MARKS)


class Figure(NamedTuple):
    """The parts of a written number."""

    digits: str
    """With its points and commas: 1.234,50."""
    before: str = ""
    after: str = ""
    """A currency, or %."""
    negative: bool = False
    bracketed: bool = False
    scale: str = ""
    label: str = ""
    """The words before it."""
    unit: str = ""
    """The words after it, with the space before them if there is one."""

    @property
    def power(self) -> int:
        return SCALES.get(self.scale, 0) - (2 if self.after == "%" else 0)

    @property
    def currency(self) -> str:
        return (self.before or self.after.replace("%", "")).strip()


class _Head(NamedTuple):
    label: str
    sign: str
    currency: str
    opens: bool


class _Tail(NamedTuple):
    scale: str
    after: str
    closes: bool
    rest: str


def parse_figure(text: str) -> Figure | None:
    """The parts of a text that is one number. None for a code, a range, a bound or anything unexplained."""
    if len(text) > LONGEST:
        return None
    text = _normalize(text)
    if not (match := _DIGITS.search(text)):
        return Figure("0") if text.rstrip("!.").casefold() in NO_CHARGE else None
    head = _read_head(text[: match.start()], match[0])
    tail = _read_tail(text[match.end() :], match[0], head.currency)
    is_money = bool(head.currency or tail.after.strip("%"))
    unit, bracketed = tail.rest, head.opens
    if is_money and unit:
        unit = unit[: next(re.finditer(_PRICE_NOTES, unit)).start()]
    if head.opens and not tail.closes and unit.endswith(")") and plural_count_word(unit.strip(" )")):
        unit, bracketed = unit[:-1], False  # (12 reviews)
    elif head.opens != tail.closes or (head.opens and (head.sign or head.label)):
        return None  # After a label, brackets may hold a count or a debt.
    if (
        _is_code(match[0], head, is_money)
        or not _is_label(head.label, is_money)
        or not _is_unit(unit, is_money)
    ):
        return None
    if (head.currency and tail.after) or (", " in match[0] and not is_money):
        return None
    if head.sign == "-" and match[0][0] == "." and re.search("(?i)chf|fr", head.currency + tail.after):
        return None  # In Fr. -.80 the dash stands for no francs.
    gap = " " if head.currency[-1:].isalpha() or head.currency.endswith(".") else ""
    digits = match[0].replace(" ", "").replace("'", "")
    if _NO_CENTS.match(text, match.end()) and re.fullmatch(r"\d{1,3}[.,]\d{3}", digits):
        digits = re.sub("[.,]", "", digits)  # 1.499,-
    label = " ".join(head.label.split())
    unit = unit.replace("\n", " ").rstrip()
    return Figure(
        digits, head.currency + gap, tail.after, head.sign == "-", bracketed, tail.scale, label, unit
    )


def first_number(text: str) -> str | None:
    """The first price in a text, or else its first number, with its sign, scale and currency.

    A number in a quoted title is passed over, as in: One response to “Report 49”.
    """
    text = text[: 50 * LONGEST]
    # A cell that is all in quotation marks has no other words.
    if len((rest := _QUOTED_TITLE.sub("…", text)).split()) > 1:
        text = rest
    text = _normalize(text)
    found: list[str] = []
    for match in _DIGITS.finditer(text):
        before = re.split(r"\d", text[max(match.start() - 20, 0) : match.start()])[-1]
        head = _read_head(before, match[0])
        # The sign of the next price is not this number's.
        after = re.split(r"\s[$£€]\d", text[match.end() : match.end() + 40])[0]
        tail = _read_tail(after, match[0], head.currency)
        is_range = before.strip() == "-" + head.currency and bool(found)
        sign = "-" if head.sign == "-" and not is_range and not head.label.endswith("-") else ""
        scale = after[: after.casefold().index(tail.scale) + len(tail.scale)]
        found.append(f"{sign}{head.currency}{match[0]}{scale}{'' if head.currency else tail.after}")
        if head.currency or tail.after.strip("%"):
            return found[-1]
    return found[0] if found else None


def _read_head(text: str, digits: str) -> _Head:
    """Take a sign, a currency and a bracket, in any order, from the end of what stands before the digits."""
    sign, currency, opens = "", "", False
    while rest := text.rstrip():
        if rest[-1] in "+-" and not sign and _is_sign(rest[:-1], rest != text, digits):
            sign, text = rest[-1], rest[:-1]
        elif rest[-1] == "(" and not opens:
            opens, text = True, rest[:-1]
        elif not currency and (currency := _currency_ending(rest, digits)):
            text = rest.removesuffix(currency)
        else:
            break
    return _Head(text, sign, currency, opens)


def _is_sign(before: str, is_spaced: bool, digits: str) -> bool:
    """Whether a hyphen or a plus is a sign, and not part of a code (SK-1000) or a dash (Price - $5)."""
    if before[-1:].isalpha():
        # The Swiss write CHF-12.50.
        is_iso = re.fullmatch("[A-Z]{3}", before) and is_currency(before)
        return bool(is_iso and re.search(r"[.,]\d\d$", digits))
    words = before.strip()
    return not is_spaced or not words or words.endswith((":", "(")) or is_currency(words)


def _currency_ending(text: str, digits: str) -> str:
    if not (word := _WORD_BEFORE.search(text)):
        return ""
    # A single letter is the rand only before cents or thousands.
    if is_currency(word[0]) or (word[0] == "R" and re.search(r"[.,]\d\d", digits)):
        return word[0]
    return text[-1] if is_currency_sign(text[-1]) else ""


def _read_tail(text: str, digits: str, currency: str) -> _Tail:
    """Take a scale, a bracket, and a currency or percent sign from the start of what follows the digits."""
    if (dash := _NO_CENTS.match(text)) and not re.search(r"[.,]\d\d?$", digits):
        text = text[dash.end() :]
    scale, text = _read_scale(text, currency)
    closes, text = _read_bracket(text)
    after, text = _read_currency(text)
    if not closes:
        closes, text = _read_bracket(text)
    if currency and re.fullmatch(" [A-Z]{3}", after):
        after = ""  # $5 USD
    return _Tail(scale, after, closes, text)


def _read_bracket(text: str) -> tuple[bool, str]:
    rest = text.lstrip()
    return (True, rest[1:]) if rest.startswith(")") else (False, text)


def _read_scale(text: str, currency: str) -> tuple[str, str]:
    match = _SCALE.match(text)
    word = match and match[match.lastindex or 0]
    if not match or not word or word.casefold() not in SCALES:
        return "", text
    rest = text[match.end() :]
    if word in MONEY_SCALES and not currency and not _read_currency(rest)[0].strip("%"):
        return "", text
    # "CR" on a statement is a credit.
    if word.casefold() == "cr" and (word == "CR" or not is_rupee(currency)):
        return "", text
    return word.casefold(), rest


def _read_currency(text: str) -> tuple[str, str]:
    if not (match := _WORD_AFTER.match(text)):
        return "", text
    for word in (match[1], match[1][0]):
        if word == "%" or (
            is_currency(word) and (word == match[1] or not word.isalpha() or word in "元円원")
        ):
            return word if word == "%" else f" {word}", text[match.start(1) + len(word) :]
    return "", text


def _is_code(digits: str, head: _Head, is_money: bool) -> bool:
    """Whether the digits name something, as in 01067, 12E3, +4930123456 and B12."""
    bare = digits.replace(" ", "")
    if head.sign == "+" and not is_money and bare.isdecimal() and len(bare) >= _PHONE_DIGITS:
        return True
    return bool(
        re.match(r"0\d|\d+[eE]\d", bare) or (not head.currency and re.search("[A-Za-z]$", head.label))
    )


def _is_label(text: str, is_money: bool) -> bool:
    return is_wording(text, ".:'" if is_money else ".:'#№")


def _is_unit(text: str, is_money: bool) -> bool:
    unit = text.strip()
    if not unit:
        return True
    if is_money:
        return PER_ITEM.fullmatch(unit) is not None
    return bool(_OUT_OF.fullmatch(unit)) or (is_wording(unit, "./°²³\"'″′") and unit[0] not in ".²³")


def _normalize(text: str) -> str:
    """The same text with ASCII digits and signs, single spaces, and its cents after a separator."""
    if not text.isascii():
        text = "".join(map(_normalize_character, text)).translate(_SAME_SIGNS)
        if any(map(is_currency_sign, text)):
            text = _RAISED_CENTS.sub(lambda up: unicodedata.normalize("NFKC", f".{up[1]}"), text)
        text = re.sub(r"(?<=\d)·(?=\d\d?(?!\d))", ".", text)
    # A line break stays, as the two figures around it are not one.
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    if euros := _EURO_AS_POINT.fullmatch(text):
        return f"{euros[1]},{euros[2]} €"
    if (cents := _LOOSE_CENTS.fullmatch(text)) and not re.search(r"[.,]\d\d?$", cents[1]):
        return f"{cents[1]}{',' if '.' in cents[1] else '.'}{cents[2]}{cents[3] or ''}"
    return text


def _normalize_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    return unicodedata.normalize("NFKC", character) if "！" <= character <= "￦" else character
