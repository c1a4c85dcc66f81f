"""Noticing that an opened recipe no longer fits, and offering its repair."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from pagepluck.core.document import Page
from pagepluck.core.errors import PluckError
from pagepluck.core.inputs import open_page
from pagepluck.gui.background_tasks import ignore
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.watch import PagePair, RepairProposal


class Repairer(QObject):
    """Compares the shown page with the recipe's example, and proposes a repair if they differ."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._repair_task = shell.tasks.slot(until=shell.state.recipe_replaced)
        self._compare_task = shell.tasks.slot()
        self._notice = shell.notices.slot("repair")
        self._action = shell.add_action("upkeep", self.tr("Repair after a redesign…"), self._repair_shown)
        for signal in (self._state.visit_changed, self._state.file_changed):
            signal.connect(self._compare)
        self._compare()

    def offer(self, pages: Callable[[], list[PagePair]], accepted: Callable[[], object]) -> None:
        """Propose a repair of the open recipe. `pages` is called in a task."""
        recipe = self._state.recipe
        fetchers = [self._shell.loader.fetcher(depth) for depth in range(len(recipe.levels))]

        def work() -> RepairProposal:
            from pagepluck.core.watch import propose_repair

            return propose_repair(recipe, pages(), lambda depth, request: fetchers[depth](request).page)

        def show(proposal: RepairProposal) -> None:
            self._notice.hide()
            if self._state.recipe == recipe:
                self._show(proposal, accepted)

        def failed(error: PluckError) -> None:
            self._notice.show(str(error), tone="error")

        self._notice.show(self.tr("Looking for the recipe's rows and columns in the new design…"))
        self._compare_task.cancel()
        self._repair_task.start(work, show, failed)

    def _show(self, proposal: RepairProposal, accepted: Callable[[], object]) -> None:
        from pagepluck.gui.features.repair.dialog import RepairDialog

        dialog = RepairDialog(self._shell.window, proposal)
        dialog.accepted.connect(lambda: self._state.edit(self.tr("Repair"), proposal.recipe))
        dialog.accepted.connect(accepted)
        dialog.open()

    def _compare(self) -> None:
        state = self._state
        self._action.setEnabled(state.page is not None and not state.level.is_blank)
        self._compare_task.cancel()
        if self._repair_task.busy:
            return
        self._notice.hide()
        if state.path and state.page and not state.unsaved:
            from pagepluck.core.watch import check_against_reference

            work = partial(check_against_reference, state.path, state.depth, state.level, state.page)
            # The preview reports a selector that cannot run.
            self._compare_task.compute(work, self._warn_of_change, ignore)
            for depth, visit in state.visits.items():
                if depth != state.depth:
                    work = partial(
                        check_against_reference, state.path, depth, state.recipe.levels[depth], visit.page
                    )
                    self._shell.tasks.slot().compute(work, failed=ignore)

    def _warn_of_change(self, sign: str | None) -> None:
        if sign:
            text = self.tr("This page has changed since the recipe last worked. {}").format(sign)
            self._notice.show(text, {self.tr("Repair…"): self._repair_shown}, tone="warning")

    def _repair_shown(self) -> None:
        from pagepluck.core.watch import PagePair, load_reference_page

        state = self._state
        path, shown, depths = state.path, state.depth, range(len(state.recipe.levels))
        old_pages = [load_reference_page(path, depth) if path else None for depth in depths]
        new_pages = [state.visits[depth].page if depth in state.visits else None for depth in depths]
        copy = "" if old_pages[shown] else self._ask_for_copy()
        if not (old_pages[shown] or copy):
            return

        def pages() -> list[PagePair]:
            if copy and (new := new_pages[shown]):
                saved = open_page(Path(copy).as_uri()).page()
                old_pages[shown] = Page.from_bytes(saved.data, new.url, saved.content_type)
            return [PagePair(old, new) for old, new in zip(old_pages, new_pages, strict=True)]

        self.offer(pages, lambda: self._shell.say(self.tr("Repaired. Save the recipe to keep it.")))

    def _ask_for_copy(self) -> str:
        title = self.tr("Choose a saved copy of this page from when the recipe worked")
        kinds = self.tr("Pages (*.html *.htm *.xhtml *.xml *.json);;All files (*)")
        return QFileDialog.getOpenFileName(self._shell.window, title, "", kinds)[0]
