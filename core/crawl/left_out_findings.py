"""Findings about what pages had that no column took: further values, and labels."""

from collections.abc import Iterator

import msgspec

from pagepluck.core.crawl.column_findings import Finding, Fix
from pagepluck.core.crawl.page_evidence import LeftOut
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Level

_LABELS_COUNTED = 500
_LABELS_SHOWN = 3
_SHARE_WITH_A_LABEL = 0.2
"""Of the inspected pages, how many must have a label for it to be reported."""


class _Sightings(msgspec.Struct, array_like=True):
    example: str
    xpath: str | None
    pages: int = 0


class LeftOutTally(msgspec.Struct):
    """Adds up what the inspected pages of one level had beside the values that were taken."""

    pages: int = 0
    matches: dict[str, _Sightings] = {}
    match_counts: dict[str, set[int]] = {}
    labels: dict[str, _Sightings] = {}
    first_labels: set[str] = set()
    """Those of the first page, which the user has probably seen and not wanted."""
    wants_labels: bool = False
    """Whether the columns take at least half of that page's labels."""

    def add(self, url: str, left_out: LeftOut) -> None:
        """Count one page."""
        if not self.pages:
            self.first_labels = set(left_out.labels)
            self.wants_labels = left_out.labels_taken >= max(1, len(left_out.labels))
        self.pages += 1
        for name, more in left_out.matches.items():
            self.match_counts.setdefault(name, set()).update(more.counts)
            if max(more.counts) > 1:
                self.matches.setdefault(name, _Sightings(url, more.xpath)).pages += 1
        for label, xpath in left_out.labels.items() if self.wants_labels else ():
            if label in self.labels or len(self.labels) < _LABELS_COUNTED:
                self.labels.setdefault(label, _Sightings(url, xpath)).pages += 1

    def findings(self, level: Level, depth: int, pages: int) -> Iterator[Finding]:
        """Yield the findings for a level of which `pages` were read, perhaps not all of them inspected."""
        for column in level.columns:
            # The same number in every row is a fixed layout, of which one part was chosen.
            if (seen := self.matches.get(column.name)) and len(self.match_counts[column.name]) > 1:
                text = tr("{} had more values for “{}” than the one that was taken.")
                joined = column.but(xpath=seen.xpath, join=", ")
                fix = Fix(tr("Take them all"), depth, column.name, joined) if seen.xpath else None
                yield Finding(text.format(self._count(seen, pages), column.name), seen.example, depth, fix)
        new = [(label, seen) for label, seen in self.labels.items() if label not in self.first_labels]
        for label, seen in sorted(new, key=lambda pair: -pair[1].pages)[:_LABELS_SHOWN]:
            if seen.pages >= self.pages * _SHARE_WITH_A_LABEL:
                text = tr("{} had “{}”, which no column takes.").format(self._count(seen, pages), label)
                fix = Fix(tr("Add the column"), depth, None, Column(label, seen.xpath))
                yield Finding(text, seen.example, depth, fix)

    def _count(self, seen: _Sightings, pages: int) -> str:
        if self.pages < pages:
            return tr("{:,} of the {:,} pages that were sampled").format(seen.pages, self.pages)
        return tr("1 page") if seen.pages == 1 else tr("{:,} pages").format(seen.pages)
