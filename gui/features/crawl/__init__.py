"""Running a recipe from the window."""

from pagepluck.core.i18n import tr
from pagepluck.gui.features.browser import ModeSwitch
from pagepluck.gui.features.crawl.blocked_page_prompt import BlockedPagePrompt
from pagepluck.gui.features.crawl.current_job import CurrentJob
from pagepluck.gui.features.crawl.findings_view import PreviewFindings
from pagepluck.gui.features.crawl.run_controls import RunControls
from pagepluck.gui.features.crawl.runner import Runner
from pagepluck.gui.features.crawl.start_page_check import StartCheck
from pagepluck.gui.features.crawl.whole_site_dialog import add_site_action
from pagepluck.gui.features.crawl.workers_dialog import RunSettingsDialog
from pagepluck.gui.features.recipe import RecipeFiles
from pagepluck.gui.window_frame import Shell

__all__ = ["Runner", "install"]


def install(shell: Shell, files: RecipeFiles, modes: ModeSwitch) -> Runner:
    runner = Runner(shell, CurrentJob(shell, files), StartCheck(shell, modes))
    runner.offer_unfinished()
    RunControls(shell, runner)
    BlockedPagePrompt(shell, runner, modes)
    PreviewFindings(shell)
    add_site_action(shell)
    shell.add_action("settings", tr("Run s&ettings…"), lambda: RunSettingsDialog(shell.window).open())
    return runner
