"""What a run store keeps of each list while its pages are read, and of the rows seen in it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec

from pagepluck.core.crawl.page_evidence import StatedSize

SMALLEST_FULL_PAGE = 5
_MOST_TIMES_THE_ROWS = 5

Ending = Literal["", "read", "cut", "joined", "unsteady"]
"""`cut`: paging ended on purpose, at old or known rows. `joined`: it led into another start's pages."""


class RowSighting(NamedTuple):
    """Where a row was last seen in its list."""

    key: int
    text: int
    reading: int
    page: int
    place: int
    pinned: bool


class Gap(msgspec.Struct, array_like=True):
    """A page that gave no new rows, which is the list's end unless a later page does."""

    task: int
    is_suspect: bool
    """It was missing, wrong or a repeat, and not merely an empty list."""


class ListState(msgspec.Struct, omit_defaults=True):
    """One list: a first page with the pages that follow it. It is read again if it moves meanwhile."""

    rows: int = 0
    """Distinct rows so far, with those that were left out as too old or collected already."""
    dropped: int = 0
    """Rows of the first reading that an earlier page had shown."""
    stated: StatedSize | None = None
    """What the first page says, with the lowest total that any page has said since."""
    last_total: int | None = None
    total_changed: bool = False
    promised_pages: int = 0
    """How many pages the pager has named."""
    reading: int = 0
    """How many times it has been begun again."""
    tries: int = 1
    """How many readings there have been since the user asked for one."""
    pages: int = 0
    """The number of the last page of this reading that was one of the list's."""
    sizes: tuple[int, ...] = ()
    """How many rows the last few pages with any had."""
    gaps: list[Gap] = []
    """Since the last page with new rows."""
    repeats: int = 0
    """How many of those repeated an earlier page."""
    moved: bool = False
    """Rows have changed their place in this reading, so some may have been passed over."""
    had_blank: bool = False
    met_known: bool = False
    """This reading has come to rows of an earlier one. New rows before those have only just arrived."""
    late_rows: int = 0
    """Rows that this reading found after that, which the earlier ones had missed."""
    recovered: int = 0
    """Rows that only a later reading found."""
    slid: list[tuple[int, int]] = []
    """Pages that begin with the last rows of the page before, which have no key: the task, and how many."""
    rechecked: bool = False
    ending: Ending = ""
    doubt: tuple[str, str] | None = None
    """A sentence on how the list ended, with the page's address, where that proves nothing."""

    @property
    def expected(self) -> int | None:
        """How many rows the site says there are from the first page on."""
        return self.stated.rows - self.stated.skipped if self.stated and self.stated.rows else None

    @property
    def stated_pages(self) -> int:
        """How many pages the total or the pager makes it."""
        return max(-(-(self.expected or 0) // max(self.sizes, default=1)), self.promised_pages)

    @property
    def lacks_rows(self) -> bool:
        is_certain = self.stated and self.stated.certain and self.ending != "cut"
        return bool(is_certain and self.rows < (self.expected or 0))

    @property
    def breaks_off(self) -> bool:
        """Whether it ended on a full page, short of a bare number that is near enough to be its total."""
        is_near = self.rows < (self.expected or 0) <= self.rows * _MOST_TIMES_THE_ROWS
        return bool(self.stated and self.stated.is_bare and is_near and self.has_only_full_pages)

    @property
    def has_only_full_pages(self) -> bool:
        """Whether its last few pages with rows are all of one size, which is too large for chance."""
        return len(self.sizes) > 1 and len(set(self.sizes)) == 1 and self.sizes[0] >= SMALLEST_FULL_PAGE

    @property
    def has_all_rows(self) -> bool:
        return bool(self.stated and self.stated.certain and self.expected and self.rows >= self.expected)

    @property
    def lacks_pages(self) -> bool:
        return self.pages < self.promised_pages and not self.has_all_rows

    @property
    def is_short(self) -> bool:
        """Whether it surely lacks rows: by its total, by its pager, or because it never stood still."""
        return self.lacks_rows or self.breaks_off or self.lacks_pages or self.ending == "unsteady"

    @property
    def goes_on(self) -> bool:
        """Whether a list that was read without paging has further pages."""
        return self.is_short or bool(self.stated and self.stated.paging)

    @property
    def is_notable(self) -> bool:
        """Whether the run's summary needs it, once it has been read."""
        is_short = self.rows < (self.expected or 0) or self.lacks_pages
        return bool(is_short or self.dropped or self.recovered or self.doubt or self.ending == "joined")

    @property
    def ended_short(self) -> bool:
        """Whether the last page had fewer rows than the like pages before it, as a last page has."""
        return is_short_page(self.sizes)

    def begin_again(self) -> None:
        """Forget what belongs to one reading."""
        self.reading += 1
        self.tries += 1
        self.pages = self.repeats = self.late_rows = self.promised_pages = 0
        self.sizes, self.gaps, self.doubt, self.ending = (), [], None, ""
        self.moved = self.had_blank = self.met_known = False


def is_short_page(sizes: Sequence[int]) -> bool:
    """Whether the last of these page sizes is below the others, which are about equal."""
    return len(sizes) > 1 and sizes[-1] < min(sizes[:-1]) and max(sizes[:-1]) <= min(sizes[:-1]) * 1.2
