"""Watching for changes from the window."""

from pagepluck.gui.features.watch.actions import WatchActions
from pagepluck.gui.features.watch.watcher import Watcher
from pagepluck.gui.shell import Shell


def install(shell: Shell) -> None:
    WatchActions(shell, Watcher(shell))
