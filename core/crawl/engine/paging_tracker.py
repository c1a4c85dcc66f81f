"""Following each list from page to page: where it ends, what it repeats, and whether it has moved."""

from collections.abc import Callable
from itertools import compress

from pagepluck.core.crawl.engine.repeated_rows import EarlierRows
from pagepluck.core.crawl.inspection.url_page_numbers import counts_pages, extrapolate_url, is_dated
from pagepluck.core.crawl.store.paging_state import SMALLEST_FULL_PAGE, Gap, ListState
from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.task_types import Batch, Fault, Task, chain_mark, request_key
from pagepluck.core.document import Page
from pagepluck.core.errors import PageError
from pagepluck.core.extract import next_request
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, pages_in_browser, paging_kind

MOST_GAPS = {"repeats": 2, "missing": 3, "counter": 4, "link": 8, "calendar": 40}
"""Pages in a row with no new rows, at which a list that promises no more is taken to have ended."""
MOST_READINGS = 5
_READINGS_IF_MOVED = 3
"""Of a list that moves again while a reading finds nothing that was missed."""
_FEWEST_PAGES_TO_RECHECK = 3
_SIZES_KEPT = 4
_NOT_FOUND = (404, 410)
_BAD_REQUEST = (400, 416, 422)

Queue = Callable[[list[tuple[bytes, Task]]], int]
"""Adds tasks under their keys, and counts those that were new."""


