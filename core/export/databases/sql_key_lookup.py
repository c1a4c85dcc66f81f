"""Finding an SQL table's rows by their key. With no index that fits, each update would read most of them."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from sqlalchemy.dialects import mysql
from sqlalchemy.types import TypeEngine

_MOST_COLUMNS = 32
"""In one of PostgreSQL's indexes."""
_MYSQL_LETTERS = 191


def index_key(connection: sa.Connection, key: dict[sa.Column[Any], TypeEngine[Any]]) -> None:
    """Create an index over the key's columns, given with their types, unless one exists."""
    columns = list(key)[:_MOST_COLUMNS]
    # MySQL has little room in one index, but it alone tries several and takes the best.
    for group in [[each] for each in columns] if connection.dialect.name == "mysql" else [columns]:
        table, names = group[0].table.name, [column.name for column in group]
        title = f"pagepluck_{crc32(repr((table, *names)).encode()):08x}"
        if not _is_indexed(sa.inspect(connection), table, names, title):
            parts = (sa.func.md5(c) if is_hashed(connection, key[c]) else c for c in group)
            length = _MYSQL_LETTERS if isinstance(key[group[0]], sa.Text | mysql.LONGTEXT) else None
            sa.Index(title, *parts, mysql_length=length).create(connection)


def is_hashed(connection: sa.Connection, kind: TypeEngine[Any]) -> bool:
    """Whether the index holds the column's hash, as PostgreSQL's holds no long text."""
    return connection.dialect.name == "postgresql" and isinstance(kind, sa.Text | sa.VARCHAR)


def match_key(column: sa.Column[Any], value: object, *, hashed: bool) -> sa.ColumnElement[bool]:
    """Return the test that a column has a value, or None, in a form that its index answers."""
    if not hashed:
        return column == value
    return (column == value) & (sa.func.md5(column) == (None if value is None else sa.func.md5(value)))


def update_one(
    connection: sa.Connection, table: sa.Table, tests: Sequence[sa.ColumnElement[bool]]
) -> sa.Update:
    """Return an UPDATE of only one of the rows that pass the tests, which may be exactly alike."""
    if connection.dialect.name == "mysql":
        return table.update().where(*tests).with_dialect_options(mysql_limit=1)
    row_id: sa.ColumnClause[Any] = sa.column("ctid" if connection.dialect.name == "postgresql" else "_rowid_")
    first = sa.select(row_id).select_from(table).where(*tests).limit(sa.literal_column("1")).correlate(None)
    return table.update().where(row_id == first.scalar_subquery())


def _is_indexed(inspector: sa.Inspector, table: str, names: Sequence[str], title: str) -> bool:
    indexes = inspector.get_indexes(table)
    if any(index["name"] == title for index in indexes):
        return True
    primary: Sequence[str | None] = inspector.get_pk_constraint(table)["constrained_columns"]
    others = [primary, *(index["column_names"] for index in indexes)]
    return any(set(columns[: len(names)]) == set(names) for columns in others)
