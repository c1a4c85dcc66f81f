"""MongoDB: a document for each row."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from decimal import Decimal
from typing import Any

import bson
from bson.errors import BSONError
from pymongo import MongoClient, ReplaceOne
from pymongo.collection import Collection
from pymongo.errors import PyMongoError

from pagepluck.core.document import fix_surrogates
from pagepluck.core.export.batching import BATCH
from pagepluck.core.export.databases.database_interface import (
    DatabaseRow,
    Destination,
    DriverError,
    RowUpdate,
)
from pagepluck.core.export.databases.database_url import CONNECT_SECONDS, DatabaseAddress
from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.unique_names import free_names
from pagepluck.core.values import Cell, plain_text, without_zone

Document = dict[str, Any]
_DECIMAL_DIGITS = 34
_SIGN_IN_FAILED = 18


@contextmanager
def connect(address: DatabaseAddress, password: str | None, table: str) -> Iterator[Destination]:
    try:
        with _client(address, password) as client:
            yield MongoCollection(client.get_default_database("pagepluck")[table])
    except (PyMongoError, BSONError) as error:
        raise DriverError(str(error).partition(", full error")[0].partition(" (configured")[0]) from None


def _client(address: DatabaseAddress, password: str | None, **more: Any) -> MongoClient[Document]:
    try:
        client: MongoClient[Document] = MongoClient(
            address.url, password=password, serverSelectionTimeoutMS=CONNECT_SECONDS * 1000, **more
        )
    except ValueError as error:
        raise DriverError(error) from None
    try:
        client.admin.command("ping")
    except PyMongoError as error:
        client.close()
        if more or getattr(error, "code", None) != _SIGN_IN_FAILED or "authsource=" in address.url.lower():
            raise
        # The driver looks for the user in the address's database, but most users are made in "admin".
        return _client(address, password, authSource="admin")
    return client


class MongoCollection:
    """A `Destination` that stores each row as a MongoDB document."""

    def __init__(self, collection: Collection[Document]) -> None:
        self._collection = collection
        self._names: list[str] = []

    def check(self) -> None:
        self._collection.find_one()

    def open(self, pipeline: RowPipeline) -> None:
        usable = (fix_surrogates(name).replace("\0", " ") for name in pipeline.names)
        self._names = free_names((f"_{name}" if name.startswith("$") else name for name in usable), ["_id"])

    def read_rows(self) -> Iterator[tuple[DatabaseRow, bytes]]:
        for document in self._collection.find(batch_size=BATCH):
            values = (document.get(name) for name in self._names)
            row = [value.to_decimal() if isinstance(value, bson.Decimal128) else value for value in values]
            yield row, bson.encode({"_id": document["_id"]})

    def adapt(self, place: int, cell: Cell) -> Any:
        """Convert a value to a BSON type, or to text if MongoDB would round it."""
        if isinstance(cell, Decimal):
            return cell if len(cell.as_tuple().digits) <= _DECIMAL_DIGITS else plain_text(cell)
        if isinstance(cell, datetime):
            return plain_text(cell) if cell.microsecond % 1000 else without_zone(cell)
        return cell if cell is None or isinstance(cell, str) else datetime.combine(cell, time())

    def insert(self, rows: list[DatabaseRow]) -> None:
        self._collection.insert_many(map(self._document, rows))

    def update(self, rows: list[RowUpdate]) -> None:
        # Whole documents are replaced, as $set would take a point in a name for a path.
        ids = [bson.decode(update.handle)["_id"] for update in rows]
        found = self._collection.find({"_id": {"$in": ids}})
        old = {bson.encode({"_id": document["_id"]}): document for document in found}
        changes = [
            ReplaceOne(bson.decode(handle), old.get(handle, {}) | self._document(row, unread), upsert=True)
            for row, handle, unread, _ in rows
        ]
        self._collection.bulk_write(changes)

    def _document(self, row: DatabaseRow, unread: tuple[int, ...] = ()) -> Document:
        values = (bson.Decimal128(value) if isinstance(value, Decimal) else value for value in row)
        return {self._names[place]: value for place, value in enumerate(values) if place not in unread}
