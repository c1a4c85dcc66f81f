"""A proposed repair of every level of a recipe, with what each part gave before and gives now."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import asdict

from pagepluck.core.document import Page
from pagepluck.core.errors import PageError, PluckError
from pagepluck.core.extract import find_rows, read_column, row_requests
from pagepluck.core.i18n import tr
from pagepluck.core.infer import repair, repaired_columns, where_next
from pagepluck.core.recipe import Column, Level, Recipe, Request, link_column
from pagepluck.core.unique_names import numbered_paths
from pagepluck.core.watch.conditional_request_cache import PagePair

RepairStatus = Literal["unchanged", "found", "lost", "unchecked"]
FetchLevelPage = Callable[[int, Request], Page]
"""Fetches a page of the level at that depth."""
_EXAMPLES = 2


class RepairedPart(NamedTuple):
    """The status and example values of a column, row selector or paging rule after a repair."""

    name: str
    status: RepairStatus
    before: tuple[str, ...] = ()
    now: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        return {
            "unchanged": tr("unchanged"),
            "found": tr("found again"),
            "lost": tr("not found"),
            "unchecked": tr("not checked"),
        }[self.status]


class RepairProposal(NamedTuple):
    """A repaired recipe, with the status of each of its parts."""

    recipe: Recipe
    parts: tuple[RepairedPart, ...]

    @property
    def has_repairs(self) -> bool:
        return any(part.status == "found" for part in self.parts)

    def save_beside(self, path: Path) -> Path:
        """Save the proposal beside the recipe, and return its path. A different earlier one stays."""
        paths = numbered_paths(path.with_name(f"{path.stem}.repaired.toml"))
        target = next(each for each in paths if not each.exists() or self._is_in(each))
        if not target.exists():
            self.recipe.save(target)
        return target

    def _is_in(self, path: Path) -> bool:
        with suppress(PluckError):
            return Recipe.load(path) == self.recipe
        return False


def propose_repair(recipe: Recipe, samples: Sequence[PagePair], fetch: FetchLevelPage) -> RepairProposal:
    """Repair every level. One that the broken recipe did not reach is fetched by the repaired link."""
    parts: list[RepairedPart] = []
    above = None
    for depth, before in enumerate(recipe.levels):
        old, new = samples[depth] if depth < len(samples) else (None, None)
        if old and above and (not new or link_column(before) != link_column(recipe.levels[depth])):
            new = _linked_page(recipe, depth, above, old, fetch)
        above = new
        if old is None or new is None:
            parts += (RepairedPart(column.name, "unchecked") for column in before.columns)
            continue
        now = repair(recipe.levels[depth], old, new)
        recipe = recipe.with_level(depth, **asdict(now))
        parts += _compare_parts(before, old, now, new)
    return RepairProposal(recipe, tuple(parts))


def _linked_page(recipe: Recipe, depth: int, above: Page, old: Page, fetch: FetchLevelPage) -> Page | None:
    """Fetch a page of the level: the same as the old one, if the list still links to it."""
    requests = row_requests(above, find_rows(above, recipe.levels[depth - 1]), recipe.levels[depth])
    for request in sorted(filter(None, requests), key=lambda each: each.url != old.url)[:_EXAMPLES]:
        with suppress(PageError):
            return fetch(depth, request)
    return None


def _compare_parts(before: Level, old: Page, now: Level, new: Page) -> Iterator[RepairedPart]:
    same_rows = before.rows == now.rows
    if before.rows is not None:
        counts = len(find_rows(old, before)), len(find_rows(new, now))
        yield _rate_part(tr("Rows"), same_rows, *([f"{number:,}"] if number else [] for number in counts))
    for place, (was, column) in enumerate(zip(repaired_columns(before), repaired_columns(now), strict=True)):
        name = column.name if place < len(now.columns) else tr("Link to follow")
        values = _read_values(old, before, was), _read_values(new, now, column)
        yield _rate_part(name, same_rows and was == column, *values)
    if before.next is not None:
        targets = where_next(old, before.next), where_next(new, now.next)
        yield _rate_part(
            tr("Next page"), before.next == now.next, *([each] if each else [] for each in targets)
        )


def _rate_part(name: str, same: bool, before: Sequence[str], now: Sequence[str]) -> RepairedPart:
    status: RepairStatus = "unchanged" if same and (now or not before) else "found" if now else "lost"
    return RepairedPart(name, status, tuple(before[:_EXAMPLES]), tuple(now[:_EXAMPLES]))


def _read_values(page: Page, level: Level, column: Column) -> list[str]:
    return list(filter(None, read_column(page, find_rows(page, level), column)))
