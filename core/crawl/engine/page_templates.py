"""Judging a page by the template that the other pages of its level share, whatever words it uses.

It is the same for plain, rendered and data pages, as each comes as a `PageOutline`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from pagepluck.core.crawl.page_evidence import PageOutline
from pagepluck.core.crawl.task_types import Task

Verdict = Literal["good", "wrong page", "other layout", "cut off"]

THRESHOLDS = {
    "usual": 0.75,  # of the good pages have a feature, a value or the hint, for it to be expected
    "same family": 0.5,  # of the best sample's frame is on another, for that to be a good page too
    "lacks template": 0.4,
    "lacks much": 0.75,  # This is enough where a page also fails to name its row.
    "lacks some": 0.95,  # And this where it lacks half of its values as well.
    "keeps frame": 0.5,  # on a page with no rows
    "same heading": 0.5,  # of the words that head the good pages
    "new markup": 0.4,  # of a page's frame is on no good page
    "other site": 0.25,  # of all that the good pages share, menus included
    "least weight": 0.3,
    "least frame": 3.0,
    "least site": 10.0,
    "bare tag": 0.3,  # the weight of an element with no class, beside 1 for any other feature
}
_LANDMARKS = 3
_LEADERS = 6


def _total_weight(features: Iterable[str]) -> float:
    return sum(1 if f[0] == '"' or "." in f or "#" in f else THRESHOLDS["bare tag"] for f in features)


def _found_share(
    wanted: frozenset[str], found: frozenset[str], least: float = THRESHOLDS["least weight"]
) -> float:
    """Return how much of `wanted` is found, or all of it where there is too little to tell by."""
    whole = _total_weight(wanted)
    return _total_weight(wanted & found) / whole if whole >= least else 1


def _markup(features: frozenset[str]) -> frozenset[str]:
    """Return the features without labels, which on a single page cannot be told from values."""
    return frozenset(feature for feature in features if feature[0] != '"')


def _words(text: str) -> frozenset[str]:
    return frozenset(text.casefold().split())


def _common_items(sets: Sequence[frozenset[str]]) -> frozenset[str]:
    counts = Counter(item for found in sets for item in found)
    return frozenset(item for item, count in counts.items() if count >= len(sets) * THRESHOLDS["usual"])


def sample_rank(outline: PageOutline) -> tuple[bool, int]:
    """Return a sort key that is highest for pages that name their row and fill most columns."""
    return outline.has_hint is not False, len(outline.filled)


class Template:
    """What the good pages of one level and site have in common."""

    def __init__(self, family: Sequence[PageOutline], *, is_list: bool) -> None:
        self._is_list = is_list
        self._frame = _common_items([page.frame for page in family])
        self._row = _common_items([page.row for page in family])
        self._site = _common_items([page.features for page in family])
        self._heading = _common_items([_words(page.heading) for page in family])
        self._known = frozenset().union(*(page.features for page in family))
        self._columns = _common_items([page.filled for page in family])
        self._containers = {page.container for page in family} - {None}
        self._is_closed = not any(page.is_cut_off for page in family)
        self._has_one_container = (
            len(family) > 1 and all(page.container for page in family) and len(self._containers) == 1
        )
        hints = [page.has_hint for page in family if page.has_hint is not None]
        self._names_row = bool(hints) and hints.count(True) >= len(hints) * THRESHOLDS["usual"]
        shared = set.intersection(*(set(page.landmarks.items()) for page in family))
        pieces = list(
            dict.fromkeys(piece for f, piece in family[0].landmarks.items() if (f, piece) in shared)
        )
        self.landmarks = tuple(piece.encode() for piece in pieces[:_LANDMARKS])
        """Pieces of source that every good page has."""

    @classmethod
    def learn(cls, samples: Sequence[PageOutline], *, is_list: bool) -> "Template | None":
        """Return the template of the best family among pages with different values, if there is one yet."""
        if not samples:
            return None
        best = max(map(sample_rank, samples))
        leaders = [_markup(page.frame | page.row) for page in samples if sample_rank(page) == best][:_LEADERS]
        families = (
            [page for page in samples if _found_share(markup, page.features) >= THRESHOLDS["same family"]]
            for markup in leaders
        )
        family = max(families, key=len)
        if best[0] and any(page.has_hint for page in family):
            family = [
                page for page in family if page.has_hint is not False or sample_rank(page)[1] == best[1]
            ]
        # One detail page does not show which of its features belong to its own thing.
        return cls(family, is_list=is_list) if is_list or len(family) > 1 else None

    def judge(self, page: PageOutline, task: Task, *, has_rows: bool, leads_on: bool) -> Verdict:
        """Return whether a page fits the template.

        `leads_on` says that the recipe found the site's own link to a next page.
        """
        if not self._is_list:
            return self._judge_detail(page, task)
        ends_list = task.is_later_page and not leads_on
        if has_rows:
            # "Not found" may come with suggestions that look like the rows.
            is_elsewhere = self._has_one_container and self._containers.isdisjoint(page.features)
            if ends_list and is_elsewhere and page.has_hint is False:
                return "wrong page"
            is_odd = page.is_redirected or not self._columns <= page.filled
            lacks = _found_share(self._row, page.features) < THRESHOLDS["lacks template"]
            is_asked_for = task.is_later_page or (task.level > 0 and not page.has_hint)
            if lacks and is_odd and is_asked_for:
                return "wrong page"
            return "cut off" if ends_list and page.is_cut_off and self._is_closed else "good"
        if ends_list and page.has_masked_rows:
            return "wrong page"
        return "good" if leads_on or self._is_empty_list(page, task) else "wrong page"

    def is_other_kind(self, page: PageOutline) -> bool:
        """Whether a page with no rows has neither the layout nor the heading of this list's pages."""
        keeps_frame = _found_share(self._frame, page.features) >= THRESHOLDS["usual"]
        is_headed_alike = _found_share(self._heading, _words(page.heading)) >= THRESHOLDS["same heading"]
        has_layout = keeps_frame or not self._containers.isdisjoint(page.features)
        return not has_layout and (page.is_redirected or not (self._heading and is_headed_alike))

    def has_notice(self, page: PageOutline) -> bool:
        """Whether a page with no rows shows something that no page with rows does."""
        return page.has_hint is False or not page.frame <= self._known

    def _judge_detail(self, page: PageOutline, task: Task) -> Verdict:
        kept = _found_share(self._frame, page.features)
        missing = self._columns - page.filled
        lacks = kept < THRESHOLDS["lacks template"]
        if page.has_hint:
            # It is the right page. A part that it merely leaves out, such as a table of facts, is optional.
            is_new = 1 - _found_share(_markup(page.frame), self._known) >= THRESHOLDS["new markup"]
            return "other layout" if lacks and missing and is_new else "good"
        if page.has_hint is False and self._names_row:
            lacks_values = bool(missing) and len(missing) * 2 >= len(self._columns)
            is_wrong = kept < THRESHOLDS["lacks some" if lacks_values else "lacks much"]
            is_wrong |= bool(self._columns and not page.filled)
            return "wrong page" if is_wrong else "good"
        # With nothing else to go by, one value, such as the heading, is found on any page.
        is_thin = (
            len(self._columns) < 2
            and task.level > 0
            and _total_weight(self._frame) >= THRESHOLDS["least frame"]
        )
        return "wrong page" if lacks and (missing or is_thin) else "good"

    def _is_empty_list(self, page: PageOutline, task: Task) -> bool:
        if page.is_bare or page.has_hint:
            return True
        has_container = not self._containers.isdisjoint(page.features)
        if not task.is_later_page:
            # A search that finds nothing, or a product with no reviews, often has a layout of its own.
            if task.level == 0 or has_container:
                return (
                    _found_share(self._site, page.features, THRESHOLDS["least site"])
                    >= THRESHOLDS["other site"]
                )
            if page.has_hint is None or not self._names_row:
                return (
                    _found_share(self._frame, page.features, THRESHOLDS["least frame"])
                    >= THRESHOLDS["lacks template"]
                )
            return False
        keeps_frame = _found_share(self._frame, page.features) >= THRESHOLDS["keeps frame"]
        if page.has_hint is False:
            return has_container and keeps_frame
        if page.is_data:
            return has_container or (keeps_frame and bool(self._frame))
        return has_container or (keeps_frame and _total_weight(self._frame) >= THRESHOLDS["least frame"])
