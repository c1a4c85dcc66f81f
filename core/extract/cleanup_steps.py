"""A column's clean-up steps."""

from pagepluck.core.document import RegexBudget
from pagepluck.core.recipe import Cleanup, Default, FirstNumber, Replace, Split, Trim


def apply_cleanup(text: str | None, step: Cleanup, budget: RegexBudget) -> str | None:
    """The text after one step; None if nothing is left."""
    if isinstance(step, Default):
        return text or step.value or None
    if text is None:
        return None
    match step:
        case Trim():
            text = text.removeprefix(step.prefix).removesuffix(step.suffix)
        case Replace() if step.find:
            text = (
                budget.replace(step.find, step.by, text) if step.regex else text.replace(step.find, step.by)
            )
        case Split() if step.at:
            pieces = budget.split(step.at, text) if step.regex else text.split(step.at)
            index = step.keep - 1 if step.keep > 0 else step.keep
            kept = pieces[index:] if index >= -len(pieces) else []
            text = (" " if step.regex else step.at).join(kept if step.rest else kept[:1])
        case FirstNumber():
            from pagepluck.core.values import first_number

            text = first_number(text) or text
    return text.strip() or None
