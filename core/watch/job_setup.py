"""Storing and removing a job together with its alerts and the system's schedule."""

from collections.abc import Sequence

from msgspec.structs import replace

from pagepluck.core.jobs import Job, find_job, list_jobs, remove_job, save_job
from pagepluck.core.watch.alert_addresses import store_alert_addresses
from pagepluck.core.watch.system_schedule import set_system_schedule


def set_up_job(job: Job, addresses: Sequence[str] | None) -> bool:
    """Store a job's name, schedule and, unless None, alert addresses. Return False if those met no keyring.

    If the system's scheduler refuses, this raises and the job stays as it was.
    """
    _update_system_schedule(job)
    in_keyring = addresses is None or store_alert_addresses(job.output, addresses)
    # A refresh may have ended since `job` was read.
    listed = find_job(job.output) or job
    save_job(
        replace(listed, name=job.name, every=job.every, starts=job.starts, while_closed=job.while_closed)
    )
    return in_keyring


def withdraw_job(job: Job) -> None:
    """Take a job off the list, and forget its alert addresses. Its output and its history stay."""
    store_alert_addresses(job.output, ())
    remove_job(job)
    _update_system_schedule(replace(job, while_closed=False))


def _update_system_schedule(changed: Job) -> None:
    if changed.while_closed:
        set_system_schedule(True)
    elif not any(job.while_closed for job in list_jobs() if job.output != changed.output):
        set_system_schedule(False)
