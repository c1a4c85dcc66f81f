"""Joins the screens of a virtual list, which draws only the rows in view, into one page."""

from collections.abc import Sequence
from copy import deepcopy

from lxml import etree

from pagepluck.core.document import Page
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import find_records
from pagepluck.core.fetch.browser.new_rows import SeenRow
from pagepluck.core.fetch.browser.snapshot_rows import SnapshotRows, elements_of
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Level


class JoinedPage:
    """The first screen's page, with the rows of later screens added after its own."""

    def __init__(self, first: SnapshotRows, level: Level) -> None:
        self.added = 0
        self._level = level
        self._first = first.snapshot.page
        self._count = len(first.records)
        self._copy = Page.from_bytes(self._first.data, self._first.url, self._first.content_type)
        self._last = elements_of(find_records(self._copy, level.rows)[-1])[-1]

    def add(self, screen: SnapshotRows, rows: Sequence[SeenRow]) -> None:
        for row in rows:
            for element in map(deepcopy, elements_of(screen.records[row.record])):
                self._last.addnext(element)
                self._last = element
        self.added += len(rows)

    def places(self) -> range:
        """Return the indexes of the added rows among the page's records."""
        return range(self._count, self._count + self.added)

    def page(self) -> Page:
        if not self.added:
            return self._first
        html = etree.tostring(self._copy.root, encoding="utf-8", method="html", doctype="<!DOCTYPE html>")
        page = self._first.but(data=html)
        if len(find_records(page, self._level.rows)) != self._count + self.added:
            text = tr(
                "{} draws its rows as it is scrolled, and the rows' XPath does not match them all. "
                "Pick the rows again, or set the next page to scrolling."
            )
            raise FetchError(text.format(page.url))
        return page
