"""Deciding a column's type from its values: from a few when it is new, and from all of a run's."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pagepluck.core.recipe import Column, Take
from pagepluck.core.values import locales
from pagepluck.core.values.cell_types import Cell
from pagepluck.core.values.dates import DateParser
from pagepluck.core.values.number_syntax import Figure, parse_figure
from pagepluck.core.values.number_words import is_measure
from pagepluck.core.values.numbers import NumberParser, is_plainly_thousands, unclear_sign

_SAMPLE = 200
_SHARE_OF_DIGITS = 0.8
"""Of the cells that hold a digit, how many must be plainly of the type."""
_SHARE_TO_KEEP = 0.5
"""The same share, for a run to keep the type that was guessed."""
_SHARE_OF_ALL = 0.3
"""The others may say "Sold out" or "n/a"."""
_CODE_DIGITS = 9
_CODE_NAME = re.compile(
    r"(?<![a-z])(?:sku|isbn|issn|ean|upc|gtin|asin|zip|postcode|postal|plz|code|phone|telephone|tel|fax"
    r"|mobile|version|ip)(?![a-z])|电话|手机|编号|邮编",
    re.IGNORECASE,
)
_ID_NAME = re.compile(r"(?<![a-z])id(?![a-z])", re.IGNORECASE)
_SERIAL_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
_CODE = re.compile(r"^(?:0\d+|\+\d[\d ]{6,})$", re.MULTILINE)
_NOT_DIGITS = re.compile(r"\d[.,]\d|[%$£€¥]")
_DIGIT = re.compile(r"\d")
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


class TypeQuestion(NamedTuple):
    """A value with more than one meaning, and the column that gives each."""

    example: str
    answers: list[tuple[Cell, Column]]


def guess_type(column: Column, texts: Iterable[str | None], language: str | None = None) -> Column:
    """The column with the type that its values plainly have, marked as guessed if more rows may change it."""
    filled = _non_empty(texts)
    readings = _fitting_columns(column, filled, language)
    if len(readings) == 1:
        return readings[0].but(guessed=None if readings[0].type == "link" else readings[0].type)
    is_open = bool(readings) or (
        _may_be_typed(column) and (_are_placeholders(filled) or _is_lone_measurement(filled))
    )
    return column.but(guessed="text") if is_open and column.type == "text" else column


def question_for(
    column: Column, texts: Iterable[str | None], language: str | None = None
) -> TypeQuestion | None:
    """Return the question to ask about a column whose numbers or dates can be read in several ways."""
    filled = _non_empty(texts)
    if column.decimal or column.date_order or column.type == "number":
        return None
    readings = _fitting_columns(column, filled, language)
    for text in filled[:_SAMPLE] if len(readings) > 1 else ():
        answers = [
            (_make_surveyed_parser(reading, filled, language).read(text), reading) for reading in readings
        ]
        if len({cell for cell, _ in answers}) == len(answers):
            return TypeQuestion(text, [(cell, reading.but(guessed=None)) for cell, reading in answers])
    return None


class TypeDetector:
    """Decides a guessed type again from all of a column, which it is shown in batches with `survey`."""

    def __init__(self, column: Column, language: str | None) -> None:
        self._column, self._language = column, language
        self._numbers, self._dates = NumberParser(column, language), DateParser(column, language)
        self._parsers: dict[str, NumberParser | DateParser] = {"number": self._numbers, "date": self._dates}
        self._sample: list[str] = []
        """Every `_stride`th value."""
        self._stride, self._seen = 1, 0
        self._code: str | None = None
        self._only_digits = True
        self._decided: tuple[int, Column] = (0, column)

    def survey(self, texts: Sequence[str]) -> None:
        for kind, parser in self._parsers.items():
            if self._column.type in (kind, "text"):
                parser.survey(texts if self._column.type == kind else list(filter(_DIGIT.search, texts)))
        if _ID_NAME.search(self._column.name):
            self._code = self._code or _first_code_among_ids(texts)
        elif self._only_digits:
            joined = "\n".join(texts)
            self._only_digits = not _NOT_DIGITS.search(joined)
            self._code = self._code or next(iter(_CODE.findall(joined)), None)
        sample = [*self._sample, *texts[-self._seen % self._stride :: self._stride]]
        while len(sample) > _SAMPLE:
            sample, self._stride = sample[::2], self._stride * 2
        self._sample, self._seen = sample, self._seen + len(texts)

    def decide(self) -> Column:
        """The column with the type of the values so far."""
        if self._decided[0] != (seen := self._seen):
            self._decided = seen, self._decide()
        return self._decided[1]

    def parser(self) -> NumberParser | DateParser | None:
        return self._parsers.get(self.decide().type)

    def counterexample(self) -> str | None:
        """A value that shows why a column that was guessed to be numbers or dates is text."""
        if self._column.type == "text" or self.decide().type != "text":
            return None
        return self._code if self._holds_codes() else self._unconverted_values()[0]

    def _decide(self) -> Column:
        column = self._column
        as_text = column.but(type="text", decimal=None, date_order=None)
        if column.type != "date" and self._holds_codes():
            return as_text
        if column.type in self._parsers:
            with_digits = sum(map(bool, map(_DIGIT.search, self._sample)))
            return as_text if len(self._unconverted_values()) > with_digits * (1 - _SHARE_TO_KEEP) else column
        # What settles a separator or the day order may be in a row outside the sample.
        order = self._dates.order if len(self._dates.orders) == 1 else None
        informed = column.but(decimal=self._numbers.decimal, date_order=order)
        readings = _fitting_columns(informed, self._sample, self._language)
        is_settled = len(readings) == 1 and readings[0].type in self._parsers
        return column.but(type=readings[0].type) if is_settled else column

    def _holds_codes(self) -> bool:
        """Whether one value such as 01067 shows that the column's bare digits are all codes."""
        return self._only_digits and self._code is not None

    def _unconverted_values(self) -> list[str]:
        read = self._parsers[self._column.type].read
        return [text for text in self._sample if _DIGIT.search(text) and isinstance(read(text), str)]


