"""A recipe's `[site]` table: read every page that the start pages lead to, on the same site."""

from pagepluck.core.recipe.frozen_struct import FrozenStruct


class WholeSite(FrozenStruct, frozen=True):
    """Which links are followed.

    A pattern matches an address that contains it, and `*` stands for anything.
    """

    depth: int = 2
    """How many links away from a start page to go."""
    include: tuple[str, ...] = ()
    """If there are any, only addresses that match one are opened."""
    exclude: tuple[str, ...] = ()
