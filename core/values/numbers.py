"""Converting a column's numbers. The whole column decides its decimal sign, and its label or unit."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Context, Decimal
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from pagepluck.core.recipe import Column
from pagepluck.core.values import locales
from pagepluck.core.values.cell_types import amount
from pagepluck.core.values.currencies import has_no_cents
from pagepluck.core.values.number_syntax import LONGEST, Figure, parse_figure
from pagepluck.core.values.number_words import changes_value, is_measure, plural_count_word

_OTHER = {".": ",", ",": "."}
# Each starts with its sign, which lets the search skip quickly through a long column.
_AS_DECIMAL = {
    sign: re.compile(
        rf"\{sign}(?<=\d.)(?<!\{sign}\d.)(?<!\{sign}\d\d.)(?:(?:\d\d?|\d{{4,}})(?![.,]?\d)"  # 1.5
        rf"|(?:(?<=\b0.)|(?<=\d{{4}}.)|(?<=\d[{other} '\xa0\u202f]\d{{3}}.))\d{{3}}(?![.,]?\d))"  # 0.125
    )
    for sign, other in _OTHER.items()
}
_AS_THOUSANDS = {sign: re.compile(rf"\{sign}(?<=\d.)\d{{3}}\{sign}\d{{3}}") for sign in _OTHER}
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])(?:\d{3}\1)*|([.,])(?:\d\d\2)+)\d{3}")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_BRACKETED_COUNT = re.compile(r"\(\d{1,3}(?:[., ]?\d{3})*\)")
# Most cells look like this, and need none of the search in `parse_figure`.
_SIMPLE = re.compile(r"([$£€¥]?)((?:0|[1-9][0-9]{0,17})(?:\.[0-9][0-9]?)?)")
_EXACT = Context(prec=LONGEST)
_SHAPES = 4096
_DIGIT = re.compile("[0-9]")
_TO_ONES = bytes.maketrans(b"23456789", b"11111111")
POINT_CURRENCIES = ("$", "£", "¥", "₹")
"""Those that are mostly written with a decimal point."""
_SHARED = 2 / 3
"""The share of a column's figures that must have a label or unit for it to be the column's."""


class _Reading(NamedTuple):
    """How one shape of text is read."""

    digits: str
    """As Python reads them, with their sign."""
    template: str
    """The same, with a place for each digit."""
    power: int | None
    """The power of ten to multiply by; None if the digits need no rewriting."""
    before: str
    after: str


class NumberParser:
    """Converts one column. Show it every cell with `survey`, then `read` each."""

    def __init__(self, column: Column, language: str | None) -> None:
        self._pinned = column.decimal
        self._language = language
        self._name = column.name.rstrip("0123456789 ").casefold()
        self._votes: Counter[str] = Counter()
        self._wordings: Counter[tuple[str, str]] = Counter()
        self._figures = 0
        self._only_counts = True
        self._reading_of = lru_cache(_SHAPES)(self._interpret)

    def survey(self, texts: Sequence[str]) -> None:
        self._only_counts = self._only_counts and all(map(_BRACKETED_COUNT.fullmatch, texts))
        shapes = Counter(map(_shape_of, filterfalse(_SIMPLE.fullmatch, texts)))
        self._figures += len(texts)
        for shape, count in shapes.items():
            if (figure := _parse_cached(shape)) is None:
                self._figures -= count
            elif figure.label or figure.unit:
                self._wordings[_wording(figure)] += count
        if self._pinned is None:
            joined = "\n".join(texts)
            for sign, other in _OTHER.items():
                self._votes[sign] += len(_AS_DECIMAL[sign].findall(joined))
                self._votes[other] += len(_AS_THOUSANDS[sign].findall(joined))
        self._reading_of = lru_cache(_SHAPES)(self._interpret)

    @property
    def decimal(self) -> str | None:
        """The decimal sign that the column is known to use."""
        points, commas = self._votes["."], self._votes[","]
        return self._pinned or ("." if points > commas else "," if commas > points else None)

    def read(self, text: str) -> Decimal | str:
        """The number, or the text itself if any of it is not understood."""
        if self._pinned != "," and (simple := _SIMPLE.fullmatch(text)):
            return amount(simple[2], simple[1], "") if simple[1] else Decimal(text)
        shape = _shape_of(text)
        if (reading := self._reading_of(shape)) is None:
            return text
        digits, template, power, before, after = reading
        number = digits if shape == text else template.format(*_DIGIT.findall(text))
        if power is not None:
            number = f"{Decimal(number).scaleb(power, _EXACT):f}"
        return amount(number, before, after) if before or after else Decimal(number)

    def is_named_by_column(self, figure: Figure) -> bool:
        """Whether the column's name has the only word, as "Views" has for "12 views" or "Views: 12"."""
        label, unit = figure.label.casefold(), plural_count_word(figure.unit.strip())
        if figure.unit:
            return not label and unit == self._name != ""
        return label == f"{self._name}:"

    def _interpret(self, shape: str) -> _Reading | None:
        figure = _parse_cached(shape)
        digits = figure and self._is_understood(figure) and self._with_point(figure)
        if not figure or not digits:
            return None
        # A column in which every cell is like "(12)" holds counts, not debts.
        if figure.negative or (figure.bracketed and not self._only_counts):
            digits = f"-{digits}"
        power = figure.power if figure.power or "e" in digits.lower() else None
        after = figure.after or _unit_to_show(figure)
        return _Reading(digits, _DIGIT.sub("{}", digits), power, figure.before, after)

    def _is_understood(self, figure: Figure) -> bool:
        if figure.scale in ("billion", "trillion") and not locales.is_english(self._language):
            return False  # Elsewhere in Europe they are a thousand and a million times as much.
        if not (figure.label or figure.unit) or self.is_named_by_column(figure):
            return True
        if changes_value(figure.label, self._language, True) or changes_value(figure.unit, self._language):
            return False
        if figure.currency and not figure.unit:
            return True
        return self._wordings[_wording(figure)] >= max(2, self._figures * _SHARED)

    def _with_point(self, figure: Figure) -> str | None:
        """The digits as Python reads them; None if the separators make no number, or two."""
        digits = figure.digits
        last = max(digits.rfind("."), digits.rfind(","))
        if last < 0:
            return digits
        sign, whole = digits[last], digits[:last]
        is_decimal = (
            self._is_decimal(figure, sign) if unclear_sign(figure) else not _GROUPED.fullmatch(digits)
        )
        if is_decimal is None or (self._pinned and is_decimal != (sign == self._pinned)):
            return None
        if not is_decimal:
            return digits.replace(sign, "")
        if whole and not whole.isdecimal() and (sign in whole or not _GROUPED.fullmatch(whole)):
            return None
        return f"{whole.replace(_OTHER[sign], '')}.{digits[last + 1 :]}"

    def _is_decimal(self, figure: Figure, sign: str) -> bool | None:
        """Whether the separator in a number such as 1.859 is a decimal sign; None if nothing decides."""
        if self.decimal:
            return sign == self.decimal
        if is_plainly_thousands(figure):
            return False
        usual = locales.decimal_sign(self._language)
        is_dollars = figure.currency in POINT_CURRENCIES
        if usual is None and (figure.after == "%" or figure.scale):
            return True if sign == "." or figure.after == "%" else None
        if usual is None:
            return False if sign == "," or (figure.currency and not is_dollars) else None
        # Many shops that write 1.299 € call their pages English.
        return None if sign == usual == "." and figure.currency and not is_dollars else sign == usual


