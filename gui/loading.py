"""Bringing pages into the state, off the GUI thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from pagepluck.core.errors import PluckError
from pagepluck.core.extract.links import link_request
from pagepluck.core.fetch.addresses import to_url
from pagepluck.core.fetch.opening import open_page
from pagepluck.core.fetch.rendering import needs_browser
from pagepluck.core.model.levels import Level
from pagepluck.core.model.requests import Request
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.gui.jobs import Jobs
from pagepluck.gui.state import State
from pagepluck.gui.visit import Visit

_HISTORY = 30


class Loader(QObject):
    started = Signal(str)
    ended = Signal()
    failed = Signal(PluckError, str)
    """The error and the address. A listener may replace the notice "error" with one that has choices."""
    strayed = Signal()
    """The user opened a page other than the one that their recipe starts at."""

    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(state)
        self._state, self._jobs = state, jobs
        self.render: Callable[[Request, Recipe, Level], Visit] | None = None
        """Fetches with a browser, in a job's thread, for the levels that need one."""
        self.behind: list[Request] = []
        self.ahead: list[Request] = []

    def open(self, address: str) -> None:
        """Show a typed address or file at the top level."""
        try:
            url = to_url(address)
        except PluckError as error:
            self.failed.emit(error, address)
            return
        self._load(url, 0, self._arrived)

    def open_link(self, address: str) -> None:
        """Show a page that the shown page links to. Unlike a typed address, it may not be a local file."""
        page = self._state.page
        if page and (request := link_request(page, address)):
            self._load(request, 0, self._arrived)

    def open_start(self) -> None:
        """Show the first page that the recipe would fetch."""
        if self._state.recipe.start:
            self._load(self._state.recipe.start[0], 0, self._remember)

    def open_level(self, request: Request, depth: int, done: Callable[[Visit], object] | None = None) -> None:
        """Fetch a page as a level does, and show it, or give it to `done`."""
        self._load(request, depth, done or partial(self._state.show, depth=depth))

    def reload(self) -> None:
        """Fetch the shown page again, with the recipe's settings as they are now."""
        state = self._state
        if state.visit:
            self.open_level(state.visit.request, state.depth)

    def back(self) -> None:
        state = self._state
        if state.depth and (above := state.visits.get(state.depth - 1)):
            state.show(above, state.depth - 1)
        elif self.behind:
            self._travel(self.behind, self.ahead)

    def forward(self) -> None:
        if self.ahead:
            self._travel(self.ahead, self.behind)

    def stop(self) -> None:
        self._jobs.cancel("load")
        self.ended.emit()

    def fetcher(self, depth: int) -> Callable[[str | Request], Visit]:
        """Fetches a level's pages as a run would. Call what this returns from a job."""
        recipe, render = self._state.recipe, self.render
        level = recipe.levels[depth]

        def fetch(address: str | Request) -> Visit:
            if render and needs_browser(level, recipe.fetch):
                return render(Request(address) if isinstance(address, str) else address, recipe, level)
            response = open_page(address, recipe.fetch, recipe.start)
            return Visit.of(response.request, response, response.page(recipe.fetch.encoding))

        return fetch

    def _load(self, address: str | Request, depth: int, done: Callable[[Visit], object]) -> None:
        url = address if isinstance(address, str) else address.url

        def loaded(visit: Visit) -> None:
            if depth < len(self._state.recipe.levels):
                done(visit)
            self.ended.emit()

        def failed(error: PluckError) -> None:
            self.ended.emit()
            self.failed.emit(error, url)

        self._jobs.start("load", partial(self.fetcher(depth), address), loaded, failed)
        self.started.emit(url)

    def _travel(self, source: list[Request], target: list[Request]) -> None:
        def arrived(visit: Visit) -> None:
            source.pop()
            if left := self._state.visits.get(0):
                target.append(left.request)
            self._show_top(visit)

        self._load(source[-1], 0, arrived)

    def _arrived(self, visit: Visit) -> None:
        self._note_history(visit)
        self._show_top(visit)

    def _remember(self, visit: Visit) -> None:
        self._note_history(visit)
        self._state.show(visit, 0)

    def _note_history(self, visit: Visit) -> None:
        left = self._state.visits.get(0)
        if left and left.request != visit.request:
            self.behind[:] = [*self.behind[-_HISTORY:], left.request]
            self.ahead.clear()

    def _show_top(self, visit: Visit) -> None:
        state = self._state
        if not state.recipe.all_columns and len(state.recipe.start) < 2:
            state.start_at(visit.request.url)
        state.show(visit, 0)
        if visit.request.url not in state.recipe.start:
            self.strayed.emit()
