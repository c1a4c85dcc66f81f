"""Setting a recipe's start addresses from typed lines and files."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.address_lists import (
    AddressTable,
    parse_pasted_addresses,
    read_address_table,
    read_addresses,
)
from pagepluck.core.inputs.input_tables import with_rows_for_starts
from pagepluck.core.recipe import Recipe, count_starts
from pagepluck.core.secrets import redact_addresses

_MOST_KEPT_ROWS = 100_000
"""A recipe holds the rows that it keeps, so a longer list gives only its addresses."""


class TypedStarts(NamedTuple):
    """Start addresses, the number of pages that they stand for, and the lines that held no address."""

    starts: list[str]
    pages: int
    skipped: list[str]


def parse_starts(text: str, more: Sequence[str]) -> TypedStarts:
    """Return the addresses in typed text and then `more`, each once."""
    typed, skipped = parse_pasted_addresses(text)
    starts = list(dict.fromkeys((*typed, *more)))
    return TypedStarts(starts, count_starts(starts), skipped)


def read_start_file(path: str) -> tuple[list[str], AddressTable | None]:
    """Return a file's addresses, with its table if a recipe can keep that."""
    addresses = read_addresses(path)
    return addresses, read_address_table(path) if len(addresses) <= _MOST_KEPT_ROWS else None


def with_typed_starts(
    recipe: Recipe, typed: TypedStarts, table: AddressTable | None, *, keep: bool
) -> Recipe:
    """Return the recipe that starts at these addresses. Secrets in them go to the keyring.

    With `keep`, the other columns of `table`, or else of the recipe's own table, stay beside the results.
    """
    if not typed.pages:
        raise AddressError(tr("There is no address here. An address looks like https://shop.example/books."))
    found = recipe.but(start=redact_addresses(typed.starts))
    kept = table.for_recipe(redact_addresses) if table else recipe.kept_table
    if kept and kept.inputs:
        return found
    return with_rows_for_starts(found, kept) if kept and keep else found.but(input_table=None)
