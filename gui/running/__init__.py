"""Running a recipe from the window."""

from pagepluck.gui.running.barriers import Barriers
from pagepluck.gui.running.controls import RunControls
from pagepluck.gui.running.runner import Runner
from pagepluck.gui.running.settings_dialog import RunSettingsDialog
from pagepluck.gui.running.site_dialog import add_site_action
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.words import tr


def install(shell: Shell) -> None:
    runner = Runner(shell)
    runner.offer_unfinished()
    RunControls(shell, runner)
    Barriers(shell, runner)
    add_site_action(shell)
    shell.add_action("settings", tr("Run s&ettings…"), lambda: RunSettingsDialog(shell.window).open())
