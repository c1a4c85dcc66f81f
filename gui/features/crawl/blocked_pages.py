"""A run that meets a challenge or a login pauses, and the user deals with the page in Browse mode."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSplitter

from pagepluck.core.recipe import Request
from pagepluck.gui.features.browser.mode_switch import ModeSwitch
from pagepluck.gui.features.crawl.runner import Runner
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.notices import Choices

_NOTICE = "barrier"


class BlockedPagePrompt(QObject):
    def __init__(self, shell: Shell, runner: Runner) -> None:
        super().__init__(shell)
        self._shell, self._runner = shell, runner
        runner.ended.connect(self._show)
        runner.launched.connect(self._put_away)

    def _show(self) -> None:
        runner = self._runner
        if not (halt := runner.summary and runner.summary.halt):
            return
        # Looking at the page must not send again what may change something on the site.
        self._shell.part(ModeSwitch).lend(
            Request(halt.request.url) if halt.request.once else halt.request, runner.last_recipe
        )
        text = self.tr("{} The run is paused. Deal with the page above, then continue.").format(halt)
        choices: Choices = {
            self.tr("Continue"): runner.go_on,
            self.tr("Leave this page out"): partial(runner.go_on, "once"),
            self.tr("Stop"): self._stop,
        }
        self._shell.notify(_NOTICE, text, choices, tone="warning", lasting=True)
        self._shell.say(self.tr("The run goes on when you press Continue."))
        # A puzzle needs more room than the rows do.
        if work := self._shell.window.findChild(QSplitter, "work"):
            height = sum(work.sizes())
            work.setSizes([height * 4 // 5, height // 5])

    def _stop(self) -> None:
        """The rows so far are saved, as by the Stop button."""
        self._runner.go_on()
        self._runner.stop()

    def _put_away(self) -> None:
        self._shell.dismiss(_NOTICE)
        self._shell.part(ModeSwitch).take_back()
