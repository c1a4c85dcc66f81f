"""The findings that a level's columns already show on the pages at hand."""

from collections.abc import Sequence

from pagepluck.core.crawl import Finding, LeftOutTally, check_columns, find_left_out
from pagepluck.core.document import Page
from pagepluck.core.extract import find_rows, read_rows
from pagepluck.core.preview.preview_table import MOST_ROWS
from pagepluck.core.recipe import Level


def preview_findings(pages: Sequence[Page], level: Level, depth: int) -> list[Finding]:
    """Check a level's columns as a run does at its end. The page on which they were picked comes first."""
    tally, read = LeftOutTally(), []
    for page in pages:
        records = find_rows(page, level)[:MOST_ROWS]
        read.append((page.url, read_rows(page, records, level.columns)))
        if records and page.kind == "html":
            tally.add(page.url, find_left_out(level, records))
    # Several pages are a sample of more, which a finding then says.
    in_all = tally.pages + (tally.pages > 1)
    return [*tally.findings(level, depth, in_all), *check_columns(level, depth, read)]
