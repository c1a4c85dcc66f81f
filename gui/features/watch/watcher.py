"""Doing the checks of the window's watches, one at a time, when they are due or asked for."""

from __future__ import annotations

import threading
import time
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal

from pagepluck.core.errors import PluckError
from pagepluck.core.jobs import Job, list_jobs, remove_job, save_job
from pagepluck.core.recipe import Recipe
from pagepluck.core.watch import Schedule, parse_interval
from pagepluck.gui.shell import Shell

if TYPE_CHECKING:
    from pagepluck.core.watch import Refresh, RefreshResult


class Watcher(QObject):
    changed = Signal()
    progressed = Signal(object)
    checked = Signal(object, object, bool)
    """The entry, the outcome, and whether that is worth a notification."""
    _due = Signal(str)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._job = shell.jobs.slot()
        self.entries: dict[str, Job] = {}
        """By output, as are `waiting` and `current`."""
        self.waiting: dict[str, bool] = {}
        """In order, each with whether to accept what looks like breakage."""
        self.current: str | None = None
        self._shell = shell
        self._schedule: Schedule | None = None
        self._check: Refresh | None = None
        self._stopped = threading.Event()
        self._due.connect(self.check, Qt.ConnectionType.QueuedConnection)
        shell.closing.connect(self._close)
        shell.jobs.start(list_jobs, self._take_up)

    @property
    def is_scheduled(self) -> bool:
        return any(entry.every for entry in self.entries.values())

    def add(self, entry: Job) -> None:
        """Its first check is now."""
        self._keep(entry)
        self._plan(entry, time.time())
        self.check(entry.output)

    def remove(self, entry: Job) -> None:
        if self.current == entry.output:
            self.stop()
        self.waiting.pop(entry.output, None)
        self._plan(replace(self.entries.pop(entry.output), every=None), 0)
        self._shell.jobs.start(partial(remove_job, entry))
        self.changed.emit()

    def check(self, output: str, *, accept: bool = False) -> None:
        """A watch that is being checked, or waits for its turn, is not lined up again."""
        if output in self.entries and (accept or output != self.current):
            self.waiting[output] = accept or self.waiting.get(output, False)
            self._go_on()

    def stop(self) -> None:
        self._stopped.set()
        if check := self._check:
            check.stop()

    def next_time(self, entry: Job) -> float | None:
        return self._schedule.next_time(entry.output) if self._schedule else None

    def _take_up(self, entries: list[Job]) -> None:
        for entry in entries:
            self.entries[entry.output] = entry
            self._plan(entry, entry.checked)
        self.changed.emit()

    def _plan(self, entry: Job, last: float) -> None:
        if entry.every:
            self._schedule = self._schedule or Schedule(self._due.emit)
            self._schedule.add(entry.output, parse_interval(entry.every), last)
        elif self._schedule:
            self._schedule.remove(entry.output)

    def _keep(self, entry: Job) -> None:
        self.entries[entry.output] = entry
        try:
            save_job(entry)
        except PluckError as error:
            self._shell.report(error)

    def _go_on(self) -> None:
        if self.current is None and self.waiting:
            self.current = output = next(iter(self.waiting))
            self._stopped.clear()
            work = partial(self._execute, self.entries[output], accept=self.waiting.pop(output))
            self._job.start(work, partial(self._conclude, output))
            self._shell.jobs.after([self._job], self._free)
        self.changed.emit()

    def _free(self) -> None:
        self.current = self._check = None
        self._go_on()

    def _execute(self, entry: Job, *, accept: bool) -> tuple[RefreshResult, bool]:
        """In the job's thread. Also gives whether the recipe wants to hear of every change."""
        from pagepluck.core.watch import Refresh, RefreshResult

        try:
            recipe = Recipe.load(entry.recipe)
            listing = recipe.but(watch=recipe.watch.but(changes=True))
            check = Refresh(listing, entry.output, accept=accept, unattended=True, live_rows=True)
            self._check = check
            if self._stopped.is_set():
                check.stop()
            return check.check(self.progressed.emit), recipe.watch.notify == "changes"
        except PluckError as error:
            return RefreshResult(problem=str(error)), False

    def _conclude(self, output: str, result: tuple[RefreshResult, bool]) -> None:
        if (before := self.entries.get(output)) is None:
            return
        outcome, tells_all = result
        news = "\n".join(
            (outcome.headline, *outcome.details, *(page.reason for page in outcome.failures[:20]))
        )
        entry = replace(before, checked=time.time(), news=news, trouble=not outcome.complete)
        self._keep(entry)
        new_trouble = entry.trouble and news != before.news and not self._stopped.is_set()
        self.checked.emit(
            entry, outcome, bool(new_trouble or outcome.crossed or (tells_all and outcome.has_changes))
        )

    def _close(self) -> None:
        self.waiting.clear()
        self.stop()
        if schedule := self._schedule:
            self._schedule = None
            schedule.close()
