"""The ready-made column of each fact, with its heading and type."""

from pagepluck.core.i18n import tr
from pagepluck.core.recipe.columns import Column, ColumnType
from pagepluck.core.recipe.fact_names import FactName

_TYPES: dict[FactName, ColumnType] = {
    "price": "number",
    "old_price": "number",
    "rating": "number",
    "reviews": "number",
    "date": "date",
    "image": "link",
}


def fact_column(fact: FactName) -> Column:
    """Return the column that finds a fact on any site."""
    kind = _TYPES.get(fact, "text")
    return Column(fact_headings()[fact], fact=fact, type=kind, decimal="." if kind == "number" else None)


def fact_headings() -> dict[FactName, str]:
    return {
        "title": tr("Title"),
        "price": tr("Price"),
        "old_price": tr("Old price"),
        "currency": tr("Currency"),
        "sku": tr("SKU"),
        "gtin": tr("GTIN"),
        "brand": tr("Brand"),
        "availability": tr("Availability"),
        "rating": tr("Rating"),
        "reviews": tr("Reviews"),
        "image": tr("Image"),
        "description": tr("Description"),
        "author": tr("Author"),
        "date": tr("Date"),
        "text": tr("Main text"),
        "email": tr("Email"),
        "phone": tr("Phone"),
        "address": tr("Address"),
        "social": tr("Social"),
    }
