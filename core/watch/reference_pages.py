"""Reference pages: for each level of a saved recipe, a page on which it worked, kept for repairs."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from pagepluck.core.atomic_write import atomic_write
from pagepluck.core.crawl import digest
from pagepluck.core.data_folder import data_folder
from pagepluck.core.document import Page
from pagepluck.core.extract import extract_rows
from pagepluck.core.recipe import Level
from pagepluck.core.watch.broken_recipe_detection import find_page_breakage

KEPT_PAGES = 300


class _StoredPage(msgspec.Struct):
    data: bytes
    url: str
    type: str | None
    encoding: str | None


def load_reference_page(recipe: Path, depth: int) -> Page | None:
    with suppress(OSError, zlib.error, msgspec.DecodeError):
        kept = msgspec.msgpack.decode(zlib.decompress(_file(recipe, depth).read_bytes()), type=_StoredPage)
        return Page.from_bytes(kept.data, kept.url, kept.type, kept.encoding)
    return None


def check_against_reference(recipe: Path, depth: int, level: Level, page: Page) -> str | None:
    """Return a sign that the level no longer fits the page. With none, it may become the reference.

    Another address may just lack a value, so it is only a sign there that a detail page gives nothing.
    """
    old = load_reference_page(recipe, depth)
    filled = _count_filled(page, level)
    is_same = old is not None and old.url == page.url
    if (
        old
        and (is_same or (depth and not filled))
        and (sign := next(find_page_breakage(level, old, page), None))
    ):
        return sign
    if filled and (old is None or is_same or filled > _count_filled(old, level)):
        _keep(_file(recipe, depth), page)
    return None


def _count_filled(page: Page, level: Level) -> int:
    """Count the columns that have a value."""
    return sum(map(any, zip(*extract_rows(page, level), strict=True)))


def _keep(path: Path, page: Page) -> None:
    """Store a reference page. Nobody asked for it, so a full disk is not reported."""
    example = _StoredPage(page.data, page.url, page.content_type, page.chosen_encoding)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_write(path) as draft:
            draft.write_bytes(zlib.compress(msgspec.msgpack.encode(example), 1))
        for stale in sorted(path.parent.iterdir(), key=lambda each: -each.stat().st_mtime)[KEPT_PAGES:]:
            stale.unlink()


def _file(recipe: Path, depth: int) -> Path:
    return data_folder() / "examples" / f"{digest(bytes(recipe.resolve())).hex()[:20]}-{depth}.page"
