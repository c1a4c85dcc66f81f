"""Telling the user what a refresh found, and asking where it could not decide."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from pagepluck.core.jobs import Job, find_job
from pagepluck.core.recipe import Recipe
from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.features.fetch import SecretDialog, entry_button_text
from pagepluck.gui.features.jobs.actions import JobActions
from pagepluck.gui.features.jobs.refresh_queue import RefreshQueue
from pagepluck.gui.features.jobs.tray import JobTray
from pagepluck.gui.features.repair import Repairer
from pagepluck.gui.widgets.notices import NoticeSlot
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.secrets import WantedSecret
    from pagepluck.core.watch import Announcement, JobOutcome, OutgrownList, RefreshResult


class RefreshNotices(QObject):
    """Shows a notice for each job whose refresh has changes or a question, and sends the alerts of Run."""

    def __init__(
        self,
        shell: Shell,
        queue: RefreshQueue,
        runner: Runner,
        actions: JobActions,
        repairer: Repairer,
        tray: JobTray,
    ) -> None:
        super().__init__(shell)
        self._shell, self._queue, self._runner = shell, queue, runner
        self._actions, self._repairer, self._tray = actions, repairer, tray
        self._questions: defaultdict[str, NoticeSlot] = defaultdict(
            partial(shell.notices.slot, "refresh", until="recipe")
        )
        self._news: defaultdict[str, NoticeSlot] = defaultdict(
            partial(shell.notices.slot, "refresh", until="run")
        )
        self._alert_notice = shell.notices.slot("alert", until="dismissed")
        for signal in (queue.started, actions.outdated):
            signal.connect(self._hide_notices_of)
        queue.refreshed.connect(self._report_background)
        runner.refreshed.connect(self._report_run)
        runner.launched.connect(lambda: _hide(self._questions, self._news))
        shell.state.recipe_replaced.connect(lambda: _hide(self._news))

    def _hide_notices_of(self, output: str) -> None:
        self._questions[output].hide()
        self._news[output].hide()

    def _report_run(self, output: str, result: RefreshResult) -> None:
        from pagepluck.core.watch import announce, record_refresh

        if (job := find_job(output)) is None:
            return
        record_refresh(output, result)
        self._ask(job, result, in_front=True)
        is_prompted = self._prompt_for_secret(job, result, in_front=True)
        if not is_prompted and not (self._runner.summary and self._runner.summary.stopped):
            work = partial(
                announce, output, result, limits_only=self._runner.last_recipe.watch.notify == "limits"
            )
            self._shell.tasks.start(work, self._report_unsent)

    def _report_background(self, output: str, outcome: JobOutcome) -> None:
        result, announcement, was_due = outcome
        if (job := find_job(output)) is None:
            return
        if not was_due:
            # The list of jobs keeps the others' news. Their questions wait behind this answer.
            _hide(self._news)
            self._shell.notices.note_step()
        self._report_unsent(announcement)
        is_asked = self._ask(job, result, in_front=False)
        if not was_due:
            self._prompt_for_secret(job, result, in_front=False)
        if announcement.alert:
            crossings = (self.tr("{}.").format(change) for change in result.changes.crossings[:2])
            text = " ".join((result.headline, *result.breakage[:1], *crossings))
            self._tray.show_message(job.title, text, trouble=not result.complete)
            QApplication.alert(self._shell.window)
            if not is_asked:
                opening = {self.tr("Open it"): partial(self._shell.open_file, output)} if result.saved else {}
                self._news[output].show(
                    f"{job.title}: {text}", opening, tone="info" if result.complete else "warning"
                )

    def _report_unsent(self, announcement: Announcement) -> None:
        if announcement.problems:
            self._alert_notice.show(" ".join(announcement.problems), tone="warning")
        else:
            self._alert_notice.hide()

    def _ask(self, job: Job, result: RefreshResult, *, in_front: bool) -> bool:
        """Ask about a refresh that was in doubt. Return whether it was one."""
        notice = self._questions[job.output]
        choices: dict[str, Callable[[], object]] = {}
        notice.hide()
        accept = self._runner.accept if in_front else partial(self._queue.refresh, job.output, accept=True)
        if wanted := result.wanted_secret:
            text = str(wanted)
            if wanted.is_session:
                choices[self.tr("Show the site")] = partial(self._actions.show_site, job)
            else:
                choices[entry_button_text(wanted)] = partial(self._enter, job, wanted, in_front=in_front)
        elif key := result.other_key:
            text = self.tr("Nothing was saved: these rows look new, but match the stored ones by {}.").format(
                ", ".join(key)
            )
            choices = {
                self.tr("They are the same rows"): partial(self._use_key, job, key, in_front=in_front),
                self.tr("They are new rows"): accept,
            }
        elif result.breakage:
            text = f"{result.headline} {result.breakage[0]}"
            choices[self.tr("Repair…")] = partial(self._repair, job)
            if not in_front:
                choices[self.tr("Show the site")] = partial(self._actions.show_site, job)
            if result.can_accept:
                choices[self.tr("The new rows are right")] = accept
        elif (outgrown := result.outgrown) and result.saved:
            text = self.tr("The list now goes on over more pages, which were not read.")
            if outgrown.paging:
                choices[self.tr("Take all pages")] = partial(self._follow, job, outgrown, in_front=in_front)
            elif not in_front:
                choices[self.tr("Show the site")] = partial(self._actions.show_site, job)
            choices[self.tr("This page only")] = accept
        else:
            return False
        notice.show(f"{job.title}: {text}", choices, tone="warning")
        return True

    def _prompt_for_secret(self, job: Job, result: RefreshResult, *, in_front: bool) -> bool:
        """Open the dialog for a secret without which nothing was saved. Return whether it was opened."""
        wanted = result.wanted_secret
        if (
            not wanted
            or wanted.is_session
            or wanted.refusal
            or result.saved
            or QApplication.activeModalWidget()
        ):
            return False
        self._enter(job, wanted, in_front=in_front)
        return True

    def _enter(self, job: Job, wanted: WantedSecret, *, in_front: bool) -> None:
        recipe = self._runner.last_recipe if in_front else Recipe.load(job.recipe)
        go_on = partial(self._actions.refresh, job.output, in_front=in_front)
        SecretDialog(self._shell, wanted, recipe, go_on).open()

    def _use_key(self, job: Job, key: tuple[str, ...], *, in_front: bool) -> None:
        recipe = self._shell.state.recipe if in_front else Recipe.load(job.recipe)
        self._actions.store_recipe(
            job, recipe.but(output=recipe.output.but(key=key), watch=recipe.watch.but(key=()))
        )
        self._actions.refresh(job.output, in_front=in_front)

    def _follow(self, job: Job, outgrown: OutgrownList, *, in_front: bool) -> None:
        recipe = self._shell.state.recipe if in_front else Recipe.load(job.recipe)
        if outgrown.depth < len(recipe.levels):
            self._actions.store_recipe(job, outgrown.followed_in(recipe))
        self._actions.refresh(job.output, in_front=in_front)

    def _repair(self, job: Job) -> None:
        from pagepluck.core.watch import load_page_pairs

        def refresh_again() -> None:
            if self._runner.job.keep(job.output):
                self._shell.loader.open_start()
                self._queue.refresh(job.output)

        if self._runner.job.open(job):
            self._repairer.offer(partial(load_page_pairs, job.output), refresh_again)


def _hide(*groups: Mapping[str, NoticeSlot]) -> None:
    for group in groups:
        for notice in group.values():
            notice.hide()
