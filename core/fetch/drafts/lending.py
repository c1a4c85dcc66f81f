"""Taking out the passwords and tokens that a hand-written recipe or a command spells out.

They are kept in memory for the run, so that what it stores and says holds only their marks.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from pagepluck.core.documents.urls import WEB, origin_of
from pagepluck.core.fetch.addresses.packs import sampled
from pagepluck.core.fetch.addresses.typed import first_url
from pagepluck.core.fetch.drafts.access import Proxy
from pagepluck.core.fetch.drafts.draft import Entry, field_entry
from pagepluck.core.fetch.drafts.keeping import keep_addresses, keep_entries, keep_in_json
from pagepluck.core.fetch.secrets.guessing import is_secret
from pagepluck.core.fetch.secrets.vault import MARK, lend_secret, lent_to, mark, secret_name
from pagepluck.core.model.requests import Fetch, Pair
from pagepluck.core.names import numbered

_SECRET_HEADER = re.compile(r"auth|cookie|key\b|sess", re.IGNORECASE)


def without_secrets(starts: Sequence[str], fetch: Fetch) -> tuple[tuple[str, ...], Fetch]:
    @cache
    def sites() -> list[str]:
        on_web = (start for start in sampled(starts) if start.startswith(WEB))
        return list(dict.fromkeys(origin_of(first_url(start)) for start in on_web))

    def to_all(_: str, label: str, value: str) -> str:
        return _lent(sites(), label, value)

    fetch = fetch.but(
        headers=keep_entries("", map(_header, fetch.headers), to_all),
        cookies=fetch.cookies and to_all("", "cookies", fetch.cookies),
        proxy=fetch.proxy and _without_password(fetch.proxy),
    )
    if send := fetch.send:
        body = send.body and keep_in_json("", send.body, to_all)
        fetch = fetch.but(send=send.but(body=body, fields=keep_entries("", _fields(send.fields), to_all)))
    if search := fetch.search:
        fetch = fetch.but(search=search.but(fields=keep_entries("", _fields(search.fields), to_all)))
    if login := fetch.login:
        fields = keep_entries(first_url(login.url), _fields(login.fields), _to_site)
        fetch = fetch.but(login=login.but(fields=fields))
    return keep_addresses(starts, _to_site), fetch


def _header(pair: Pair) -> Entry:
    named = _SECRET_HEADER.search(pair.name) is not None
    return Entry(pair.name, pair.value, named or is_secret(pair.name, pair.value))


def _fields(pairs: Iterable[Pair]) -> list[Entry]:
    return [field_entry(pair.name, pair.value) for pair in pairs]


def _to_site(url: str, label: str, value: str) -> str:
    return _lent([url], label, value)


def _lent(urls: Sequence[str], label: str, value: str) -> str:
    if MARK.search(value) or not (value and urls):
        return value
    taken = {name for (_, name), other in lent_to(urls).items() if other != value}
    name = next(name for name in map(secret_name, numbered(f"given {label}")) if name not in taken)
    for url in urls:
        lend_secret(url, name, value)
    return mark(name)


def _without_password(typed: str) -> str:
    if not (proxy := Proxy.parse(typed)).password:
        return typed
    lend_secret(proxy.origin, "proxy", proxy.password)
    return proxy.without_password
