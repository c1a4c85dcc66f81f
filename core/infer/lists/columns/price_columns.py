"""Tells a suggested table's prices apart by their amounts: the price to pay, the old one and the sale's."""

from collections.abc import Mapping, Sequence

from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.value_types import whole_amount
from pagepluck.core.infer.lists.columns.junk_columns import Values
from pagepluck.core.infer.lists.columns.names_from_values import capitalize, stem_of

_PRICE, _OLD, _SALE, _REGULAR = tr("Price"), tr("Old price"), tr("Sale price"), tr("Regular price")
_THRESHOLDS = {"most times a price is cut": 5, "spread of a tax's ratio": 0.08}


def name_prices(names: Mapping[int, str], values: Mapping[int, Values]) -> dict[int, str]:
    """Return better names for some of the columns whose `values` are given. Both are keyed by position."""
    prices = {names[place]: place for place in values if stem_of(names[place]) in (_PRICE, _OLD)}
    if _OLD in prices and _PRICE not in names.values():
        # Shops mark a lone price as the "original" or "list" price, for when a sale adds a second one.
        has_other = any(
            _ratios(values[prices[_OLD]], each) for place, each in values.items() if place != prices[_OLD]
        )
        is_usual = 2 * sum(map(bool, values[prices[_OLD]])) > len(values[prices[_OLD]])
        return {prices[_OLD]: _PRICE} if is_usual and not has_other else {}
    if _PRICE not in prices:
        return {}
    main = prices.pop(_PRICE)
    if _OLD in prices:
        ratios = _ratios(values[prices[_OLD]], values[main])
        return {prices[_OLD]: _PRICE, main: _OLD} if ratios and max(ratios) < 1 else {}
    has_discount = any(capitalize(tr(field)) in names.values() for field in ("discount", "savings"))
    most = _THRESHOLDS["most times a price is cut"]
    for place in prices.values():
        ratios = _ratios(values[place], values[main])
        if not ratios or any(value.startswith(("-", "–")) for value in values[place] if value):
            continue
        if min(ratios) == 1 < max(ratios) < most:
            return {place: _REGULAR}
        # A price with tax is in every row, and so is the top of a range.
        is_sale = has_discount or not all(values[place])
        if is_sale and all(1 < ratio < most for ratio in ratios):
            return {place: _OLD}
        is_varied = max(ratios) - min(ratios) > _THRESHOLDS["spread of a tax's ratio"]
        if is_sale and is_varied and len(prices) == 1 and all(1 / most < ratio < 1 for ratio in ratios):
            return {place: _SALE}
    return {}


def find_regular_price(price: Values, others: Sequence[Values]) -> int | None:
    """Return which of `others` has the price to pay where `price`, that of a sale, is empty."""
    gaps = [row for row, value in enumerate(price) if not value]
    for place, other in enumerate(others):
        ratios = _ratios(other, price)
        is_higher = bool(ratios) and all(
            1 < ratio < _THRESHOLDS["most times a price is cut"] for ratio in ratios
        )
        if gaps and is_higher and all(whole_amount(other[row] or "") for row in gaps):
            return place
    return None


def _ratios(values: Values, others: Values) -> list[float]:
    """Return one column's amount over another's, for each row that has both."""
    amounts = (
        (whole_amount(one or ""), whole_amount(other or ""))
        for one, other in zip(values, others, strict=True)
    )
    return [one / other for one, other in amounts if one and other]
