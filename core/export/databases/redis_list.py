"""Redis: a hash for each row, and a list, named for the table, of the hashes' keys in order."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from redis import Redis, RedisError

from pagepluck.core.documents.json_text import whole_characters
from pagepluck.core.export.databases.address import ANSWER_SECONDS, CONNECT_SECONDS, Address
from pagepluck.core.export.databases.destination import Destination, Refused, Stored
from pagepluck.core.export.prepared import BATCH, Prepared
from pagepluck.core.values.cells import Cell, plain
from pagepluck.core.words import tr


@contextmanager
def connect(address: Address, password: str | None, table: str) -> Iterator[Destination]:
    try:
        with _client(address, password) as client:
            yield RedisList(client, table)
    except RedisError as error:
        raise Refused(error) from None


def _client(address: Address, password: str | None) -> Redis:
    if address.database and not address.database.isdecimal():
        raise Refused(tr("a Redis database is named by a number, such as 0"))
    try:
        client = Redis.from_url(
            address.url,
            password=password,
            socket_connect_timeout=CONNECT_SECONDS,
            socket_timeout=ANSWER_SECONDS,
        )
        client.ping()
    except (TypeError, ValueError) as error:  # An option in the address that the driver does not know.
        raise Refused(error) from None
    return client


class RedisList:
    def __init__(self, client: Any, table: str) -> None:
        self._client = client
        self._table = table
        self._names: list[str] = []

    def check(self) -> None:
        self._client.llen(self._table)

    def open(self, prepared: Prepared) -> None:
        self._names = list(map(whole_characters, prepared.names))

    def stored(self) -> Iterator[tuple[Stored, bytes]]:
        for start in range(0, self._client.llen(self._table), BATCH):
            keys = self._client.lrange(self._table, start, start + BATCH - 1)
            pipeline = self._client.pipeline(transaction=False)
            for key in keys:
                pipeline.hmget(key, self._names)
            for key, values in zip(keys, pipeline.execute(), strict=True):
                yield [None if value is None else value.decode(errors="replace") for value in values], key

    def storable(self, place: int, cell: Cell) -> str:
        return plain(cell)

    def insert(self, rows: list[Stored]) -> None:
        keys = [f"{self._table}:{uuid4().hex}" for _ in rows]
        pipeline = self._client.pipeline()
        for key, row in zip(keys, rows, strict=True):
            self._set(pipeline, key, row)
        pipeline.rpush(self._table, *keys).execute()

    def update(self, rows: list[tuple[Stored, bytes]]) -> None:
        pipeline = self._client.pipeline()
        for row, key in rows:
            pipeline.hdel(key, *self._names)
            self._set(pipeline, key, row)
        pipeline.execute()

    def _set(self, pipeline: Any, key: str | bytes, row: Stored) -> None:
        if fields := {name: value for name, value in zip(self._names, row, strict=True) if value is not None}:
            pipeline.hset(key, mapping=fields)
