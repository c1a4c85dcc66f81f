"""Named values in a SQLite store's `facts` table."""

import sqlite3
from typing import Any

from msgspec import json


class MetadataStore:
    db: sqlite3.Connection

    def one(self, query: str, *values: object) -> Any:
        return self.db.execute(query, values).fetchone()[0]

    def fact(self, name: str, kind: Any = Any) -> Any:
        found = self.db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return found and json.decode(found[0], type=kind)

    def note(self, **facts: object) -> None:
        encoded = [(name, json.encode(value)) for name, value in facts.items()]
        self.db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", encoded)
