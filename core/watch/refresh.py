"""A job's refresh: a run that also guards against breakage, and says what changed."""

from __future__ import annotations

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pagepluck.core.crawl import (
    ProgressListener,
    Run,
    RunInUse,
    Scraper,
    Summary,
    UnreadPages,
    delete_run,
    lock_run,
)
from pagepluck.core.errors import OutputError
from pagepluck.core.export import SaveResult, Table, Target
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import (
    JobHistory,
    JobOutput,
    KeyMismatch,
    RowChanges,
    find_job,
    find_name_place,
    has_user_edits,
    lists_changes,
    open_revision,
    writing_to_job,
)
from pagepluck.core.recipe import ClickPaging, FormPaging, Recipe
from pagepluck.core.secrets import WantedSecret
from pagepluck.core.watch.one_page_lists import OnePageLists, find_paging
from pagepluck.core.watch.refresh_result import OutgrownList, RefreshResult

if TYPE_CHECKING:
    from pagepluck.core.fetch import RunFetcher
    from pagepluck.core.watch.conditional_request_cache import PageCache


class RefreshUnderWay(OutputError):
    """Another window or command is refreshing the job."""


class Refresh(Run):
    """Runs a job. After `execute`, `result` says what came of it.

    A job that lists its changes, or runs `unattended`, saves nothing if it is stopped or looks broken.
    `accept` overrules signs of breakage and a doubt about the key, and keeps an outgrown list at one page.
    With `may_follow`, nothing is saved if such a list can be followed: `wants_following` asks for that.
    """

    def __init__(
        self,
        recipe: Recipe,
        output: Target,
        *,
        accept: bool = False,
        unattended: bool = False,
        may_follow: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(recipe, output, accept=accept, **options)
        self.result = RefreshResult()
        self._target, self._unattended = output, unattended
        self._lists_changes = self._is_guarded = self._was_ever_whole = False
        self._cache: PageCache | None = None
        self.wants_following = False
        self._may_follow = may_follow
        self._lists: OnePageLists | None = None
        self._outgrown: OutgrownList | None = None

    def check(self, listener: ProgressListener = lambda _: None) -> RefreshResult:
        """Execute, and return the result. One that is skipped, as another is under way, says so there."""
        try:
            self.execute(listener)
        except RefreshUnderWay as error:
            self.result = RefreshResult(problem=str(error))
        return self.result

    def execute(self, listener: ProgressListener = lambda _: None) -> Summary:
        """Crawl and save. Bad input raises; whatever the site does is in the summary and the result."""
        self._lists_changes = lists_changes(self.recipe, self._target)
        # A run that stops at known rows cannot be held against the last one.
        self._is_guarded = self._lists_changes or (self._unattended and not self.recipe.output.add_new)
        with ExitStack() as stack:
            if self._is_guarded or self._unattended:
                self._open_job(stack)
            summary = super().execute(listener)
            if self._unattended:
                # Hourly checks would soon push the user's own runs out of the list of past runs.
                delete_run(summary.path)
            self.result = self._build_result(summary)
            if self._lists and self.result.saved and not summary.stopped:
                self._lists.remember()
            if self._cache and self.result.saved:
                self._cache.approve(complete=self.result.complete)
        return summary

    def make_scraper(self, client: RunFetcher, limit: int | None, folder: Path | None) -> Scraper:
        if self._cache is None or self._cluster:
            scraper = super().make_scraper(client, limit, folder)
        else:
            from pagepluck.core.watch.conditional_request_cache import CachingScraper

            scraper = CachingScraper(self.recipe, client, folder, limit, self._cache)
        # A plain run to a file that is nobody's work takes the pages that its recipe names, and no more.
        if self._is_guarded or self._unattended or find_job(self._target) or has_user_edits(self._target):
            self._lists = OnePageLists(self.recipe, self._target, accept=self._accept)
            scraper.find_paging, scraper.name_place = find_paging, find_name_place(self.recipe)
        return scraper

    def find_outgrown(self, unread: dict[int, UnreadPages]) -> list[int]:
        if self._lists is None or not (depths := self._lists.find_outgrown(unread)):
            return []
        depth, paging = self._outgrown = OutgrownList(depths[0], unread[depths[0]].paging)
        # A button is pressed only once the user has agreed to it.
        is_harmless = paging is not None and not isinstance(paging, FormPaging | ClickPaging)
        self.wants_following = self._may_follow and is_harmless and self._lists.was_whole(depth)
        return depths

    def save_rows(self, table: Table, store: Path, *, ended: bool, filled: bool) -> SaveResult | None:
        if self.wants_following or ((self._is_guarded or self._unattended) and not ended):
            return None
        table = table._replace(keeps_missing_rows=self._outgrown is not None)
        try:
            if self._is_guarded:
                return self._save_unless_broken(table, store)
            return super().save_rows(table, store, ended=ended, filled=filled)
        except KeyMismatch as error:
            self.result = RefreshResult(other_key=error.other_key)
            raise

    def _save_unless_broken(self, table: Table, store: Path) -> SaveResult | None:
        with open_revision(self._target) as revision:
            if not (judged := self._judge(table, store, revision.history)):
                return None
            output = JobOutput(revision, self.recipe, self._target, listed=self._lists_changes)
            saved, self.changes = output.save(judged, accept=self._accept)
        return saved

    def _open_job(self, stack: ExitStack) -> None:
        from pagepluck.core.watch.conditional_request_cache import PageCache

        with writing_to_job(self._target) as folder:
            try:
                stack.enter_context(lock_run(folder / "check"))
            except RunInUse:
                text = tr("Another check of this watch is still going on, so this one is skipped.")
                raise RefreshUnderWay(text) from None
        self._cache = stack.enter_context(closing(PageCache(folder)))
        self._cache.begin()

    def _judge(self, table: Table, store: Path, history: JobHistory) -> Table | None:
        """Return the table to save, or None if it has no rows. Signs of breakage raise."""
        from pagepluck.core.watch.broken_recipe_detection import TableProfile, find_breakage, profile_of
        from pagepluck.core.watch.run_coverage import Coverage

        coverage = Coverage(self.recipe, store, table)
        before, now = history.fact("profile", TableProfile), profile_of(table, coverage)
        if before and not self._accept and (signs := tuple(find_breakage(before, now, table, coverage))):
            self.result = RefreshResult(breakage=signs, can_accept=now.rows > 0)
            raise OutputError(" ".join((self.result.headline, *signs)))
        if not now.rows:
            return None
        doubtful = not self._accept and history.gave_rows(coverage.blank_pages)
        whole = not (table.missing_rows or doubtful)
        history.set_facts(profile=now.after(before, whole=whole) if before else now)
        history.store_pages(coverage.filled_pages, coverage.blank_pages)
        self._was_ever_whole = bool(history.fact("whole") or not before)
        if whole:
            history.set_facts(whole=True)
        return table._replace(missing_rows=not whole)

    def _build_result(self, summary: Summary) -> RefreshResult:
        wanted = WantedSecret(*summary.missing_secret) if summary.missing_secret else None
        result = self.result._replace(
            failures=summary.failures, outgrown=self._outgrown, wanted_secret=wanted
        )
        if result.breakage:
            return result
        if summary.saved is None:
            return result._replace(problem=summary.problem or _explain_nothing_saved(summary))
        changes = self.changes or RowChanges(first=True)
        # Findings about the columns would be the same at every check.
        notes = list(summary.remarks if changes.first or not self._unattended else summary.saved.notes)
        if self._is_guarded and changes.new and not self._was_ever_whole:
            notes.insert(
                0, tr("No earlier check read every page, so some new rows may have been there before.")
            )
        result = result._replace(lost_categories=tuple(summary.list_counts.lost_categories))
        short = not summary.complete and not summary.failures
        return result._replace(saved=summary.saved, short=short, notes=tuple(notes), changes=changes)


def _explain_nothing_saved(summary: Summary) -> str:
    if summary.stopped:
        return tr("The check was stopped.")
    if summary.failures:
        return tr("The pages failed.")
    if len(summary.empty_columns) < len(summary.table.columns):
        return tr("No row passes the filters, so the output is left as it was.")
    return tr("The recipe finds no rows.")
