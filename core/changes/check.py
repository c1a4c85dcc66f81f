"""One check from start to end: run, look for breakage, compare, save, and only then remember."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from pagepluck.core.changes.comparison import Comparison, Values
from pagepluck.core.changes.coverage import Coverage
from pagepluck.core.changes.health import Profile, breakage, profile_of
from pagepluck.core.changes.history import History, stored
from pagepluck.core.changes.outcome import LISTED, Outcome
from pagepluck.core.changes.pages import Shelf, WatchReader
from pagepluck.core.changes.proposals import with_address
from pagepluck.core.changes.storage import explaining, watch_folder
from pagepluck.core.changes.terms import Terms, check_watch, settle_terms
from pagepluck.core.crawl.progress import Listener
from pagepluck.core.crawl.reading.reader import Reader
from pagepluck.core.crawl.run import Run, download_folder
from pagepluck.core.crawl.stored.history import delete_run
from pagepluck.core.crawl.stored.locks import RunInUse, holding
from pagepluck.core.crawl.summary import Summary
from pagepluck.core.errors import OutputError
from pagepluck.core.export.prepared import Prepared
from pagepluck.core.export.save import check_output, save
from pagepluck.core.export.table import Saved, Table
from pagepluck.core.export.targets import Target, is_database, is_workbook
from pagepluck.core.fetch.client import Client
from pagepluck.core.model.output import Output
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.words import tr


class Check:
    """Call `execute` once; `stop` is safe from any thread. With `accept`, signs of breakage are overruled."""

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
        self._folder, self._downloads = watch_folder(output), download_folder(output)
        self._run = _WatchedRun(recipe, None, max_pages=max_pages, live_rows=in_window)

    def stop(self) -> None:
        self._run.stop()

    def execute(self, listener: Listener = lambda _: None) -> Outcome:
        """Bad input raises. Whatever the site does is in the outcome."""
        self._recipe.check()
        check_watch(self._recipe)
        check_output(self._output, self._recipe.output, self._recipe.all_columns)
        with explaining(self._folder), ExitStack() as stack:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                stack.enter_context(holding(self._folder / "check"))
            except RunInUse:
                return Outcome(
                    problem=tr("Another check of this watch is still going on, so this one is skipped.")
                )
            # Once more, because the lock would blame its own file for any fault within it.
            stack.enter_context(explaining(self._folder))
            history = stack.enter_context(closing(History(self._folder)))
            shelf = stack.enter_context(closing(Shelf(self._folder)))
            summary = self._run.crawl(shelf, self._downloads, listener)
            # Hourly checks would soon push the user's own runs out of the list of past runs.
            stack.callback(delete_run, summary.path)
            outcome = self._judge(summary, history)._replace(failures=summary.failures)
            if outcome.saved:
                history.commit()
                shelf.approve(complete=outcome.complete)
        return outcome

    def _judge(self, summary: Summary, history: History) -> Outcome:
        if summary.stopped:
            return Outcome(problem=summary.problem or tr("The check was stopped."))
        table = summary.table._replace(folder=self._downloads and self._downloads.parent)
        coverage = Coverage(self._recipe, summary.path)
        before, now = history.fact("profile", Profile), profile_of(table, coverage)
        if before and not self._accept and (signs := tuple(breakage(before, now, table, coverage))):
            return Outcome(breakage=signs, can_accept=now.rows > 0)
        if not now.rows:
            reason = tr("The pages failed.") if summary.failures else tr("The recipe finds no rows.")
            return Outcome(problem=reason)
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
        return outcome._replace(short=bool(summary.tallies.short), notes=(*outcome.notes, *remarks))

    def _compare(self, table: Table, history: History, coverage: Coverage, *, doubtful: bool) -> Outcome:
        terms = settle_terms(self._recipe, table, history.fact("key", tuple[str, ...]) or ())
        rows = _Rows(Prepared(table, with_address(self._recipe.output)), terms, coverage)
        comparison = Comparison(history, terms, rows.types)
        comparison.enter(rows, hides_rows=doubtful or coverage.hides_rows(rows.key))
        try:
            saved = self._save(table, history, terms, comparison.check)
        except OutputError as error:
            return Outcome(problem=str(error))
        listed = history.changes(comparison.check, comparison.check, LISTED)
        told = [tr("Rows are told apart by: {}.").format(", ".join(terms.key))] if comparison.is_first else []
        return Outcome(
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

    def _save(self, table: Table, history: History, terms: Terms, check: int) -> Saved:
        from pagepluck.core.changes.sheets import Report

        report, output = Report(history, terms, check), self._output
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

    def crawl(self, shelf: Shelf, downloads: Path | None, listener: Listener) -> Summary:
        self._shelf, self._downloads = shelf, downloads
        shelf.begin()
        return self.execute(listener)

    def make_reader(self, client: Client, limit: int | None, folder: Path | None) -> Reader:
        return WatchReader(self.recipe, client, self._downloads, limit, self._shelf)


class _Rows:
    """The rows that are saved, with the cells that can be compared. A downloaded file's name cannot."""

    def __init__(self, prepared: Prepared, terms: Terms, coverage: Coverage) -> None:
        self._prepared, self._coverage = prepared, coverage
        self._own = len(prepared.table.columns)
        self._places = {
            column.name: place
            for place, column in enumerate(prepared.columns)
            if column.name in terms.key or (place < self._own and not column.download)
        }
        self.types: dict[str, str] = {name: prepared.columns[at].type for name, at in self._places.items()}
        self.key = [self._places[name] for name in terms.key]

    def __iter__(self) -> Iterator[Values]:
        for cells in self._prepared.rows():
            read = self._coverage.cells_read(cells)
            known = range(read if read < self._own else len(cells))
            if all(place in known for place in self.key) and any(c is not None for c in cells[:read]):
                yield {name: stored(cells[at]) for name, at in self._places.items() if at in known}
