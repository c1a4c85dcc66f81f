"""The session of a recipe that signs in by the steps on its start page."""

import threading
from collections.abc import Callable

from pagepluck.core.fetch.addresses.typed import first_url
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.rendering.renderer import Renderer
from pagepluck.core.fetch.session import Session, wall_error
from pagepluck.core.model.levels import Level
from pagepluck.core.model.requests import Request


class StepsSession(Session):
    """The run's first page begins it. `browser` gives the run's renderer."""

    def __init__(self, client: Client, top: Level, browser: Callable[[], Renderer]) -> None:
        super().__init__(client.line, first_url(client.starts[0]))
        self._top = top
        self._browser = browser

    def _sign_in(self, cancel: threading.Event | None) -> None:
        if not self._browser().replay(Request(self._url), self._top, cancel):
            raise wall_error(Request(self._url), ended=True)
