"""Letting the user deal with a challenge or a login that has paused a run."""

from functools import partial

from PySide6.QtCore import QObject

from pagepluck.core.recipe import Request
from pagepluck.gui.features.browser import ModeSwitch
from pagepluck.gui.features.crawl.runner import Runner
from pagepluck.gui.widgets.notices import Choices
from pagepluck.gui.window_frame import Shell


class BlockedPagePrompt(QObject):
    """Shows the page that paused a run in Browse mode, and asks how to go on."""

    def __init__(self, shell: Shell, runner: Runner, modes: ModeSwitch) -> None:
        super().__init__(shell)
        self._shell, self._runner, self._modes = shell, runner, modes
        self._notice = shell.notices.slot("blocked page", until="dismissed", urgency="prompt")
        runner.ended.connect(self._show)
        runner.launched.connect(self._hide)

    def _show(self) -> None:
        runner = self._runner
        if not (halt := runner.summary and runner.summary.halt):
            return
        # Looking at the page must not send again what may change something on the site.
        self._modes.lend(Request(halt.request.url) if halt.request.once else halt.request, runner.last_recipe)
        text = self.tr("{} The run is paused. Deal with the page above, then continue.").format(halt)
        choices: Choices = {
            self.tr("Continue"): runner.resume_last,
            self.tr("Leave this page out"): partial(runner.resume_last, "once"),
            self.tr("Stop"): self._stop,
        }
        self._notice.show(text, choices, tone="warning")
        self._shell.say(self.tr("The run goes on when you press Continue."), about=self._notice)
        self._shell.page_room_asked.emit()

    def _stop(self) -> None:
        """End the run and save the rows so far, as the Stop button does."""
        self._runner.resume_last()
        self._runner.stop()

    def _hide(self) -> None:
        self._notice.hide()
        self._modes.take_back()
