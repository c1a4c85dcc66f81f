"""PostgreSQL, MySQL, MariaDB and SQLite, through SQLAlchemy."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.schema import CreateColumn
from sqlalchemy.types import TypeEngine

from pagepluck.core.errors import OutputError
from pagepluck.core.export.batching import BATCH
from pagepluck.core.export.databases.database_interface import (
    DatabaseRow,
    Destination,
    DriverError,
    RowUpdate,
)
from pagepluck.core.export.databases.sql_columns import (
    OverflowText,
    adapt_for_sqlite,
    adapt_value,
    column_types,
    sql_name,
    text_type,
)
from pagepluck.core.export.databases.sql_key_lookup import index_key, is_hashed, match_key, update_one
from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.values import Cell

if TYPE_CHECKING:
    from pagepluck.core.export.databases.database_url import DatabaseAddress


def sqlite_table(path: Path, table: str) -> AbstractContextManager[Destination]:
    return _transaction(sa.URL.create("sqlite", database=str(path)), {}, table)


def connect(
    address: DatabaseAddress, password: str | None, table: str
) -> AbstractContextManager[Destination]:
    from pagepluck.core.export.databases.database_url import ANSWER_SECONDS, CONNECT_SECONDS, MYSQL

    scheme = address.kind.schemes[0]
    if address.kind == MYSQL and not address.database:
        raise OutputError(
            tr("The address {} names no database. Add its name after the last /.").format(address.url)
        )
    url = sa.make_url(f"{scheme}+{address.kind.driver}://{address.url.partition('://')[2]}")
    options: dict[str, object] = {"connect_timeout": CONNECT_SECONDS}
    if address.kind == MYSQL:
        # Some servers are set to cut a long value without an error. PyMySQL's own encoding is Latin-1.
        options |= {"sql_mode": "STRICT_ALL_TABLES", "password": (password or "").encode()}
        options["read_timeout"] = ANSWER_SECONDS
    return _transaction(url.set(password=password, database=address.database or None), options, table)


@contextmanager
def _transaction(url: sa.URL, options: dict[str, object], table: str) -> Iterator[Destination]:
    try:
        engine = sa.create_engine(url, connect_args=options, poolclass=sa.NullPool, hide_parameters=True)
        with _open_connection(engine) as connection, connection.begin():
            yield SqlTable(connection, sql_name(table))
    except sa.exc.SQLAlchemyError as error:
        cause = getattr(error, "orig", None) or error
        raise DriverError(cause.args[-1] if cause.args else cause) from None


def _open_connection(engine: sa.Engine) -> sa.Connection:
    try:
        return engine.connect()
    except (TypeError, ValueError) as error:  # An option in the address that the driver does not know.
        raise DriverError(error) from None


class SqlTable:
    """A `Destination` in an SQL table. It adds missing columns, and an index for the key."""

    def __init__(self, connection: sa.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self._fit = adapt_for_sqlite if connection.dialect.name == "sqlite" else adapt_value
        self._names: list[str] = []
        self._types: list[TypeEngine[Any]] = []
        self._overflows: dict[int, str] = {}

    def check(self) -> None:
        self._existing_columns()

    def open(self, pipeline: RowPipeline) -> None:
        self._pipeline = pipeline
        for name in pipeline.names:
            self._names.append(sql_name(name, self._names))
        self._add_missing_columns()
        existing = self._existing_columns()
        self._names = [_find_column(name, existing) or name for name in self._names]
        self._types = [existing[name] for name in self._names]
        overflows = (_find_column(self._overflow_name(place), existing) for place in range(len(self._names)))
        self._overflows = {place: name for place, name in enumerate(overflows) if name}
        if pipeline.key:
            columns = self._table().c
            index_key(self._connection, {columns[f"c{place}"]: self._types[place] for place in pipeline.key})

    def read_rows(self) -> Iterator[tuple[DatabaseRow, bytes]]:
        query = sa.select(self._table()).execution_options(yield_per=BATCH)
        for found in self._connection.execute(query):
            row = list(found[: len(self._names)])
            for place, text in zip(self._overflows, found[len(row) :], strict=True):
                row[place] = OverflowText(text) if row[place] is None and text is not None else row[place]
            yield row, b""

    def adapt(self, place: int, cell: Cell) -> Any:
        if isinstance(cell, str) and "\0" in cell and self._connection.dialect.name == "postgresql":
            self._pipeline.remarks[
                tr("Cells whose NUL characters were replaced, as PostgreSQL holds none")
            ] += 1
            cell = cell.replace("\0", "\ufffd")
        value = self._fit(cell, self._types[place])
        if isinstance(value, OverflowText):
            if place not in self._overflows:
                self._overflows[place] = self._overflow_name(place)
                self._add_column(sa.Column(self._overflows[place], text_type()))
            self._pipeline.remarks[tr('Values saved in the column "{}"').format(self._overflows[place])] += 1
        return value

    def insert(self, rows: list[DatabaseRow]) -> None:
        self._connection.execute(self._table().insert(), [self._values(row, range(len(row))) for row in rows])

    def update(self, rows: list[RowUpdate]) -> None:
        table = self._table()
        # One statement serves the rows that are found, and set, by the same columns. NULL has its own test.
        groups = defaultdict(list)
        for row, _, unread, replaces in rows:
            was = self._values(replaces or row, range(len(row)) if replaces else self._pipeline.key)
            values = self._values(row, [place for place in range(len(row)) if place not in unread])
            known = {f"was_{key}": value for key, value in was.items() if value is not None}
            groups[tuple(was), tuple(known), unread, replaces is not None].append(values | known)
        for (keys, filled, _, is_single), group in groups.items():
            types = {table.c[key]: self._types[int(key[1:])] if key[0] == "c" else None for key in keys}
            wanted: list[object] = [
                sa.bindparam(f"was_{key}") if f"was_{key}" in filled else None for key in keys
            ]
            if is_single:
                listed = self._pipeline.table.level_starts[:1] or (len(self._names),)
                index_key(self._connection, {table.c[f"c{n}"]: self._types[n] for n in range(listed[0] or 1)})
            tests = [
                match_key(column, value, hashed=kind is not None and is_hashed(self._connection, kind))
                for (column, kind), value in zip(types.items(), wanted, strict=True)
            ]
            query = update_one(self._connection, table, tests) if is_single else table.update().where(*tests)
            self._connection.execute(query, group)

    def _values(self, row: DatabaseRow, places: Sequence[int]) -> dict[str, Any]:
        """Return the values at these places, by the keys of their SQL columns."""
        values = {f"c{place}": row[place] for place in places}
        for place in self._overflows:
            if place in places:
                overflows = isinstance(row[place], OverflowText)
                values[f"c{place}"] = None if overflows else row[place]
                values[f"a{place}"] = str(row[place]) if overflows else None
        return values

    def _table(self) -> sa.Table:
        """Return the table with untyped columns, so that values reach the driver as they are."""
        keys = {f"c{place}": name for place, name in enumerate(self._names)}
        keys |= {f"a{place}": name for place, name in self._overflows.items()}
        columns: list[sa.Column[Any]] = [sa.Column(name, key=key, quote=True) for key, name in keys.items()]
        return sa.Table(self._name, sa.MetaData(), *columns, quote=True, implicit_returning=False)

    def _overflow_name(self, place: int) -> str:
        return sql_name(f"{self._names[place]} (text)", self._names)

    def _existing_columns(self) -> dict[str, TypeEngine[Any]]:
        inspector = sa.inspect(self._connection)
        columns = inspector.get_columns(self._name) if inspector.has_table(self._name) else []
        return {column["name"]: column["type"] for column in columns}

    def _add_missing_columns(self) -> None:
        existing = self._existing_columns()
        missing = [place for place, name in enumerate(self._names) if not _find_column(name, existing)]
        types = column_types(self._pipeline) if missing else []
        columns = [sa.Column(self._names[place], types[place], quote=True) for place in missing]
        if existing:
            for column in columns:
                self._add_column(column)
        else:
            sa.Table(self._name, sa.MetaData(), *columns, quote=True).create(self._connection)

    def _add_column(self, column: sa.Column[Any]) -> None:
        dialect = self._connection.dialect
        table = dialect.identifier_preparer.format_table(
            sa.Table(self._name, sa.MetaData(), column, quote=True)
        )
        definition = CreateColumn(column).compile(dialect=dialect)
        self._connection.exec_driver_sql(f"ALTER TABLE {table} ADD COLUMN {definition}")


def _find_column(name: str, existing: dict[str, TypeEngine[Any]]) -> str | None:
    """Return the existing column of that name. A table made by hand may have "price" for "Price"."""
    alike = (other for other in existing if other.casefold() == name.casefold())
    return name if name in existing else next(alike, None)
