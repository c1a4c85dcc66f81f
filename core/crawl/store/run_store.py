"""The run store: one SQLite file with a run's requests and the raw text of its rows.

Changes become lasting at `commit`, which the engine calls only between reports. So a page's rows, the
requests that it led to and its "done" mark survive a crash together or not at all.
"""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import starmap
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from msgspec import Struct, json, msgpack

from pagepluck.core.crawl.page_evidence import PageOutline, RowHashes
from pagepluck.core.crawl.store.migrations import TABLES_OF_FORMAT_2, VERSION, migrate
from pagepluck.core.crawl.store.paging_state import ListState, RowSighting
from pagepluck.core.crawl.task_types import SOURCE, Batch, RawRow, Task, chain_mark
from pagepluck.core.errors import OutputError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import StartList, decompress_starts
from pagepluck.core.recipe import Recipe
from pagepluck.core.sqlite_file import SqliteFile

_SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, value);
CREATE TABLE requests (
    id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, level INTEGER NOT NULL, chain INTEGER NOT NULL,
    task BLOB NOT NULL, state INTEGER NOT NULL DEFAULT 0, reason TEXT
);
CREATE INDEX waiting ON requests (chain, level) WHERE state = 0;
CREATE TABLE batches (
    id INTEGER PRIMARY KEY, chain INTEGER NOT NULL, request INTEGER NOT NULL, level INTEGER NOT NULL,
    url TEXT NOT NULL, number INTEGER NOT NULL, time REAL NOT NULL, size INTEGER NOT NULL, rows BLOB NOT NULL
);
CREATE TABLE marks (mark BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE links (
    chain INTEGER, number INTEGER, depth INTEGER NOT NULL, url TEXT NOT NULL, links BLOB NOT NULL,
    PRIMARY KEY (chain, number)
);
{";".join(TABLES_OF_FORMAT_2)};
PRAGMA user_version = {VERSION};
COMMIT;
"""
_decode_task = msgpack.Decoder(Task).decode
_decode_list = msgpack.Decoder(ListState).decode
_KEYS_A_QUERY = 500
decode_rows = msgpack.Decoder(list[RawRow]).decode


class RequestState(IntEnum):
    """How far a stored request has got."""

    WAITING = 0
    DONE = 1
    FAILED = 2
    SENT = 3
    """A request that must not be repeated unasked, and that failed or whose answer was never stored."""


class StoredBatch(Struct, gc=False):
    """A batch as it was stored, with its rows still encoded."""

    id: int
    url: str
    number: int
    time: float
    rows: bytes


@contextmanager
def translate_store_errors(path: Path) -> Iterator[None]:
    """Raise a database error as an `OutputError` that names the run."""
    try:
        yield
    except sqlite3.Error as error:
        raise OutputError(
            tr(
                "The run's record {} cannot be used: {}. If the disk is full, free some space and "
                "resume the run. If the file is damaged, delete it and run again."
            ).format(path, error)
        ) from error


def sqlite_uri(path: PurePath) -> str:
    """Return a file's address for SQLite, which takes a network share's server only as part of the path."""
    return "file://" + quote(
        path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}",
        "/:",
        errors="surrogateescape",
    )


class RunStore(SqliteFile):
    """One run's SQLite file. Use it from one thread at a time."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path, self._is_new = path, create
        address = f"{sqlite_uri(path.absolute())}?mode={'rwc' if create else 'rw'}"
        if_newer = tr("The run {} was made by a newer PagePluck. Update to open it.").format(path)
        db = sqlite3.connect(address, uri=True, check_same_thread=False, timeout=30)
        super().__init__(db, VERSION, OutputError(if_newer))

    def _prepare(self, version: int) -> None:
        if self._is_new:
            # There is nothing to lose yet, so the disk is not waited for.
            self.db.execute("PRAGMA synchronous = OFF")
            self.db.execute("PRAGMA journal_mode = WAL")
            self.db.executescript(_SCHEMA)
        elif 0 < version < VERSION:
            migrate(self.db)
        self.db.execute("PRAGMA synchronous = NORMAL")

    def fact(self, name: str) -> Any:
        """Return a named value that `set_facts` stored, or None."""
        return self.one("SELECT value FROM facts WHERE name = ?", name)

    def count_facts(self, kind: str) -> tuple[int, Any]:
        """Count the facts whose name starts with this word, and return the earliest one's value too."""
        query = "SELECT count(*), value, min(rowid) FROM facts WHERE name GLOB ?"
        count, value, _ = self.db.execute(query, (f"{kind} *",)).fetchone()
        return count, value

    def set_facts(self, **facts: object) -> None:
        """Store named values."""
        self.db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", facts.items())

    def save_recipe(self, recipe: Recipe, starts: StartList) -> None:
        """Store what the run is to do."""
        self.set_facts(recipe=json.encode(recipe), unsampled=starts.unsampled)
        self.db.executemany("INSERT INTO starts VALUES (NULL, ?)", zip(starts.blocks))

    def start_addresses(self) -> Iterator[str]:
        """Return an iterator over every start address, which any thread may use."""
        return decompress_starts(
            [block for (block,) in self.db.execute("SELECT block FROM starts ORDER BY id")]
        )

    def add(self, tasks: Iterable[tuple[bytes, Task]]) -> int:
        """Queue the tasks whose keys are new, and count them. One with no chain starts its own."""
        return self.db.executemany(
            "INSERT OR IGNORE INTO requests (key, level, task, chain) "
            "VALUES (?, ?, ?, ifnull(?, (SELECT ifnull(max(id), 0) + 1 FROM requests)))",
            [(key, task.level, msgpack.encode(task), task.chain or None) for key, task in tasks],
        ).rowcount

    def id_of(self, key: bytes) -> int | None:
        found: int | None = self.one("SELECT id FROM requests WHERE key = ?", key)
        return found

    def chain_of(self, key: bytes) -> int | None:
        found: int | None = self.one("SELECT chain FROM requests WHERE key = ?", key)
        return found

    def task(self, number: int) -> Task:
        return _task(
            *self.db.execute("SELECT id, chain, task FROM requests WHERE id = ?", (number,)).fetchone()
        )

    def has_unread(self, chain: int) -> bool:
        """Whether a page of a chain is still to come, or has failed."""
        return self.is_waiting(chain) or bool(
            self.one("SELECT 1 FROM requests WHERE chain = ? AND state > 1", chain)
        )

    def waiting(self, after: int, most: int) -> list[Task]:
        """Return the waiting tasks whose ids come `after` this one."""
        query = "SELECT id, chain, task FROM requests WHERE id > ? AND +state = 0 ORDER BY id LIMIT ?"
        return [_task(*row) for row in self.db.execute(query, (after, most))]

    def first_waiting_chain(self) -> int | None:
        """Return the earliest top-level chain that has a page still to come."""
        query = "SELECT chain FROM requests WHERE state = 0 AND level = 0 ORDER BY chain LIMIT 1"
        found: int | None = self.one(query)
        return found

    def top_chain_after(self, chain: int) -> int | None:
        query = "SELECT id FROM requests WHERE id > ? AND level = 0 AND chain = id ORDER BY id LIMIT 1"
        found: int | None = self.one(query, chain)
        return found

    def top_tasks(self, after: int) -> list[Task]:
        """Return the first task of each top-level chain that comes `after` this one."""
        query = "SELECT id, chain, task FROM requests WHERE id > ? AND level = 0 AND chain = id ORDER BY id"
        return [_task(*row) for row in self.db.execute(query, (after,))]

    def failure_of(self, request: int) -> str | None:
        """Return why a request failed, if it did."""
        found: str | None = self.one("SELECT reason FROM requests WHERE id = ? AND state > 1", request)
        return found

    def is_waiting(self, chain: int | None) -> bool:
        return bool(self.one("SELECT 1 FROM requests WHERE chain = ? AND state = 0", chain))

    def unread_levels(self) -> set[int]:
        """The levels that have a request which failed or is still waiting."""
        return {level for (level,) in self.db.execute("SELECT DISTINCT level FROM requests WHERE state != 1")}

    def top_pages_waiting(self) -> int:
        return int(self.one("SELECT count(*) FROM requests WHERE state = 0 AND level = 0"))

    def set_state(self, task: int, state: RequestState, reason: str | None = None) -> None:
        """Set a request's state."""
        self.db.execute("UPDATE requests SET state = ?, reason = ? WHERE id = ?", (int(state), reason, task))

    def requeue_failed(self, *, unsafe_too: bool) -> None:
        """Queue the failed requests again. Their rows keep their order in the result."""
        if self.db.execute("DELETE FROM requests WHERE level = ?", (SOURCE,)).rowcount:
            self.set_facts(seeded=False)
        query = "UPDATE requests SET state = 0, reason = NULL WHERE state = 2 OR (state = 3 AND ?)"
        self.db.execute(query, (unsafe_too,))

    def rewind_searches(self, *, same_session: bool) -> None:
        """Restart each search that only the site's session knew, as its later pages would be another's.

        In the same session, one that has begun again before goes on in place: it may never fit in one go.
        """
        query = "SELECT id, chain, task FROM requests WHERE state = 0 AND level = 0 AND id != chain"
        chains = {task.chain for row in self.db.execute(query) if (task := _task(*row)).bound}
        halted = self.fact("halted") if same_session else None
        for chain in chains - ({halted} & {self.fact("rewound")}):
            self.db.execute("DELETE FROM batches WHERE chain = ?", (chain,))
            self.forget_list(chain)
            self.db.execute("DELETE FROM requests WHERE chain = ? AND id != chain", (chain,))
            query = "DELETE FROM marks WHERE mark > ? AND mark < ?"
            self.db.execute(query, (chain_mark(chain), chain_mark(chain + 1)))
            self.set_state(chain, RequestState.WAITING)
        self.set_facts(rewound=halted, halted=None)

    def add_mark(self, mark: bytes) -> bool:
        """Store a mark, and return whether it was absent."""
        return self.db.execute("INSERT OR IGNORE INTO marks VALUES (?)", (mark,)).rowcount == 1

    def add_batch(self, task: Task, batch: Batch) -> None:
        """Store a page's rows and links."""
        place = task.chain, task.id, task.level, batch.url, batch.number
        size = sum(row.role == "record" for row in batch.rows)
        self.db.execute(
            "INSERT INTO batches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*place, time.time(), size, msgpack.encode(batch.rows)),
        )
        if batch.passed:
            self.set_facts(passed=True, **{f"passed {task.chain}": True})
        if batch.links:
            self.db.execute(
                "INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?)",
                (task.chain, batch.number, task.depth, batch.url, msgpack.encode(batch.links)),
            )

    def batches(self, chain: int | None, after: StoredBatch | None, most: int) -> list[StoredBatch]:
        """Return a chain's next batches in the order of its pages, though a page in a gap came later."""
        query = (
            "SELECT id, url, number, time, rows FROM batches WHERE chain = ? AND (number, id) > (?, ?) "
            "ORDER BY number, id LIMIT ?"
        )
        found = self.db.execute(query, (chain, *((after.number, after.id) if after else (0, 0)), most))
        return list(starmap(StoredBatch, found))

    def find_chains(self, keys: Sequence[bytes]) -> dict[bytes, tuple[int | None, StoredBatch | None]]:
        """Return the chain that each key begins, with its batch if it has ended and has only the one."""
        query = f"""
            SELECT key, r.id, b.id, url, number, time, rows FROM requests r
            LEFT JOIN batches b ON b.id = (
                SELECT iif(count(*) = 1, id, NULL) FROM batches WHERE chain = r.id
            ) AND NOT EXISTS (SELECT 1 FROM requests WHERE chain = r.id AND state = 0)
            WHERE key IN ({",".join("?" * len(keys))})
        """
        return dict.fromkeys(keys, (None, None)) | {
            key: (chain, batch[0] and StoredBatch(*batch))
            for key, chain, *batch in self.db.execute(query, keys)
        }

    def level_batches(self, level: int) -> Iterator[tuple[str, int, list[RawRow]]]:
        """Yield the address, the number and the rows of each of a level's pages, in order."""
        query = "SELECT url, number, rows FROM batches WHERE level = ? ORDER BY chain, number"
        return ((url, number, decode_rows(rows)) for url, number, rows in self.db.execute(query, (level,)))

    def level_pages(self, level: int) -> Iterator[tuple[str, list[tuple[str | None, ...]]]]:
        """Yield the address and the records' values of each of a level's pages."""
        for url, _, rows in self.level_batches(level):
            yield url, [row.values for row in rows if row.role == "record"]

    def count_pages_with_rows(self, level: int) -> int:
        return int(self.one("SELECT count(*) FROM batches WHERE level = ? AND size > 0", level))

    def delete_page(self, task: Task) -> None:
        """Forget the first page of a chain, which is to be read again."""
        self.db.execute("DELETE FROM batches WHERE chain = ? AND request = ?", (task.chain, task.id))
        self.db.execute("DELETE FROM lists WHERE chain = ?", (task.chain,))

    def drop_first_rows(self, chain: int, request: int, count: int) -> int:
        """Delete the first rows of a stored page, and return how many there were."""
        query = "SELECT id, rows FROM batches WHERE chain = ? AND request = ? LIMIT 1"
        for batch, encoded in self.db.execute(query, (chain, request)).fetchall():
            rows = decode_rows(encoded)[count:]
            query = "UPDATE batches SET rows = ?, size = ? WHERE id = ?"
            self.db.execute(query, (msgpack.encode(rows), len(rows), batch))
            return count
        return 0

    def list_state(self, chain: int) -> ListState:
        found = self.one("SELECT state FROM lists WHERE chain = ?", chain)
        return _decode_list(found) if found else ListState()

    def save_list(self, chain: int, state: ListState) -> None:
        self.db.execute("INSERT OR REPLACE INTO lists VALUES (?, ?)", (chain, msgpack.encode(state)))

    def forget_list(self, chain: int) -> None:
        for table in ("lists", "seen_rows"):
            self.db.execute(f"DELETE FROM {table} WHERE chain = ?", (chain,))

    def seen_rows(self, chain: int, rows: Sequence[RowHashes]) -> list[RowSighting]:
        """Return the earlier sightings, in one list, of these rows' keys."""
        keys, found = list({row.key for row in rows}), []
        for at in range(0, len(keys), _KEYS_A_QUERY):
            some = keys[at : at + _KEYS_A_QUERY]
            query = f"SELECT * FROM seen_rows WHERE chain = ? AND key IN ({','.join('?' * len(some))})"
            found += [RowSighting(*row[1:]) for row in self.db.execute(query, (chain, *some))]
        return found

    def save_seen_rows(self, chain: int, rows: Iterable[RowSighting]) -> None:
        self.db.executemany(f"INSERT OR REPLACE INTO seen_rows VALUES ({chain:d}, ?, ?, ?, ?, ?, ?)", rows)

    def save_outline(self, task: Task, outline: PageOutline, *, sample: bool, provisional: bool) -> None:
        values = task.id, sample, provisional, msgpack.encode(outline)
        self.db.execute("INSERT OR REPLACE INTO outlines VALUES (?, ?, ?, ?)", values)

    def outlines(self, *, samples: bool) -> Iterator[tuple[Task, PageOutline]]:
        """Yield the outlines that templates are learnt from, or else those of pages still to be reviewed."""
        kind = "sample" if samples else "provisional"
        query = f"SELECT id, chain, task, outline FROM outlines JOIN requests ON id = request WHERE {kind}"
        for *request, outline in self.db.execute(query).fetchall():
            yield _task(*request), msgpack.decode(outline, type=PageOutline)

    def mark_outlines_reviewed(self) -> None:
        """Mark every outline as reviewed."""
        self.db.execute("DELETE FROM outlines WHERE NOT sample")
        self.db.execute("UPDATE outlines SET provisional = 0")

    def count_stored_rows(self, task: Task) -> Counter[bytes]:
        """Count the rows that earlier tries of a task stored, by their encoding."""
        found = self.db.execute(
            "SELECT rows FROM batches WHERE chain = ? AND request = ?", (task.chain, task.id)
        )
        return Counter(msgpack.encode(row) for (rows,) in found for row in decode_rows(rows))

    def take_links(self, before: int | None) -> tuple[int, str, list[str]] | None:
        """Take out the earliest page's depth, address and links, if its chain is `before` this one."""
        row = self.db.execute("SELECT * FROM links ORDER BY chain, number LIMIT 1").fetchone()
        if row is None or (before is not None and row[0] >= before):
            return None
        self.db.execute("DELETE FROM links WHERE chain = ? AND number = ?", row[:2])
        return row[2], row[3], msgpack.decode(row[4])

    def count_states(self) -> Counter[int]:
        """Count the requests in each state."""
        return Counter(dict(self.db.execute("SELECT state, count(*) FROM requests GROUP BY state")))

    def count_pages_and_rows(self, row_level: int) -> tuple[int, int, int]:
        """Count the pages read, the top-level pages read or failed, and the rows of one level."""
        query = "SELECT count(*), total(level = 0), total(size * (level = ?)) FROM batches"
        pages, top_pages, rows = self.db.execute(query, (row_level,)).fetchone()
        top_pages += self.one("SELECT count(*) FROM requests WHERE level = 0 AND state > 1")
        return pages, int(top_pages), int(rows)

    def ended_lists(self) -> Iterator[tuple[Task, str, ListState]]:
        """Yield each tracked list that has no page to come: its first task and address, and its state."""
        query = """
            SELECT r.id, r.chain, task,
                (SELECT url FROM batches WHERE chain = r.id ORDER BY number LIMIT 1), l.state
            FROM lists l JOIN requests r ON r.id = l.chain
            WHERE NOT EXISTS (SELECT 1 FROM requests WHERE chain = l.chain AND state = 0)
        """
        for *request, url, state in self.db.execute(query):
            yield (task := _task(*request)), url or task.request.url, _decode_list(state)

    def finished_chains(self, level: int) -> Iterator[tuple[Task, str, int]]:
        """Yield each chain whose every page was read: its first task and address, and its rows."""
        query = """
            SELECT r.id, r.chain, task, url, sum(size), min(b.id)
            FROM requests r JOIN batches b ON b.chain = r.id
            WHERE r.level = ? AND r.id NOT IN (SELECT chain FROM requests WHERE state != 1) GROUP BY r.id
        """
        return ((_task(*row[:3]), row[3], row[4]) for row in self.db.execute(query, (level,)))

    def failures(self) -> Iterator[tuple[Task, str]]:
        query = "SELECT id, chain, task, reason FROM requests WHERE state > 1 ORDER BY chain, id"
        return ((_task(*row[:3]), row[3]) for row in self.db.execute(query))


def _task(number: int, chain: int, data: bytes) -> Task:
    task = _decode_task(data)
    task.id, task.chain = number, chain
    return task
