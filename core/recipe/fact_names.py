"""The facts that a column can name in place of a selector, and a site's own selector for one."""

from typing import Literal, get_args

from pagepluck.core.recipe.frozen_struct import FrozenStruct

FactName = Literal[
    "title", "price", "old_price", "currency", "sku", "gtin", "brand", "availability", "rating", "reviews",
    "image", "description", "author", "date", "text", "email", "phone", "address", "social",
]  # fmt: skip
FACTS: tuple[FactName, ...] = get_args(FactName)
CONTACT_FACTS: tuple[FactName, ...] = ("email", "phone", "address", "social")
"""Those that a site may give only on its contact page."""

OTHER_LABELS = "*"
"""As a column's `label`: every label of the page that has no column of its own."""


class SiteSelector(FrozenStruct, frozen=True):
    """Where one site shows a column's value. On that site it is read in place of the fact or the label."""

    site: str
    """Host and port, without `www.`."""
    xpath: str | None = None
    """None leaves the column empty there."""
    take: str = "text"
    regex: str | None = None
