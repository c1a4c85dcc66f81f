"""What a worker observes on a page besides its rows, for the engine to check the run with."""

import msgspec

from pagepluck.core.recipe import Paging


class RowHashes(msgspec.Struct, array_like=True, gc=False):
    """Hashes by which a row is known again on another page of its list."""

    key: int
    """Of its link or id, and its name. Of its values, where rows have no link or id."""
    text: int
    """Of all that it shows, apart from clocks and from the session parts of links."""


class StatedSize(msgspec.Struct, omit_defaults=True):
    """What a page says of the length of its list."""

    rows: int | None = None
    skipped: int = 0
    """How many of those rows come before this page."""
    certain: bool = True
    """Whether `rows` is surely this list's exact count. If not, a shortfall is only pointed out."""
    quote: str = ""
    """The words that state `rows`."""
    pages_left: int = 0
    """How many more pages the pager or the data names."""
    is_bare: bool = False
    """The quote is only a number and an unknown word, just above or below the rows."""
    paging: Paging | None = None
    """A rule that leads to a next page, if the level has none and the run looks for one."""


class PageOutline(msgspec.Struct, omit_defaults=True):
    """A page's structure as a set of features, such as `div>span.price` or the label `"Weight:`."""

    heading: str
    features: frozenset[str]
    frame: frozenset[str] = frozenset()
    """The features that occur only around the values, and in no row. Menus and footers have none."""
    row: frozenset[str] = frozenset()
    """The features that most rows have."""
    container: str | None = None
    """The feature of the element that holds the rows and nothing else."""
    landmarks: dict[str, str] = {}
    """For some features of the frame and the rows, a piece of source that shows them without parsing."""
    has_hint: bool | None = None
    """Whether it is headed as the task's `hint` leads one to expect. None if there is no hint."""
    filled: frozenset[str] = frozenset()
    """The columns that have a value."""
    values: int = 0
    """A hash of its values."""
    is_data: bool = False
    is_bare: bool = False
    """It is data with no value in it at all, such as `[]`."""
    has_masked_rows: bool = False
    """Several rows show something, but none has a value, as behind a paywall."""
    is_cut_off: bool = False
    """Its source lacks the closing `html` tag."""
    is_redirected: bool = False
    has_form: bool = False
    result_hash: int | None = None
    """Set on a search's page with no rows, if it may be that of the one result."""
    has_notice: bool = False
    """Set by the judge: it has no rows, and something that the other pages lack, such as "No events"."""


class MoreMatches(msgspec.Struct):
    """Where a column takes one of several like values."""

    counts: list[int]
    """How many there are in each row."""
    xpath: str | None
    """One that matches them all."""


class LeftOut(msgspec.Struct, omit_defaults=True):
    """What a page has beside the values that were taken."""

    matches: dict[str, MoreMatches] = {}
    """By column."""
    labels: dict[str, str] = {}
    """The labels beside those of the columns that no column takes, each with the XPath of its value."""
    labels_taken: int = 0
