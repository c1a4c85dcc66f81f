"""Refreshing a listed job with nobody at hand, and announcing what came of it."""

import threading
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pagepluck.core.crawl import ProgressListener, RunInUse, lock_run
from pagepluck.core.errors import PluckError
from pagepluck.core.export import Target
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import save_edited
from pagepluck.core.jobs import Job, find_job, is_in_job_folder, job_folder, save_job, undo_refresh
from pagepluck.core.recipe import Recipe
from pagepluck.core.watch.alerts import Announcement, announce
from pagepluck.core.watch.next_due_time import is_due
from pagepluck.core.watch.refresh import Refresh
from pagepluck.core.watch.refresh_result import RefreshResult

_FAILURES_LISTED = 20


class JobOutcome(NamedTuple):
    """An unattended refresh's result, with the alert that it sent."""

    result: RefreshResult
    announcement: Announcement
    was_due: bool = False
    """It began by its schedule, and nobody waits for it."""


class JobRefresh:
    """Loads a job's recipe, refreshes its output and sends its alerts. `stop` is safe from any thread."""

    def __init__(self, output: str, *, accept: bool = False, if_due: bool = False) -> None:
        self._output, self._accept, self._if_due = output, accept, if_due
        self._refresh: Refresh | None = None
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()
        if refresh := self._refresh:
            refresh.stop()

    def execute(self, listener: ProgressListener = lambda _: None) -> JobOutcome | None:
        """Refresh the job. Return None if it is not listed, not due, or in use by another process."""
        with ExitStack() as stack:
            try:
                stack.enter_context(lock_run(job_folder(self._output) / "turn"))
            except RunInUse:
                return None
            job = find_job(self._output)
            if job is None or (self._if_due and not is_due(job)):
                return None
            # First, so that a refresh that crashes is not tried again until its next time.
            save_job(replace(job, checked=time.time()))
            result, limits_only = self._refresh_job(job, listener)
            record_refresh(self._output, result)
            # Whoever pressed Refresh is asked for the password at once, so nobody needs an alert.
            if self._stopped.is_set() or (result.wanted_secret and not (result.saved or self._if_due)):
                return JobOutcome(result, Announcement(None), self._if_due)
            return JobOutcome(result, announce(self._output, result, limits_only=limits_only), self._if_due)

    def _refresh_job(self, job: Job, listener: ProgressListener) -> tuple[RefreshResult, bool]:
        recipe = Recipe()
        try:
            recipe = Recipe.load(job.recipe)
            # A file that the user keeps elsewhere is changed only when they ask.
            refresh = self._prepare(recipe, may_follow=is_in_job_folder(Path(job.recipe)))
            result = refresh.check(listener)
            if refresh.wants_following and result.outgrown:
                result = self._follow(job, result.outgrown.followed_in(recipe), listener)
            if result.wanted_secret and not result.saved:
                result = result._replace(problem=str(result.wanted_secret), failures=())
            return result, recipe.watch.notify == "limits"
        except PluckError as error:
            return RefreshResult.of_error(error, recipe), False

    def _follow(self, job: Job, paged: Recipe, listener: ProgressListener) -> RefreshResult:
        """Refresh with a recipe that has gained a next page, and keep that recipe if its rows are saved."""
        result = self._prepare(paged, may_follow=False).check(listener)
        if not result.saved:
            return result
        save_edited(paged, job.recipe)
        note = tr("The list now goes on over more pages, so the job takes them all.")
        return result._replace(notes=(note, *result.notes))

    def _prepare(self, recipe: Recipe, *, may_follow: bool) -> Refresh:
        self._refresh = Refresh(
            recipe, self._output, accept=self._accept, unattended=True, may_follow=may_follow
        )
        if self._stopped.is_set():
            self._refresh.stop()
        return self._refresh


def record_refresh(output: Target, result: RefreshResult) -> None:
    """Note a refresh's result in its job's entry, if the job is listed."""
    if job := find_job(output):
        reasons = dict.fromkeys(page.reason for page in result.failures[:_FAILURES_LISTED])
        job = replace(
            job,
            checked=time.time(),
            rows=result.rows if result.saved else job.rows,
            verdict=result.verdict,
            changes=result.changes.counts_text if result.saved and not result.changes.first else "",
            news="\n".join((result.headline, *reasons, *result.details)),
            trouble=not result.complete,
        )
        save_job(job)


def undo_job(output: Target) -> list[str]:
    """Undo a job's last refresh, and say so in its entry. Return sentences on any copies that were kept."""
    notes = undo_refresh(output)
    if job := find_job(output):
        news = "\n".join((tr("The last refresh was undone."), *notes))
        save_job(replace(job, rows=0, verdict="undone", changes="", news=news, trouble=False))
    return notes
