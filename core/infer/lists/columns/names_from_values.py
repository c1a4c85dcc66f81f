"""Names a column by its values, and checks a name from its markup against them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from statistics import fmean

from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.labels import leading_label
from pagepluck.core.infer.features.value_types import has_digit, value_type
from pagepluck.core.infer.lists.columns.field_name_vocabulary import FIELDS, field_shown, fits
from pagepluck.core.unique_names import free_name

TEXT, TITLE, NUMBER, DATE = tr("Text"), tr("Title"), tr("Number"), tr("Date")
_BY_SHAPE = {"money": tr("price"), "date": DATE, "number": NUMBER, "prose": tr("description")}
_COUNT = re.compile(r"\d[\d., ]* ([^\W\d]{4,})")
_BRACKETED_COUNT = re.compile(r"\(\d+(?:[., ]\d{3})*\)|\([\d.,]+[kK]\)")
# The words after an issue's number or a postcode are no unit.
_NO_UNIT = re.compile(r"#|.*\b\d{4,5} [A-ZÄÖÜ][a-zäöü]")
_WORD_RUN = re.compile(r"(?<![^\W\d])[^\W\d_]+(?: [^\W\d_]+){0,2}\.?(?![^\W\d])")
_LIMITS = {"letters of a name": 60, "letters of a stem": 4}
_THRESHOLDS = {
    "share that fits": 0.5,
    "least share of dates": 0.3,
    "longest date": 25,
    "nearly all": 0.9,
    "share with a label": 0.7,
    "most letters beside a unit": 8,
    "words of a sentence": 5,
}
_LEAST_DISTINCT = {"title": 0.5, "description": 0.3}
"""For the fields that differ from record to record, the share of the values that must."""


def capitalize(name: str) -> str:
    name = " ".join(name.split())[: _LIMITS["letters of a name"]]
    return name[:1].upper() + name[1:]


_FIELD_OF_NAME = {capitalize(tr(field)): field for field in FIELDS} | {TITLE: "title", DATE: "date"}


def stem_of(name: str) -> str:
    """Return a name without the number that makes it unique."""
    return name.rstrip("0123456789 ")


def is_vague(name: str) -> bool:
    """Tell whether a name says no more than what sort of value a column has."""
    return stem_of(name) in (TEXT, NUMBER)


def name_by_form(text: str) -> str:
    """Return the name that a value's form alone gives, or nothing."""
    return tr(field) if (field := field_shown(text)) else _BY_SHAPE.get(value_type(text), "")


def suits_values(name: str, values: Sequence[str]) -> bool:
    """Tell whether a column with these values could have this name."""
    if not values or (field := _FIELD_OF_NAME.get(name)) is None:
        return True
    if field == "date":
        # A short date in a language that `value_type` does not know is still a date.
        return (
            _share(values, lambda value: value_type(value) == "date") >= _THRESHOLDS["least share of dates"]
            or _share(values, lambda value: len(value) < _THRESHOLDS["longest date"] and has_digit(value))
            >= _THRESHOLDS["nearly all"]
        )
    if field == "price":
        return any(map(has_digit, values))
    return (
        len(set(values)) >= _LEAST_DISTINCT.get(field, 0) * len(values)
        and _share(values, lambda value: fits(field, value)) >= _THRESHOLDS["share that fits"]
    )


def correct_name(name: str, values: Iterable[str | None], taken: Sequence[str]) -> str:
    """Replace a vague or numbered name by what the column shows. `taken` are the names before it."""
    filled = list(filter(None, values))
    if not (is_vague(name) or stem_of(name) != name) or not filled:
        return name
    better = (
        _kind_of_number(filled, taken)
        or _usual_name(filled)
        or _shared_words(filled)
        or _as_sentences(filled)
    )
    is_better = better not in ("", stem_of(name)) and (
        is_vague(name) or not (is_vague(better) or better in taken)
    )
    return free_name(better, taken) if is_better else name


def _share(values: Sequence[str], test: Callable[[str], object]) -> float:
    return fmean(bool(test(value)) for value in values)


def _usual_name(values: list[str]) -> str:
    """Return what most of the values are by their unit or their form, or nothing."""
    names = [found[1] if (found := _COUNT.fullmatch(value)) else name_by_form(value) for value in values]
    # "Bath" and "Baths" count as one, and the plural is the name.
    length = _LIMITS["letters of a stem"]
    start, count = Counter(name[:length] for name in names).most_common(1)[0]
    usual = capitalize(max((name for name in names if name[:length] == start), key=len))
    return usual if 2 * count > len(values) and suits_values(usual, values) else ""


def _kind_of_number(values: list[str], taken: Sequence[str]) -> str:
    """Return what a column of bare numbers is by its values and the columns before it, or nothing."""
    rating, price = (capitalize(tr(field)) for field in ("rating", "price"))
    if all(re.fullmatch(r"\(?(?:19|20)\d\d\)?", value) for value in values):
        return capitalize(tr("year"))
    if all(re.fullmatch(r"\(?[0-5](?:[.,]\d\d?)?\)?", value) for value in values) and any(
        len(value) > 2 and value[0] != "(" for value in values
    ):
        return rating
    places = [int(found[1]) for value in values if (found := re.fullmatch(r"[#\[]?(\d{1,4})[.\]]?", value))]
    steps = sum(b - a == 1 for a, b in pairwise(sorted(places)))
    if len(set(places)) == len(values) > 2 and 2 * steps > len(places):
        # Serial numbers are listed newest first. Only a countdown to 1 runs that way and is a ranking.
        is_serial = places == sorted(places, reverse=True) and places != list(range(len(places), 0, -1))
        return NUMBER if is_serial else capitalize(tr("rank"))
    follows_rating = list(taken[-1:]) == [rating] and all(
        _BRACKETED_COUNT.fullmatch(f"({v})") for v in values
    )
    is_bracketed = (rating in taken or price in taken) and all(map(_BRACKETED_COUNT.fullmatch, values))
    return capitalize(tr("reviews")) if follows_rating or is_bracketed else ""


def _shared_words(values: list[str]) -> str:
    """Return the label or the unit that most of a column's values have in them, or nothing."""
    counts: Counter[str] = Counter()
    for value in values:
        if label := leading_label(value):
            counts[label[:-1].strip()] += 1
        elif has_digit(value) and not _NO_UNIT.match(value):
            most = sum(map(str.isalpha, value)) - _THRESHOLDS["most letters beside a unit"]
            counts.update({words for words in _WORD_RUN.findall(value) if len(words) >= most})
    least = max(2, _THRESHOLDS["share with a label"] * len(values))
    best = max(sorted(words for words, count in counts.items() if count > least), key=len, default="")
    return capitalize(best) if len(best) > 2 or (len(best) == 2 and not best.isascii()) else ""


def _as_sentences(values: list[str]) -> str:
    """Return "Description" for distinct sentences, or nothing. Names and places have more capitals."""
    words = [word for value in values for word in value.split()]
    is_long = len(words) >= _THRESHOLDS["words of a sentence"] * len(values)
    is_prose = is_long and 2 * sum(map(str.islower, words)) > len(words)
    is_distinct = len(set(values)) >= _THRESHOLDS["nearly all"] * len(values)
    return capitalize(tr("description")) if is_prose and is_distinct else ""