def is_plainly_thousands(figure: Figure) -> bool:
    """Whether the currency settles a lone separator, as in $1,299, 475.000 € and Rp 31.500."""
    if not figure.currency or figure.scale:
        return False
    is_grouped = figure.before in POINT_CURRENCIES and "," in figure.digits
    return is_grouped or figure.digits.endswith("000") or has_no_cents(figure.currency)


def unclear_sign(figure: Figure) -> str | None:
    """The separator in a number such as 1.234, which has two readings."""
    match = _EITHER.fullmatch(figure.digits)
    return match[1] if match else None


def _wording(figure: Figure) -> tuple[str, str]:
    """A figure's label and unit, spelled alike for "1 Day" and "2 days". Case tells mW from MW."""
    unit = figure.unit.strip()
    if len(unit) > 3 or unit.lower() == "day":
        unit = plural_count_word(unit) or unit.casefold().removesuffix("s")
    return "" if figure.currency else figure.label.casefold(), unit


def _unit_to_show(figure: Figure) -> str:
    """The unit for the cell's format, such as " km²". Words that have a plural are left out."""
    unit = figure.unit.replace("2", "²").replace("3", "³") if is_measure(figure.unit.strip()) else figure.unit
    return unit if re.fullmatch(r" ?[^\W\d]{0,3}[°/]?[^\W\d]{0,3}(?<![a-z]{3})", unit) else ""


def _shape_of(text: str) -> str:
    """The text with 1 for each digit but 0, as in "1.101,10 €", if that is read in the same way.

    A column has few shapes, so each is parsed only once.
    """
    if len(text) > LONGEST:
        return ""
    return _check_shape(text.encode(errors="surrogatepass").translate(_TO_ONES)) or text


@lru_cache(_SHAPES)
def _check_shape(encoded: bytes) -> str | None:
    """The shape as text, if it is a figure that has all the digits that there are."""
    shape = encoded.decode(errors="surrogatepass")
    figure, numerals = _parse_cached(shape), [sign for sign in shape if sign.isnumeric()]
    return shape if figure and numerals and _DIGIT.findall(figure.digits) == numerals else None


_parse_cached = lru_cache(_SHAPES)(parse_figure)
