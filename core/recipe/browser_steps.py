"""What is done in a rendered page before its rows are read."""

from typing import Literal

from pagepluck.core.i18n import tr
from pagepluck.core.recipe.frozen_struct import FrozenStruct

Action = Literal["click", "click-all", "tab", "type", "enter", "choose", "wait", "scroll"]


class Step(FrozenStruct, frozen=True):
    """One action in a browser, such as a click or typing."""

    do: Action
    xpath: str | None = None
    label: str | None = None
    """What a person would call the element, for the list of steps and for messages."""
    text: str | None = None
    """What is typed, or the option that is chosen."""
    secret: str | None = None
    """The name of a secret that is typed instead of `text`."""
    optional: bool = False
    """Skip the step when its element is not there, as with a banner or a sign-in form."""

    def __post_init__(self) -> None:
        if self.do != "scroll" and not self.xpath:
            raise ValueError(tr('The step "{}" needs an xpath').format(self.do))
        if self.do in ("type", "choose") and self.text is None and self.secret is None:
            raise ValueError(tr('The step "{}" needs a text').format(self.do))
