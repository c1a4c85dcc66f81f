"""Attaches the user's spreadsheet to a recipe, which then runs once a row and keeps that row's columns."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from typing import NamedTuple

from pagepluck.core.document import WEB, DateCell, LinkCell, NumberCell, site_of, tidy
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, InputTable, Recipe, first_url, keyword_of, to_url
from pagepluck.core.unique_names import free_name, free_names


class UserTable(NamedTuple):
    """A spreadsheet's cells below its headings, and the columns that hold what is to be fetched."""

    headings: Sequence[str]
    """One for each column; empty where it has none."""
    rows: Sequence[Sequence[str]]
    places: tuple[int, ...]

    def title(self, place: int) -> str:
        """Return a column's heading, or else its number."""
        return " ".join(self.headings[place].split()) or tr("Column {}").format(place + 1)


def with_address_table(recipe: Recipe, table: InputTable, *, in_turn: bool = True) -> Recipe:
    """Return a recipe that starts at the table's addresses.

    With `in_turn` they are ordered one site after another, so that a list which is sorted by site is still
    read side by side. The rows keep the table's order.
    """
    starts = dict.fromkeys(row[-1] for row in table.rows if is_start(row[-1]))
    by_site: dict[str, list[str]] = {}
    for start in starts:
        by_site.setdefault(site_of(start) if in_turn else "", []).append(start)
    ordered = filter(None, chain.from_iterable(zip_longest(*by_site.values())))
    return with_input_table(recipe.but(start=tuple(ordered)), table)


def with_rows_for_starts(recipe: Recipe, table: InputTable) -> Recipe:
    """Attach a table with a row for each of the recipe's start addresses, and none for others."""
    starts = dict.fromkeys(start if is_start(start) else to_url(start) for start in recipe.start)
    listed = {row[-1] for row in table.rows}
    blank = ("",) * (len(table.columns) - 1)
    rows = [row for row in table.rows if row[-1] in starts or not is_start(row[-1])]
    added = [(*blank, start) for start in starts if start not in listed]
    return with_address_table(recipe, table.but(rows=(*rows, *added)))


def with_search_table(recipe: Recipe, table: UserTable) -> Recipe:
    """Return a recipe that searches for each row of the table, and keeps the row's other columns."""
    inputs = [[tidy(row[place]) for place in table.places] for row in table.rows]
    names = [table.headings[place] or tr("Keyword") for place in table.places]
    kept = to_input_table(table, [Column(name) for name in names], inputs).but(inputs=len(table.places))
    keywords = dict.fromkeys(keyword_of(tuple(row)) for row in inputs if any(row))
    return with_input_table(recipe.but(fetch=recipe.fetch.but(keywords=tuple(keywords))), kept)


def to_input_table(table: UserTable, last: Sequence[Column], cells: Sequence[Sequence[str]]) -> InputTable:
    """Return the table's other columns, followed by the columns `last` with each row's `cells`."""
    others = [place for place in range(len(table.headings)) if place not in table.places]
    columns = [*(_kept_column(table.title(n), [row[n] for row in table.rows]) for n in others), *last]
    names = free_names(" ".join(column.name.split()) for column in columns)
    return InputTable(
        tuple(column.but(name=name) for column, name in zip(columns, names, strict=True)),
        tuple(
            (*(_cell_text(row[place]) for place in others), *map(str, own))
            for row, own in zip(table.rows, cells, strict=True)
        ),
    )


def is_start(cell: str) -> bool:
    """Whether the address cell of an input table holds an address, and not some other text."""
    with suppress(AddressError):
        return cell.startswith((*WEB, "file:")) and bool(first_url(cell))
    return False


def with_input_table(recipe: Recipe, table: InputTable) -> Recipe:
    """Attach a table, renaming any column of the recipe that has one of the table's headings."""
    own = table.columns[: len(table.columns) - table.inputs]
    taken = {column.name.casefold() for column in own}
    for column in recipe.all_columns:
        if column.name.casefold() in taken:
            others = (*taken, *(each.name for each in recipe.all_columns))
            name = free_name(tr("{} (found)").format(column.name), others)
            recipe = _rename(recipe, column.name, name)
    return recipe.but(input_table=table)


def _rename(recipe: Recipe, old: str, new: str) -> Recipe:
    return recipe.renamed(old, new).with_each_column(lambda c: c.but(name=new) if c.name == old else c)


def _kept_column(name: str, cells: Sequence[str]) -> Column:
    """Return a column that saves these cells as they came. Only a workbook's cells have a type."""
    with_digits = [cell for cell in cells if re.search(r"\d", cell)]
    if with_digits and all(isinstance(cell, NumberCell) for cell in with_digits):
        return Column(name, type="number", decimal=".")
    if with_digits and all(isinstance(cell, DateCell) for cell in with_digits):
        return Column(name, type="date", date_order="YMD")
    return Column(name)


def _cell_text(cell: str) -> str:
    return str(cell.words if isinstance(cell, LinkCell) else cell)
