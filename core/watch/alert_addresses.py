"""The Apprise addresses that a job's alerts go to. They hold passwords, so no recipe or message has them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from pagepluck.core.atomic_write import atomic_write
from pagepluck.core.errors import PluckError, SecretError
from pagepluck.core.export import Target
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import job_folder, translate_history_errors, writing_to_job
from pagepluck.core.secrets import delete_entry, read_entry, write_entry

if TYPE_CHECKING:
    from apprise import NotifyBase

_MAILBOX = re.compile(r"[^@\s,;]+@[^@\s,;]+")


def load_service(address: str) -> NotifyBase:
    """Return Apprise's service for an address. A web address of no known service is a JSON webhook."""
    from apprise import Apprise, AppriseAsset

    # No pictures, which the reader's program would fetch from Apprise's site, and no emoji codes.
    asset = AppriseAsset(
        app_id="PagePluck",
        app_desc="PagePluck",
        app_url="",
        image_url_mask="",
        image_url_logo="",
        interpret_emojis=False,
        http_redirects=False,
    )
    address = address.strip()
    for form in dict.fromkeys((address, re.sub(r"(?i)^http(s?)://", r"json\1://", address))):
        if "://" in form and (service := Apprise.instantiate(form, asset)):
            return service
    raise SecretError(
        tr(
            "That is not an address for alerts. Give a webhook's https:// address, or an Apprise address "
            "such as mailtos://user:password@example.com."
        )
    )


def scheme_of_service(service: NotifyBase) -> str:
    return str(service.url(privacy=True)).partition(":")[0]  # type: ignore[no-untyped-call]


def email_address(to: str, sender: str, password: str, server: str = "", user: str = "") -> str:
    """Return the address that sends e-mail, always encrypted. Apprise knows the large providers' servers."""
    recipients = _MAILBOX.findall(to)
    if not recipients or not _MAILBOX.fullmatch(sender := sender.strip()):
        raise SecretError(tr("Type e-mail addresses such as ann@example.com."))
    host, _, port = server.strip().rpartition("://")[2].partition(":")
    if port and not (port.isdecimal() and int(port) < 65_536):
        raise SecretError(tr("Type the mail server like smtp.example.com or smtp.example.com:465."))
    options = {"from": sender, "to": ",".join(recipients)}
    if host:
        options |= {"smtp": host, "mode": "ssl" if port == "465" else "starttls"}
    account = f"{quote(user.strip() or sender, safe='')}:{quote(password, safe='')}@" if password else ""
    place = sender.partition("@")[2] + (f":{port}" if port else "")
    return f"mailtos://{account}{place}?{urlencode(options, quote_via=quote)}"


def describe_address(address: str) -> str:
    """Name an address's service, and its recipients or host where those are no secret."""
    service = load_service(address)
    scheme = scheme_of_service(service)
    if scheme.startswith("mailto"):
        return tr("E-mail to {}").format(", ".join(mailbox for _, mailbox in vars(service)["targets"]))
    if scheme.rstrip("s") in ("json", "form", "xml"):
        return tr("Webhook at {}").format(service.host)
    return str(service.service_name)


def store_alert_addresses(output: Target, addresses: Sequence[str]) -> bool:
    """Keep a job's addresses in the keyring. With no keyring, use a private file and return False."""
    file, text = _file_of(output), "\n".join(addresses)
    with writing_to_job(output):
        if not addresses:
            if file.exists():
                delete_entry(_entry_of(file))
                file.unlink()
            return True
        in_keyring = write_entry(_entry_of(file), text)
        with atomic_write(file) as draft:
            draft.chmod(0o600)
            draft.write_text("" if in_keyring else text, encoding="utf-8")
        file.chmod(0o600)
    return in_keyring


def read_alert_addresses(output: Target) -> list[str]:
    """Return a job's addresses. An empty file stands for addresses that are in the keyring."""
    file = _file_of(output)
    with translate_history_errors(file.parent):
        if not file.exists():
            return []
        text = file.read_text(encoding="utf-8") or read_entry(_entry_of(file))
    if text is None:
        raise PluckError(
            tr("The addresses for alerts cannot be read. Unlock the keyring, or add them again.")
        )
    return text.split("\n")


def _file_of(output: Target) -> Path:
    return job_folder(output) / "alert-addresses.txt"


def _entry_of(file: Path) -> str:
    return f"alerts for {file.parent.name}"
