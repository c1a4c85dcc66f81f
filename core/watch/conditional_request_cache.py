"""A watch's page cache: copies for conditional requests, and a sample page of each level."""

from __future__ import annotations

import sqlite3
import threading
import zlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from pagepluck.core.crawl import Batch, Scraper, Task, digest
from pagepluck.core.document import Page
from pagepluck.core.errors import FetchError
from pagepluck.core.export import Target
from pagepluck.core.fetch import Response, RunFetcher
from pagepluck.core.jobs import job_folder, newer_job_error, translate_history_errors
from pagepluck.core.recipe import Recipe, Request
from pagepluck.core.sqlite_file import SqliteFile

_FILE = "pages.sqlite"
_VERSION = 1
_SCHEMA = """
CREATE TABLE copies (key BLOB PRIMARY KEY, etag TEXT, modified TEXT, url TEXT, type TEXT, data BLOB);
CREATE TABLE asked (key BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE samples (
    good INTEGER, level INTEGER, merit INTEGER, filled INTEGER,
    url TEXT, type TEXT, encoding TEXT, data BLOB, PRIMARY KEY (good, level)
);
"""
_NOT_MODIFIED = 304
_SAME_ADDRESS = 10**6


class PagePair(NamedTuple):
    """A level's sample page from the last good check, and from the latest."""

    old: Page | None
    """From the last good check."""
    new: Page | None
    """From the latest check, and of the same address if that was read. None if the level was not reached."""


def load_page_pairs(output: Target) -> list[PagePair]:
    """Return the old and new sample page of each level of a watched recipe, top first."""
    folder = job_folder(output)
    if not (folder / _FILE).exists():
        return []
    with closing(PageCache(folder)) as cache:
        found = cache.execute("SELECT good, level, data, url, type, encoding FROM samples")
    pages = {
        (good, level): Page.from_bytes(zlib.decompress(data), *rest) for good, level, data, *rest in found
    }
    levels = max((level + 1 for _, level in pages), default=0)
    return [PagePair(pages.get((True, level)), pages.get((False, level))) for level in range(levels)]


class PageCache(SqliteFile):
    """The cache's SQLite file. It is thread-safe, and each worker process opens its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.Lock()
        with translate_history_errors(folder):
            db = sqlite3.connect(folder / _FILE, timeout=30, check_same_thread=False)
            super().__init__(db, _VERSION, newer_job_error(folder))

    def _prepare(self, version: int) -> None:
        if not version:
            self.db.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN; {_SCHEMA} PRAGMA user_version = {_VERSION}; COMMIT;"
            )
        self.db.execute("PRAGMA synchronous = NORMAL")

    def __reduce__(self) -> tuple[Any, ...]:
        return PageCache, (self.folder,)

    def close(self) -> None:
        with self._lock:
            super().close()

    def execute(self, query: str, *values: object) -> list[Any]:
        with self._lock, translate_history_errors(self.folder), self.db:
            return self.db.execute(query, values).fetchall()

    def begin(self) -> None:
        self.execute("DELETE FROM samples WHERE NOT good")
        self.execute("DELETE FROM asked")

    def approve(self, *, complete: bool) -> None:
        """Keep this check's samples as the good ones. After a complete check, drop the unused copies."""
        self.execute(
            "INSERT OR REPLACE INTO samples SELECT 1, level, merit, filled, url, type, encoding, data "
            "FROM samples WHERE NOT good AND filled"
        )
        if complete:
            self.execute("DELETE FROM copies WHERE key NOT IN asked")


class CachingScraper(Scraper):
    """A scraper that revalidates cached pages, and keeps a sample page of each level."""

    def __init__(
        self, recipe: Recipe, client: RunFetcher, folder: Path | None, max_pages: int | None, cache: PageCache
    ) -> None:
        super().__init__(recipe, client, folder, max_pages)
        self._cache = cache
        self._good = dict(cache.execute("SELECT level, url FROM samples WHERE good"))
        self._best_ranks: dict[int, int] = {}
        # A site may answer otherwise to other headers, and still give the same date.
        self._headers_digest = digest(recipe.fetch.headers, recipe.fetch.user_agent, recipe.fetch.cookies)

    def __reduce__(self) -> tuple[Any, ...]:
        _, arguments, state = super().__reduce__()
        return CachingScraper, (*arguments, self._cache), state

    def send(self, request: Request, cancel: threading.Event) -> Response:
        if request.method != "GET" or request.search or request.url.startswith("file:"):
            return super().send(request, cancel)
        key = digest(self._headers_digest, request.url)
        response = self._revalidate(key, request, cancel) or super().send(request, cancel)
        if response.status != _NOT_MODIFIED:
            self._keep_copy(key, response)
        return response

    def batch(
        self, task: Task, page: Page, sent: Request, fresh: Sequence[int] | None = None, count: int = 0
    ) -> Batch | None:
        batch = super().batch(task, page, sent, fresh, count)
        if batch and not count:
            self._offer_sample(task.level, page, len(batch.filled) + len(batch.found[:1]))
        return batch

    def _revalidate(self, key: bytes, request: Request, cancel: threading.Event) -> Response | None:
        """Send a conditional request, and return the cached copy or the site's new page."""
        for etag, modified, url, kind, data in self._cache.execute(
            "SELECT etag, modified, url, type, data FROM copies WHERE key = ?", key
        ):
            self._cache.execute("INSERT OR IGNORE INTO asked VALUES (?)", key)
            try:
                new = super().send(request.but(etag=etag, modified=modified), cancel)
                return replace(new, request=request)
            except FetchError as error:
                if error.status != _NOT_MODIFIED or error.response is None:
                    raise
                # After a redirect to somewhere new, the answer is not about the kept copy.
                if error.response.url == url:
                    return replace(
                        error.response, data=zlib.decompress(data), content_type=kind, request=request
                    )
        return None

    def _keep_copy(self, key: bytes, response: Response) -> None:
        etag, modified = map(response.headers.get, ("ETag", "Last-Modified"))
        # A page that changed in the second that it was sent may change again in that second.
        modified = None if modified == response.headers.get("Date") else modified
        if (etag or modified) and "no-store" not in response.headers.get("Cache-Control", ""):
            copy = etag, modified, response.url, response.content_type, zlib.compress(response.data, 1)
            self._cache.execute("INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?, ?, ?)", key, *copy)
            self._cache.execute("INSERT OR IGNORE INTO asked VALUES (?)", key)

    def _offer_sample(self, level: int, page: Page, filled: int) -> None:
        """Keep the page as its level's sample if it is last time's page, or has the most columns filled."""
        merit = _SAME_ADDRESS if page.url == self._good.get(level) else filled
        if merit > self._best_ranks.get(level, -1):
            self._best_ranks[level] = merit
            self._cache.execute(
                "INSERT OR REPLACE INTO samples SELECT 0, ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE NOT EXISTS "
                "(SELECT 1 FROM samples WHERE NOT good AND level = ?1 AND merit >= ?2)",
                *(level, merit, filled, page.url, page.content_type, page.chosen_encoding),
                zlib.compress(page.data, 1),
            )
