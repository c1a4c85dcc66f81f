"""What a run's lists came to: searches that found nothing, and lists with fewer rows than the site has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import json

from pagepluck.core.crawl.column_findings import Finding
from pagepluck.core.crawl.store.lost_categories import read_lost_categories
from pagepluck.core.crawl.store.paging_state import ListState
from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.task_types import Task
from pagepluck.core.export import Table
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Paging, Recipe, input_names, inputs_of

_NAMED = 5


class ListCount(NamedTuple):
    """How many rows one list, a first page with the pages that follow it, gave."""

    inputs: tuple[str, ...]
    address: str
    rows: int
    stated: int | None = None
    pages: tuple[int, int] | None = None
    """Where the pager names more pages than were read: both numbers."""
    chain: int = 0
    has_failure: bool = False
    is_outgrown: bool = False
    """It has no next page set, because it used to fit on one."""
    lost_category: str | None = None
    """The name of a chosen category that the menu at `address` no longer has."""

    @property
    def name(self) -> str:
        return f"“{', '.join(filter(None, self.inputs))}”" if self.inputs else self.address

    @property
    def missing(self) -> int:
        """How many rows it is known to lack."""
        return max((self.stated or 0) - self.rows, 0)

    def __str__(self) -> str:
        if self.missing:
            return tr("{} gave {:,} of {:,}").format(self.name, self.rows, self.stated)
        return tr("{} ended at page {:,} of {:,}").format(self.name, *self.pages) if self.pages else self.name


class UnreadPages(NamedTuple):
    """What is known of a level that has no next page set, though its lists go on."""

    rows_read: int
    """On the pages that go on."""
    paging: Paging | None
    """A rule that leads on, if one was looked for and found."""


class ListCounts(NamedTuple):
    """The lists of a run that the user should hear about."""

    empty: tuple[ListCount, ...] = ()
    short: tuple[ListCount, ...] = ()
    """Those that lack rows: by the site's total, by its pager, or because they never stood still."""
    unstated: int = 0
    """Lists that had rows, but no total where the recipe looks for one."""
    dropped: int = 0
    """Rows that were left out because an earlier page of their list had shown them."""
    read_again: int = 0
    """Lists that moved, and were read until they were steady."""
    findings: tuple[Finding, ...] = ()
    has_doubtful_end: bool = False
    """Some list ended at a page that may have stood in for more."""

    @property
    def lost_categories(self) -> list[str]:
        return [found.lost_category for found in self.short if found.lost_category]

    @property
    def remarks(self) -> Iterator[str]:
        if lost := [f"“{name}”" for name in self.lost_categories]:
            text = tr(
                "The menu no longer has these chosen categories, so they were not read: {}. Open the recipe "
                "and choose the categories again."
            )
            yield text.format(_join_first_few(lost))
        if outgrown := [str(found) for found in self.short if found.is_outgrown]:
            text = tr("The list now goes on over more pages, and no next page is set: {}.")
            yield text.format(_join_first_few(outgrown))
        short = [found for found in self.short if not (found.is_outgrown or found.lost_category)]
        counted = [found for found in short if found.missing or found.pages]
        if failed := [str(found) for found in counted if found.has_failure]:
            yield tr("Rows are missing because a page of the list failed: {}.").format(
                _join_first_few(failed)
            )
        if stated := [str(found) for found in counted if not found.has_failure]:
            text = tr(
                "Fewer rows came than the site says it has: {}. It may show only its first results: "
                "narrow the search, or check the next-page link."
            )
            yield text.format(_join_first_few(stated))
        if moving := [found.name for found in short if not (found.missing or found.pages)]:
            text = tr(
                "The list kept changing while it was read, so rows may be missing: {}. Read it again, or "
                "sort it by something that stays, such as the name."
            )
            yield text.format(_join_first_few(moving))
        if self.empty:
            yield tr("Nothing was found for {}.").format(
                _join_first_few([found.name for found in self.empty])
            )
        if self.unstated:
            yield tr("Lists that stated no total, and so were not checked: {:,}.").format(self.unstated)
        if self.read_again:
            yield tr("Lists that changed during the run, and were read again: {:,}.").format(self.read_again)
        if self.dropped:
            yield tr("Rows left out because an earlier page had shown them: {:,}.").format(self.dropped)

    def sheets(self, recipe: Recipe) -> Iterator[tuple[str, Table]]:
        """Yield a workbook's sheets on these lists, by name."""
        count = max((len(found.inputs) for found in (*self.empty, *self.short)), default=0)
        inputs = [Column(input_names(recipe, number + 1)[0]) for number in range(count)]
        address = Column(tr("Results page"), type="link")
        numbers = [Column(name, type="number") for name in (tr("Stated total"), tr("Rows collected"))]

        def name_cells(found: ListCount) -> tuple[str | None, ...]:
            return (*found.inputs, *[None] * (count - len(found.inputs)), found.address)

        empty = list(map(name_cells, self.empty))
        category = [Column(tr("Category"))] if self.lost_categories else []
        short = [
            (
                *name_cells(t),
                str(t.stated) if t.stated else None,
                str(t.rows),
                *[t.lost_category] * len(category),
            )
            for t in self.short
        ]
        yield tr("Found nothing"), Table((*inputs, address), lambda: iter(empty))
        yield tr("Incomplete"), Table((*inputs, address, *numbers, *category), lambda: iter(short))


