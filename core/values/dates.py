"""Converting a column's dates. Which part is the day is decided by the whole column, then by its language."""

import re
from collections.abc import Sequence
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, time
from functools import lru_cache

from pagepluck.core.recipe import Column
from pagepluck.core.values import locales
from pagepluck.core.values.relative_dates import resolved_date

ORDERS = ("DMY", "MDY", "YMD")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d\S*)?")
_NUMERIC = re.compile(r"(?<![\d.])(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d?)(?![.]?\d)")
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_CLOCK = re.compile(
    r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d(?:\.\d{1,6})?))?(?: ?([ap])\.?m\b\.?)?"
    r" ?(Z\b|UTC|GMT)?([-+]\d\d(?::?\d\d)?(?![-/.:\d]))?",
    re.IGNORECASE,
)
_WHOLE_HOUR = re.compile(r"(?<![\w:./-])(?:(\d\d?) ?([ap])\.?m\b\.?|(noon)\b|midnight\b)", re.IGNORECASE)
_WORD = re.compile(r"[^\s\d.,:;()/|·@\[\]（）【】：-]+(?:-feira)?")
_FILLERS = frozenset("st nd rd th of at on the de del à a las às um uhr er le den г года в r t".split())  # noqa: SIM905
_LABELS = frozenset(
    "date posted published updated added released created scheduled last modified edited "  # noqa: SIM905
    "日期 时间 发布日期 发布时间".split()
)
_ENGLISH = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_ENGLISH_WORDS = {
    **{day[:length]: 0 for day in _WEEKDAYS.split() for length in (3, 4, 9)},
    **{name[:length]: n for n, name in enumerate(_ENGLISH.split(), 1) for length in (3, 4, 9)},
}
# 10:00-11:00 is no time with its zone, and a dash at either end leaves a span open.
_SPAN = re.compile(r"(?<![\d:T])\d\d?:\d\d(?: ?[ap]\.?m\.?)? ?-\d\d(?!\d)|^-|-$", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")
_LONGEST = 80
_LAST_SHORT_YEAR = 49
"""49 is 2049, and 50 is 1950."""


class DateParser:
    """Converts one column. Show it every cell with `survey`, then `read` each."""

    def __init__(self, column: Column, language: str | None) -> None:
        self._pinned = column.date_order
        self._language = language
        self._misfits = dict.fromkeys(ORDERS, 0)

    def survey(self, texts: Sequence[str]) -> None:
        for text in () if self._pinned else set(texts):
            if not text[:4].isdecimal() and (match := _NUMERIC.search(text)):
                misfits = [order for order in ORDERS if _numeric_day(match, order) is None]
                for order in misfits if len(misfits) < len(ORDERS) else ():
                    self._misfits[order] += 1

    @property
    def orders(self) -> list[str]:
        """The orders that fit the values best."""
        fewest = min(self._misfits.values())
        return [self._pinned] if self._pinned else [o for o in ORDERS if self._misfits[o] == fewest]

    @property
    def order(self) -> str | None:
        orders = self.orders
        if len(orders) == 1:
            return orders[0]
        if min(self._misfits.values()):
            return None  # As many values speak for one order as for another.
        usual = locales.date_order(self._language)
        if usual in orders:
            return usual
        # A two-digit year comes first only where the language puts it there.
        year_last = [order for order in orders if order != "YMD"]
        return year_last[0] if len(year_last) == 1 else None

    def read(self, text: str) -> date | str:
        """The date, or the text itself if any of it is not understood."""
        try:
            day = self._read(text) if len(text) <= _LONGEST else None
        except ValueError:
            return text
        # Sites write the calendar's first and last days for "never"; in UTC they would fall off it.
        return text if not day or (isinstance(day, datetime) and day.year in (MINYEAR, MAXYEAR)) else day

    def _read(self, text: str) -> date | None:
        if text.endswith(")"):
            text = resolved_date(text, self._language) or text
        if _SPAN.search(text):
            return None
        if _ISO.fullmatch(text):
            return date.fromisoformat(text) if len(text) == 10 else datetime.fromisoformat(text)
        text = _WHOLE_HOUR.sub(_with_minutes, " ".join(text.split()))
        clock = _CLOCK.search(text) if ":" in text else None
        day = self._parse_day(_without(clock) if clock else text)
        return datetime.combine(day, _parse_time(clock)) if day and clock else day

    def _parse_day(self, text: str) -> date | None:
        if match := _EAST_ASIAN.search(text):
            day: date | None = date(*map(int, match.groups()))
        elif match := _NUMERIC.search(text):
            day = self._numeric_day(match)
        else:
            return self._parse_named_month(text)
        rest = _without(match)
        return day if not _NUMBER.search(rest) and _months(rest, self._language) == [] else None

    def _numeric_day(self, match: re.Match[str]) -> date | None:
        if len(match[1]) == 4:
            return _numeric_day(match, "YMD")
        return _numeric_day(match, order) if (order := self.order) else None

    def _parse_named_month(self, text: str) -> date | None:
        numbers, words = _NUMBER.findall(text), _NUMBER.sub(" ", text)
        if len(numbers) != 2 or len(months := _months(words, self._language) or []) != 1:
            return None
        day, year = sorted(numbers, key=len)
        if len(year) == 4 or re.fullmatch(r"\d\d?-\w+-\d\d", text.strip()):
            return date(_year(year), months[0], int(day))
        return None


@lru_cache(1024)
def _months(text: str, language: str | None) -> list[int] | None:
    """The months that a text names; None if it has a word that is no part of a date."""
    months, weekdays = [], 0
    for word in _WORD.findall(text.casefold()):
        number = _calendar_word(word, language)
        if number is None and word not in _FILLERS and word not in _LABELS:
            return None
        months += [number] if number else []
        weekdays += number == 0
    if weekdays > 1:
        return None  # Mon-Fri
    return [month for month in months if month > 0] or [-month for month in months[-1:]]


def _calendar_word(word: str, language: str | None) -> int | None:
    if not locales.is_english(language):
        return locales.calendar_words(language).get(word, _ENGLISH_WORDS.get(word))
    return _ENGLISH_WORDS.get(word)


def _with_minutes(hour: re.Match[str]) -> str:
    return f"{hour[1]}:00 {hour[2]}m" if hour[1] else "12:00" if hour[3] else "0:00"


def _without(match: re.Match[str]) -> str:
    return f"{match.string[: match.start()]} {match.string[match.end() :]}"


def _numeric_day(match: re.Match[str], order: str) -> date | None:
    parts = dict(zip("YMD" if len(match[1]) == 4 else order, match.group(1, 3, 4), strict=True))
    try:
        return (
            date(_year(parts["Y"]), int(parts["M"]), int(parts["D"])) if len(parts["Y"]) in (2, 4) else None
        )
    except ValueError:
        return None


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


def _parse_time(clock: re.Match[str]) -> time:
    hour, minute, second, half, zone, offset = clock.groups()
    hours = int(hour)
    if half and hours > 12 and half.lower() == "a":
        raise ValueError(clock[0])
    if half and hours <= 12:
        hours = hours % 12 + (12 if half.lower() == "p" else 0)
    read = time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{offset or ''}")
    return read.replace(tzinfo=UTC) if zone and not offset else read
