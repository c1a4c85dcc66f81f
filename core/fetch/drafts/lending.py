"""Taking out the passwords and tokens that a hand-written recipe or a command spells out.

They are kept in memory for the run, so that what it stores and says holds only their marks.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import count
from urllib.parse import unquote

from pagepluck.core.documents.urls import WEB, origin_of
from pagepluck.core.fetch.addresses.packs import unpacked
from pagepluck.core.fetch.addresses.typed import first_url
from pagepluck.core.fetch.drafts.draft import is_secret
from pagepluck.core.fetch.drafts.keeping import keep_addresses, keep_in_json
from pagepluck.core.fetch.secrets.vault import MARK, lend_secret, lent_to, mark, secret_name
from pagepluck.core.fetch.wire.identity import proxy_url
from pagepluck.core.model.requests import Fetch, Pair

_SECRET_HEADER = re.compile(r"auth|cookie|key\b|sess", re.IGNORECASE)


def without_secrets(starts: Sequence[str], fetch: Fetch) -> tuple[tuple[str, ...], Fetch]:
    @cache
    def sites() -> list[str]:
        on_web = (start for start in unpacked(starts) if start.startswith(WEB))
        return list(dict.fromkeys(origin_of(first_url(start)) for start in on_web))

    def to_all(label: str, value: str) -> str:
        return _lent(sites(), label, value)

    def fields(pairs: Iterable[Pair], lend: "partial[str] | None" = None) -> tuple[Pair, ...]:
        return tuple(
            pair.but(value=(lend or to_all)(pair.name, pair.value))
            if is_secret(pair.name, pair.value)
            else pair
            for pair in pairs
        )

    headers = (
        h.but(value=to_all(h.name, h.value)) if _SECRET_HEADER.search(h.name) else h for h in fetch.headers
    )
    fetch = fetch.but(
        headers=fields(headers),
        cookies=fetch.cookies and to_all("cookies", fetch.cookies),
        proxy=fetch.proxy and _without_password(fetch.proxy),
    )
    if send := fetch.send:
        body = send.body and keep_in_json("", send.body, lambda _, label, value: to_all(label, value))
        fetch = fetch.but(send=send.but(fields=fields(send.fields), body=body))
    if search := fetch.search:
        fetch = fetch.but(search=search.but(fields=fields(search.fields)))
    if login := fetch.login:
        fetch = fetch.but(
            login=login.but(fields=fields(login.fields, partial(_lent, [first_url(login.url)])))
        )
    return keep_addresses(starts, lambda url, label, value: _lent([url], label, value)), fetch


def _lent(urls: Sequence[str], label: str, value: str) -> str:
    if MARK.search(value) or not (value and urls):
        return value
    taken = {name for (_, name), other in lent_to(urls).items() if other != value}
    names = (secret_name(f"given {label} {number}".removesuffix(" 1")) for number in count(1))
    name = next(name for name in names if name not in taken)
    for url in urls:
        lend_secret(url, name, value)
    return mark(name)


def _without_password(typed: str) -> str:
    if not (found := re.fullmatch(r"(\w+://[^:@]+):([^@]+)(@.*)", proxy_url(typed))):
        return typed
    lend_secret(proxy := found[1] + found[3], "proxy", unquote(found[2]))
    return proxy