def _non_empty(texts: Iterable[str | None]) -> list[str]:
    return [text for text in texts if text]


def _may_be_typed(column: Column) -> bool:
    is_prose = column.take in (Take.HTML, Take.MAIN)
    return not (is_prose or column.takes_url or column.download)


def _are_placeholders(texts: list[str]) -> bool:
    """Whether the values say too little to rule out numbers, as a few of "n/a" or "Sold out" do."""
    words = {text for text in texts if not _DIGIT.search(text)}
    is_short = len(words) <= 2 and all(len(text) <= 20 for text in words)
    return is_short and sum(text not in words for text in texts) <= len(texts) * _SHARE_OF_ALL


def _is_lone_measurement(texts: list[str]) -> bool:
    """Whether there is one value such as "3 kg", so that only more rows can show that they share its unit."""
    figure = parse_figure(texts[0]) if len(texts) == 1 else None
    return figure is not None and _share_a_measure([figure])


def _share_a_measure(figures: list[Figure]) -> bool:
    units = {figure.unit.strip() for figure in figures}
    is_bare = not any(figure.label or figure.currency or figure.scale for figure in figures)
    return is_bare and len(units) == 1 and is_measure(units.pop())


def _first_code_among_ids(texts: Iterable[str]) -> str | None:
    """The first ID that is no plain serial number, and so would not survive being made a number."""
    return next((text for text in texts if _DIGIT.search(text) and not _SERIAL_NUMBER.fullmatch(text)), None)


