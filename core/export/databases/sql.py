"""PostgreSQL, MySQL, MariaDB and SQLite, through SQLAlchemy."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.schema import CreateColumn
from sqlalchemy.types import TypeEngine

from pagepluck.core.errors import OutputError
from pagepluck.core.export.databases.destination import DatabaseRow, Destination, DriverError
from pagepluck.core.export.databases.sql_columns import (
    OverflowText,
    adapt_for_sqlite,
    adapt_value,
    column_types,
    sql_name,
    text_type,
)
from pagepluck.core.export.databases.sql_keys import index_key, is_hashed, match_key
from pagepluck.core.export.pipeline import BATCH, RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.values import Cell

if TYPE_CHECKING:
    from pagepluck.core.export.databases.address import DatabaseAddress


def sqlite_table(path: Path, table: str) -> AbstractContextManager[Destination]:
    return _transaction(sa.URL.create("sqlite", database=str(path)), {}, table)


def connect(
    address: DatabaseAddress, password: str | None, table: str
) -> AbstractContextManager[Destination]:
    from pagepluck.core.export.databases.address import ANSWER_SECONDS, CONNECT_SECONDS, MYSQL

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
    def __init__(self, connection: sa.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self._fit = adapt_for_sqlite if connection.dialect.name == "sqlite" else adapt_value
        self._names: list[str] = []
        self._types: list[TypeEngine[Any]] = []
        self._asides: dict[int, str] = {}

    def check(self) -> None:
        self._existing()

    def open(self, prepared: RowPipeline) -> None:
        self._prepared = prepared
        for name in prepared.names:
            self._names.append(sql_name(name, self._names))
        self._add_missing_columns()
        existing = self._existing()
        self._names = [_find_column(name, existing) or name for name in self._names]
        self._types = [existing[name] for name in self._names]
        asides = (_find_column(self._aside_name(place), existing) for place in range(len(self._names)))
        self._asides = {place: name for place, name in enumerate(asides) if name}
        if prepared.key:
            columns = self._table().c
            index_key(self._connection, {columns[f"c{place}"]: self._types[place] for place in prepared.key})

    def stored(self) -> Iterator[tuple[DatabaseRow, bytes]]:
        query = sa.select(self._table()).execution_options(yield_per=BATCH)
        for found in self._connection.execute(query):
            row = list(found[: len(self._names)])
            for place, text in zip(self._asides, found[len(row) :], strict=True):
                row[place] = text if row[place] is None else row[place]
            yield row, b""

    def storable(self, place: int, cell: Cell) -> Any:
        if isinstance(cell, str) and "\0" in cell and self._connection.dialect.name == "postgresql":
            self._prepared.remarks[
                tr("Cells whose NUL characters were replaced, as PostgreSQL holds none")
            ] += 1
            cell = cell.replace("\0", "\ufffd")
        value = self._fit(cell, self._types[place])
        if isinstance(value, OverflowText):
            if place not in self._asides:
                self._asides[place] = self._aside_name(place)
                self._add_column(sa.Column(self._asides[place], text_type()))
            self._prepared.remarks[tr('Values saved in the column "{}"').format(self._asides[place])] += 1
        return value

    def insert(self, rows: list[DatabaseRow]) -> None:
        self._connection.execute(self._table().insert(), [self._values(row) for row in rows])

    def update(self, rows: list[tuple[DatabaseRow, bytes]]) -> None:
        table = self._table()
        keys = [key for place in self._prepared.key for key in (f"c{place}", f"a{place}") if key in table.c]
        hashed = {f"c{place}" for place, kind in enumerate(self._types) if is_hashed(self._connection, kind)}
        # NULL needs a test of its own, so rows that lack the same parts of their key go together.
        groups = defaultdict(list)
        for row, _ in rows:
            values = self._values(row)
            known = {key: values[key] for key in keys if values[key] is not None}
            groups[tuple(known)].append(values | {f"was_{key}": value for key, value in known.items()})
        for filled, group in groups.items():
            wanted: dict[str, object] = {key: sa.bindparam(f"was_{key}") for key in filled}
            tests = [match_key(table.c[key], wanted.get(key), hashed=key in hashed) for key in keys]
            self._connection.execute(table.update().where(*tests), group)

    def _values(self, row: DatabaseRow) -> dict[str, Any]:
        values = {f"c{place}": value for place, value in enumerate(row)}
        for place in self._asides:
            is_aside = isinstance(row[place], OverflowText)
            values[f"c{place}"], values[f"a{place}"] = (
                (None, str(row[place])) if is_aside else (row[place], None)
            )
        return values

    def _table(self) -> sa.Table:
        """With no types, so that values reach the driver as they are."""
        keys = {f"c{place}": name for place, name in enumerate(self._names)}
        keys |= {f"a{place}": name for place, name in self._asides.items()}
        columns: list[sa.Column[Any]] = [sa.Column(name, key=key, quote=True) for key, name in keys.items()]
        return sa.Table(self._name, sa.MetaData(), *columns, quote=True, implicit_returning=False)

    def _aside_name(self, place: int) -> str:
        return sql_name(f"{self._names[place]} (text)", self._names)

    def _existing(self) -> dict[str, TypeEngine[Any]]:
        inspector = sa.inspect(self._connection)
        columns = inspector.get_columns(self._name) if inspector.has_table(self._name) else []
        return {column["name"]: column["type"] for column in columns}

    def _add_missing_columns(self) -> None:
        existing = self._existing()
        missing = [place for place, name in enumerate(self._names) if not _find_column(name, existing)]
        types = column_types(self._prepared) if missing else []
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
    """A table made by hand may have "price" for "Price"."""
    alike = (other for other in existing if other.casefold() == name.casefold())
    return name if name in existing else next(alike, None)
