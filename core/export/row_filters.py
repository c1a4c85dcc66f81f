"""Row filters: the predicates that decide which rows are saved."""

import operator
from collections.abc import Callable
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from pagepluck.core.errors import RecipeError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Filter
from pagepluck.core.values import Cell, convert_rows, plain_text

RowPredicate = Callable[[str, Cell], bool]
"""Given a cell's text and its value."""


def make_predicate(rule: Filter, column: Column, language: str | None) -> RowPredicate:
    """Return a filter's test. A figure that was not converted passes, unless it fails however it is read."""
    passes = _plain_predicate(rule, column, language)
    if not compares_values(rule, column, language):
        return passes

    @lru_cache(maxsize=1000)
    def may_pass(text: str) -> bool:
        values = [cell for cell in _readings(column, text, language) if not isinstance(cell, str | None)]
        return not values or any(passes(text, value) for value in values)

    return lambda text, cell: may_pass(text) if is_unread_figure(cell) else passes(text, cell)


def compares_values(rule: Filter, column: Column, language: str | None) -> bool:
    """Whether a filter holds a cell against a number or a date."""
    is_typed = column.type in ("number", "date") and rule.test in ("at least", "at most", "is", "is not")
    return is_typed and not isinstance(_parse_value(rule, column, language), str | None)


def is_unread_figure(cell: Cell) -> bool:
    """Whether a cell of numbers or dates stayed text although it has digits."""
    return isinstance(cell, str) and any(map(str.isdecimal, cell))


def surely_fails(rule: Filter, column: Column, text: str, language: str | None) -> bool:
    """Whether a filter leaves out a cell's row, however the rest of its column will have it read."""
    passes = make_predicate(rule, column.but(guessed=None), language)
    return not any(passes(text, cell) for cell in (text or None, *_readings(column, text, language)))


def _readings(column: Column, text: str, language: str | None) -> list[Cell]:
    """Return a text's value by each separator or order of dates that its column may turn out to have."""
    ways = {
        "number": [column.but(decimal=column.decimal or sign) for sign in (".", ",")],
        "date": [column.but(date_order=column.date_order or order) for order in ("DMY", "MDY", "YMD")],
    }.get(column.type, [column])
    return [convert_rows([way.but(guessed=None)], [(text or None,)], language)[0][0] for way in ways]


def _plain_predicate(rule: Filter, column: Column, language: str | None) -> RowPredicate:
    wanted = str(rule.value).strip().casefold()
    match rule.test:
        case "contains" | "lacks":
            return lambda text, _: (wanted in text.casefold()) == (rule.test == "contains")
        case "filled" | "empty":
            return lambda text, _: bool(text) == (rule.test == "filled")
        case "is" | "is not":
            value_for = _value_reader(rule, column, language)
            return lambda text, cell: (
                (text.casefold() == wanted or _is_equal(cell, value_for(text))) == (rule.test == "is")
            )
    return _comparison(rule, column, language)


def _comparison(rule: Filter, column: Column, language: str | None) -> RowPredicate:
    where = tr('The filter "{} {} {}"').format(rule.column, rule.test, rule.value)
    if column.type not in ("number", "date"):
        raise RecipeError(
            tr("{} needs a number or a date. Change the column's type, or the filter.").format(where)
        )
    limit_for = _value_reader(rule, column, language)
    if isinstance(limit_for(""), str | None):
        example = "12.5" if column.type == "number" else "2026-04-23"
        raise RecipeError(
            tr("{} does not give a {}. Write it like {}.").format(where, tr(column.type), example)
        )
    compare = operator.ge if rule.test == "at least" else operator.le
    return lambda text, cell: (
        cell is not None and not isinstance(cell, str) and compare(*_make_comparable(cell, limit_for(text)))
    )


def _value_reader(rule: Filter, column: Column, language: str | None) -> Callable[[str], Cell]:
    """Return the filter's value for a cell with a given text. Beside "25%", a bare 20 means 20%."""
    value = _parse_value(rule, column, language)
    if isinstance(value, str | date | None) or abs(value) <= 1 or "%" in str(rule.value):
        return lambda _: value
    share = _parse_value(rule, column, language, "%")
    return lambda text: share if "%" in text or "％" in text else value


def _parse_value(rule: Filter, column: Column, language: str | None, unit: str = "") -> Cell:
    """Convert the filter's value, which is in the user's way of writing and not the site's."""
    reading = column.but(guessed=None, decimal=None if isinstance(rule.value, str) else ".")
    return convert_rows([reading], [(str(rule.value).strip() + unit,)], language)[0][0]


def _is_equal(cell: Cell, value: Cell) -> bool:
    return cell is not None and operator.eq(*_make_comparable(cell, value))


def _make_comparable(cell: Cell, value: Cell) -> tuple[Any, Any]:
    """Return both values in a form in which a day equals all of its times."""
    if isinstance(cell, date) and isinstance(value, date):
        length = 19 if isinstance(value, datetime) else 10
        return plain_text(cell)[:length], plain_text(value)[:length]
    return cell, value
