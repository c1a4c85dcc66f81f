"""The user's jobs: their list, their settings, refreshing them on a schedule, and their alerts."""

from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.features.jobs.actions import JobActions
from pagepluck.gui.features.jobs.refresh_notices import RefreshNotices
from pagepluck.gui.features.jobs.refresh_queue import RefreshQueue
from pagepluck.gui.features.jobs.tray import JobTray
from pagepluck.gui.features.repair import Repairer
from pagepluck.gui.panels.start_screen import StartScreen
from pagepluck.gui.window_frame import Shell


def install(shell: Shell, start: StartScreen, runner: Runner, repairer: Repairer) -> RefreshQueue:
    queue = RefreshQueue(shell, runner)
    actions, tray = JobActions(shell, queue, runner), JobTray(shell, queue)
    tray.opened.connect(actions.show_list)
    RefreshNotices(shell, queue, runner, actions, repairer, tray)
    listing = actions.make_list()
    start.add_jobs(listing)
    queue.changed.connect(lambda: start.show_jobs([job.recipe for job in queue.jobs.values()]))
    return queue
