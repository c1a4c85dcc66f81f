"""`pagepluck watch`."""

import threading
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pagepluck.core.cli.arguments import with_fetch_options
from pagepluck.core.cli.terminal_output import COMPLETE, INCOMPLETE, say, say_failures, show_progress
from pagepluck.core.errors import PageError, PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe
from pagepluck.core.watch import (
    Refresh,
    RefreshResult,
    Schedule,
    announce,
    load_service,
    parse_interval,
    record_refresh,
)


def watch(options: Namespace) -> int:
    for address in options.alert:
        load_service(address)
    if options.every is None:
        return COMPLETE if _check_and_announce(options, accept=options.accept) else INCOMPLETE
    seconds, due = parse_interval(options.every), threading.Event()
    with closing(Schedule(lambda _: due.set())) as schedule:
        schedule.add("watch", seconds)
        first = True
        while True:
            # On Windows, Ctrl+C does not end a wait that has no limit.
            while not due.wait(1):
                pass
            due.clear()
            _check_and_go_on(options, first=first)
            first = False
            coming = time.strftime("%d %b %H:%M:%S", time.localtime(schedule.next_time("watch")))
            say(tr("Next check: {}. Ctrl+C ends the watch.").format(coming))


def _check_and_go_on(options: Namespace, *, first: bool) -> None:
    """Bad input ends the watch at its start. Later, a workbook that is open in Excel costs one check."""
    try:
        _check_and_announce(options, accept=first and options.accept)
    except PluckError as error:
        if first and not (isinstance(error, PageError) and getattr(error, "retry", False)):
            raise
        say(str(error))


def _check_and_announce(options: Namespace, *, accept: bool) -> bool:
    """Do one check and send its alerts. Return whether the check was complete and every alert went."""
    try:
        recipe = Recipe.load(options.recipe)
        result = _check(recipe, options, accept=accept)
    except PluckError as error:
        record_and_announce(options.output, RefreshResult(problem=str(error)), also=options.alert)
        raise
    limits_only = recipe.watch.notify == "limits"
    is_sent = record_and_announce(options.output, result, limits_only=limits_only, also=options.alert)
    return is_sent and result.complete


def record_and_announce(
    output: str, result: RefreshResult, *, limits_only: bool = False, also: Sequence[str] = ()
) -> bool:
    """Note a result in its job's entry and send its alerts. Return whether every alert went."""
    record_refresh(output, result)
    problems = announce(output, result, limits_only=limits_only, also=also).problems
    for problem in problems:
        say(problem)
    return not problems


def _check(recipe: Recipe, options: Namespace, *, accept: bool) -> RefreshResult:
    given = {
        "key": tuple(options.key) or None,
        "number": options.number,
        "below": options.below,
        "above": options.above,
        "changes": True,
    }
    recipe = recipe.but(
        watch=recipe.watch.but(**{name: value for name, value in given.items() if value is not None}),
        fetch=with_fetch_options(recipe.fetch, options),
    )
    check = Refresh(recipe, options.output, accept=accept, unattended=True, max_pages=options.max_pages)
    stopped = threading.Event()

    def stop() -> None:
        stopped.set()
        check.stop()

    with show_progress(stop) as listener:
        outcome = check.check(listener)
    _report(outcome)
    if stopped.is_set():
        raise KeyboardInterrupt
    if outcome.breakage:
        from pagepluck.core.cli.repair_proposal import write_proposal

        write_proposal(Path(options.recipe), options.output, recipe.fetch)
    return outcome


def _report(outcome: RefreshResult) -> None:
    say(outcome.headline)
    say_failures(outcome.failures)
    for line in outcome.details:
        say(f"  {line}")
    if outcome.can_accept:
        say(tr("If the new rows are right as they are, check again with --accept."))
    if outcome.saved and outcome.saved.rows:
        say(tr("Saved to {}").format(outcome.saved.target))
