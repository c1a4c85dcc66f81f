"""Watching for changes from the window."""

from pagepluck.gui.features.recipe import RecipeFiles
from pagepluck.gui.features.repair import Repairer
from pagepluck.gui.features.watch.actions import WatchActions
from pagepluck.gui.features.watch.watcher import Watcher
from pagepluck.gui.shell import Shell


def install(shell: Shell, files: RecipeFiles, repairer: Repairer) -> Watcher:
    watcher = Watcher(shell)
    WatchActions(shell, watcher, files, repairer)
    return watcher
