"""A recipe's `[output]` table: which rows are saved, and how."""

from pagepluck.core.model.value import Value


class Output(Value, frozen=True):
    pass
