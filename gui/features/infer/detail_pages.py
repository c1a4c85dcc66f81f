"""Detail pages: adding a level, opening a sample of it, and fetching a few siblings to compare."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from pagepluck.core.errors import PluckError
from pagepluck.core.preview import PageVisit, row_links, sample_sibling_links
from pagepluck.core.recipe import Column, Recipe, Request, with_followed_link
from pagepluck.gui.background_tasks import TaskSlot
from pagepluck.gui.window_frame import Shell


class DetailPages(QObject):
    """Adds a level below the list, and fetches sample pages of it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._sample_tasks: defaultdict[int, TaskSlot] = defaultdict(
            partial(shell.tasks.slot, until=shell.state.recipe_replaced)
        )
        self._links_task = shell.tasks.slot(until=shell.state.recipe_replaced)
        self._awaited: dict[int, list[str]] = {}
        """The addresses of each level's sample pages that have not arrived yet."""
        shell.state.recipe_replaced.connect(self._awaited.clear)

    def follow(self, column: Column) -> None:
        state = self._state
        state.edit(self.tr("Add a detail page"), with_followed_link(state.recipe, state.depth, column))
        self._open_samples()

    def go_to(self, depth: int, then: Callable[[], object] = lambda: None) -> None:
        """Show a level. One that has no page yet is reached through the links of the level above.

        `then` is called once such a page has come.
        """
        state = self._state
        if visit := state.visits.get(depth):
            state.show(visit, depth)
        elif depth == 0:
            self._shell.loader.open_start()
        else:
            nearest = max((at for at in state.visits if at < depth), default=None)
            if nearest is not None:
                state.show(state.visits[nearest], nearest)
                is_far = depth > nearest + 1
                self._open_samples(partial(self.go_to, depth, then) if is_far else then)

    def put_above(self, text: str, recipe: Recipe, then: Callable[[], object]) -> None:
        """Take a recipe with a new top level, whose links lead to pages like those that it was made on."""
        state = self._state
        page, has_rows = state.page, bool(state.preview.rows)
        state.put_above(text, recipe)
        if page:
            opened = partial(self._open, 1, then=then, stay=has_rows)
            self._links_task.compute(partial(row_links, page, recipe), opened, lane="recipe")

    def refetch_samples(self) -> None:
        """Fetch the shown level's sample pages again, as when JavaScript has been switched on for it."""
        state, depth = self._state, self._state.depth
        self._sample_tasks[depth].cancel()
        links = list(dict.fromkeys([*state.samples.pop(depth, {}), *self._awaited.pop(depth, [])]))
        if links and (above := state.visits.get(depth - 1)):
            requests = [Request(link, referer=above.page.url) for link in links]
            self._add_sample_and_fetch_next(depth, requests[0], requests, None)

    def _open_samples(self, then: Callable[[], object] = lambda: None) -> None:
        state = self._state
        if state.page:
            work = partial(row_links, state.page, state.level)
            self._links_task.compute(work, partial(self._open, state.depth + 1, then=then), lane="recipe")

    def _open(
        self,
        depth: int,
        links: list[Request | None],
        then: Callable[[], object] = lambda: None,
        stay: bool = False,
    ) -> None:
        """Open a level's first link and sample its siblings. With `stay`, the shown page is the first."""
        state, requests = self._state, list(dict.fromkeys(filter(None, links)))
        if depth >= len(state.recipe.levels):
            return
        if not requests:
            self._shell.report(
                PluckError(self.tr("No row has a link to a page there. Choose another column."))
            )
            return
        self._sample_tasks[depth].cancel()
        state.samples.pop(depth, None)
        shown = state.visits.get(depth) if stay else None
        first = shown.request if shown else requests[0]
        siblings = sample_sibling_links(first, requests)

        def opened(visit: PageVisit) -> None:
            if visit is not shown:
                state.show(visit, depth)
            self._add_sample_and_fetch_next(depth, first, siblings, visit)
            then()

        if shown:
            opened(shown)
        else:
            self._shell.loader.open_level(first, depth, opened)

    def _add_sample_and_fetch_next(
        self, depth: int, request: Request, siblings: list[Request], visit: PageVisit | None
    ) -> None:
        state = self._state
        if depth >= len(state.recipe.levels):
            self._awaited.pop(depth, None)
            return
        self._awaited[depth] = [sibling.url for sibling in siblings]
        if visit:
            state.add_sample(depth, request.url, visit)
        if siblings:
            fetch = partial(
                _fetch_later, self._shell.loader.fetcher(depth), siblings[0], state.recipe.fetch.delay
            )
            then = partial(self._add_sample_and_fetch_next, depth, siblings[0], siblings[1:])
            # A sibling that fails is only one example fewer. The run will report it.
            self._sample_tasks[depth].start(fetch, then, lambda error: then(None))


def _fetch_later(fetch: Callable[[Request], PageVisit], request: Request, delay: float) -> PageVisit:
    time.sleep(delay)
    return fetch(request)
