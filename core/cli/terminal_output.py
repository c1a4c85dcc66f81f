"""A run's progress and summary in the terminal. Everything goes to standard error."""

from __future__ import annotations

import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pagepluck.core.i18n import tr

if TYPE_CHECKING:
    from pagepluck.core.crawl import Progress, ProgressListener, Run, Summary
    from pagepluck.core.export import FailedPage
    from pagepluck.core.recipe import Recipe

COMPLETE, INCOMPLETE, BAD_INPUT = 0, 1, 2
_FAILURES_SHOWN = 20
_SECONDS_A_LOG_LINE = 10
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    # A site's words reach these messages, and must not be able to steer the terminal.
    print(_CONTROLS.sub(" ", text), file=sys.stderr, flush=True)


def save_recipe(recipe: Recipe, path: str) -> None:
    """Save a recipe that a command has made, and say where."""
    from pagepluck.core.recipe import write_new_recipe

    for note in write_new_recipe(recipe, Path(path)):
        say(note)
    say(tr("The recipe is saved as {}.").format(path))


def execute_run(run: Run, *, resumes: bool) -> int:
    """Run, report, and return the exit status. `resumes`: there is a recipe file for `--resume` to take."""
    with show_progress(run.stop) as listener:
        summary = run.execute(listener)
    _report(summary)
    if summary.halt:
        say(
            tr(
                "PagePluck does not get past that by itself. Start `pagepluck` and choose Resume: the window "
                "shows you the page, and then goes on."
            )
        )
    if resumes and summary.can_resume:
        say(tr("To go on and retry what failed, use `pagepluck run` with the same options and --resume."))
    return COMPLETE if summary.complete else INCOMPLETE


@contextmanager
def show_progress(stop: Callable[[], None]) -> Iterator[ProgressListener]:
    """Show a run's progress, and let Ctrl+C stop it."""
    with _stop_on_signals(stop), _bar() if sys.stderr.isatty() else _log() as listener:
        yield listener


def say_failures(failures: Sequence[FailedPage]) -> None:
    for address, reason in failures[:_FAILURES_SHOWN]:
        say(
            tr("  Failed: {}").format(reason)
            if address in reason
            else tr("  Failed: {}: {}").format(address, reason)
        )
    if (more := len(failures) - _FAILURES_SHOWN) > 0:
        say(tr("  And {:,} more. A workbook lists them all on a sheet of their own.").format(more))


def _report(summary: Summary) -> None:
    say(summary.headline)
    say_failures(summary.failures)
    for remark in summary.remarks:
        say(remark)
    for finding in summary.findings:
        say(tr("To check: {} See {}").format(finding.text, finding.example))
    if summary.saved:
        say(tr("Saved to {}").format(summary.saved.target))


@contextmanager
def _bar() -> Iterator[ProgressListener]:
    from tqdm import tqdm

    with tqdm(leave=False, dynamic_ncols=True, bar_format="{desc}") as bar:

        def show(progress: Progress) -> None:
            done = progress.pages + progress.failed
            # While paging goes on, the total is what is known so far.
            bar.n, bar.total = (
                done,
                max(1, done + (progress.known if progress.left is None else progress.left)),
            )
            bar.bar_format = "{percentage:3.0f}%|{bar:24}| {desc}"
            bar.set_description_str(str(progress))

        yield show


@contextmanager
def _log() -> Iterator[ProgressListener]:
    """Yield a listener that prints a line now and then, for output that is no terminal."""
    last = time.monotonic()

    def show(progress: Progress) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_A_LOG_LINE:
            last = time.monotonic()
            say(str(progress))

    yield show


@contextmanager
def _stop_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Make the first Ctrl+C stop the crawl and save what it has. A second does not wait for that."""
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.getsignal(number) for number in signals}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def handle(*_: object) -> None:
        restore()
        stop()

    for number in signals:
        signal.signal(number, handle)
    try:
        yield
    finally:
        restore()
