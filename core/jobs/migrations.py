"""Reading format 1, in which a table that grows and a watch each had a store of their own.

The old files are left as they are, and are no longer read once the job has a revision.
"""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec import json

from pagepluck.core.data_folder import data_folder
from pagepluck.core.export import Target, is_database, path_of
from pagepluck.core.jobs.change_types import decode_cell
from pagepluck.core.jobs.history_columns import ADDRESS
from pagepluck.core.jobs.job_files import job_folder, newer_job_error
from pagepluck.core.jobs.row_history import (
    GONE,
    PRESENT,
    UNKNOWN,
    JobHistory,
    StoredCells,
    pack,
    unpack,
    unpack_cells,
)
from pagepluck.core.overwrite_guard import adopt_file
from pagepluck.core.recipe import Column
from pagepluck.core.sqlite_file import SqliteFile
from pagepluck.core.values import convert_rows, display_text

_INSERT = "INSERT INTO items VALUES (?, 0, 0, 0, 0, ?, ?, ?, ?, ?)"
_ADDRESS_COLUMN = "Source address"


def has_format_1_watch(output: Target) -> bool:
    return (job_folder(output) / "history.sqlite").exists()


def import_format_1(history: JobHistory, output: Target) -> None:
    """Fill an empty history from the output's old stores, if it has any."""
    if not is_database(output):
        name = hashlib.sha256(bytes(path_of(output).resolve())).hexdigest()[:20]
        if (store := data_folder() / "tables" / f"{name}.sqlite").exists():
            with _open(store) as (db, facts):
                _import_table(history, db, facts, path_of(output))
    if has_format_1_watch(output):
        with _open(job_folder(output) / "history.sqlite") as (db, facts):
            _import_watch(history, db, facts)
    history.set_facts(next_id=history.one("SELECT ifnull(max(id), 0) + 1 FROM items"))


@contextmanager
def _open(path: Path) -> Iterator[tuple[sqlite3.Connection, dict[str, bytes]]]:
    with closing(SqliteFile(sqlite3.connect(path, timeout=30), 1, newer_job_error(path))) as file:
        yield file.db, dict(file.db.execute("SELECT name, value FROM facts"))


def _import_table(history: JobHistory, db: sqlite3.Connection, facts: dict[str, bytes], path: Path) -> None:
    if "columns" not in facts:
        return
    columns = json.decode(facts["columns"], type=list[Column])
    found = db.execute("SELECT cells, origin, whole FROM rows ORDER BY place, id")
    history.db.executemany(
        _INSERT,
        (
            (item, pack(_mark_gaps(unpack(cells), whole)), pack((*unpack(origin), ())), whole, True, PRESENT)
            for item, (cells, origin, whole) in enumerate(found, 1)
        ),
    )
    # Its key is not taken over: the recipe names one, or it was every column.
    history.set_facts(columns=columns, slots=list(range(len(columns))))
    history.set_facts(language=json.decode(facts.get("language", b"null")))
    for name, checksum in json.decode(facts.get("files", b"{}")).items():
        adopt_file(path.with_name(name), checksum)


def _mark_gaps(cells: StoredCells, is_whole: bool) -> StoredCells:
    return cells if is_whole else [cell or UNKNOWN for cell in cells]


def _import_watch(history: JobHistory, db: sqlite3.Connection, facts: dict[str, bytes]) -> None:
    history.set_facts(lists_changes=True)
    if "types" not in facts:
        return
    types, key = json.decode(facts["types"]), json.decode(facts["key"])
    has_table = bool(history.columns)
    if not has_table:
        # Its values were stored converted, and become text as a workbook shows them.
        own = {name: kind for name, kind in types.items() if name != _ADDRESS_COLUMN}
        columns = [
            Column(name, type=kind, decimal="." if kind == "number" else None) for name, kind in own.items()
        ]
        history.set_facts(columns=columns, slots=list(range(len(columns))))
    slot_of = {_ADDRESS_COLUMN: ADDRESS} | {column.name: slot for slot, column in enumerate(history.columns)}
    ids = dict(_import_items(history, db, slot_of, [slot_of[name] for name in key if name in slot_of]))
    numbers = db.execute("SELECT name, item, check_id, value FROM numbers")
    history.db.executemany(
        "INSERT OR REPLACE INTO numbers VALUES (?, ?, ?, ?)",
        ((n, ids[item], *rest) for n, item, *rest in numbers),
    )
    for table, marks in (("checks", "?, ?, ?"), ("changes", "?, ?, ?"), ("list_pages", "?")):
        history.db.executemany(f"INSERT INTO {table} VALUES ({marks})", db.execute(f"SELECT * FROM {table}"))
    history.set_facts(**{name: json.decode(facts[name]) for name in ("profile", "whole") if name in facts})
    history.set_facts(key=[slot_of[name] for name in key if name in slot_of])


def _import_items(
    history: JobHistory, db: sqlite3.Connection, slot_of: dict[str, int], key: list[int]
) -> Iterator[tuple[int, int]]:
    """Yield each of the watch's rows' ids with its new one. A row that the table has too is that row."""
    columns, last = history.columns, history.one("SELECT ifnull(max(id), 0) FROM items")
    stored = history.db.execute("SELECT id, cells, origin FROM items").fetchall()
    texts = [tuple(cell or None for cell in unpack_cells(cells, len(columns))) for _, cells, _ in stored]
    in_table: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for (item, _, origin), cells in zip(
        stored, convert_rows(columns, texts, history.fact("language")), strict=True
    ):
        in_table[tuple(unpack(origin)[0] if s == ADDRESS else display_text(cells[s]) for s in key)].append(
            item
        )
    history.db.execute(f"UPDATE items SET state = {GONE}")
    for item, encoded, state in db.execute("SELECT id, cells, state FROM items ORDER BY id"):
        values: dict[str, Any] = json.decode(encoded)
        shown = {
            slot_of[name]: display_text(decode_cell(value))
            for name, value in values.items()
            if name in slot_of
        }
        packed = pack([shown[slot] or None if slot in shown else UNKNOWN for slot in range(len(columns))])
        if same := in_table.get(tuple(shown.get(slot, "") for slot in key)):
            yield item, same[-1]
            _update_from_watch(history, same.pop(), shown, state)
        else:
            origin = pack((shown[ADDRESS], 1, 0.0, ())) if ADDRESS in shown else None
            history.db.execute(_INSERT, (last + item, packed, origin, True, False, state))
            yield item, last + item


def _update_from_watch(history: JobHistory, item: int, shown: dict[int, str], state: int) -> None:
    """The table kept a row as it first was, and the watch as it last was."""
    columns = history.columns
    cells = unpack_cells(history.one("SELECT cells FROM items WHERE id = ?", item), len(columns))
    (converted,) = convert_rows(columns, [tuple(cell or None for cell in cells)], history.fact("language"))
    for slot, text in shown.items():
        if slot != ADDRESS and display_text(converted[slot]) != text:
            cells[slot] = text or None
    history.db.execute("UPDATE items SET cells = ?, state = ? WHERE id = ?", (pack(cells), state, item))
