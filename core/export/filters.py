"""The tests that decide which rows are saved."""

import operator
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from pagepluck.core.errors import RecipeError
from pagepluck.core.model.columns import Column
from pagepluck.core.model.output import Filter
from pagepluck.core.values.cells import Cell, plain
from pagepluck.core.values.convert import convert_rows
from pagepluck.core.words import tr

Test = Callable[[str, Cell], bool]
"""Given a cell's text and its value."""


def make_test(rule: Filter, column: Column, language: str | None) -> Test:
    wanted = str(rule.value).strip().casefold()
    match rule.test:
        case "contains" | "lacks":
            return lambda text, _: (wanted in text.casefold()) == (rule.test == "contains")
        case "filled" | "empty":
            return lambda text, _: bool(text) == (rule.test == "filled")
        case "is" | "is not":
            value = _typed(rule, column, language)
            return lambda text, cell: (text.casefold() == wanted or _same(cell, value)) == (rule.test == "is")
    return _comparison(rule, column, language)


def _comparison(rule: Filter, column: Column, language: str | None) -> Test:
    where = tr('The filter "{} {} {}"').format(rule.column, rule.test, rule.value)
    if column.type not in ("number", "date"):
        raise RecipeError(
            tr("{} needs a number or a date. Change the column's type, or the filter.").format(where)
        )
    limit = _typed(rule, column, language)
    if limit is None or isinstance(limit, str):
        example = "12.5" if column.type == "number" else "2026-04-23"
        raise RecipeError(
            tr("{} does not give a {}. Write it like {}.").format(where, tr(column.type), example)
        )
    compare = operator.ge if rule.test == "at least" else operator.le
    return lambda _, cell: cell is not None and not isinstance(cell, str) and compare(*_alike(cell, limit))


def _typed(rule: Filter, column: Column, language: str | None) -> Cell:
    """The user's value, which is in the user's way of writing and not the site's."""
    reading = column.but(decimal=None if isinstance(rule.value, str) else ".")
    return convert_rows([reading], [(str(rule.value).strip(),)], language)[0][0]


def _same(cell: Cell, value: Cell) -> bool:
    return cell is not None and operator.eq(*_alike(cell, value))


def _alike(cell: Cell, value: Cell) -> tuple[Any, Any]:
    """A day takes in all of its times."""
    if isinstance(cell, date) and isinstance(value, date):
        length = 19 if isinstance(value, datetime) else 10
        return plain(cell)[:length], plain(value)[:length]
    return cell, value