class ListTracker:
    """Decides, for each page of a list, which rows are new and which page comes next."""

    def __init__(self, store: RunStore, recipe: Recipe, queue: Queue) -> None:
        self._store, self._queue = store, queue
        self._levels = recipe.levels
        self.pages_left: dict[int, int] = {}
        """For each top-level list that is being read and states its size: an estimate."""
        self._verifies = recipe.verify and recipe.site is None

    def tracks(self, task: Task) -> bool:
        """Whether a task is a page of a level that pages."""
        return task.level >= 0 and self._levels[task.level].next is not None

    def note_single_page(self, task: Task, batch: Batch) -> None:
        """Keep what a page of a level without paging says of its list."""
        if batch.stated:
            rows = batch.passed + sum(row.role == "record" for row in batch.rows)
            state = ListState(rows, stated=batch.stated, pages=1, ending="read")
            state.promised_pages = 1 + batch.stated.pages_left
            self._store.save_list(task.chain, state)

    def add_page(self, task: Task, batch: Batch) -> Fault | bool:
        """Take the repeated rows out of a batch, and queue the next page.

        Returns whether the batch is to be stored, or why the page is not the one that was asked for.
        """
        state = self._store.list_state(task.chain)
        in_browser = pages_in_browser(self._levels[task.level])
        earlier = EarlierRows(batch, state, self._store.seen_rows(task.chain, batch.identities))
        if task.is_recheck:
            state.moved |= earlier.has_new_head() if state.slid else earlier.has_gained_from_behind()
            if batch.is_blank:
                self._doubt_end(state)
            self._store.save_list(task.chain, state)
            return False
        if task.is_repair and batch.is_blank:
            has_notice = batch.outline is not None and batch.outline.has_notice
            if task.may_be_empty and (has_notice or not counts_pages(task.request.url)):
                return False
            text = tr(
                "{} has no rows, though the list goes on. Open it to see why, then retry the failed pages."
            )
            return Fault(text.format(task.request.url), retry=not task.request.once, heading="")
        if batch.identities and not in_browser and self._is_repeat(task, batch, state, earlier):
            return self._add_repeat(task, batch, state)
        self._note_stated(batch, state)
        if state.reading:
            batch.rows = [row for row in batch.rows if row.role == "record" and not batch.is_blank]
        if batch.identities:
            self._add_rows(task, batch, state, earlier)
        if not task.is_repair:
            state.pages = max(state.pages, batch.number)
            state.ending = "cut" if batch.ends else state.ending
            if batch.is_blank and not in_browser:
                self._add_blank(task, batch, state)
            else:
                self._queue_next(task, batch.next, state)
        self._store.save_list(task.chain, state)
        if task.level == 0:
            self._estimate(task, state)
        # Of several empty pages in a row, only the first counts as a page of the run.
        return bool(batch.rows) or not (state.reading or (batch.is_blank and state.gaps[1:]))

    def may_have_ended(self, task: Task, fault: Fault) -> bool:
        """Whether a page that failed may lie beyond the end of its list. If so, the next one is tried."""
        if task.is_recheck:
            if fault.heading is not None:
                self._doubt_end(self._store.list_state(task.chain))
            return not (fault.block_kind or fault.fatal)
        if not task.is_later_page or task.is_repair or fault.block_kind or fault.fatal:
            return False
        state = self._store.list_state(task.chain)
        if not self._is_end_of_list_fault(task, fault, state):
            return False
        if fault.heading is not None and not (
            state.gaps or state.has_all_rows or (task.is_guess and state.ended_short)
        ):
            text = tr("Paging ended at a page that says “{}”. Check that the list really ends there.")
            state.doubt = text.format(fault.heading), task.request.url
        state.gaps.append(Gap(task.id, is_suspect=True))
        if task.is_guess and self._should_page_on(state, "missing"):
            self._queue_next(task, self._guess_next(task), state)
        self._store.save_list(task.chain, state)
        return True

    def conclude(self, task: Task) -> None:
        """Finish a list that has no page left, or queue it again if its rows have moved."""
        if self._store.has_unread(task.chain):
            return
        self.pages_left.pop(task.chain, None)
        state = self._store.list_state(task.chain)
        first = self._store.task(task.chain)
        can_repeat = self._verifies and not first.request.once and state.ending != "joined"
        if state.moved and state.slid:
            for page, count in state.slid:
                state.rows -= (dropped := self._store.drop_first_rows(task.chain, page, count))
                state.dropped += dropped
            state.slid = []
        if can_repeat and self._needs_another_reading(state):
            if state.tries < (2 * MOST_READINGS if state.lacks_rows and state.late_rows else MOST_READINGS):
                self._read_again(first, state)
                return
            state.ending = "unsteady"
        elif can_repeat and self._needs_recheck(first, state):
            state.rechecked = True
            recheck = Task(first.request, first.level, chain=task.chain, is_recheck=True)
            self._queue([(request_key(first.request, first.level, task.chain, -1), recheck)])
        elif not (state.is_notable or self._levels[task.level].total):
            # A run may have a short list for each of 100,000 rows.
            self._store.forget_list(task.chain)
            return
        state.ending = state.ending or "read"
        self._store.save_list(task.chain, state)

    def retry(self, chain: int) -> None:
        """Read a list again that was left incomplete before the run was resumed."""
        first, state = self._store.task(chain), self._store.list_state(chain)
        if self.tracks(first) and not (first.request.once or self._store.has_unread(chain)):
            state.tries = 0
            self._read_again(first, state)

    def _estimate(self, task: Task, state: ListState) -> None:
        if (left := state.stated_pages - state.pages) > 0:
            self.pages_left[task.chain] = left
        else:
            self.pages_left.pop(task.chain, None)

    def _read_again(self, first: Task, state: ListState) -> None:
        """Queue a list's first page once more. Only the rows that it lacks will be added."""
        state.begin_again()
        again = Task(first.request, first.level, chain=first.chain, names=first.names, hint=first.hint)
        self._queue([(request_key(first.request, first.level, first.chain, 0, state.reading), again)])
        self._store.save_list(first.chain, state)

    def _needs_another_reading(self, state: ListState) -> bool:
        if not state.reading:
            return state.moved or (state.had_blank and state.lacks_rows)
        # A deleted row that was collected makes up the count for one that was missed.
        if state.has_all_rows and not (state.moved and state.total_changed):
            return False
        is_doubted = state.moved and (state.lacks_rows or state.total_changed)
        return state.late_rows > 0 or (is_doubted and state.tries < _READINGS_IF_MOVED)

    def _needs_recheck(self, first: Task, state: ListState) -> bool:
        """Whether to look at the first page again, as nothing else would show that rows were deleted."""
        if state.rechecked or state.reading or first.request.keyword or first.request.method != "GET":
            return False
        if pages_in_browser(self._levels[first.level]) or first.request.url.startswith("file:"):
            return False
        is_long = state.pages >= _FEWEST_PAGES_TO_RECHECK and state.ending != "cut"
        return bool(state.slid) or (is_long and not state.has_all_rows)

    def _is_repeat(self, task: Task, batch: Batch, state: ListState, earlier: EarlierRows) -> bool:
        if not task.is_repair and earlier.is_repeated_page():
            return True
        is_new = self._store.add_mark(chain_mark(task.chain, state.reading, batch.fingerprint))
        # Within the list's stated length, known rows in other places show that it has moved.
        if (
            batch.has_keys
            and not task.is_repair
            and batch.number <= state.stated_pages
            and earlier.has_moved_rows()
        ):
            return False
        if is_new and batch.has_keys and earlier.has_only_known_rows():
            state.moved = True
            return True
        return not is_new

    def _add_repeat(self, task: Task, batch: Batch, state: ListState) -> Fault | bool:
        # On many sites page 0 and page 1 are the same.
        is_start = task.number == 2 and task.is_guess
        is_promised = state.lacks_pages or task.is_promised or (state.lacks_rows and not state.ended_short)
        if task.is_repair or (
            is_promised and self._verifies and not (is_start or state.moved or state.gaps[1:])
        ):
            text = tr("{} only repeats an earlier page, though the list goes on. Retry the failed pages.")
            return Fault(text.format(task.request.url), retry=not task.request.once, heading="")
        is_sent_back = (batch.url != task.request.url or self._leads_back(task, batch)) and extrapolate_url(
            task.request.referer or "", task.request.url
        )
        if is_sent_back and not (state.gaps or state.ended_short or state.has_all_rows):
            text = tr(
                "Page {:,} of the list led back to an earlier page. Check that the list really ends there."
            )
            state.doubt = text.format(task.number), task.request.url
        state.gaps.append(Gap(task.id, is_suspect=not (is_start or state.moved)))
        state.repeats += 1
        if state.repeats < MOST_GAPS["repeats"]:
            self._queue_next(task, self._guess_next(task) if is_sent_back else batch.next, state)
        self._store.save_list(task.chain, state)
        return False

    def _leads_back(self, task: Task, batch: Batch) -> bool:
        """Whether a page's next link goes to a page before the one that led here."""
        if batch.next is None or batch.next.request.url in (task.request.url, task.request.referer):
            return False
        return self._store.chain_of(request_key(batch.next.request, task.level)) == task.chain

    def _add_blank(self, task: Task, batch: Batch, state: ListState) -> None:
        state.had_blank = True
        # A notice such as "session expired" may stand under the list's own heading, in place of its rows.
        is_sudden = (
            self._verifies
            and batch.next is None
            and task.is_later_page
            and not (task.is_guess or state.gaps or state.ended_short or state.has_all_rows)
        )
        state.gaps.append(Gap(task.id, is_suspect=is_sudden))
        if batch.next is None:
            # The site's own links led through several empty pages to its last one.
            if state.gaps[1:] and state.has_only_full_pages and not task.is_guess:
                self._refetch_gaps(state, all_of_them=self._has_unexplained_gaps(task, state))
            self._queue_next(task, self._guess_next(task) if is_sudden else None, state)
            return
        kind = "calendar" if is_dated(task.request.url) else "counter" if batch.next.is_guess else "link"
        if self._should_page_on(state, kind):
            self._queue_next(task, batch.next, state)
        elif kind == "calendar" and not state.has_all_rows:
            text = tr("Paging ended after {:,} empty pages in a row. Check that nothing comes later.")
            state.doubt = text.format(len(state.gaps)), task.request.url

    def _should_page_on(self, state: ListState, kind: str) -> bool:
        """Whether to go on past a page with no new rows."""
        if state.lacks_pages and len(state.gaps) < MOST_GAPS["calendar"]:
            return True
        if state.has_all_rows:
            return False
        if (
            kind in ("counter", "missing")
            and not state.lacks_rows
            and (state.ended_short or len(state.sizes) < 2)
        ):
            return False
        return len(state.gaps) < MOST_GAPS[kind]

    def _is_end_of_list_fault(self, task: Task, fault: Fault, state: ListState) -> bool:
        if state.repeats or (state.gaps and task.is_guess):
            return fault.heading is not None or fault.status not in (None, 429)
        is_named = state.lacks_pages or task.is_promised or (task.is_linked and not state.ended_short)
        if fault.heading is not None:
            may_be_last = task.is_guess or state.ended_short
            is_promised = is_named or state.lacks_rows
            return bool(fault.heading) and (state.has_all_rows or (may_be_last and not is_promised))
        if not task.is_guess or (self._verifies and is_named and not state.has_all_rows):
            return False
        if state.has_all_rows:
            return fault.status not in (None, 429)
        # "Bad request" may also mean that the site shows no more of what it has.
        return fault.status in _NOT_FOUND or (fault.status in _BAD_REQUEST and state.ended_short)

    def _note_stated(self, batch: Batch, state: ListState) -> None:
        if (stated := batch.stated) is None:
            return
        if stated.pages_left:
            state.promised_pages = max(state.promised_pages, batch.number + stated.pages_left)
        first = state.stated
        if first is None or first.rows is None:
            state.stated = stated if batch.number == 1 else first
        elif stated.rows and _wording(stated.quote) == _wording(first.quote):
            if stated.rows != state.last_total:
                state.total_changed = True
                state.moved |= batch.number > 1
            # Rows that arrive later need not be collected, and those that have left cannot be.
            first.rows = min(first.rows, stated.rows)
        else:
            return
        state.last_total = stated.rows

    def _add_rows(self, task: Task, batch: Batch, state: ListState, earlier: EarlierRows) -> None:
        found = earlier.compare()
        self._store.save_seen_rows(task.chain, found.seen)
        state.moved |= found.moved and not task.is_repair
        state.rows += found.new.count(True)
        if found.slid and not batch.passed:
            state.slid.append((task.id, found.slid))
        if not all(kept := list(compress(found.new, batch.wanted)) if batch.wanted else found.new):
            state.dropped += 0 if state.reading else kept.count(False)
            _keep_only(batch, kept)
        if task.is_repair:
            return
        state.sizes = (*state.sizes, len(batch.identities))[-_SIZES_KEPT:]
        self._refetch_gaps(state, all_of_them=bool(state.gaps) and self._is_hole(task, state))
        state.gaps, state.repeats, state.doubt = [], 0, None

    def _is_hole(self, task: Task, state: ListState) -> bool:
        """Whether the pages before were empty among pages of one size, which leave no room for that."""
        *before, size = state.sizes
        # The last page may be short, and two small pages may be of one size by chance.
        is_even = len(set(before)) == 1 and (
            size <= before[0] if before[1:] else size == before[0] >= SMALLEST_FULL_PAGE
        )
        is_even = is_even and (len(state.gaps) == 1 or before[0] >= SMALLEST_FULL_PAGE)
        return is_even and self._has_unexplained_gaps(task, state)

    def _has_unexplained_gaps(self, task: Task, state: ListState) -> bool:
        were_empty = not (state.repeats or any(gap.is_suspect for gap in state.gaps))
        # Where the site states its total, that tells whether rows are missing.
        is_counted = state.stated and state.stated.certain and state.expected
        return were_empty and not (is_counted or is_dated(task.request.url))

    def _refetch_gaps(self, state: ListState, *, all_of_them: bool) -> None:
        """Ask again for the pages that gave nothing: the suspect ones, or the merely empty ones too."""
        for gap in state.gaps if self._verifies else ():
            if gap.is_suspect or all_of_them:
                missed = self._store.task(gap.task)
                missed.may_be_empty = not gap.is_suspect and len(state.gaps) > 1
                self._refetch_gap(missed, state)

    def _doubt_end(self, state: ListState) -> None:
        """Ask again for the empty page that ended a list, now that its first page shows no rows either."""
        if state.gaps and not state.ended_short:
            self._refetch_gap(self._store.task(state.gaps[0].task), state)

    def _refetch_gap(self, missed: Task, state: ListState) -> None:
        """Ask again for a page that was taken for the end, now that the list has gone on after it."""
        missed.is_repair, missed.is_guess = True, False
        key = request_key(missed.request, missed.level, missed.chain, missed.number, state.reading, -1)
        self._queue([(key, missed)])

    def _guess_next(self, task: Task) -> Task | None:
        """Return the page after one that did not come, if its address can be worked out."""
        rule, request = self._levels[task.level].next, task.request
        assert rule is not None
        if paging_kind(rule).guesses:
            try:
                found = next_request(Page.from_bytes(b"", request.url), rule, request)
            except PageError:
                found = None
        else:
            url = extrapolate_url(request.referer or "", request.url) if request.method == "GET" else None
            found = request.but(url=url, referer=request.url) if url else None
        return task.following(found, is_guess=True, bound=task.bound) if found else None

    def _queue_next(self, task: Task, following: Task | None, state: ListState) -> None:
        """Queue the next page, unless the paging has been there."""
        if following is None:
            return
        request, level, chain = following.request, task.level, task.chain
        scope = (chain, 0, state.reading) if state.reading else (chain,)
        if request.method != "GET" or following.bound:
            # A site that keeps the page number in its session gets the very same POST for each page.
            self._queue([(request_key(request, level, *scope, following.number), following)])
            return
        shared = request_key(request, level)
        if self._store.id_of(shared) == chain:
            return
        # Below the top, two rows may lead into the same pages, and each must get all of them.
        key = request_key(request, level, *scope) if level or state.reading else shared
        if not self._queue([(key, following)]) and self._store.chain_of(key) != chain:
            state.ending = "joined"


def _wording(quote: str) -> str:
    return "".join(filter(str.isalpha, quote))


def _keep_only(batch: Batch, kept: list[bool]) -> None:
    """Drop some of a batch's records, and the detail pages that only they lead to."""
    records = [row for row in batch.rows if row.role == "record"]
    unwanted = {row.below for row in records} - {row.below for row in compress(records, kept)}
    batch.rows = [*compress(records, kept), *(row for row in batch.rows if row.role != "record")]
    batch.found = [(key, found) for key, found in batch.found if key not in unwanted]
