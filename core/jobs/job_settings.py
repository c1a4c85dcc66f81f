"""A job's settings: the choices for its key and its number, and what is proposed for those left open."""

import re
from collections.abc import Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import NamedTuple

from pagepluck.core.errors import RecipeError
from pagepluck.core.export import Stability, address_column, choose_key, rate_stability, tells_apart
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import OTHER_LABELS, Column, Recipe, Take, is_same_in_every_row
from pagepluck.core.values import Amount, Cell, Row

_MONEY_NAME = re.compile(r"price|cost|amount|rent|salary|preis|prix|precio|价", re.IGNORECASE)
_MONEY = re.compile(r"[$£€¥₹₩₽元円]|\b(?:[A-Z]{3}|kr|zł)\b")


class ChangeSettings(NamedTuple):
    """How changes are reported."""

    key: tuple[str, ...]
    label: str | None
    """A column that names a row for people, where the key is an address or a code."""
    number: str | None
    below: float | None
    above: float | None

    def crossing(self, old: Cell, new: Cell) -> str | None:
        """Return the limit that a number has passed, as the history stores it: "below 5"."""
        for side, sign, limit in (("below", -1, self.below), ("above", 1, self.above)):
            if limit is not None and _is_past(new, sign, limit) and not _is_past(old, sign, limit):
                return f"{side} {limit:,.15g}"
        return None


def key_choices(recipe: Recipe) -> list[str]:
    columns = recipe.output_columns
    return [*(column.name for column in columns if not column.download), address_column(columns)]


def offered_keys(recipe: Recipe) -> list[str]:
    """Return those of the `key_choices` that are columns of the output."""
    columns = recipe.output_columns
    own = [column.name for column in columns if not column.download and column.label != OTHER_LABELS]
    return [*own, address_column(columns)] if "address" in recipe.output.extra else own


def number_choices(recipe: Recipe) -> list[str]:
    return [column.name for column in recipe.all_columns if column.type == "number"]


def check_watch(recipe: Recipe) -> None:
    """Raise `RecipeError` if the `[watch]` table names a column that cannot serve."""
    watch, numbers = recipe.watch, number_choices(recipe)
    for name in watch.key:
        _check_name(name, tr("key"), key_choices(recipe))
    if not numbers and (watch.number, watch.below, watch.above) != (None, None, None):
        raise RecipeError(
            tr('The watch needs a number, but no column has one. Give a column the type "number".')
        )
    if watch.number is not None:
        _check_name(watch.number, tr("number"), numbers)


def propose_key(
    recipe: Recipe, rows: Sequence[Row], language: str | None = None, columns: Sequence[Column] = ()
) -> tuple[str, ...]:
    """Return the names of the key for these rows, which have `columns` or else the recipe's."""
    columns, last = columns or recipe.output_columns, recipe.levels[-1]
    if not any(level.rows for level in recipe.levels):
        # The user's own list names a row even when its page fails, or leads elsewhere.
        own = choose_key(columns[:kept], rows, language) if (kept := len(recipe.kept_indexes)) else ()
        is_usable = own and tells_apart(own, [row[:kept] for row in rows])
        return tuple(columns[place].name for place in own) if is_usable else (address_column(columns),)
    key = choose_key(columns, rows, language)
    weakest = min(rate_stability(columns, rows, place, language) for place in key)
    # Over the years titles come again, and in a table that grows the later row would replace the earlier.
    if recipe.output.add_new and not last.rows and weakest < Stability.LINK:
        return (address_column(columns),)
    return tuple(columns[place].name for place in key)


def find_name_place(recipe: Recipe) -> int | None:
    """Return the place of the column whose link may tell a list's rows apart, where no other link does."""
    if recipe.follow or not recipe.rows or any(column.take == Take.LINK for column in recipe.columns):
        return None
    texts = (p for p, c in enumerate(recipe.columns) if (c.type, c.take) == ("text", "text"))
    return next((place for place in texts if not is_same_in_every_row(recipe.columns[place])), None)


def propose_number(columns: Sequence[Column], rows: Sequence[Row]) -> str | None:
    """Return a price column if there is one, or else the first column of numbers."""

    def is_money(place: int) -> bool:
        return bool(
            _MONEY_NAME.search(columns[place].name)
            or any(_MONEY.search(row[place] or "") for row in rows[:50])
        )

    places = [place for place, column in enumerate(columns) if column.type == "number"]
    return columns[max(places, key=is_money)].name if places else None


def resolve_settings(
    recipe: Recipe, columns: Sequence[Column], rows: Sequence[Row], key: tuple[str, ...]
) -> ChangeSettings:
    """Fill in the settings that the recipe leaves open."""
    watch = recipe.watch
    words = (c.name for c in columns if (c.type, c.take) == ("text", "text") and not c.download)
    label = next(words, None)
    is_known = any(column.name == watch.number for column in columns)
    number = watch.number if is_known else propose_number(columns, rows)
    return ChangeSettings(key, None if label in key else label, number, watch.below, watch.above)


def _check_name(name: str, purpose: str, choices: list[str]) -> None:
    if name not in choices:
        nearest = get_close_matches(name, choices, len(choices), cutoff=0)
        raise RecipeError(
            tr('The column "{}" cannot be the watch\'s {}. Choose from: {}.').format(
                name, purpose, ", ".join(nearest)
            )
        )


def _is_past(cell: Cell, sign: int, limit: float) -> bool:
    if not isinstance(cell, Decimal):
        return False
    # A limit for a percentage is typed as it is shown: 12, not 0.12.
    value = cell.scaleb(2) if isinstance(cell, Amount) and cell.after == "%" else cell
    return sign * float(value) > sign * limit
