"""Switches the window between picking values and browsing the live page."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import BrowserSetup, Load, browsing_jar, prepare_browsing
from pagepluck.core.recipe import Recipe, Request, Step, first_url
from pagepluck.gui.address_bar import AddressBar
from pagepluck.gui.features.browser.browse_to_pick import BrowseToPick
from pagepluck.gui.features.browser.javascript_switch import JavaScriptSwitch
from pagepluck.gui.features.browser.live_browser import LiveBrowser
from pagepluck.gui.features.browser.step_recorder import StepRecorder
from pagepluck.gui.features.browser.steps_panel import StepsPanel
from pagepluck.gui.status_hints import next_step
from pagepluck.gui.widgets.forms import icon_button
from pagepluck.gui.widgets.layouts import in_a_row
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class ModeSwitch(QObject):
    """Adds the Pick and Browse buttons, and carries the page from one mode to the other."""

    def __init__(self, shell: Shell, rendering: JavaScriptSwitch, address: AddressBar) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._javascript, self._address = rendering, address
        self._open_task = shell.tasks.slot()
        self._dialog_notice = shell.notices.slot("dialog")
        self.live: LiveBrowser | None = None
        self.steps = StepsPanel()
        self._recorder = StepRecorder(self)
        self._browse_to_pick = BrowseToPick(shell, rendering)
        self._failed_address: str | None = None
        """The address that was last asked for, if no page came of it."""
        self._jumped = False
        self._run_page: tuple[Request, Recipe] | None = None
        self._group = QButtonGroup(self)
        self._pick = self._button(
            self.tr("Pick"), self.tr("Clicks choose values"), icon="cursor-default-click-outline"
        )
        self._browse = self._button(
            self.tr("Browse"), self.tr("Use the page: search, sign in, close a banner"), icon="web"
        )
        self._pick.setChecked(True)
        shell.toolbar.addWidget(in_a_row(QWidget(), self._pick, self._browse))
        shell.add_action("view", self.tr("Switch between Pick and Bro&wse"), self._flip, shortcut="Ctrl+B")
        shell.inspectors.add_on_demand(self.steps, self.steps.accessibleName())
        self._wire()

    @property
    def browsing(self) -> bool:
        return self._browse.isChecked()

    def _wire(self) -> None:
        shell, state = self._shell, self._state
        self._browse.toggled.connect(lambda on: self._start_browsing() if on else self._start_picking())
        self._recorder.changed.connect(self._show_steps)
        self.steps.edited.connect(self._edit_steps)
        self.steps.record_asked.connect(self._browse.click)
        self._address.jumped.connect(self._note_jump)
        shell.browse_asked.connect(self._browse.click)
        shell.loader.started.connect(self._on_address_entered)
        state.visit_changed.connect(self._on_page_shown)
        state.recipe_changed.connect(self._show_steps)
        state.recipe_replaced.connect(self._abandon_browsing)
        self._show_steps()

    def _button(self, text: str, tip: str, icon: str) -> QToolButton:
        button = icon_button(icon, text)
        button.setText(text)
        button.setToolTip(tip)
        button.setCheckable(True)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._group.addButton(button)
        return button

    def lend(self, request: Request, recipe: Recipe) -> None:
        """Show a page of a run for the user to deal with. Nothing that they do there enters the recipe."""
        self._run_page = request, recipe
        if self.browsing:
            self._start_browsing()
        else:
            self._browse.click()

    def take_back(self) -> None:
        if self._run_page:
            self._pick.click()

    def leave_browse(self) -> None:
        """Switch to Pick, unless the browser is showing a page of a run."""
        if self.browsing and not self._run_page:
            self._pick.click()

    def _abandon_browsing(self) -> None:
        """Switch to Pick without the browser's page, which belongs to the recipe that has gone."""
        if self.browsing and not self._run_page:
            self._pick.click()
            self._browse_to_pick.read_task.cancel()

    def _flip(self) -> None:
        (self._pick if self.browsing else self._browse).click()

    def _start_browsing(self) -> None:
        shell, visit = self._shell, self._state.visit
        shell.loader.stop()
        self._browse_to_pick.read_task.cancel()
        self._javascript.compare_task.cancel()
        shell.notices.expire("edit", "page")
        shell.pages.setCurrentWidget(live := self._browser())
        shell.page_room_asked.emit()
        self._address.follow_browser(live.view)
        if self._run_page:
            self._open(*self._run_page)
            return
        shell.inspectors.setCurrentWidget(self.steps)
        if self._failed_address:
            self._open(Request(self._failed_address))
        elif visit and visit is self._browse_to_pick.visit:
            if visit.rendered:
                self._recorder.set_steps(self._state.level.steps or self._recorder.recording.steps)
        elif visit:
            self._open(visit.request)
        live.view.setFocus()
        self._show_steps()
        shell.say(self.tr("Use the page as in any browser. When it shows what you want, switch to Pick."))

    def _start_picking(self) -> None:
        opened = not self._open_task.busy
        self._open_task.cancel()
        self._shell.pages.setCurrentIndex(0)
        self._shell.inspectors.setCurrentIndex(0)
        self._address.follow_browser(None)
        self._shell.say(next_step(self._state))
        self._show_steps()
        run_page, self._run_page = self._run_page, None
        if run_page:
            self._browse_to_pick.visit = None
        elif opened and self.live and self.live.page.url().scheme() in ("http", "https", "file"):
            self._browse_to_pick.begin(self.live, self._recorder)

    def _browser(self) -> LiveBrowser:
        if self.live is None:
            live = self.live = LiveBrowser()
            live.page.reported.connect(lambda report: self._recorder.add(report, live.url))
            live.page.dialog_blocked.connect(self._show_dialog_text)
            live.page.urlChanged.connect(self._restart_after_jump)
            self._shell.pages.addWidget(live)
        return self.live

    def _open(self, request: Request, of_run: Recipe | None = None) -> None:
        recipe = of_run or self._state.recipe

        def ready(prepared: tuple[BrowserSetup, Load]) -> None:
            self._recorder.start(request)
            self._browser().open(*prepared, browsing_jar(recipe.fetch.proxy))

        self._open_task.start(partial(prepare_browsing, request, recipe), ready)

    def _note_jump(self) -> None:
        self._jumped = True

    def _restart_after_jump(self, url: QUrl) -> None:
        if self._jumped and self.live:
            self._jumped = False
            self._recorder.start(Request(self.live.url))

    def _on_address_entered(self, address: str) -> None:
        try:
            self._failed_address = first_url(address)
        except PluckError:
            return
        if self.browsing:
            self._run_page = None
            self._start_browsing()

    def _on_page_shown(self) -> None:
        self._failed_address = None
        if self.browsing and not self._run_page:
            self._start_browsing()
        self._show_steps()

    def _show_dialog_text(self, message: str) -> None:
        if self.browsing:
            self._dialog_notice.show(self.tr("The page says: {}").format(shorten(message, 200)))

    def _show_steps(self) -> None:
        steps = self._recorder.recording.steps if self.browsing else self._state.level.steps
        self.steps.show_steps(steps, recording=self.browsing)

    def _edit_steps(self, steps: tuple[Step, ...]) -> None:
        self._recorder.set_steps(steps)
        if not self.browsing:
            self._state.edit_level(self.tr("Change the steps"), steps=steps)
