"""A run from start to end: check, crawl into the run store, save, and sum up."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import json

from pagepluck.core.atomic_write import remove_stale_drafts
from pagepluck.core.crawl.column_findings import Finding, check_columns
from pagepluck.core.crawl.engine.loop import Engine, EngineControls
from pagepluck.core.crawl.engine.pause_policy import PauseMode
from pagepluck.core.crawl.executors.processes import ProcessExecutor
from pagepluck.core.crawl.progress import ProgressListener, ProgressMeter
from pagepluck.core.crawl.scraper.old_row_filter import describe_date_limits
from pagepluck.core.crawl.scraper.scraper import Scraper
from pagepluck.core.crawl.store import past_runs
from pagepluck.core.crawl.store.input_table_join import ordered_rows
from pagepluck.core.crawl.store.list_shortfalls import UnreadPages, find_unread_pages, read_list_counts
from pagepluck.core.crawl.store.past_runs import PastRun
from pagepluck.core.crawl.store.result_table import read_result_table
from pagepluck.core.crawl.store.run_lock import lock_run
from pagepluck.core.crawl.store.run_store import RunStore, translate_store_errors
from pagepluck.core.crawl.summary import Summary
from pagepluck.core.crawl.task_types import Executor
from pagepluck.core.document import site_of
from pagepluck.core.errors import OutputError, PluckError, RecipeError
from pagepluck.core.export import (
    KnownRows,
    SaveResult,
    Table,
    Target,
    check_output,
    path_of,
    public_name,
    scheme_of,
)
from pagepluck.core.fetch import RunFetcher, browsing_jar
from pagepluck.core.i18n import format_rows, tr
from pagepluck.core.inputs import StartList, check_starts
from pagepluck.core.jobs import RowChanges, check_watch, find_known_rows, save_job_rows
from pagepluck.core.recipe import OTHER_LABELS, Recipe, first_url


def run(
    recipe: Recipe,
    output: Target,
    *,
    max_pages: int | None = None,
    workers: int | None = None,
    resume: bool = False,
    cluster: str | None = None,
) -> Summary:
    """Crawl and save. Failed pages are in the summary; bad input, or rows that cannot be saved, raise."""
    summary = Run(
        recipe, output, max_pages=max_pages, workers=workers, resume=resume, cluster=cluster
    ).execute()
    if summary.problem and not summary.stopped:
        raise OutputError(
            tr("{} The rows are kept: run again with resume=True to save them.").format(summary.problem)
        )
    return summary


class Run:
    """One run of a recipe. Call `execute` once; the other methods are safe from any thread.

    With no `output` nothing is saved or downloaded. `starts` takes the place of the recipe's. `max_pages`
    counts top-level pages, each with all its detail pages. `resume` goes on with the given run store or, if
    True, with the last run of this recipe and output that has work left. `live_rows` is for a window: rows
    come with the progress, and large jobs leave this process free. With `expect_all`, a list that goes on is
    incomplete even if no next page is set.
    """

    def __init__(
        self,
        recipe: Recipe,
        output: Target | None,
        *,
        starts: StartList | None = None,
        max_pages: int | None = None,
        workers: int | None = None,
        resume: bool | Path = False,
        cluster: str | None = None,
        live_rows: bool = False,
        pause_mode: PauseMode = "once",
        expect_all: bool = False,
        accept: bool = False,
    ) -> None:
        self.recipe = recipe
        self.output = output
        self._starts = starts
        self._max_pages = max_pages
        self._workers = workers
        self._resume = resume
        self._cluster = cluster
        self._live_rows = live_rows
        self._pause_mode = pause_mode
        self._expect_all = expect_all
        self._accept = accept
        self.changes: RowChanges | None = None
        """How the saved rows differ from the job's history."""
        self._controls = EngineControls()
        self._saves = True
        self._sampled_starts = 0
        self._notes: list[str] = []

    def pause(self) -> None:
        """Start no more requests. Those under way finish."""
        self._controls.pause(True)

    def proceed(self) -> None:
        """Go on after `pause`."""
        self._controls.pause(False)

    def stop(self, *, save: bool = True) -> None:
        """End the run. The rows so far are saved, or with `save` off only kept in the run store."""
        self._saves = save
        self._controls.stop()

    def execute(self, listener: ProgressListener = lambda _: None) -> Summary:
        """Crawl and save, calling `listener` with the progress."""
        started = time.monotonic()
        self._check()
        job = past_runs.job_id(self.recipe, self.output, self._starts)
        earlier = self._find_run_to_resume(job)
        limit = self._max_pages or (earlier.max_pages if earlier else None)
        folder = (earlier and earlier.folder) or download_folder(self.output)
        if folder:
            remove_stale_drafts(folder)
        scraper = self.make_scraper(RunFetcher(self.recipe), limit, folder)
        searched = site_of(first_url(self.recipe.start[0])) if self.recipe.fetch.searches else ""
        with closing(scraper), browsing_jar(self.recipe.fetch.proxy).mark_searching(searched):
            scraper.known = self._find_known_rows(job)
            scraper.client.prepare(self._controls.stopped)
            with (
                closing(self._make_executor(scraper)) as executor,
                self._open_store(job, earlier, limit) as store,
            ):
                engine = Engine(store, scraper, self._controls, limit, self._pause_mode)
                if earlier and earlier.finished:
                    for short in read_list_counts(store, self.recipe).short:
                        if not short.lost_category:
                            engine.recorder.lists.retry(short.chain)
                live = ordered_rows(store, self.recipe, live=True) if self._live_rows else None
                meter = ProgressMeter(engine, self._count_starts(store), live)
                ended = engine.crawl(executor, lambda: listener(meter.read()))
                executor.close()
                if engine.halt and self._pause_mode != "once":
                    # The user is shown the page in this session. It is a pause, so nothing is saved yet.
                    browsing_jar(self.recipe.fetch.proxy).load(scraper.client.jar.snapshot())
                    self._saves = False
                listener(meter.read("saving"))
                summary = self._save_and_summarize(engine, store, ended, started)
        past_runs.delete_old_runs()
        return summary

    def make_scraper(self, client: RunFetcher, limit: int | None, folder: Path | None) -> Scraper:
        return Scraper(self.recipe, client, folder, limit)

    def _check(self) -> None:
        self.recipe.check()
        if self.recipe.watch.changes:
            check_watch(self.recipe)
        for name, number in (("pages", self._max_pages), ("workers", self._workers)):
            if number is not None and number < 1:
                raise RecipeError(tr("The number of {} is {}. Give 1 or more.").format(name, number))
        self.recipe, self._starts = past_runs.prepare_for_storage(self.recipe, self._starts)
        self._sampled_starts = check_starts(self.recipe.fetch, self.recipe.start)
        if self._starts.unsampled:
            check_starts(self.recipe.fetch, self.recipe.start, self._starts.unsampled)
        if self.output is not None:
            check_output(self.output, self.recipe.output, self.recipe.output_columns)

    def _count_starts(self, store: RunStore) -> int:
        return self._sampled_starts + int(store.fact("unsampled") or 0) * (
            len(self.recipe.fetch.keywords) or 1
        )

    def _find_known_rows(self, job: str) -> KnownRows | None:
        if self.output is None or not self.recipe.output.add_new:
            return None
        return find_known_rows(self.recipe, self.output, job)

    def _find_run_to_resume(self, job: str) -> PastRun | None:
        if isinstance(self._resume, Path):
            return past_runs.open_run(self._resume)
        if self._resume:
            found = past_runs.resumable_run(job)
            self._notes += [] if found else [tr("There was no run to resume, so this one began afresh.")]
            return found
        if self.output is not None and (left := past_runs.unfinished_runs(job)):
            self._notes.append(
                tr(
                    "An earlier, unfinished run of this recipe, with {}, is kept. Resume or delete it "
                    "under Past runs in the window."
                ).format(format_rows(left[0].rows))
            )
        return None

    def _make_executor(self, scraper: Scraper) -> Executor:
        report = self._controls.inbox.post
        if not self._cluster:
            return ProcessExecutor(scraper, report, self._workers, spare_this=self._live_rows)
        try:
            from pagepluck.core.crawl.executors.dask_cluster import ClusterExecutor
        except ImportError as error:
            raise PluckError(
                tr('A cluster needs Dask. In the source folder, run: pip install ".[cluster]"')
            ) from error
        return ClusterExecutor(self._cluster, scraper, report)

    @contextmanager
    def _open_store(self, job: str, earlier: PastRun | None, limit: int | None) -> Iterator[RunStore]:
        path = earlier.path if earlier else past_runs.new_path(job)
        with (
            lock_run(path),
            translate_store_errors(path),
            closing(RunStore(path, create=not earlier)) as store,
        ):
            if earlier:
                # Only a retry of failures that the user has seen repeats an unsafe request.
                store.requeue_failed(unsafe_too=earlier.finished and not store.fact("halted"))
                store.rewind_searches(same_session=self._pause_mode == "passed")
            else:
                assert self._starts is not None
                store.save_recipe(self.recipe, self._starts)
                store.set_facts(started=time.time(), job=job, expect_all=self._expect_all)
            if self.output is not None:
                store.set_facts(
                    output=public_name(self.output),
                    folder=store.fact("folder") or str(download_folder(self.output)),
                )
            store.set_facts(max_pages=limit, finished=self.output is None)
            store.commit()
            yield store

    def _save_and_summarize(self, engine: Engine, store: RunStore, ended: bool, started: float) -> Summary:
        store.set_facts(outgrown=json.encode(self.find_outgrown(find_unread_pages(store, self.recipe))))
        counts = read_list_counts(store, self.recipe)
        findings = (*counts.findings, *self._check_columns(engine, store))
        is_doubted = counts.short or counts.has_doubtful_end
        whole = ended and not (engine.recorder.failed or engine.recorder.is_full or is_doubted)
        store.set_facts(covers=store.fact("job") if whole else None, ended=ended, short=bool(counts.short))
        store.set_facts(findings=json.encode([(finding.text, finding.example) for finding in findings]))
        store.commit()
        table = read_result_table(store.path, self.recipe)
        recorder, names = (
            engine.recorder,
            [c.name for c in self.recipe.all_columns if c.label != OTHER_LABELS],
        )
        saved, problem = self._save(table, store.path, ended=ended, filled=bool(recorder.filled))
        rows = self._count(table, saved, recorder.rows) if recorder.filled else 0
        limits = describe_date_limits(self.recipe) if store.fact("passed") else ()
        store.set_facts(rows=rows, finished=self.output is None or (ended and problem is None))
        store.commit()
        return Summary(
            pages=recorder.pages,
            rows=rows,
            seconds=time.monotonic() - started,
            empty_columns=tuple(name for name in names if name not in recorder.filled),
            garbled_columns=tuple(name for name in names if name in recorder.garbled),
            notes=(*self._notes, *recorder.doubts(), *limits, *(saved.notes if saved else ())),
            saved=saved if saved and saved.rows else None,
            stopped=not ended,
            problem=" ".join(filter(None, (engine.problem, problem))) or None,
            path=store.path,
            table=table,
            list_counts=counts,
            findings=findings,
            halt=engine.halt,
            missing_secret=engine.missing_secret,
        )

    def find_outgrown(self, unread: dict[int, UnreadPages]) -> list[int]:
        """Return the depths of those lists with unread pages that a subclass expects to be whole."""
        return []

    def _check_columns(self, engine: Engine, store: RunStore) -> Iterator[Finding]:
        for depth, level in enumerate(self.recipe.levels):
            if tally := engine.recorder.left_out.get(depth):
                yield from tally.findings(level, depth, store.count_pages_with_rows(depth))
            yield from check_columns(level, depth, store.level_pages(depth))

    def _count(self, table: Table, saved: SaveResult | None, stored: int) -> int:
        """Count the rows to tell the user of: those that reached the output, if there is one."""
        if saved:
            return saved.rows if saved.added is None else saved.added
        return sum(1 for _ in table.rows()) if self.output is None else stored

    def save_rows(self, table: Table, store: Path, *, ended: bool, filled: bool) -> SaveResult | None:
        """Save the rows as the job's. A subclass may judge them first."""
        # A table in which every cell is empty must not take the place of a good one.
        if self.output is None or not filled:
            return None
        saved, self.changes = save_job_rows(table, self.recipe, self.output, accept=self._accept)
        return saved

    def _save(
        self, table: Table, store: Path, *, ended: bool, filled: bool
    ) -> tuple[SaveResult | None, str | None]:
        try:
            return self.save_rows(table, store, ended=ended, filled=filled) if self._saves else None, None
        except OutputError as error:
            return None, str(error)


def download_folder(output: Target | None) -> Path | None:
    """Return the folder for downloads: beside the output, or for a database in the current folder."""
    if output is None:
        return None
    path = path_of("pagepluck" if scheme_of(output) else output)
    return path.with_name(f"{path.stem}_files")
