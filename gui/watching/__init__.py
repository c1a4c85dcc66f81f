"""Watching for changes from the window."""

from pagepluck.gui.shell import Shell
from pagepluck.gui.watching.actions import WatchActions
from pagepluck.gui.watching.watcher import Watcher


def install(shell: Shell) -> None:
    WatchActions(shell, Watcher(shell))
