"""A level: one kind of page in a crawl, with its rows, columns, paging and the level below."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, Self

from pagepluck.core.i18n import tr
from pagepluck.core.recipe.browser_steps import Step
from pagepluck.core.recipe.columns import Column, Take
from pagepluck.core.recipe.frozen_struct import FrozenStruct
from pagepluck.core.recipe.paging_rules import Paging, paging_kind
from pagepluck.core.recipe.requests import Fetch
from pagepluck.core.recipe.row_rules import RowRule

CLICKED_ROW = "#!row="
"""A row that opens by a click is known by its list's address, this, and its text."""


class Level(FrozenStruct, frozen=True):
    """One kind of page in a crawl: its rows, columns and paging, and the level that its rows link to."""

    link: str | None = None
    """Below the top: the link that leads here, relative to a row of the level above."""
    link_cell: int | None = None
    """When the level above has table rows: the grid column that `link` is relative to."""
    link_group: int | str | None = None
    """When the level above has regex rows: the group that holds the link."""
    click: str | None = None
    """In place of a link: what to click in a row of the level above, relative to the row."""
    rows: RowRule | None = None
    next: Paging | None = None
    render: bool | None = None
    """Overrules the recipe's `fetch.render` for this level."""
    steps: tuple[Step, ...] = ()
    columns: tuple[Column, ...] = ()
    follow: Level | None = None
    deeper: str | None = None
    """Below the top: the links to subcategories, whose pages are read as this level's too."""
    total: str | None = None
    """Where the first page says how many rows there are. A run that gets fewer is incomplete."""
    headers: tuple[str, ...] = ()
    """What stood over each cell of a table's rows. On other pages the cells are put in this order."""
    hidden_rows: Literal["all", "distinct", "none"] = "all"
    """Which of the rows that the page hides are taken. "distinct" leaves out templates, blanks and copies."""

    @property
    def levels(self) -> tuple[Level, ...]:
        """This level and those below it, top first."""
        return (self, *(self.follow.levels if self.follow else ()))

    @property
    def row_depth(self) -> int:
        """The depth of the deepest level that has rows, whose rows are the finished table's."""
        return max((depth for depth, level in enumerate(self.levels) if level.rows), default=0)

    @property
    def all_columns(self) -> tuple[Column, ...]:
        """The columns of the finished table."""
        return tuple(column for level in self.levels for column in level.columns)

    @property
    def is_blank(self) -> bool:
        """Whether no column reads the page yet. A keyword or the page's address is there before any click."""
        return all(column.is_from_request for column in self.columns)

    @property
    def is_menu(self) -> bool:
        """Whether its rows are the links of a menu, for each of which the level below is done."""
        return self.follow is not None and any((c.xpath, c.take) == (".", Take.PATH) for c in self.columns)

    @property
    def row_settings(self) -> dict[str, object]:
        """The fields that say what its rows are. They go together when another level takes these rows."""
        return {"rows": self.rows, "headers": self.headers, "hidden_rows": self.hidden_rows}

    def naming_columns(self, files: Column) -> list[Column]:
        """List the columns that a column's files can be named from: its level's, and those above."""
        below = self.follow.naming_columns(files) if self.follow and files not in self.columns else []
        return [*(column for column in self.columns if not column.download), *below]

    def with_each_column(self, change: Callable[[Column], Column]) -> Self:
        """Return a copy in which the columns of every level have gone through `change`."""
        follow = self.follow and self.follow.with_each_column(change)
        return self.but(columns=tuple(map(change, self.columns)), follow=follow)

    def with_level(self, depth: int, **changes: object) -> Self:
        """Return a copy with some fields changed, `depth` levels down."""
        if depth == 0:
            return self.but(**changes)
        assert self.follow is not None
        return self.but(follow=self.follow.with_level(depth - 1, **changes))


def link_column(below: Level) -> Column:
    """Return the link that leads to a level, as a column of the level above."""
    link = below.link
    if below.click:
        # XPath has no "if". This gives nothing in a row that has nothing to click.
        link = f"substring(concat('{CLICKED_ROW}', normalize-space()), 1 div boolean({below.click}))"
    return Column(
        tr("the link to follow"), link, take=Take.LINK, cell=below.link_cell, group=below.link_group
    )


def needs_browser(level: Level, fetch: Fetch) -> bool:
    """Whether a level's pages are rendered."""
    if level.steps or level.click or pages_in_browser(level):
        return True
    return fetch.render if level.render is None else level.render


def pages_in_browser(level: Level) -> bool:
    """Whether all of a level's pages come from one visit in a browser."""
    return level.next is not None and paging_kind(level.next).in_browser


def signs_in(level: Level) -> bool:
    """Whether one of a level's steps types a secret."""
    return any(step.secret for step in level.steps)
