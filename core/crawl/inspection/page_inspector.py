"""Choosing the pages that are looked at closely, and adding their evidence to a batch.

A close look needs the whole tree, and costs several times what reading a page does. A run that waits between
requests can afford it for every page. One at full speed takes it for a sample, and for any page that fails a
quick test.
"""

import html
from collections.abc import Callable, Sequence

from pagepluck.core.crawl.inspection.missing_sheets import find_unstyled_column
from pagepluck.core.crawl.inspection.page_structure import is_cut_off, is_redirected, outline_page
from pagepluck.core.crawl.inspection.untaken_values import find_left_out
from pagepluck.core.crawl.inspection.url_page_numbers import page_step
from pagepluck.core.crawl.page_evidence import StatedSize
from pagepluck.core.crawl.task_types import Batch, Task
from pagepluck.core.document import Page, html_tree, visible_text
from pagepluck.core.extract import Record, find_rows, reachable_selector, stated_total
from pagepluck.core.recipe import Paging, Recipe, ScrollPaging, find_chosen_categories, needs_browser

_FEWEST_SAMPLES = 3
"""Detail pages with values, from which the engine can learn a template."""
_SMALL_PAGE, _SMALL_PAGES = 6000, 300
"""So many pages of at most so many bytes are all looked at, which costs next to nothing."""
_LEAST_DELAY = 0.05
_FIRST_BYTES = 60_000
"""Of each level's pages are looked at closely, and then this share of the rest."""
_SAMPLED_SHARE = 0.001
_FRUITLESS_SEARCHES = 6
"""After so many pages of a level have stated no size, only sampled pages are searched for one."""
_UNSTYLED_PAGES = 20
"""At full speed, pages that lack a style sheet are checked until so many have had no unclear figure."""
_HINT_WITHIN = 8000
_FEWEST_MASKED = 3
"""Fewer rows with no values may be a heading and the words "nothing found"."""

PagingFinder = Callable[[Page], Paging | None]
"""Finds the way to a page's next one. It must be picklable."""


