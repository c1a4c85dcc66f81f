"""Fetching pages in the background and showing them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from pagepluck.core.errors import PluckError
from pagepluck.core.extract import link_request
from pagepluck.core.inputs import PreviewClient, may_change_site, prepare_fetching
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import Recipe, Request, first_url, is_unused, with_start
from pagepluck.core.secrets import redact_address
from pagepluck.gui.background_tasks import TaskPool, ignore
from pagepluck.gui.state import WindowState

_HISTORY = 30


class PageLoader(QObject):
    """Loads pages into the state, and keeps the history for Back and Forward."""

    started = Signal(str)
    ended = Signal()
    failed = Signal(PluckError, str)
    """The error and the address. A listener may replace the error notice with one that has choices."""
    held_back = Signal(str, object)
    """A request that may change something was not sent. With its address, and a function that sends it."""
    left_start = Signal(str)
    """The user opened a page other than the one that their recipe starts at."""

    def __init__(self, state: WindowState, tasks: TaskPool) -> None:
        super().__init__(state)
        self._task, self._warm_up_task = tasks.slot(), tasks.slot()
        self._state = state
        self._client: PreviewClient | None = None
        self.behind: list[Request] = []
        self.ahead: list[Request] = []
        self.find_way_back: Callable[[], Callable[[], object] | None] = lambda: None
        """Gives what Back does in place of using the history, as when data is shown in place of its page."""
        for history in (self.behind, self.ahead):
            state.recipe_replaced.connect(history.clear)

    @property
    def busy(self) -> bool:
        return self._task.busy

    @property
    def can_go_back(self) -> bool:
        return bool(self.behind or self._state.depth or self.find_way_back())

    def warm_up(self) -> None:
        """Prepare for the first page while the user is still finding its address."""
        self._warm_up_task.start(prepare_fetching, failed=ignore)

    def open(self, address: str) -> None:
        """Show a typed address or file at the top level."""
        # The keyring, which takes any key in the address, may be slow to answer.
        work = partial(redact_address, address)
        self._task.start(work, self._open_typed, lambda error: self.failed.emit(error, address))

    def open_link(self, address: str) -> None:
        """Show a page that the shown page links to. Unlike a typed address, it may not be a local file."""
        page = self._state.page
        if page and (request := link_request(page, address)):
            self._load(request, 0, self._show_linked)

    def open_start(self, *, confirmed: bool = False) -> None:
        """Show the first page that the recipe would fetch. `confirmed`: the user has asked to send it."""
        if self._state.recipe.start:
            self._load(self._state.recipe.start[0], 0, self._show_start, confirmed=confirmed)

    def open_level(
        self, request: str | Request, depth: int, done: Callable[[PageVisit], object] | None = None
    ) -> None:
        """Fetch a page as a level does, and show it, or give it to `done`."""
        self._load(request, depth, done or partial(self._state.show, depth=depth))

    def open_computed(self, find: Callable[[], Request]) -> None:
        """Show at the top level the page of the request that `find` returns in a task."""
        self._task.start(find, partial(self.open_level, depth=0))

    def reload(self) -> None:
        """Fetch the shown page again, with the recipe's settings as they are now."""
        state, self._client = self._state, None
        if state.visit:
            self.open_level(state.visit.request, state.depth)

    def back(self) -> None:
        state = self._state
        if state.depth and (above := state.visits.get(state.depth - 1)):
            state.show(above, state.depth - 1)
        elif go_back := self.find_way_back():
            go_back()
        elif self.behind:
            self._go_through_history(self.behind, self.ahead)

    def forward(self) -> None:
        if self.ahead:
            self._go_through_history(self.ahead, self.behind)

    def stop(self) -> None:
        self._task.cancel()
        self.ended.emit()

    def fetcher(self, depth: int, recipe: Recipe | None = None) -> Callable[[str | Request], PageVisit]:
        """Return a function that fetches a level's pages as a run would. Call that from a task."""
        recipe = recipe or self._state.recipe
        client, level = self._client_for(recipe), recipe.levels[depth]
        above = recipe.levels[depth - 1] if depth else None
        return lambda address: PageVisit.of(client.open(address, level, depth, above))

    def with_contact_pages(self) -> Callable[[PageVisit], PageVisit]:
        """Return a function that adds to a visit the contact pages that the shown level needs."""
        contacts, level = self._client_for(self._state.recipe).contacts, self._state.level
        return lambda visit: visit.with_page(contacts.attach(visit.page, level))

    def _client_for(self, recipe: Recipe) -> PreviewClient:
        if not self._client or (self._client.fetch, self._client.starts) != (recipe.fetch, recipe.start):
            self._client = PreviewClient(recipe.fetch, recipe.start)
        return self._client

    def _load(
        self,
        address: str | Request,
        depth: int,
        done: Callable[[PageVisit], object],
        recipe: Recipe | None = None,
        *,
        confirmed: bool = False,
    ) -> None:
        url = address if isinstance(address, str) else address.url
        if not confirmed and may_change_site(address, recipe or self._state.recipe):
            self.stop()
            self.held_back.emit(url, partial(self._load, address, depth, done, recipe, confirmed=True))
            return

        def loaded(visit: PageVisit) -> None:
            if depth < len(self._state.recipe.levels):
                done(visit)
            self.ended.emit()

        def failed(error: PluckError) -> None:
            self.ended.emit()
            self.failed.emit(error, url)

        self._task.start(partial(self.fetcher(depth, recipe), address), loaded, failed)
        self.started.emit(url)

    def _open_typed(self, address: str) -> None:
        arrived = partial(self._show_linked, typed=address)
        recipe = self._state.recipe
        fresh = self._may_change_start() and address not in recipe.start
        self._load(address, 0, arrived, with_start(recipe, address) if fresh else recipe)

    def _go_through_history(self, source: list[Request], target: list[Request]) -> None:
        def arrived(visit: PageVisit) -> None:
            source.pop()
            if left := self._state.visits.get(0):
                target.append(left.request)
            self._show_top(visit, visit.request.url)

        self._load(source[-1], 0, arrived)

    def _show_linked(self, visit: PageVisit, typed: str | None = None) -> None:
        self._note_history(visit)
        self._show_top(visit, typed or visit.request.url)

    def _show_start(self, visit: PageVisit) -> None:
        self._note_history(visit)
        self._state.show(visit, 0)

    def _note_history(self, visit: PageVisit) -> None:
        left = self._state.visits.get(0)
        if left and left.request != visit.request:
            self.behind[:] = [*self.behind[-_HISTORY:], left.request]
            self.ahead.clear()

    def _may_change_start(self) -> bool:
        recipe = self._state.recipe
        return is_unused(recipe) and len(recipe.start) < 2

    def _show_top(self, visit: PageVisit, address: str) -> None:
        state = self._state
        if self._may_change_start() and address not in state.recipe.start:
            state.start_afresh(with_start(state.recipe, address))
        elif not state.recipe.start:
            state.edit(self.tr("Change the start"), state.recipe.but(start=(address,)))
        state.show(visit, 0)
        if {address, visit.request.url}.isdisjoint(
            [*state.recipe.start, *map(first_url, state.recipe.start[:1])]
        ):
            self.left_start.emit(address)
