"""Telling of a refresh's changes, limits and trouble by e-mail, webhook or chat."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

import msgspec

from pagepluck.core.atomic_write import atomic_write
from pagepluck.core.errors import PluckError
from pagepluck.core.export import Target, public_name
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import Job, find_job, job_folder, writing_to_job
from pagepluck.core.watch.alert_addresses import (
    describe_address,
    load_service,
    read_alert_addresses,
    scheme_of_service,
)
from pagepluck.core.watch.refresh_result import RefreshResult

_TIMEOUT = 30
_MOST_UNSENT = 20
_FAILURES_LISTED = 5
_LITERAL_SERVICES = ("mailto", "json", "form", "xml")
# Chat services read mentions (@everyone, <!channel>) and disguised links even in a plain message.
_FOR_CHAT = str.maketrans("@<>[]", "＠‹›［］")


class Alert(msgspec.Struct, frozen=True):
    """A message about a refresh."""

    title: str
    body: str
    kind: Literal["info", "warning", "failure"] = "info"


class Announcement(msgspec.Struct, frozen=True):
    """The alert that `announce` made, and the addresses that it could not reach."""

    alert: Alert | None
    """None if there was nothing to report. The window shows it too."""
    problems: tuple[str, ...] = ()
    """A sentence for each address that could not be reached."""


class _Outbox(msgspec.Struct):
    trouble: str = ""
    """The trouble that was last told, and is not told again."""
    unsent: dict[str, list[Alert]] = {}
    """By the digest of their address."""


def announce(
    output: Target, result: RefreshResult, *, limits_only: bool = False, also: Sequence[str] = ()
) -> Announcement:
    """Send a refresh's alert to the job's addresses and `also`. One that fails is retried next time."""
    file = job_folder(output) / "outbox.json"
    outbox = _Outbox()
    with suppress(OSError, msgspec.DecodeError):
        outbox = msgspec.json.decode(file.read_bytes(), type=_Outbox)
    before = msgspec.json.encode(outbox)
    trouble = "" if result.complete or result.changes.first else _describe_trouble(result)
    has_reportable_changes = result.changes.crossed or (result.changes.total and not limits_only)
    alert = None
    if not result.changes.first and (has_reportable_changes or trouble not in ("", outbox.trouble)):
        alert = _compose((find_job(output) or Job("", public_name(output))).title, result)
    outbox.trouble, problems = trouble, []
    try:
        also = (*read_alert_addresses(output), *also)
    except PluckError as error:
        problems.append(str(error))
    for address in dict.fromkeys(also):
        problems += _send_in_order(address, alert, outbox)
    if (after := msgspec.json.encode(outbox)) != before:
        with writing_to_job(output), atomic_write(file) as draft:
            draft.write_bytes(after)
    return Announcement(alert, tuple(problems))


def send_test(name: str, address: str) -> None:
    body = tr("This is a test. Alerts about {} will come here.").format(name)
    send_alert(address, Alert(tr("PagePluck: a test"), body))


def send_alert(address: str, alert: Alert) -> None:
    """Send one alert as plain text, or raise an error that holds no part of the address's secret."""
    from apprise import Apprise

    service = load_service(address)
    title, body = " ".join(alert.title.split()), alert.body
    if not scheme_of_service(service).startswith(_LITERAL_SERVICES):
        title, body = title.translate(_FOR_CHAT), body.translate(_FOR_CHAT)
    with Apprise(service).notify(body, title, alert.kind, body_format="text", timeout=_TIMEOUT) as sent:
        if not sent:
            text = tr("The alert was not sent ({}). Check the address, its password and the network. {}")
            reason = next((entry.message for entry in sent.logs()), "")
            for secret in filter(None, (service.password, *address.replace("?", "/").split("/")[3:])):
                reason = reason.replace(secret, "…") if len(secret) > 5 else reason
            raise PluckError(text.format(describe_address(address), reason[:200]).strip())


def _send_in_order(address: str, alert: Alert | None, outbox: _Outbox) -> list[str]:
    """Send an address its unsent alerts and then the new one. Return the problem that stopped that."""
    key = hashlib.sha256(address.encode()).hexdigest()[:8]
    waiting = [*outbox.unsent.pop(key, ()), *filter(None, [alert])][-_MOST_UNSENT:]
    for place, each in enumerate(waiting):
        try:
            send_alert(address, each)
        except PluckError as error:
            outbox.unsent[key] = waiting[place:]
            return [f"{error} " + tr("It is tried again after the next refresh.")]
    return []


def _compose(name: str, result: RefreshResult) -> Alert:
    failures = (f"{address}: {reason}" for address, reason in result.failures[:_FAILURES_LISTED])
    lines = (" ".join(line.split()) for line in (*result.details, *failures))
    body = "\n".join((result.headline, "", *lines)).strip()
    if not result.complete:
        return Alert(tr("{}: trouble with the refresh").format(name), body, "failure")
    if result.changes.crossed:
        return Alert(tr("{}: a limit was passed").format(name), body, "warning")
    return Alert(f"{name}: {result.headline}", body)


def _describe_trouble(result: RefreshResult) -> str:
    """Return a text that stays the same for as long as the trouble does."""
    reasons = sorted({page.reason for page in result.failures})
    text = "\n".join((result.problem or "", *result.breakage, *reasons))
    return hashlib.sha256(text.encode()).hexdigest()[:16]
