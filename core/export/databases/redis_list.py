"""Redis: a hash for each row, and a list, named for the table, of the hashes' keys in order."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from redis import Redis, RedisError

from pagepluck.core.document import fix_surrogates
from pagepluck.core.export.batching import BATCH
from pagepluck.core.export.databases.database_interface import (
    DatabaseRow,
    Destination,
    DriverError,
    RowUpdate,
)
from pagepluck.core.export.databases.database_url import ANSWER_SECONDS, CONNECT_SECONDS, DatabaseAddress
from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.values import Cell, plain_text


@contextmanager
def connect(address: DatabaseAddress, password: str | None, table: str) -> Iterator[Destination]:
    try:
        with _client(address, password) as client:
            yield RedisList(client, table)
    except RedisError as error:
        raise DriverError(error) from None


def _client(address: DatabaseAddress, password: str | None) -> Redis:
    if address.database and not address.database.isdecimal():
        raise DriverError(tr("a Redis database is named by a number, such as 0"))
    try:
        client = Redis.from_url(
            address.url,
            password=password,
            socket_connect_timeout=CONNECT_SECONDS,
            socket_timeout=ANSWER_SECONDS,
        )
        client.ping()
    except (TypeError, ValueError) as error:  # An option in the address that the driver does not know.
        raise DriverError(error) from None
    return client


class RedisList:
    """A `Destination` that stores each row as a Redis hash, and the hashes' keys in a list."""

    def __init__(self, client: Any, table: str) -> None:
        self._client = client
        self._table = table
        self._names: list[str] = []

    def check(self) -> None:
        self._client.llen(self._table)

    def open(self, pipeline: RowPipeline) -> None:
        self._names = list(map(fix_surrogates, pipeline.names))

    def read_rows(self) -> Iterator[tuple[DatabaseRow, bytes]]:
        for start in range(0, self._client.llen(self._table), BATCH):
            keys = self._client.lrange(self._table, start, start + BATCH - 1)
            commands = self._client.pipeline(transaction=False)
            for key in keys:
                commands.hmget(key, self._names)
            for key, values in zip(keys, commands.execute(), strict=True):
                yield [None if value is None else value.decode(errors="replace") for value in values], key

    def adapt(self, place: int, cell: Cell) -> str:
        return plain_text(cell)

    def insert(self, rows: list[DatabaseRow]) -> None:
        keys = [f"{self._table}:{uuid4().hex}" for _ in rows]
        commands = self._client.pipeline()
        for key, row in zip(keys, rows, strict=True):
            self._set(commands, key, row)
        commands.rpush(self._table, *keys).execute()

    def update(self, rows: list[RowUpdate]) -> None:
        commands = self._client.pipeline()
        for row, key, unread, _ in rows:
            commands.hdel(key, *(name for place, name in enumerate(self._names) if place not in unread))
            self._set(commands, key, [None if place in unread else cell for place, cell in enumerate(row)])
        commands.execute()

    def _set(self, commands: Any, key: str | bytes, row: DatabaseRow) -> None:
        if fields := {name: value for name, value in zip(self._names, row, strict=True) if value is not None}:
            commands.hset(key, mapping=fields)
