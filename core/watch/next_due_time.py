"""When a job's next refresh is due."""

from datetime import datetime, time, timedelta

from pagepluck.core.jobs import Job
from pagepluck.core.watch.schedule import parse_interval

_LONG_AGO = 7 * 86_400
"""Stands for "never". Windows cannot convert times in the first days of 1970."""


def first_refresh(every: str, weekday: int, at: time) -> float:
    """Return the first time to come of a schedule that includes this weekday (0 is Monday) at this time."""
    now, step = datetime.now(), timedelta(seconds=parse_interval(every))
    included = datetime.combine(now.date() + timedelta(weekday - now.weekday()), at)
    return (included + step * ((now - included) // step + 1)).timestamp()


def next_refresh(job: Job) -> float | None:
    """Return the first of the job's times after its last refresh. Any number of missed times make one."""
    if not job.every:
        return None
    # By the wall clock, so that eight in the morning stays that when summer time begins.
    step = timedelta(seconds=parse_interval(job.every))
    # A refresh that lies far ahead was dated by a wrong clock, and is not waited for.
    checked = job.checked if job.checked <= (datetime.now() + step).timestamp() else 0
    first = datetime.fromtimestamp(job.starts or checked or _LONG_AGO)
    last = datetime.fromtimestamp(checked or _LONG_AGO)
    if last < first:
        return first.timestamp()
    return (first + step * ((last - first) // step + 1)).timestamp()


def is_due(job: Job) -> bool:
    coming = next_refresh(job)
    return coming is not None and coming <= datetime.now().timestamp()
