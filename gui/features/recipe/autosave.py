"""Saving unsaved work as it changes, and offering it again after a crash."""

import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import PluckError
from pagepluck.core.recipe import Recipe, read_recipe
from pagepluck.gui.features.recipe.open_and_save import RecipeFiles
from pagepluck.gui.window_frame import Shell

_PAUSE = 300


class Autosave(QObject):
    """Keeps the unsaved recipe in a file of this window's own, which is locked while the window lives."""

    def __init__(self, shell: Shell, files: RecipeFiles) -> None:
        super().__init__(shell)
        self._shell, self._state, self._files = shell, shell.state, files
        self._notice = shell.notices.slot("unsaved", until="dismissed")
        self._path = data_folder() / "unsaved" / f"{uuid.uuid4().hex}.toml"
        self._lock = _lock_of(self._path)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._save)
        self._state.file_changed.connect(self._pause.start)
        shell.closing.connect(self._delete)
        self._offer()

    def _save(self) -> None:
        # A full disk must not interrupt the clicking. Save and Run report it.
        with suppress(OSError, PluckError):
            if not self._state.unsaved:
                self._path.unlink(missing_ok=True)
                return
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.tryLock(0)
            self._state.recipe.save(self._path)

    def _delete(self) -> None:
        self._pause.stop()
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
        self._lock.unlock()

    def _offer(self) -> None:
        if left := next(filter(_is_abandoned, self._path.parent.glob("[!.]*.toml")), None):
            self._notice.show(
                self.tr("PagePluck was closed before your last recipe was saved."),
                {
                    self.tr("Bring it back"): partial(self._restore, left),
                    self.tr("Discard it"): partial(self._drop, left),
                },
                tone="warning",
            )

    def _restore(self, path: Path) -> None:
        # Work in progress need not pass a finished recipe's checks.
        recipe = read_recipe(path, Recipe)
        if not self._files.new():
            self._offer()
            return
        self._state.edit(self.tr("Bring back unsaved work"), recipe)
        self._save()
        self._shell.loader.open_start()
        self._drop(path)

    def _drop(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self._offer()


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    # Only a dead owner frees a lock, not its age.
    lock.setStaleLockTime(0)
    return lock


def _is_abandoned(path: Path) -> bool:
    return _lock_of(path).tryLock(0)
