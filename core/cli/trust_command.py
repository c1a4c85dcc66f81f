"""`pagepluck trust`: look at a site's certificate, and trust that one."""

import re
from contextlib import closing

from pagepluck.core.cli.terminal_output import COMPLETE, INCOMPLETE, say
from pagepluck.core.document import origin_of
from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import BadCertificate, Fetcher, certificate_warning, trust_certificate
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Request, to_url


def trust_site(site: str, fingerprint: str | None, *, forget: bool) -> int:
    origin = origin_of(to_url(site))
    if not origin.startswith("https:"):
        raise PluckError(tr("{} has no certificate. Give an address that starts with https://.").format(site))
    if forget:
        trust_certificate(origin, None)
        say(tr("The certificate of {} is checked like any other.").format(origin))
    elif fingerprint is not None:
        trust_certificate(origin, _digits(fingerprint))
        say(tr("That certificate is now trusted for {}.").format(origin))
    elif problem := _problem(origin):
        say(certificate_warning(problem))
        say(tr("\nTo trust it: pagepluck trust {} {}").format(origin, problem.fingerprint))
        return INCOMPLETE
    else:
        say(tr("The certificate of {} is trusted already.").format(origin))
    return COMPLETE


def _digits(fingerprint: str) -> str:
    digits = re.sub(r"[\s:]", "", fingerprint).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise PluckError(tr("A fingerprint has 64 hexadecimal digits. Leave it out to see the site's."))
    return digits


def _problem(origin: str) -> BadCertificate | None:
    with closing(Fetcher(Fetch(), [origin])) as fetcher:
        try:
            fetcher.send_raw(Request(f"{origin}/", "HEAD"))
        except BadCertificate as error:
            return error
    return None
