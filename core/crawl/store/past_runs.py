"""Past runs: one run store each, in the user's data folder."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from pagepluck.core.crawl.store.result_table import read_result_table
from pagepluck.core.crawl.store.run_lock import RunInUse, lock_run
from pagepluck.core.crawl.store.run_store import RequestState, RunStore, translate_store_errors
from pagepluck.core.crawl.task_types import digest
from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import OutputError, translate_os_errors
from pagepluck.core.export import Table, Target, public_name
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import StartList
from pagepluck.core.recipe import Recipe

KEPT_DAYS = 30
KEPT_RUNS = 100
KEPT_BYTES = 2 * 2**30


class PastRun(NamedTuple):
    """What the list of past runs shows of one run store."""

    path: Path
    recipe: Recipe
    """Its `start` is only a sample of a long list. A resumed run reads them all from the store."""
    output: str
    """Without a database's password; empty for a trial."""
    folder: Path | None
    """Where its downloads go."""
    started: float
    max_pages: int | None
    finished: bool
    """Every page was tried, and the rows were saved."""
    pages: int
    rows: int
    failed: int
    size: int
    is_short: bool = False
    """A list has fewer rows than the site states, or kept changing."""

    def table(self) -> Table:
        return read_result_table(self.path, self.recipe)

    def is_running(self) -> bool:
        try:
            with lock_run(self.path):
                return False
        except RunInUse:
            return True

    def delete(self) -> None:
        delete_run(self.path)


def runs_folder() -> Path:
    return data_folder() / "runs"


def job_id(recipe: Recipe, output: Target | None, starts: StartList | None = None) -> str:
    """Return the name that all runs of one recipe to one output share. It ends their file names."""
    recipe, starts = prepare_for_storage(recipe, starts)
    rest = [digest(block) for block in starts.blocks] if starts.unsampled else []
    return digest(recipe.canonical(), output and public_name(output), *rest).hex()[:20]


def prepare_for_storage(recipe: Recipe, starts: StartList | None = None) -> tuple[Recipe, StartList]:
    """Return the recipe and its start addresses as a run stores them.

    They hold no secrets, and have whole paths so that the run resumes from any folder. The recipe keeps only
    the sample of a long list.
    """
    starts, fetch = (starts or StartList.of(recipe.start)).without_secrets(recipe.fetch)
    return recipe.but(start=starts.sample, fetch=fetch), starts


def new_path(job: str) -> Path:
    """Return the path for a new run store, making its folder."""
    text = tr(
        "The folder for runs, {}, cannot be made: {}. Name another in the environment "
        "variable PAGEPLUCK_DATA_DIR."
    )
    with translate_os_errors(OutputError, text, runs_folder()):
        runs_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return runs_folder() / f"{time.time_ns() // 1000}-{job}.run"


def past_runs() -> list[PastRun]:
    """List the stored runs, newest first."""
    return list(_open_readable(_paths()))


def unfinished_runs(job: str = "*") -> list[PastRun]:
    """List the runs that can be resumed, newest first."""
    runs = _open_readable(path for path in _paths(job) if not _is_finished(path))
    return [run for run in runs if not run.is_running()]


def resumable_run(job: str) -> PastRun | None:
    """Return the newest run of a job if it has work left, or else the newest that is unfinished."""
    newest = next(_open_readable(_paths(job)), None)
    if newest and (newest.failed or newest.is_short or not newest.finished):
        return newest
    return next(iter(unfinished_runs(job)), None)


def open_run(path: Path) -> PastRun:
    with translate_store_errors(path), closing(RunStore(path)) as store:
        recipe = msgspec.json.decode(store.fact("recipe") or "", type=Recipe)
        states = store.count_states()
        return PastRun(
            path,
            recipe,
            store.fact("output") or "",
            Path(folder) if (folder := store.fact("folder")) else None,
            store.fact("started"),
            store.fact("max_pages"),
            bool(store.fact("finished")),
            states[RequestState.DONE],
            store.fact("rows") or 0,
            states[RequestState.FAILED] + states[RequestState.SENT],
            path.stat().st_size,
            bool(store.fact("short")),
        )


def delete_run(path: Path) -> None:
    with translate_os_errors(OutputError, tr("The run {} cannot be deleted: {}. Try again later."), path):
        with lock_run(path):
            for suffix in (".run", ".run-wal", ".run-shm"):
                path.with_suffix(suffix).unlink(missing_ok=True)
        path.with_suffix(".lock").unlink(missing_ok=True)


def delete_old_runs() -> None:
    """Delete runs past the limits. The newest stays, as does unfinished work not redone since."""
    size = 0
    for count, path in enumerate(_paths()):
        with suppress(OutputError, OSError):
            status = path.stat()
            old = time.time() - status.st_mtime > KEPT_DAYS * 86_400
            if (
                count
                and (old or count >= KEPT_RUNS or size + status.st_size > KEPT_BYTES)
                and _is_superseded(path)
            ):
                delete_run(path)
            else:
                size += status.st_size


def _is_superseded(path: Path) -> bool:
    """Whether this run, or a later one of the same job, has finished."""
    return any(_is_finished(other) for other in _paths(path.stem.partition("-")[2]) if other >= path)


def _paths(job: str = "*") -> list[Path]:
    return sorted(runs_folder().glob(f"*-{job}.run"), reverse=True)


def _open_readable(paths: Iterable[Path]) -> Iterator[PastRun]:
    """Open each run, leaving out one that is damaged or was killed before its first commit."""
    for path in paths:
        with suppress(OutputError, OSError, msgspec.MsgspecError):
            yield open_run(path)


def _is_finished(path: Path) -> bool:
    with suppress(OutputError), translate_store_errors(path), closing(RunStore(path)) as store:
        return bool(store.fact("finished"))
    return False
