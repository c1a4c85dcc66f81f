"""Guesses, without a browser, whether a fetched page lacks values that its scripts would add."""

from collections.abc import Collection

from pagepluck.core.document import WEB, Page
from pagepluck.core.extract import extract_rows, find_fact
from pagepluck.core.fetch.block_detection import has_scripts, is_empty_shell
from pagepluck.core.recipe import Level

_MAIN_FACTS = ("price", "text")


def filled_columns(page: Page, level: Level) -> list[str]:
    """Return the names of a one-row level's columns that have a value on a page."""
    values = (value for row in extract_rows(page, level)[:1] for value in row)
    return [column.name for column, value in zip(level.columns, values, strict=False) if value]


def browser_may_help(page: Page, level: Level, filled: Collection[str]) -> bool:
    """Whether a page has scripts and lacks its main value. `filled` names the columns that it gave."""
    if page.kind != "html" or page.is_table_file or not page.url.startswith(WEB):
        return False
    facts = [column for column in level.columns if column.fact]
    if level.columns and not facts:
        # Such a level's tree is pruned, and may hold no scripts.
        return not filled and b"<script" in page.data.lower()
    # Even an empty shell has a title.
    main = [c for c in facts if c.fact in _MAIN_FACTS][:1] or [c for c in facts if c.fact != "title"]
    is_missing = bool(main) and not any(column.name in filled for column in main)
    found = (find_fact(page, column.fact) for column in main if column.fact in _MAIN_FACTS and column.fact)
    if any(fact and fact.node is not None for fact in found) and not is_missing:
        return False
    return has_scripts(page) and (is_missing or is_empty_shell(page))
