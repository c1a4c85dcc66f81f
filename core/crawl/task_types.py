"""The plain values that pass between the engine and its workers, and that a run store keeps."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any, Literal, Protocol

import msgspec

from pagepluck.core.crawl.page_evidence import LeftOut, PageOutline, RowHashes, StatedSize
from pagepluck.core.errors import BlockKind
from pagepluck.core.recipe import Request

FILE = -1
"""The level of a download."""
SOURCE = -2
"""The level of a source of start addresses, such as a sitemap, that could not be read."""


class Task(msgspec.Struct, omit_defaults=True):
    """One request and its place in the crawl. A chain is a first page with the pages that follow it."""

    request: Request
    level: int = 0
    number: int = 1
    """The page's place in its chain."""
    depth: int = 0
    """In a whole-site crawl: the links between a start page and this one."""
    id: int = 0
    chain: int = 0
    """The `id` of the chain's first page."""
    delay: float = 0
    """The site's pace when the task starts, for the clicks and scrolls within it."""
    bound: bool = False
    """A later page of a search that only the site's session knows."""
    first_rows: frozenset[bytes] = frozenset()
    """Where paging may end early: marks of the rows on the chain's first page, which has the pinned ones."""
    has_new: bool = False
    """Whether that page began with rows that are not collected yet, and no later row was new."""
    names: dict[str, str] = {}
    """Values from the levels above that downloads are named from, by column."""
    file_name: str | None = None
    encoding: str = "utf-8"
    """For a download: that of the page with its link."""
    hint: str = ""
    """Words that should head the page: its row's name or, for a later page, the first page's heading."""
    landmarks: tuple[bytes, ...] | None = None
    """Set when the task starts: pieces of source by which a page is one of its level's, if any are known."""
    is_guess: bool = False
    """The address was worked out, and is not the site's own link."""
    is_linked: bool = False
    """It was worked out, but the page before links to it too."""
    is_promised: bool = False
    """The page before links to the page after this one, so the list does not end here."""
    is_repair: bool = False
    """It fills a gap in a list whose later pages have been read."""
    may_be_empty: bool = False
    """That gap is one of several empty pages in a row, as a calendar has too."""
    is_recheck: bool = False
    """A list's first page, read again only to see whether the list has moved."""
    render: bool = False
    """Read it in the browser, though its level is not rendered."""

    def following(self, request: Request, **fields: Any) -> "Task":
        """Return the task for the next page of this one's chain."""
        task = Task(request, self.level, self.number + 1, self.depth, chain=self.chain, names=self.names)
        task.hint, task.first_rows, task.has_new = self.hint, self.first_rows, self.has_new
        return msgspec.structs.replace(task, **fields)

    @property
    def is_later_page(self) -> bool:
        """Whether paging led here. The rest of its list waits for such a page, so it goes first."""
        return self.number > 1


class RawRow(msgspec.Struct, array_like=True, gc=False, omit_defaults=True):
    """One row's text, before conversion."""

    values: tuple[str | None, ...]
    below: bytes | None = None
    """The key of the chain that this row's link leads to."""
    role: Literal["record", "lone", "branch"] = "record"
    """A lone row stands in if the chain gives no other. A branch names a subcategory, and leads to it."""
    name_link: bytes | None = None
    """A hash of the link that the row's name is written on, if the run notes those."""


class Batch(msgspec.Struct, array_like=True):
    """The rows and requests extracted from one page. It is stored whole or not at all."""

    url: str
    number: int
    rows: list[RawRow]
    found: list[tuple[bytes, Task]] = []
    """Detail pages and files to fetch, by key."""
    next: Task | None = None
    links: list[str] = []
    marks: list[bytes] = []
    """In a whole-site crawl, a batch with a mark that was seen before is dropped as a repeat."""
    language: str | None = None
    filled: list[str] = []
    """The columns that have a value here, by name."""
    garbled: list[str] = []
    stateless: bool = False
    """The page shows that the site's searches need no session, so several may go on at once."""
    passed: int = 0
    """Rows that were left out as too old, or as collected already."""
    ends: bool = False
    """Only such rows would follow."""
    has_gap: bool = False
    """A cell of a rendered page is empty, and a request of its scripts had failed."""
    is_blank: bool = False
    """No row has a value from the page."""
    identities: list[RowHashes] = []
    """On a level that pages: one for each of the page's rows, left out or not."""
    wanted: list[bool] = []
    """If any were left out: which of those are in `rows`."""
    has_keys: bool = False
    fingerprint: int = 0
    """Equal for two pages that show the same rows in any order, whatever else changes on them."""
    stated: StatedSize | None = None
    outline: PageOutline | None = None
    left_out: LeftOut | None = None
    hidden: int = 0
    """Rows that are taken though the page hides them."""
    unstyled: str | None = None
    """A column that may hold text which the page hides, by a style sheet that did not arrive."""
    lost_categories: list[str] | None = None
    """On a menu of which single categories are chosen: the names of those that it does not have."""


class Fault(msgspec.Struct, array_like=True):
    """Why a task failed, and what may be done about it."""

    reason: str
    retry: bool = False
    status: int | None = None
    retry_after: float | None = None
    fatal: bool = False
    """Every further page would fail too, so the run stops."""
    unsent: bool = False
    """No connection was made."""
    ours: bool = False
    """The site is not to blame, so its pace stays."""
    block_kind: BlockKind | None = None
    heading: str | None = None
    """Set if another page came than the one asked for: its heading, or "" if a repeat."""
    missing_secret: tuple[str, str] | None = None
    """The site and the name of a secret that the page needs."""

    @property
    def is_transient(self) -> bool:
        """Whether the request itself failed in a way that may pass."""
        return (self.retry or self.unsent) and self.heading is None


class TaskReport(msgspec.Struct, array_like=True):
    """A task's result, or a part of it. A plain page makes one report; an endless scroll makes many."""

    task: int
    batch: Batch | None = None
    last: bool = True
    fault: Fault | None = None
    try_browser: bool = False
    """The page lacks values that its scripts may add."""


Reporter = Callable[[list[TaskReport]], None]


class Executor(Protocol):
    """Somewhere that tasks run: threads, processes or other machines.

    It is given a `Reporter`, and calls it from any thread. Every task ends in a report that is `last`.
    """

    def submit(self, tasks: list[Task], waiting: int) -> None:
        """Start the tasks. `waiting` counts all the pages that are known and not yet read."""

    def close(self) -> None:
        """Abandon unfinished tasks, without waiting for them. It may be called twice."""


def digest(*parts: object) -> bytes:
    """Return a 16-byte hash of the parts."""
    return blake2b(msgspec.msgpack.encode(parts), digest_size=16).digest()


def chain_mark(chain: int, *parts: object) -> bytes:
    """Return a hash that begins with its chain, so that a chain's marks can be deleted together."""
    return chain.to_bytes(8) + (digest(*parts) if parts else b"")


def request_key(request: Request, level: int, *scope: int) -> bytes:
    """Return the key under which a request is fetched once. The page that referred to it does not count."""
    return digest(level, request.method, request.url, request.body, request.keyword, *scope)
