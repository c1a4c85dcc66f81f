"""A new column's type, from its values. Where they have two meanings it stays text, with a question."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pagepluck.core.recipe import Column
from pagepluck.core.values import locales
from pagepluck.core.values.cells import Cell
from pagepluck.core.values.convert import convert_rows
from pagepluck.core.values.count_words import count_word
from pagepluck.core.values.dates import DateParser
from pagepluck.core.values.number_syntax import Figure, find_figure
from pagepluck.core.values.numbers import NumberParser, unclear_sign

_SAMPLE = 200
_SHARE_OF_DIGITS = 0.8
"""Of the cells that hold a digit, how many must be plainly of the type."""
_SHARE_OF_ALL = 0.3
"""The others may say "Sold out" or "n/a"."""
_CODE_DIGITS = 9
_CODE_NAME = re.compile(
    r"(?<![a-z])(?:id|sku|isbn|issn|ean|upc|gtin|asin|zip|postcode|postal|plz|code|phone|telephone|tel|fax"
    r"|mobile|version|ip)(?![a-z])|电话|手机|编号|邮编",
    re.IGNORECASE,
)
_NO_THIRD_DECIMAL = ("$", "£", "€", "¥", "₹", "₩", "₫", "Rp", "kr", "kr.")
_POINT_SIGNS = ("$", "£", "¥", "₹")
_RATE = re.compile(r"/ ?[^\W\d]|\b(?:per|an?|pro|par) ", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


class TypeQuestion(NamedTuple):
    """A value with more than one meaning, and the column that gives each."""

    example: str
    answers: list[tuple[Cell, Column]]


def guess_type(column: Column, texts: Iterable[str | None], language: str | None = None) -> Column:
    """The column with the type that its values plainly have. Otherwise it is unchanged."""
    readings = _readings(column, _filled(texts), language)
    return readings[0] if len(readings) == 1 else column


def question_for(
    column: Column, texts: Iterable[str | None], language: str | None = None
) -> TypeQuestion | None:
    """What to ask the user about a column whose numbers or dates can be read in several ways."""
    filled = _filled(texts)
    if column.decimal or column.date_order or column.type == "number":
        return None
    readings = _readings(column, filled, language)
    for text in filled[:_SAMPLE] if len(readings) > 1 else ():
        answers = [(convert_rows([reading], [(text,)], language)[0][0], reading) for reading in readings]
        if len({cell for cell, _ in answers}) == len(answers):
            return TypeQuestion(text, answers)
    return None


def _filled(texts: Iterable[str | None]) -> list[str]:
    return [text for text in texts if text]


def _readings(column: Column, texts: list[str], language: str | None) -> list[Column]:
    if not texts or column.take in ("link", "image", "html", "main") or column.download:
        return []
    sample = texts[:: len(texts) // _SAMPLE + 1]
    if all(map(_ADDRESS.fullmatch, sample)):
        return [column.but(type="link")]
    with_digits = [text for text in sample if re.search(r"\d", text)]
    if len(with_digits) < len(sample) * _SHARE_OF_ALL or _CODE_NAME.search(column.name):
        return []
    return _as_dates(column, texts, with_digits, language) or _as_numbers(
        column, texts, with_digits, language
    )


def _as_dates(column: Column, texts: list[str], sample: list[str], language: str | None) -> list[Column]:
    if not _mostly([len(re.findall(r"\d+", text)) > 1 and len(text) > 5 for text in sample]):
        return []
    # 1.2.10 is more often a version or a chapter than a date.
    if any(re.fullmatch(r"\d\.\d\d?\.\d\d?|\d\d\.\d\.\d\d?", text) for text in sample):
        return []
    # Years of the Persian, Islamic and Buddhist calendars.
    if all(re.search(r"\b(?:1[34]|25)\d\d\b", re.sub(r"\d", _ascii_digit, text)) for text in sample):
        return []
    dated = column.but(type="date")
    reader = DateParser(dated, language)
    reader.survey(texts)
    if _mostly([not isinstance(reader.read(text), str) for text in sample]):
        # What this page shows is kept, since the next may show nothing.
        return [dated.but(date_order=reader.order) if len(reader.orders) == 1 else dated]
    readings = [dated.but(date_order=order) for order in reader.orders if order != "YMD"]
    return [
        reading
        for reading in readings
        if _mostly([not isinstance(DateParser(reading, language).read(text), str) for text in sample])
    ]


def _as_numbers(column: Column, texts: list[str], sample: list[str], language: str | None) -> list[Column]:
    if not _mostly([len(text) <= 40 for text in sample]):
        return []
    found = [find_figure(text) for text in sample]
    figures = [figure for figure in found if figure]
    if len(figures) < len(found) or _are_codes(figures, sample):
        return []
    if not (_say_nothing_else(figures, sample) or _say_only(column.name, figures, sample)):
        return []
    numeric = column.but(type="number")
    reader = NumberParser(numeric)
    reader.survey(texts)
    if any(isinstance(reader.read(text), str) for text in sample):
        return []
    sign = next(filter(None, map(unclear_sign, figures)), None)
    if sign and not reader.decimal and not _means_thousands(sign, figures, language):
        return [numeric.but(decimal=decimal) for decimal in ".,"]
    return [numeric]


def _ascii_digit(digit: re.Match[str]) -> str:
    return str(int(digit[0]))


def _mostly(facts: Sequence[bool]) -> bool:
    return sum(facts) >= len(facts) * _SHARE_OF_DIGITS


def _say_nothing_else(figures: list[Figure], texts: list[str]) -> bool:
    """Whether nothing is lost with the words, as it would be in "3 days" above "2 weeks"."""
    if not all(figure.is_money and not _RATE.search(figure.rest) for figure in figures if figure.rest):
        return False
    # A label before a price, but not "a month" after it, which on the next page may be "a year".
    label = re.fullmatch(r"[^\d\s]+(?: [^\d\s]+)?", figures[0].rest)
    pairs = zip(figures, texts, strict=True)
    is_one_label = label and all(
        figure.rest == label[0] and text.startswith(label[0]) for figure, text in pairs
    )
    return bool(is_one_label) or _mostly([not figure.rest for figure in figures])


def _say_only(name: str, figures: list[Figure], texts: list[str]) -> bool:
    """Whether the column's name has the only word, as "Views" has for "12 views" or "Views: 12"."""
    word = name.rstrip("0123456789 ").casefold()

    def is_labelled(figure: Figure, text: str) -> bool:
        return figure.rest.casefold() == f"{word}:" and text.startswith(figure.rest)

    pairs = zip(figures, texts, strict=True)
    return bool(word) and all(count_word(text) == word or is_labelled(figure, text) for figure, text in pairs)


