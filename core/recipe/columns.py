"""A column: where its value is in a row, how it is cleaned, and what type it has."""

import re
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pagepluck.core.recipe.fact_names import FactName, SiteSelector
from pagepluck.core.recipe.frozen_struct import FrozenStruct

ColumnType = Literal["text", "number", "date", "link"]


class Take(StrEnum):
    """What a column takes from its match. Each has one extractor, and equals its name in a recipe."""

    TEXT = "text"
    LINK = "link"
    IMAGE = "image"
    HTML = "html"
    MAIN = "main"
    STARS = "stars"
    RATING = "rating"
    YES_NO = "yes_no"
    PATH = "path"
    KEYWORD = "keyword"
    ADDRESS = "address"

    def __repr__(self) -> str:
        """As the plain string, so that scripts and digests do not depend on which was given."""
        return repr(self.value)


class Replace(FrozenStruct, frozen=True, tag_field="kind", tag="replace"):
    """Replace each occurrence of a text or a regex."""

    find: str
    by: str = ""
    regex: bool = False


class Split(FrozenStruct, frozen=True, tag_field="kind", tag="split"):
    """Split the value and keep one piece: 1 is the first, -1 the last."""

    at: str
    keep: int = 1
    regex: bool = False
    rest: bool = False
    """Keep the later pieces too."""


class Trim(FrozenStruct, frozen=True, tag_field="kind", tag="trim"):
    """Remove a prefix and a suffix."""

    prefix: str = ""
    suffix: str = ""


class Default(FrozenStruct, frozen=True, tag_field="kind", tag="default"):
    """Fill an empty cell with a value."""

    value: str


class FirstNumber(FrozenStruct, frozen=True, tag_field="kind", tag="first_number"):
    """Keep the first price in the text, or else its first number."""


Cleanup = Replace | Split | Trim | Default | FirstNumber


class Column(FrozenStruct, frozen=True):
    """One column of the table: its selector, clean-up steps and type."""

    name: str
    xpath: str | None = None
    take: str = "text"
    """A `Take`, or `@attribute`."""
    regex: str | None = None
    cell: int | None = None
    """With table or line rows: the column, from 1, that `xpath` is relative to."""
    group: int | str | None = None
    """With regex rows: the group, by number or name."""
    join: str | None = None
    """Take every match, with this between them, instead of the first."""
    cleanup: tuple[Cleanup, ...] = ()
    type: ColumnType = "text"
    decimal: Literal[".", ","] | None = None
    date_order: Literal["DMY", "MDY", "YMD"] | None = None
    download: bool = False
    """Save the file that the value's address leads to, and name it in the cell. With `join`, every one."""
    name_column: str | None = None
    """The column, of this level or one above, whose value names the downloaded files."""
    name_from_link: bool = False
    """Otherwise the links' texts name them, and not the site."""
    since: date | Annotated[int, Meta(ge=0, le=36_500)] | None = None
    """A day, or so many days ago. Rows dated earlier are left out, and paging ends where only such come."""
    input: Annotated[int, Meta(ge=1)] = 1
    """With `take="keyword"`: which of the search's inputs."""
    otherwise: tuple[str, ...] = ()
    """Further XPaths, tried in turn in the rows where `xpath` gives nothing."""
    once: bool = False
    """The value is the page's and not a row's. It is read on the first page and repeated in every row."""
    visible: bool = False
    """Take only the matches that the page shows."""
    guessed: ColumnType | None = None
    """The type that PagePluck guessed from a few rows. While `type` is the same, a run's rows decide anew."""
    fact: FactName | None = None
    """In place of a selector: that fact of the page's main thing, on any site."""
    label: str | None = None
    """In place of a selector: the value beside this label, inside `xpath` if there is one."""
    except_labels: tuple[str, ...] = ()
    """With `label = "*"`: the labels to leave out."""
    sites: tuple[SiteSelector, ...] = ()
    """With `fact` or `label`: the sites on which a click said where the value is."""

    @property
    def is_fact_or_label(self) -> bool:
        """Whether its value is found by a fact's name or by a label, and not by a selector."""
        return self.fact is not None or self.label is not None

    @property
    def has_guessed_type(self) -> bool:
        return self.guessed == self.type and self.since is None

    @property
    def takes_url(self) -> bool:
        """Whether its values are the addresses of links or pictures."""
        return self.take in (Take.LINK, Take.IMAGE)

    @property
    def is_from_request(self) -> bool:
        """Whether its value is the page's address or search keyword, and so needs no match."""
        return self.take in (Take.KEYWORD, Take.ADDRESS)


def is_same_in_every_row(column: Column) -> bool:
    """Whether a column reads the whole page and not a row, so that it need be read only once."""
    from_root = column.xpath is not None and column.cell is None and _starts_at_root(column.xpath)
    return column.once or column.is_fact_or_label or from_root


@lru_cache(256)
def _starts_at_root(xpath: str) -> bool:
    outside_predicates, found = re.subn(r"'[^']*'|\"[^\"]*\"", "", xpath)[0], 1
    while found:
        outside_predicates, found = re.subn(r"\[[^][]*]", "", outside_predicates)
    return re.fullmatch(r"\(*/[\w/@:.*()-]*", outside_predicates) is not None
