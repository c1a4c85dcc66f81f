"""The plain values that pass between the engine and its workers, and that a run store keeps."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Literal, Protocol

import msgspec

from pagepluck.core.errors import Barrier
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
    before: tuple[int, ...] = ()
    """How many rows the last few pages of the chain had."""
    id: int = 0
    chain: int = 0
    """The `id` of the chain's first page."""
    delay: float = 0
    """The site's pace when the task starts, for the clicks and scrolls within it."""
    bound: bool = False
    """A later page of a search that only the site's session knows."""
    first_rows: frozenset[bytes] = frozenset()
    """Where paging may end early: marks of the rows on the chain's first page, which has the pinned ones."""
    names: dict[str, str] = {}
    """Values from the levels above that downloads are named from, by column."""
    file_name: str | None = None
    encoding: str = "utf-8"
    """For a download: that of the page with its link."""
    after_repeat: bool = False
    """The page before showed an earlier page's rows, so the list has probably ended."""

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


class Batch(msgspec.Struct, array_like=True):
    """What one page gave. It is stored whole or not at all."""

    url: str
    number: int
    rows: list[RawRow]
    found: list[tuple[bytes, Task]] = []
    """Detail pages and files to fetch, by key."""
    next: Task | None = None
    links: list[str] = []
    marks: list[bytes] = []
    """A batch with a mark that was seen before repeats another page, and is dropped."""
    language: str | None = None
    filled: list[str] = []
    """The columns that have a value here, by name."""
    garbled: list[str] = []
    total: int | None = None
    """How many rows the first page of a chain says there are."""
    stateless: bool = False
    """The page shows that the site's searches need no session, so several may go on at once."""
    passed: int = 0
    """Rows that were left out as too old, or as collected already."""
    ends: bool = False
    """Only such rows would follow."""
    has_gap: bool = False
    """A cell of a rendered page is empty, and a request of its scripts had failed."""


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
    barrier: Barrier | None = None


class TaskReport(msgspec.Struct, array_like=True):
    """A task's result, or a part of it. A plain page makes one report; an endless scroll makes many."""

    task: int
    batch: Batch | None = None
    last: bool = True
    fault: Fault | None = None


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
