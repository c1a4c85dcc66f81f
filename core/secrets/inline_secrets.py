"""Taking out the passwords and tokens that a hand-written recipe or a command spells out.

They are kept in memory for the run, so that what it stores and says holds only their placeholders.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from pagepluck.core.document import WEB, origin_of
from pagepluck.core.recipe import Fetch, Pair, first_url
from pagepluck.core.secrets.detect import is_secret
from pagepluck.core.secrets.form_fields import RequestField, field_entry
from pagepluck.core.secrets.proxy_address import ProxyAddress
from pagepluck.core.secrets.redact import redact_addresses, redact_entries, redact_json
from pagepluck.core.secrets.vault import (
    SECRET_PLACEHOLDER,
    inline_secrets_for,
    secret_name,
    secret_placeholder,
    store_inline_secret,
)
from pagepluck.core.unique_names import numbered_names

_SECRET_HEADER = re.compile(r"auth|cookie|key\b|sess", re.IGNORECASE)


def redact_inline_secrets(starts: Sequence[str], fetch: Fetch) -> tuple[tuple[str, ...], Fetch]:
    """Return the starts and settings with placeholders for the secrets that they spell out."""

    @cache
    def sites() -> list[str]:
        on_web = (start for start in starts if start.startswith(WEB))
        return list(dict.fromkeys(origin_of(first_url(start)) for start in on_web))

    def to_all(_: str, label: str, value: str) -> str:
        return _store_inline(sites(), label, value)

    fetch = fetch.but(
        headers=redact_entries("", map(_header, fetch.headers), to_all),
        cookies=fetch.cookies and to_all("", "cookies", fetch.cookies),
        proxy=fetch.proxy and _without_password(fetch.proxy),
    )
    if send := fetch.send:
        body = send.body and redact_json("", send.body, to_all)
        fetch = fetch.but(send=send.but(body=body, fields=redact_entries("", _fields(send.fields), to_all)))
    if search := fetch.search:
        fetch = fetch.but(search=search.but(fields=redact_entries("", _fields(search.fields), to_all)))
    if login := fetch.login:
        fields = redact_entries(first_url(login.url), _fields(login.fields), _store_for_site)
        fetch = fetch.but(login=login.but(fields=fields))
    return redact_addresses(starts, _store_for_site), fetch


def _header(pair: Pair) -> RequestField:
    named = _SECRET_HEADER.search(pair.name) is not None
    return RequestField(pair.name, pair.value, named or is_secret(pair.name, pair.value))


def _fields(pairs: Iterable[Pair]) -> list[RequestField]:
    return [field_entry(pair.name, pair.value) for pair in pairs]


def _store_for_site(url: str, label: str, value: str) -> str:
    return _store_inline([url], label, value)


def _store_inline(urls: Sequence[str], label: str, value: str) -> str:
    if SECRET_PLACEHOLDER.search(value) or not (value and urls):
        return value
    taken = {name for (_, name), other in inline_secrets_for(urls).items() if other != value}
    name = next(name for name in map(secret_name, numbered_names(f"given {label}")) if name not in taken)
    for url in urls:
        store_inline_secret(url, name, value)
    return secret_placeholder(name)


def _without_password(typed: str) -> str:
    if not (proxy := ProxyAddress.parse(typed)).password:
        return typed
    store_inline_secret(proxy.origin, "proxy", proxy.password)
    return proxy.without_password
