"""The menu entries, buttons and notices of watching."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from pagepluck.core.jobs import Job
from pagepluck.core.recipe import Watch
from pagepluck.core.unique_names import free_path
from pagepluck.gui.features.recipe import RecipeFiles, suggested_stem
from pagepluck.gui.features.repair import Repairer
from pagepluck.gui.features.watch.panel import WatchPanel
from pagepluck.gui.features.watch.tray import WatchTray
from pagepluck.gui.features.watch.watcher import Watcher
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.notices import Choices, NoticeSlot, Tone
from pagepluck.gui.widgets.output_chooser import choose_output

if TYPE_CHECKING:
    from pagepluck.core.watch import RefreshResult


class WatchActions(QObject):
    def __init__(self, shell: Shell, watcher: Watcher, files: RecipeFiles, repairer: Repairer) -> None:
        super().__init__(shell)
        self._shell, self._state, self._watcher = shell, shell.state, watcher
        self._panel: WatchPanel | None = None
        self._files, self._repairer = files, repairer
        self._notices: defaultdict[str, NoticeSlot] = defaultdict(
            partial(shell.notices.slot, "watch", until="dismissed")
        )
        """By output."""
        self._tray = WatchTray(shell, watcher)
        shell.add_action(
            "other ways",
            self.tr("&Watch for changes…"),
            partial(shell.when_settled, self._begin),
            icon="eye-outline",
            needs=lambda recipe: recipe.all_columns and recipe.start,
        )
        shell.add_action("records", self.tr("Watc&hes"), self._reveal)
        self._tray.opened.connect(self._reveal)
        watcher.checked.connect(self._tell)

    def _begin(self) -> None:
        path = self._state.path
        if known := next((e for e in self._watcher.entries.values() if Path(e.recipe) == path), None):
            self._ask(known)
        elif output := choose_output(self._shell.window, f"{suggested_stem(self._state, 'watch')}.xlsx"):
            recipe = path or free_path(Path(output).with_suffix(".toml"))
            self._ask(Job(str(recipe), str(Path(output)), "1d"))

    def _ask(self, entry: Job) -> None:
        from pagepluck.gui.features.watch.dialog import WatchDialog

        dialog = WatchDialog(self._shell, entry)
        dialog.chosen.connect(partial(self._start, entry))
        dialog.open()

    def _start(self, entry: Job, watch: Watch, every: str | None) -> None:
        self._state.edit(self.tr("Watch for changes"), self._state.recipe.but(watch=watch))
        if self._files.write(Path(entry.recipe)):
            self._watcher.add(replace(entry, every=every))
            self._reveal(entry.output)

    def _change(self, entry: Job) -> None:
        if self._open_recipe(entry):
            self._ask(entry)

    def _open_recipe(self, entry: Job) -> bool:
        path = Path(entry.recipe).resolve()
        if not (self._state.path and self._state.path.resolve() == path):
            self._files.open_recipe(path)
        return bool(self._state.path and self._state.path.resolve() == path)

    def _show_site(self, entry: Job) -> None:
        if self._open_recipe(entry):
            self._shell.loader.open_start()
            self._shell.tables.setCurrentIndex(0)

    def _repair(self, entry: Job) -> None:
        from pagepluck.core.watch import load_page_pairs

        def check_again() -> None:
            if self._files.write(Path(entry.recipe)):
                self._notices[entry.output].hide()
                self._shell.loader.open_start()
                self._watcher.check(entry.output)

        if self._open_recipe(entry):
            self._repairer.offer(partial(load_page_pairs, entry.output), check_again)

    def _tell(self, entry: Job, outcome: RefreshResult, is_news: bool) -> None:
        name, notice = Path(entry.output).name, self._notices[entry.output]
        if outcome.complete:
            notice.hide()
        if not (is_news or outcome.breakage):
            return
        crossings = (self.tr("{}.").format(change) for change in outcome.crossings[:2])
        text = " ".join((outcome.headline, *outcome.breakage[:1], *crossings))
        tone: Tone = "warning" if entry.trouble else "info"
        notice.show(f"{name}: {text}", self._choices(entry, outcome), tone=tone)
        if is_news:
            self._tray.tell(name, text, trouble=entry.trouble)
            QApplication.alert(self._shell.window)

    def _choices(self, entry: Job, outcome: RefreshResult) -> Choices:
        if outcome.breakage:
            accept = partial(self._watcher.check, entry.output, accept=True)
            accepting = {self.tr("The new rows are right"): accept} if outcome.can_accept else {}
            repairing = {self.tr("Repair…"): partial(self._repair, entry)}
            return {**repairing, self.tr("Show the site"): partial(self._show_site, entry), **accepting}
        opening = {self.tr("Open it"): partial(self._shell.open_file, entry.output)} if outcome.saved else {}
        return opening | {self.tr("Details"): partial(self._reveal, entry.output)}

    def _reveal(self, output: str = "") -> None:
        self._panel = self._panel or self._make_panel()
        self._panel.select(output)
        self._shell.tables.setCurrentWidget(self._panel)

    def _make_panel(self) -> WatchPanel:
        panel, watcher = WatchPanel(self._watcher), self._watcher

        def on_entry(act: Callable[[Job], object], _checked: bool = False) -> None:
            if entry := panel.entry:
                act(entry)

        panel.check.clicked.connect(partial(on_entry, lambda entry: watcher.check(entry.output)))
        panel.open.clicked.connect(partial(on_entry, lambda entry: self._shell.open_file(entry.output)))
        panel.change.clicked.connect(partial(on_entry, self._change))
        panel.remove.clicked.connect(partial(on_entry, watcher.remove))
        panel.stop.clicked.connect(watcher.stop)
        self._shell.tables.addTab(panel, self.tr("Watches"))
        return panel
