"""Queries and controls one page in the browser, through page.js."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, TypeVar

import msgspec

from pagepluck.core.errors import FetchError, RequestCancelled
from pagepluck.core.fetch.browser.load_errors import load_error, status_failure
from pagepluck.core.fetch.browser.protocol import BrowserReply, Call, Leave, Load
from pagepluck.core.fetch.browser.snapshot import Frame, Snapshot
from pagepluck.core.fetch.browser.xhr import XhrResponse
from pagepluck.core.fetch.linked_sheets import FetchSheets
from pagepluck.core.fetch.response import LARGEST_PAGE
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

Answer = TypeVar("Answer")
_CANCEL_CHECK_SECONDS = 0.1
_SECONDS_TO_START = 60


class XhrFailure(msgspec.Struct, frozen=True):
    """A request for the page's data that failed. The status is 0 if no answer came."""

    url: str
    status: int


class _State(msgspec.Struct):
    document: str
    url: str
    status: int
    reading: bool
    changes: int
    events: int
    requests: int
    timers: int
    failure: XhrFailure | None
    refusals: int


class _Exchange(msgspec.Struct):
    url: str
    method: str
    headers: dict[str, str]
    body: str | None
    text: str


class Activity(NamedTuple):
    """The requests, timers and DOM changes of all of a page's frames."""

    reading: bool = True
    """The page's own HTML has not all arrived."""
    version: tuple[object, ...] = ()
    """Changes whenever the DOM does."""
    events: int = 0
    requests: int = 0
    timers: int = 0
    failure: XhrFailure | None = None
    refusals: int = 0
    """How many requests for the page's data have had an error for an answer."""


class UsableElement(NamedTuple):
    """An element that is shown and not disabled."""

    number: str
    origin: str
    is_password: bool


class Tab:
    """Sends commands to one tab of the browser, and waits for their replies."""

    def __init__(
        self,
        ask: Callable[[Load | Call | Leave], Future[BrowserReply]],
        timeout: float,
        cancel: threading.Event | None = None,
        fetch_sheets: FetchSheets | None = None,
    ) -> None:
        self._fetch_sheets = fetch_sheets
        self.timeout = timeout
        self.url = ""
        self.latest = Activity()
        self.grids_as_tables = True
        self._ask = ask
        self.cancel = cancel or threading.Event()

    def load(self, task: Load, shown_url: str) -> None:
        self.url = shown_url
        self._send(task, _SECONDS_TO_START)

    def activity(self) -> Activity:
        states = self._call(_State, "state")
        if not states:
            return Activity()
        if states[0].status >= 400 and not states[0].reading:
            raise status_failure(states[0].url, states[0].status)
        self.latest = Activity(
            reading=states[0].reading,
            version=tuple((state.document, state.url, state.changes) for state in states),
            events=sum(state.events for state in states),
            requests=sum(state.requests for state in states),
            timers=sum(state.timers for state in states),
            failure=next((state.failure for state in states if state.failure), None),
            refusals=states[0].refusals,
        )
        return self.latest

    def failure(self) -> FetchError | None:
        """Return the error of a failed request for the page's data, unless it has succeeded since."""
        failed = self.activity().failure
        return status_failure(failed.url, failed.status) if failed else None

    def snapshot(self) -> Snapshot | None:
        """Take a snapshot of the DOM. None between two pages, and while a grid makes room for its columns."""
        frames = self._call(Frame, "snapshot", LARGEST_PAGE, self.grids_as_tables)
        if any(frame.redraws for frame in frames):
            return None
        if sum(frame.size for frame in frames) > LARGEST_PAGE:
            raise FetchError(
                tr(
                    "{} grew larger than {} MB in the browser, the limit for a page. "
                    "Ask the site for fewer rows a page, or leave this address out."
                ).format(self.url, LARGEST_PAGE >> 20)
            )
        return Snapshot(frames, self._fetch_sheets) if frames else None

    def responses(self) -> tuple[XhrResponse, ...]:
        """Return the JSON responses that have arrived since the last call."""
        return tuple(
            _to_xhr_response(seen) for frame in self._call(list[_Exchange], "responses") for seen in frame
        )

    def storage(self) -> list[tuple[str, dict[str, str]]]:
        """Return the top frame's origin and local storage, if it may have any."""
        return self._call(tuple[str, dict[str, str]], "storage")

    def usable(self, numbers: Sequence[str]) -> list[UsableElement]:
        found = {
            control.number: control
            for frame in self._call(list[UsableElement], "usable", numbers)
            for control in frame
        }
        return [found[number] for number in numbers if number in found]

    def do(self, name: str, *arguments: object) -> bool | None:
        """Call an action of page.js, and return its result. None if no frame handled it."""
        return next(iter(self._call(bool, name, *arguments)), None)

    def act(self, number: str, action: str, text: str | None = None) -> bool | None:
        """Click, type or choose. None if the element is gone; False if it has no such option."""
        answers = self._answers("act", number, action, text)
        # With no answer at all the page has moved on, and doing it again would press Next twice.
        return next(iter(self._decode(bool, answers)), None) if answers else True

    def rows_below(self, numbers: Sequence[str], is_virtual: bool) -> int:
        """Estimate how many undrawn rows lie below these.

        A list known to be virtual has some until its end.
        """
        return sum(self._call(int, "rowsBelow", numbers, is_virtual)) if numbers else 0

    def pause(self, seconds: float) -> None:
        if self.cancel.wait(seconds):
            raise RequestCancelled(tr("Loading {} was stopped.").format(self.url))

    def too_slow(self) -> FetchError:
        return FetchError(
            tr(
                "{} did not finish in the browser within {:g} seconds. Try again later, or raise the timeout."
            ).format(self.url, self.timeout),
            retry=True,
        )

    def _call(self, kind: type[Answer], name: str, *arguments: object) -> list[Answer]:
        return self._decode(kind, self._answers(name, *arguments))

    def _answers(self, name: str, *arguments: object) -> list[str]:
        script = f"globalThis.pluck?.(...{msgspec.json.encode([name, *arguments]).decode()})"
        return self._send(Call(script), self.timeout).answers

    def _decode(self, kind: type[Answer], answers: list[str]) -> list[Answer]:
        try:
            return [msgspec.json.decode(answer, type=kind) for answer in answers if answer != "null"]
        except msgspec.DecodeError as error:
            raise FetchError(
                tr("The scripts of {} keep it from being read. Leave this page out.").format(self.url)
            ) from error

    def _send(self, task: Load | Call, seconds: float) -> BrowserReply:
        pending: Future[Any] = self._ask(task)
        deadline = time.monotonic() + seconds
        while not wait([pending], _CANCEL_CHECK_SECONDS).done:
            self.pause(0)
            if time.monotonic() > deadline:
                raise self.too_slow()
        reply: BrowserReply = pending.result()
        if reply.failure:
            raise load_error(reply.failure, self.url)
        return reply


def _to_xhr_response(seen: _Exchange) -> XhrResponse:
    body = None if seen.body is None else seen.body.encode()
    request = Request(seen.url, seen.method, body, seen.headers.pop("content-type", None) if body else None)
    return XhrResponse(request, seen.text.encode(), headers=seen.headers)
