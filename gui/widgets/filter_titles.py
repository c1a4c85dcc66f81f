"""The words for a row filter's tests."""

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Output


def filter_titles() -> dict[str, str]:
    return {
        "contains": tr("contains"),
        "lacks": tr("does not contain"),
        "is": tr("is"),
        "is not": tr("is not"),
        "at least": tr("is at least"),
        "at most": tr("is at most"),
        "filled": tr("is not empty"),
        "empty": tr("is empty"),
    }


def describe_filters(output: Output) -> str:
    """Say which rows are saved, or nothing if all are."""
    rules = [f"{rule.column} {filter_titles()[rule.test]} {rule.value}".strip() for rule in output.filters]
    repeats = [tr("No repeats of {}").format(", ".join(output.unique))] if output.unique else []
    return "; ".join(rules + repeats)