def _are_codes(figures: list[Figure], texts: list[str]) -> bool:
    if any(figure.is_money or figure.after for figure in figures):
        return False
    if all(re.fullmatch(r"\d+(?:\.[12]\d\d){3}", text) for text in texts):
        return True  # Network addresses.
    tails = {len(found[1]) for text in texts if (found := re.fullmatch(r"\d\d?\.(\d|10)", text))}
    if len(tails) == 2:
        return True  # Versions or sections: 3.9 beside 3.10.
    lengths = {len(figure.digits) for figure in figures}
    whole = all(figure.digits.isdecimal() for figure in figures)
    if whole and all(len(figure.scale) == 1 and figure.scale.isascii() for figure in figures):
        return True  # 4K, 12B
    if whole and all(figure.bracketed for figure in figures):
        return True
    if whole and len(lengths) == 1 and min(lengths) >= _CODE_DIGITS:
        return True
    return any(re.fullmatch(r"\d{10,}|\+[\d ]{8,}|\d+[eE]\d+", text) for text in texts)


def _means_thousands(sign: str, figures: list[Figure], language: str | None) -> bool:
    if any(figure.after == "%" or figure.scale for figure in figures if unclear_sign(figure)):
        return False
    prices = [figure for figure in figures if (figure.before or figure.after).strip() in _NO_THIRD_DECIMAL]
    if any(
        figure.digits.endswith(f"{sign}000") or (sign == "," and figure.before in _POINT_SIGNS)
        for figure in prices
    ):
        return True
    if usual := locales.decimal_sign(language):
        return sign != usual
    return sign == "," and any(figure.digits.isdecimal() for figure in figures)