def read_list_counts(store: RunStore, recipe: Recipe) -> ListCounts:
    """Compare the rows of each finished list with the total that the site stated."""
    levels, limit = recipe.levels, store.fact("max_pages")
    # The limit on pages can end a list that a browser pages through, and leaves no trace in it.
    is_limited = bool(limit) and store.count_pages_and_rows(0)[1] >= limit
    expects_all, outgrown = store.fact("expect_all"), json.decode(store.fact("outgrown") or "[]")
    has_many_starts = store.top_chain_after(store.top_chain_after(0) or 0) is not None
    short = [ListCount((), menu, 0, lost_category=name) for menu, name in read_lost_categories(store, recipe)]
    suspect: list[tuple[int, ListCount]] = []
    doubts: list[Finding] = []
    dropped = read_again = 0
    # Where one start's paging leads into another's, no start has the whole list.
    is_joined = has_many_starts and any(state.ending == "joined" for _, _, state in store.ended_lists())
    for task, address, state in store.ended_lists():
        level = levels[task.level]
        dropped += state.dropped
        read_again += state.recovered > 0 and state.ending != "unsteady"
        if state.doubt:
            doubts.append(Finding(*state.doubt, task.level))
        if state.ending == "cut" or (task.level == 0 and (is_limited or (is_joined and not level.total))):
            continue
        count = _count(task, address, state)
        if task.level in outgrown and state.goes_on:
            short.append(count._replace(is_outgrown=True))
        elif state.is_short and (level.next is not None or level.total or expects_all):
            short.append(count._replace(has_failure=store.has_unread(task.chain)))
        elif (state.is_short or count.missing) and not is_limited:
            # Several starts with no paging are usually the pages of one list.
            is_one_page = level.next is None and has_many_starts and not (task.level or count.inputs)
            suspect += [] if is_one_page else [(task.level, count)]
    empty, unstated = _empty_and_unstated(store, recipe)
    if jumped := dict.fromkeys(_jumped_searches(store, empty)):
        empty = tuple(found for found in empty if found not in jumped)
        text = tr("These searches led to no list, perhaps straight to their one result, and gave no row: {}.")
        names = _join_first_few([found.name for found in jumped])
        doubts.insert(0, Finding(text.format(names), next(iter(jumped)).address))
    findings = (*doubts[:_NAMED], *_describe_suspect(suspect, recipe))
    return ListCounts(empty, tuple(short), unstated, dropped, read_again, findings, bool(doubts))


def find_unread_pages(store: RunStore, recipe: Recipe) -> dict[int, UnreadPages]:
    """Return, by depth, the levels whose lists go on though they have no next page set."""
    found: dict[int, UnreadPages] = {}
    levels = recipe.levels
    for task, _, state in store.ended_lists():
        if levels[task.level].next is None and state.stated and state.goes_on:
            rows, paging = found.get(task.level, (0, None))
            found[task.level] = UnreadPages(rows + state.rows, paging or state.stated.paging)
    return found


def _count(task: Task, address: str, state: ListState) -> ListCount:
    pages = (state.pages, state.promised_pages) if state.lacks_pages else None
    return ListCount(inputs_of(task.request.keyword), address, state.rows, state.expected, pages, task.chain)


def _describe_suspect(lists: list[tuple[int, ListCount]], recipe: Recipe) -> Iterator[Finding]:
    for depth, level in enumerate(recipe.levels):
        if found := [count for at, count in lists if at == depth]:
            text = (
                tr("The site shows more than was read, as no next page is set: {}.")
                if level.next is None
                else tr("A number on the page suggests that the list is longer: {}.")
            )
            yield Finding(text.format(_join_first_few(list(map(str, found)))), found[0].address, depth)


def _empty_and_unstated(store: RunStore, recipe: Recipe) -> tuple[tuple[ListCount, ...], int]:
    """Return the searches with no rows, and how many lists stated no total."""
    empty, unstated = [], 0
    for depth, level in enumerate(recipe.levels):
        is_search = depth == 0 and recipe.fetch.searches
        for task, address, rows in store.finished_chains(depth) if is_search or level.total else ():
            # Rows that were left out on purpose were found all the same.
            if is_search and not rows and task.request.keyword and not store.fact(f"passed {task.chain}"):
                empty.append(ListCount(inputs_of(task.request.keyword), address, 0, chain=task.chain))
            unstated += bool(rows and level.total) and store.list_state(task.chain).stated is None
    return tuple(empty), unstated


def _jumped_searches(store: RunStore, empty: Sequence[ListCount]) -> list[ListCount]:
    """Return the searches that ended on a page of their own. One that several end on says "no results"."""
    pages = {found: store.fact(f"jumped {found.chain}") for found in empty}
    counts = Counter(pages.values())
    return [found for found, page in pages.items() if page is not None and counts[page] == 1]


def _join_first_few(names: list[str]) -> str:
    more = [tr("and {:,} more").format(len(names) - _NAMED)] if len(names) > _NAMED else []
    return "; ".join(names[:_NAMED] + more)
