"""Certificates that the user has chosen to trust, each for one site.

They are kept in the user's data folder. In a recipe, whoever wrote it would be the one to choose.
"""

import json
from pathlib import Path

from pagepluck.core.atomic_write import atomic_write
from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import OutputError, RequestNotSent, translate_os_errors
from pagepluck.core.i18n import tr


class BadCertificate(RequestNotSent):
    """The site's certificate did not pass the usual checks, and is not the one trusted for it."""

    origin = ""
    fingerprint = ""
    """SHA-256, in hexadecimal."""
    problem = ""
    """What is wrong with it, without the way out."""


def bad_certificate(origin: str, fingerprint: str, code: int, detail: str) -> BadCertificate:
    """Return the error for a certificate that failed. `code` and `detail` are OpenSSL's."""
    problem = tr("The certificate of {} cannot be trusted: {}.").format(
        origin.partition("//")[2], _reason(code) or detail.rstrip(".")
    )
    if origin in trusted_certificates():
        problem += " " + tr("It is not the certificate that you trusted for this site.")
    advice = tr(
        "Nothing was sent. Check the address. To trust this one certificate, open the site in the window, "
        "or use `pagepluck trust {}`."
    )
    error = BadCertificate(f"{problem} {advice.format(origin)}")
    error.origin, error.fingerprint, error.problem = origin, fingerprint, problem
    return error


def _reason(code: int) -> str | None:
    match code:
        case 9:
            return tr("it is not valid yet, or this computer's date is wrong")
        case 10:
            return tr("it has expired, or this computer's date is wrong")
        case 18:
            return tr("the site made it itself, so nobody vouches for it")
        case 19 | 20 | 21:
            return tr("it comes from an authority that this computer does not know")
        case 62 | 64:
            return tr("it was made out to another site's name")
    return None


def certificate_warning(error: BadCertificate) -> str:
    """Return the text that the user should read before trusting a certificate."""
    return tr(
        "{}\n\nOld sites often have this fault, but someone posing as the site would cause it too, and could "
        "then read and change all that passes, passwords included. If you trust it, PagePluck accepts this "
        "one certificate for this one site, and checks all others as before.\n\nSHA-256 fingerprint:\n{}"
    ).format(error.problem, bytes.fromhex(error.fingerprint).hex(" ", 4).upper())


def trusted_certificates() -> dict[str, str]:
    """Return the trusted fingerprints by origin. A damaged list trusts nothing."""
    try:
        return dict(json.loads(_path().read_bytes())["trusted"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def trust_certificate(origin: str, fingerprint: str | None) -> None:
    """Trust this certificate for an origin, in place of any other. None withdraws the trust."""
    kept = {site: mark for site, mark in {**trusted_certificates(), origin: fingerprint}.items() if mark}
    text = tr("{} cannot be saved: {}. Check that its folder can be written to.")
    with translate_os_errors(OutputError, text, _path()):
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_write(_path()) as draft:
            draft.write_text(json.dumps({"format": 1, "trusted": kept}, indent=2))


def _path() -> Path:
    return data_folder() / "certificates.json"
