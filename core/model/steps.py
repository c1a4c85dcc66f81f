"""What is done in a rendered page before its rows are read."""

from typing import Literal

from pagepluck.core.model.value import Value


class Step(Value, frozen=True):
    do: Literal["click", "type", "choose", "wait", "scroll"]
    xpath: str | None = None
    text: str | None = None
    secret: str | None = None
    """The name of a secret that is typed instead of `text`."""
