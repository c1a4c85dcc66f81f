"""One check from start to end: run, look for breakage, compare, save, and only then remember."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from pagepluck.core.crawl import (
    ProgressListener,
    Run,
    RunInUse,
    Scraper,
    Summary,
    delete_run,
    download_folder,
    lock_run,
)
from pagepluck.core.errors import OutputError
from pagepluck.core.export import (
    RowPipeline,
    SaveResult,
    Table,
    Target,
    check_output,
    is_database,
    is_workbook,
    save,
)
from pagepluck.core.fetch import RunFetcher
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import job_folder, translate_history_errors
from pagepluck.core.recipe import Output, Recipe
from pagepluck.core.watch.breakage import TableProfile, find_breakage, profile_of
from pagepluck.core.watch.check_result import LISTED, CheckResult
from pagepluck.core.watch.coverage import Coverage
from pagepluck.core.watch.diff import RowDiff, Values
from pagepluck.core.watch.history import WatchHistory, encode_cell
from pagepluck.core.watch.key_detection import with_address
from pagepluck.core.watch.page_cache import PageCache, WatchReader
from pagepluck.core.watch.settings import WatchSettings, check_watch, resolve_settings


class WatchCheck:
    """One check of a watch. `stop` is safe from any thread; `accept` overrules signs of breakage."""

    def __init__(
        self,
        recipe: Recipe,
        output: Target,
        *,
        accept: bool = False,
        max_pages: int | None = None,
        in_window: bool = False,
    ) -> None:
        self._recipe, self._output, self._accept = recipe, output, accept
        self._folder, self._downloads = job_folder(output), download_folder(output)
        self._run = _WatchedRun(recipe, None, max_pages=max_pages, live_rows=in_window)

    def stop(self) -> None:
        self._run.stop()

    def execute(self, listener: ProgressListener = lambda _: None) -> CheckResult:
        """Bad input raises. Whatever the site does is in the outcome."""
        self._recipe.check()
        check_watch(self._recipe)
        check_output(self._output, self._recipe.output, self._recipe.all_columns)
        with translate_history_errors(self._folder), ExitStack() as stack:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                stack.enter_context(lock_run(self._folder / "check"))
            except RunInUse:
                return CheckResult(
                    problem=tr("Another check of this watch is still going on, so this one is skipped.")
                )
            # Once more, because the lock would blame its own file for any fault within it.
            stack.enter_context(translate_history_errors(self._folder))
            history = stack.enter_context(closing(WatchHistory(self._folder)))
            cache = stack.enter_context(closing(PageCache(self._folder)))
            summary = self._run.crawl(cache, self._downloads, listener)
            # Hourly checks would soon push the user's own runs out of the list of past runs.
            stack.callback(delete_run, summary.path)
            outcome = self._judge(summary, history)._replace(failures=summary.failures)
            if outcome.saved:
                history.commit()
                cache.approve(complete=outcome.complete)
        return outcome

    def _judge(self, summary: Summary, history: WatchHistory) -> CheckResult:
        if summary.stopped:
            return CheckResult(problem=summary.problem or tr("The check was stopped."))
        table = summary.table._replace(folder=self._downloads and self._downloads.parent)
        coverage = Coverage(self._recipe, summary.path)
        before, now = history.fact("profile", TableProfile), profile_of(table, coverage)
        if before and not self._accept and (signs := tuple(find_breakage(before, now, table, coverage))):
            return CheckResult(breakage=signs, can_accept=now.rows > 0)
        if not now.rows:
            reason = tr("The pages failed.") if summary.failures else tr("The recipe finds no rows.")
            return CheckResult(problem=reason)
        doubtful = not self._accept and history.gave_rows(coverage.blank_pages)
        whole = not (coverage.lost_a_list or doubtful)
        history.note(profile=now.after(before, whole=whole) if before else now)
        history.note_pages(coverage.filled_pages, coverage.blank_pages)
        outcome = self._compare(table, history, coverage, doubtful=doubtful)
        remarks = summary.remarks if outcome.first else []
        if outcome.new and not history.fact("whole", bool):
            remarks.append(
                tr("No earlier check read every page, so some new rows may have been there before.")
            )
        if whole:
            history.note(whole=True)
        return outcome._replace(short=bool(summary.list_counts.short), notes=(*outcome.notes, *remarks))

    def _compare(
        self, table: Table, history: WatchHistory, coverage: Coverage, *, doubtful: bool
    ) -> CheckResult:
        terms = resolve_settings(self._recipe, table, history.fact("key", tuple[str, ...]) or ())
        rows = _Rows(RowPipeline(table, with_address(self._recipe.output)), terms, coverage)
        comparison = RowDiff(history, terms, rows.types)
        comparison.enter(rows, hides_rows=doubtful or coverage.hides_rows(rows.key))
        try:
            saved = self._save(table, history, terms, comparison.check)
        except OutputError as error:
            return CheckResult(problem=str(error))
        listed = history.changes(comparison.check, comparison.check, LISTED)
        told = [tr("Rows are told apart by: {}.").format(", ".join(terms.key))] if comparison.is_first else []
        return CheckResult(
            saved,
            first=comparison.is_first,
            new=comparison.counts["new"],
            gone=comparison.counts["gone"],
            changed=comparison.counts["changed"],
            unchecked=comparison.counts["unchecked"],
            crossed=comparison.counts["crossed"],
            crossings=tuple(comparison.crossings),
            changes=tuple(change for _, change in listed),
            notes=(*told, *saved.notes),
        )

    def _save(self, table: Table, history: WatchHistory, terms: WatchSettings, check: int) -> SaveResult:
        from pagepluck.core.watch.change_report import ChangeReport

        report, output = ChangeReport(history, terms, check), self._output
        saved = save(table._replace(add_sheets=report.add_sheets), output, self._recipe.output)
        if not saved.rows:
            return saved._replace(notes=(tr("No row passes the filters, so the output is left as it was."),))
        if not (is_database(output) or is_workbook(output)):
            log = saved.paths[0].with_stem(f"{saved.paths[0].stem}-changes")
            if save(report.log(), log, Output(separator=self._recipe.output.separator)).rows:
                return saved._replace(
                    notes=(*saved.notes, tr("The changes are listed in {}.").format(log.name))
                )
        return saved


class _WatchedRun(Run):
    """It has no output of its own: the check saves the rows, if they are good."""

    def crawl(self, cache: PageCache, downloads: Path | None, listener: ProgressListener) -> Summary:
        self._cache, self._downloads = cache, downloads
        cache.begin()
        return self.execute(listener)

    def make_scraper(self, client: RunFetcher, limit: int | None, folder: Path | None) -> Scraper:
        return WatchReader(self.recipe, client, self._downloads, limit, self._cache)


class _Rows:
    """The rows that are saved, with the cells that can be compared. A downloaded file's name cannot."""

    def __init__(self, pipeline: RowPipeline, terms: WatchSettings, coverage: Coverage) -> None:
        self._pipeline, self._coverage = pipeline, coverage
        self._own = len(pipeline.table.columns)
        self._places = {
            column.name: place
            for place, column in enumerate(pipeline.columns)
            if column.name in terms.key or (place < self._own and not column.download)
        }
        self.types: dict[str, str] = {name: pipeline.columns[at].type for name, at in self._places.items()}
        self.key = [self._places[name] for name in terms.key]

    def __iter__(self) -> Iterator[Values]:
        for cells in self._pipeline.rows():
            read = self._coverage.cells_read(cells)
            known = range(read if read < self._own else len(cells))
            if all(place in known for place in self.key) and any(c is not None for c in cells[:read]):
                yield {name: encode_cell(cells[at]) for name, at in self._places.items() if at in known}
