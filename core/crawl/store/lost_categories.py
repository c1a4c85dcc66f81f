"""The chosen categories that no page of a run's menu had, by address or by label."""

from collections.abc import Iterator

from msgspec import json

from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.task_types import Batch
from pagepluck.core.recipe import Recipe


def note_lost_categories(store: RunStore, depth: int, batch: Batch) -> None:
    """Keep the names that this page of a menu lacks, as did all before it."""
    if (names := batch.lost_categories) is not None:
        address, before = _stored(store, depth) or (batch.url, names)
        lost = [name for name in before if name in names]
        store.set_facts(**{f"lost categories {depth}": json.encode((address, lost))})


def read_lost_categories(store: RunStore, recipe: Recipe) -> Iterator[tuple[str, str]]:
    """Yield the menu's address and the name of each."""
    for depth in range(len(recipe.levels)):
        address, names = _stored(store, depth) or ("", [])
        yield from ((address, name) for name in names)


def _stored(store: RunStore, depth: int) -> tuple[str, list[str]] | None:
    fact = store.fact(f"lost categories {depth}")
    return json.decode(fact, type=tuple[str, list[str]]) if fact else None