def _fitting_columns(column: Column, texts: list[str], language: str | None) -> list[Column]:
    """The typed columns that fit the values: none, one, or one for each meaning."""
    if not texts or not _may_be_typed(column):
        return []
    sample = texts[:: len(texts) // _SAMPLE + 1]
    if all(map(_ADDRESS.fullmatch, sample)):
        return [column.but(type="link")]
    with_digits = list(filter(_DIGIT.search, sample))
    if len(with_digits) < len(sample) * _SHARE_OF_ALL or _CODE_NAME.search(column.name):
        return []
    if _ID_NAME.search(column.name) and _first_code_among_ids(texts):
        return []
    return _as_dates(column, texts, with_digits, language) or _as_numbers(
        column, texts, with_digits, language
    )


def _make_surveyed_parser(
    column: Column, texts: list[str], language: str | None
) -> NumberParser | DateParser:
    parser = (DateParser if column.type == "date" else NumberParser)(column, language)
    parser.survey(texts)
    return parser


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
    parser = DateParser(dated, language)
    parser.survey(texts)
    if _mostly([not isinstance(parser.read(text), str) for text in sample]):
        # What this page shows is kept, since the next may show nothing.
        return [dated.but(date_order=parser.order) if len(parser.orders) == 1 else dated]
    readings = [dated.but(date_order=order) for order in parser.orders if order != "YMD"]
    return [
        reading
        for reading in readings
        if _mostly([not isinstance(DateParser(reading, language).read(text), str) for text in sample])
    ]


def _as_numbers(column: Column, texts: list[str], sample: list[str], language: str | None) -> list[Column]:
    if not _mostly([len(text) <= 40 for text in sample]):
        return []
    found = {text: parse_figure(text) for text in sample}
    figures = [figure for text in sample if (figure := found[text])]
    # Among prices a range is a price too. Among bare digits, what is no number shows that they are codes.
    are_amounts = all(figure.currency or figure.after for figure in figures)
    if len(figures) < len(sample) * (_SHARE_OF_DIGITS if are_amounts else 1) or _are_codes(figures, sample):
        return []
    numeric = column.but(type="number")
    parser = NumberParser(numeric, language)
    parser.survey(texts)
    keeps_words = _share_a_measure(figures) or all(map(parser.is_named_by_column, figures))
    if not (keeps_words or _words_add_nothing(figures)):
        return []
    sign = next(filter(None, map(unclear_sign, figures)), None)
    is_unclear = sign and not parser.decimal and not _means_thousands(sign, figures, language)
    readings = [numeric.but(decimal=decimal) for decimal in ".,"] if is_unclear else [numeric]
    read = _make_surveyed_parser(readings[0], texts, language).read if is_unclear else parser.read
    converted = [not isinstance(read(text), str) for text in sample]
    return readings if (_mostly(converted) if are_amounts else all(converted)) else []


def _ascii_digit(digit: re.Match[str]) -> str:
    return str(int(digit[0]))


def _mostly(facts: Sequence[bool]) -> bool:
    return sum(facts) >= len(facts) * _SHARE_OF_DIGITS


def _words_add_nothing(figures: list[Figure]) -> bool:
    """Whether nothing is lost with the words, as it would be in "3 days" above "2 weeks"."""
    if any(figure.unit or (figure.label and not figure.currency) for figure in figures):
        return False
    labels = {figure.label for figure in figures if figure.label}
    is_one_label = len(labels) == 1 and len(min(labels).split()) <= 2
    return is_one_label or _mostly([not figure.label for figure in figures])


def _are_codes(figures: list[Figure], texts: list[str]) -> bool:
    if all(re.fullmatch(r"[A-Za-z]+\d{4,}", text) for text in texts):
        return True  # RM1000
    if any(figure.currency or figure.after for figure in figures):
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
    return any(re.fullmatch(r"\d{10,}", text) for text in texts)


def _means_thousands(sign: str, figures: list[Figure], language: str | None) -> bool:
    unclear = list(filter(unclear_sign, figures))
    if any(figure.after == "%" or figure.scale for figure in unclear):
        return False
    if any(map(is_plainly_thousands, unclear)):
        return True
    if usual := locales.decimal_sign(language):
        return sign != usual
    return sign == "," and any(figure.digits.isdecimal() for figure in figures)
