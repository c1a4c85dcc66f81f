"""The kinds of row rule. A plain XPath makes a row of each element; the others are here."""

from pagepluck.core.recipe.frozen_struct import FrozenStruct


class SiblingRows(FrozenStruct, frozen=True, tag_field="kind", tag="siblings"):
    """A row starts at each match and takes in the siblings up to the next match."""

    xpath: str


class TableRows(FrozenStruct, frozen=True, tag_field="kind", tag="table"):
    """A row for each matched `tr`, with merged cells spread over the table's grid."""

    xpath: str
    sideways: bool = False
    """The headers are down the side: each column after them is a row, and each matched `tr` is a cell."""


class RegexRows(FrozenStruct, frozen=True, tag_field="kind", tag="regex"):
    """A row for each match in the raw source."""

    regex: str


class LineRows(FrozenStruct, frozen=True, tag_field="kind", tag="lines"):
    """A row for each line of the matched preformatted text. Its aligned parts are the cells."""

    xpath: str


RowRule = str | SiblingRows | TableRows | RegexRows | LineRows
