"""How to get to the next page. A plain XPath names a link; the other kinds are here."""

from pagepluck.core.recipe.frozen_struct import FrozenStruct


class CounterPaging(FrozenStruct, frozen=True, tag_field="kind", tag="counter"):
    """Count up a parameter of the address or of the request's body."""

    parameter: str
    first: int = 1
    """The value that the first page has when its request leaves the parameter out."""
    step: int = 1


class FormPaging(FrozenStruct, frozen=True, tag_field="kind", tag="form"):
    """Submit the form of the matched button, or of an ASP.NET postback link."""

    xpath: str


class CursorPaging(FrozenStruct, frozen=True, tag_field="kind", tag="cursor"):
    """Send the matched value back as a parameter."""

    xpath: str
    parameter: str


class ClickPaging(FrozenStruct, frozen=True, tag_field="kind", tag="click"):
    """Click a scripted Next or "load more" button in a browser."""

    xpath: str


class ScrollPaging(FrozenStruct, frozen=True, tag_field="kind", tag="scroll"):
    """Scroll down in a browser until no more rows come."""


Paging = str | CounterPaging | FormPaging | CursorPaging | ClickPaging | ScrollPaging