class PageInspector:
    """Inspects one level's pages. `is_first` says that no other process has sampled them."""

    def __init__(
        self, recipe: Recipe, depth: int, *, is_first: bool, find_paging: PagingFinder | None = None
    ) -> None:
        self._level = level = recipe.levels[depth]
        self._find_paging = find_paging if level.next is None else None
        rows = level.rows
        self._chosen = list(find_chosen_categories(rows)) if level.is_menu and isinstance(rows, str) else []
        self._verifies = recipe.verify
        self._unstyled_left = _UNSTYLED_PAGES
        # The pages of a whole site are of every kind.
        self._judges = recipe.verify and not (recipe.site and depth == 0)
        self._counts = bool(self._judges and level.rows and not (level.deeper or level.is_menu))
        self._is_pruned = not needs_browser(level, recipe.fetch) and reachable_selector(level) is not None
        self._samples_owed = 1 if level.rows else _FEWEST_SAMPLES
        self._small_left = _SMALL_PAGES
        self._allowance = float(_FIRST_BYTES if is_first else 0)
        self._searches_left = _FRUITLESS_SEARCHES if is_first else 2

    def inspect(self, batch: Batch, task: Task, page: Page, records: Sequence[Record]) -> None:
        """Add the page's outline, stated size and left-out values to its batch, as far as they are wanted."""
        level, is_blank = self._level, batch.is_blank
        if level.total and (total := stated_total(page, level.total)):
            batch.stated = StatedSize(total)
        if self._chosen:
            batch.lost_categories = [each.name for each in self._chosen if not page.xpath(each.xpath)]
        if self._verifies and None in page.style_sheets.values():
            self._check_unstyled(batch, task, page, records)
        if not self._judges or batch.number != task.number:
            return
        sampled = self._is_sampled(task, page)
        is_usual = not is_blank and self._looks_usual(batch, task, page)
        # A page that passes the quick test is the surest sample, and would otherwise never be one.
        is_owed = is_usual and task.landmarks is None and self._samples_owed > 0
        self._samples_owed -= is_owed
        sampled = sampled or is_owed
        outlined = sampled or not is_usual
        sized = self._counts and not (is_blank or level.total) and self._may_state_size(batch, sampled)
        if not (outlined or sized):
            return
        if page.kind == "html" and self._is_pruned:
            page = page.but(build_html=html_tree)
            records = find_rows(page, level)
        masked, records = (records, []) if is_blank else ([], records)
        if outlined:
            rows = [row.values for row in batch.rows if row.role != "branch" and not is_blank]
            batch.outline = outline_page(page, level, task, records, rows)
            shown = (row for row in masked if page.kind == "html" and any(map(visible_text, row.elements)))
            batch.outline.has_masked_rows = sum(1 for _ in shown) >= _FEWEST_MASKED
        if sampled and records and page.kind == "html":
            batch.left_out = find_left_out(level, records)
        if sized:
            self._add_size(batch, task, page, records)

    def _check_unstyled(self, batch: Batch, task: Task, page: Page, records: Sequence[Record]) -> None:
        if (self._unstyled_left > 0 or task.delay >= _LEAST_DELAY) and not batch.is_blank:
            batch.unstyled = find_unstyled_column(page, self._level, records)
            self._unstyled_left -= 1

    def _is_sampled(self, task: Task, page: Page) -> bool:
        if task.delay >= _LEAST_DELAY and task.landmarks != ():
            return True
        if len(page.data) <= _SMALL_PAGE and self._small_left > 0:
            self._small_left -= 1
            return True
        self._allowance += len(page.data) * _SAMPLED_SHARE
        if self._allowance < len(page.data):
            return False
        self._allowance -= len(page.data)
        return True

    def _looks_usual(self, batch: Batch, task: Task, page: Page) -> bool:
        """Test, without parsing, whether a page with values is surely one of its level's."""
        level = self._level
        if batch.next is None and task.is_later_page and is_cut_off(page):
            return False
        is_full = len(batch.filled) == len(level.columns)
        if is_full and level.rows is None:
            # With no name to look for, only a single value can be on a wrong page by chance.
            is_plain = not task.hint and (task.level == 0 or len(level.columns) > 1)
            if is_plain or (task.hint and _starts_with_words(page.data, task.hint)):
                return True
        if is_full and level.rows is not None and task.landmarks is None:
            return not is_redirected(page, task)
        lacks_values = level.rows is None and len(batch.filled) * 2 <= len(level.columns)
        if lacks_values and task.hint and task.landmarks and not _starts_with_words(page.data, task.hint):
            return False
        return task.landmarks is not None and all(piece in page.data for piece in task.landmarks)

    def _may_state_size(self, batch: Batch, sampled: bool) -> bool:
        """Whether the search for a size is worth its time. Beyond the sample, only at a list's two ends."""
        is_end = batch.number == 1 or batch.next is None
        if self._searches_left <= 0:
            return sampled and is_end
        return sampled or (is_end and self._level.next is not None)

    def _add_size(self, batch: Batch, task: Task, page: Page, records: Sequence[Record]) -> None:
        # Its patterns take a while to compile, and most worker processes never need them.
        from pagepluck.core.crawl.inspection.stated_list_length import find_stated_size

        level = self._level
        following = batch.next.request.url if batch.next and batch.next.request.url != page.url else None
        # A list may have been begun in its middle, which only its addresses show.
        if task.is_later_page:
            shown = (page_step(task.request.referer or "", page.url, len(records)) or 0) + 1
        else:
            shown = page_step(page.url, following or "", len(records)) or 1
        current = max(shown, batch.number)
        batch.stated = find_stated_size(page, records, following, current, pages=level.next is not None)
        self._searches_left = _FRUITLESS_SEARCHES if batch.stated else self._searches_left - 1
        if batch.stated and isinstance(level.next, ScrollPaging):
            batch.stated.pages_left = 0  # A pager beside an endless scroll counts other steps than it does.
        # On a row's own page, a next link with no pager or total is as likely to lead to the next row's.
        if self._find_paging and (batch.stated or task.level == 0) and (rule := self._find_paging(page)):
            batch.stated = batch.stated or StatedSize()
            batch.stated.paging = rule


def _starts_with_words(data: bytes, words: str) -> bool:
    """Whether the start of a page's source, where its title is, has these words."""
    head = data[:_HINT_WITHIN]
    return words.encode() in head or html.escape(words).encode() in head
