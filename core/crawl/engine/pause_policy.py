"""When a challenge or a login pauses a run for the user, and when it only fails one page."""

from typing import Literal, NamedTuple

from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.task_types import Fault, Task, digest
from pagepluck.core.document import site_of
from pagepluck.core.errors import BlockKind
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, Request, first_url

PauseMode = Literal["once", "ask", "passed"]
"""`once`: a page that has halted the run before now fails instead. `ask`: someone is there to be shown it.
`passed`: the same, and they have just dealt with one, in the session that the run goes on with."""

_LOGINS_IN_A_ROW = 3
_WRONG_PAGES_IN_A_ROW = 8


class Halt(NamedTuple):
    """The page at which a run paused for the user."""

    block_kind: BlockKind
    request: Request
    heading: str | None = None

    def __str__(self) -> str:
        if self.block_kind == "consent":
            return tr("{} asks for your consent or choice before it goes on.").format(
                site_of(self.request.url)
            )
        if self.block_kind == "wrong page":
            text = tr("{} keeps showing another page than the one asked for: “{}”.")
            return text.format(site_of(self.request.url), self.heading)
        if self.block_kind == "login":
            return tr("{} asks you to sign in.").format(site_of(self.request.url))
        return tr("{} has put up a check for robots.").format(site_of(self.request.url))


class PausePolicy:
    """Decides which failed pages pause the run."""

    def __init__(self, store: RunStore, recipe: Recipe, mode: PauseMode) -> None:
        self._store = store
        self._mode = mode
        self._home = site_of(first_url(recipe.start[0]))
        self._is_whole_site = recipe.site is not None
        self._is_list_of_sites = bool(recipe.kept_table) and len(set(map(site_of, recipe.start))) > 1
        """Each row then says why its address failed, and the other sites go on."""
        self._logins = 0
        self._wrong_pages: set[int] = set()
        """The tasks that have got a wrong page, and are still being retried."""
        self._wrong_in_a_row = 0

    def note(self, task: Task, fault: Fault | None) -> None:
        """Count the wrong pages in a row. Only first tries count, as retries bunch together."""
        if fault is None:
            self._wrong_in_a_row = 0
        elif fault.heading and task.id not in self._wrong_pages:
            self._wrong_pages.add(task.id)
            self._wrong_in_a_row += 1

    def halts(self, task: Task, fault: Fault | None, *, site_has_answered: bool) -> bool:
        """Whether this page pauses the run. Call it for every page that ends.

        One of many sites that never lets a program in pauses nothing.
        """
        self._logins = self._logins + 1 if fault and fault.block_kind == "login" else 0
        request = task.request
        self._wrong_pages.discard(task.id)
        if self._is_list_of_sites:
            return False
        if fault and fault.heading and not fault.block_kind and self._wrong_in_a_row >= _WRONG_PAGES_IN_A_ROW:
            fault.block_kind = "wrong page"
            return self._store.add_mark(digest(fault.block_kind, task.level)) or self._mode != "once"
        if not (fault and fault.block_kind and (site_has_answered or site_of(request.url) == self._home)):
            return False
        # A single page may be for members only, but not a search or the next page of a list.
        is_list = task.level == 0 and (task.is_later_page or request.keyword is not None)
        is_every_page = self._logins >= _LOGINS_IN_A_ROW and not self._is_whole_site
        if fault.block_kind == "login" and not (is_list or is_every_page):
            return False
        is_new = self._store.add_mark(digest("barred", request.url, request.keyword, task.number))
        return is_new or self._mode != "once"
