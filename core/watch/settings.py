"""A watch's settings, with what was left open filled in, and checked against its recipe."""

from collections.abc import Sequence
from decimal import Decimal
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from pagepluck.core.errors import RecipeError
from pagepluck.core.export import Table
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe
from pagepluck.core.values import Amount, Cell
from pagepluck.core.watch.key_detection import address_column, propose_key, propose_number

_ROWS_FOR_PROPOSALS = 20_000


class WatchSettings(NamedTuple):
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
    return [*(column.name for column in recipe.all_columns if not column.download), address_column(recipe)]


def number_choices(recipe: Recipe) -> list[str]:
    return [column.name for column in recipe.all_columns if column.type == "number"]


def check_watch(recipe: Recipe) -> None:
    watch, numbers = recipe.watch, number_choices(recipe)
    for name in watch.key:
        _check_name(name, tr("key"), key_choices(recipe))
    if not numbers and (watch.number, watch.below, watch.above) != (None, None, None):
        raise RecipeError(
            tr('The watch needs a number, but no column has one. Give a column the type "number".')
        )
    if watch.number is not None:
        _check_name(watch.number, tr("number"), numbers)


def resolve_settings(recipe: Recipe, table: Table, last_key: Sequence[str]) -> WatchSettings:
    """Fill in the settings left open. A key that was proposed once is kept."""
    watch = recipe.watch
    kept = tuple(last_key) if set(last_key) <= set(key_choices(recipe)) else ()
    rows = list(islice(table.rows(), 50 if watch.key or kept else _ROWS_FOR_PROPOSALS))
    key = watch.key or kept or propose_key(recipe, rows)
    words = (c.name for c in table.columns if (c.type, c.take) == ("text", "text") and not c.download)
    label = next(words, None)
    number = watch.number or propose_number(table.columns, rows)
    return WatchSettings(key, None if label in key else label, number, watch.below, watch.above)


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
