"""Shows in Pick mode the page that the user browsed to, and makes the recipe reach it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject

from pagepluck.core.document import WEB
from pagepluck.core.fetch import Tab, forget_session, remember_session
from pagepluck.core.i18n import format_count
from pagepluck.core.infer import Recording, ReplayPlan, plan_replays
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import Fetch, Recipe, with_start_including
from pagepluck.gui.features.browser.javascript_switch import JavaScriptSwitch
from pagepluck.gui.features.browser.live_browser import LiveBrowser
from pagepluck.gui.features.browser.step_recorder import StepRecorder
from pagepluck.gui.window_frame import Shell


class _ShownPlan(NamedTuple):
    plan: ReplayPlan
    visit: PageVisit


class BrowseToPick(QObject):
    """Reads the live browser's page, offers the ways to reach it again, and keeps its sign-in."""

    def __init__(self, shell: Shell, javascript: JavaScriptSwitch) -> None:
        super().__init__(shell)
        self._shell, self._state, self._javascript = shell, shell.state, javascript
        self.read_task = shell.editing_slot()
        self._session_task = shell.tasks.slot(until=shell.state.recipe_replaced)
        self._notice = shell.notices.slot("browsed")
        self.visit: PageVisit | None = None
        """The page that was last taken from the live browser."""
        self._recording: Recording | None = None
        self._session = shell.add_action("access", self.tr("Remember m&y sign-in"), self._toggle_session)
        self._session.setCheckable(True)
        for signal in (self._state.recipe_changed, self._state.visit_changed):
            signal.connect(self._show_session)
        self._show_session()

    def begin(self, live: LiveBrowser, recorder: StepRecorder) -> None:
        tab = Tab(live.ask, self._state.recipe.fetch.timeout)
        tab.url = live.url
        self._shell.say(self.tr("Reading the page…"))
        self.read_task.start(partial(self._read, tab, recorder, self._state.recipe), self._offer)

    def _read(self, tab: Tab, recorder: StepRecorder, recipe: Recipe) -> tuple[Recording, list[_ShownPlan]]:
        recording = recorder.finished()
        plans = plan_replays(tab, recording, recipe)
        return recording, [_ShownPlan(plan, PageVisit.of(plan.opened)) for plan in plans]

    def _offer(self, found: tuple[Recording, list[_ShownPlan]]) -> None:
        state = self._state
        recording, (simplest, *others) = found
        self._recording = recording
        choices = {}
        if recording.passwords and not simplest.plan.steps:
            choices[self.tr("Remember the sign-in")] = self._remember
        if not state.level.columns and len(state.recipe.start) < 2:
            self._take(simplest)
        else:
            self.visit = simplest.visit
            state.show(simplest.visit, state.depth)
            state.routes[state.depth] = partial(self._route_to, simplest, state.depth)
            if simplest.plan.applied_to(state.recipe, state.depth) != state.recipe:
                choices[self.tr("Start here")] = partial(self._take, simplest)
        if others:
            choices[self.tr("Repeat my steps")] = partial(self._take, others[0])
        if choices:
            signed_in = self.tr("You are signed in until PagePluck closes. What about later runs?")
            other = self.tr("The recipe does not repeat what you did in Browse mode. Should it?")
            start = state.recipe.start
            self._notice.show(
                signed_in if recording.passwords else other,
                choices,
                holds=lambda: state.recipe.start == start,
            )

    def _route_to(self, shown: _ShownPlan, depth: int, recipe: Recipe) -> Recipe:
        """Return the recipe that reaches the browsed page. Once that is reloaded, only its address counts."""
        request = shown.visit.request
        if self._state.visits.get(depth) is shown.visit:
            recipe = shown.plan.applied_to(recipe, depth)
        return recipe if depth or request.keyword else with_start_including(request.url, recipe)

    def _take(self, chosen: _ShownPlan) -> None:
        plan, self.visit = chosen
        self._javascript.show(
            self.tr("Browse"), plan.applied_to(self._state.recipe, self._state.depth), self.visit
        )
        self._state.routes.pop(self._state.depth, None)
        if plan.steps and self._recording:
            steps = format_count(len(plan.steps), self.tr("1 step"), self.tr("{} steps"))
            self._shell.say(
                self.tr("Each run repeats your {}. Now click the values that you want.").format(steps)
            )
            self._shell.tasks.start(
                self._recording.keep_passwords, lambda _: self._shell.warn_without_keyring()
            )

    def _toggle_session(self) -> None:
        state = self._state
        if state.recipe.fetch.cookies is None:
            self._remember()
        elif state.page:
            work = partial(forget_session, state.recipe.fetch, state.page.url)
            self._session_task.start(work, partial(self._use_fetch, self.tr("Forget the sign-in")))

    def _remember(self) -> None:
        def use_session(fetch: Fetch) -> None:
            self._use_fetch(self.tr("Remember the sign-in"), fetch)
            if fetch.cookies is None:
                self._notice.show(self.tr("This site has set no cookie, so there is nothing to remember."))
            else:
                self._shell.say(self.tr("Later runs are signed in too, until the site ends the session."))
                self._shell.warn_without_keyring()

        if page := self._state.page:
            self._session_task.start(
                partial(remember_session, self._state.recipe.fetch, page.url), use_session
            )

    def _use_fetch(self, text: str, fetch: Fetch) -> None:
        recipe = self._state.recipe
        self._state.edit(text, recipe.but(fetch=recipe.fetch.but(cookies=fetch.cookies)))
        self._show_session()

    def _show_session(self) -> None:
        page = self._state.page
        self._session.setChecked(self._state.recipe.fetch.cookies is not None)
        self._session.setEnabled(page is not None and page.url.startswith(WEB))
