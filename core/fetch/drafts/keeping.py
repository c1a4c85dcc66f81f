"""Putting a request, a login or a session into a recipe, with its secrets going to the keyring instead."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing
from urllib.parse import quote, unquote, urlsplit

from pagepluck.core.documents.urls import WEB, origin_of
from pagepluck.core.fetch.addresses.packs import unpacked
from pagepluck.core.fetch.addresses.typed import complete, first_url
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.drafts.draft import (
    Draft,
    Entry,
    encoding_of,
    header_entries,
    is_secret,
    query_of,
    with_body,
    with_query,
)
from pagepluck.core.fetch.failures import FetchError
from pagepluck.core.fetch.secrets.vault import MARK, drop_secret, find_secret, mark, secret_name, store_secret
from pagepluck.core.fetch.wire.cookies import Jar, browsing_jar
from pagepluck.core.fetch.wire.identity import Known, proxy_url
from pagepluck.core.model.requests import KEYWORD, Fetch, Login, Pair, Request, Send
from pagepluck.core.words import tr

Keep = Callable[[str, str, str], str]
"""Puts away the value that goes to an address under a label, and gives its mark."""

_JSON_TEXT = re.compile(r'"([^"\\]+)"(\s*:\s*)"((?:\\.|[^"\\])*)"')
_SESSION = "browsing_session"
_MOST_KEYS = 10


def draft_of(address: str, fetch: Fetch, encoding: str = "utf-8") -> Draft:
    """The recipe's request for editing. `encoding` is that of the site's page, if one is open."""
    send = fetch.send or Send("GET")
    own = (("User-Agent", fetch.user_agent), ("Referer", fetch.referer))
    return Draft(
        address,
        method=send.method,
        headers=entries_of((*(Pair(name, value) for name, value in own if value), *fetch.headers)),
        fields=entries_of(send.fields),
        files=tuple(Entry(pair.name, mark(pair.value), True) for pair in send.files),
        multipart=send.multipart,
        body=send.body,
        content_type=send.content_type,
        repeat=send.repeat,
        encoding=fetch.request_encoding or encoding_of(address, encoding),
    )


def keep_draft(draft: Draft, fetch: Fetch) -> tuple[str, Fetch]:
    """The start address and settings that send this request."""
    address = keep_address(draft.address, draft.encoding, draft.secret_query)
    url = first_url(address)
    headers = _pairs(url, draft.headers)
    agent = next(
        (pair for pair in headers if pair.name.lower() == "user-agent" and not MARK.search(pair.value)), None
    )
    send = _send(url, draft)
    is_encoded = draft.encoding != "utf-8" and (KEYWORD.search(address) or (send and send.fields))
    fetch = fetch.but(
        headers=tuple(pair for pair in headers if pair is not agent),
        user_agent=agent and agent.value,
        referer=None,
        send=send,
        request_encoding=draft.encoding if is_encoded else None,
    )
    fetch = keep_basic(fetch, url, *draft.basic) if draft.basic else fetch
    return address, keep_proxy(fetch, draft.proxy) if draft.proxy else fetch


def keep_address(
    address: str, encoding: str = "utf-8", names: Collection[str] | None = None, keep: Keep | None = None
) -> str:
    """With the named values of its query, or else any that look like a key or token, replaced by marks."""
    address = complete(address)
    if "?" not in address:
        return address
    encoding = encoding_of(address, encoding)
    query = query_of(address, encoding) if address.startswith(WEB) else ()
    if names is not None:
        query = tuple(entry.but(secret=entry.name in names) for entry in query)
    if not any(entry.secret for entry in query):
        return address
    return with_query(address, entries_of(_pairs(first_url(address), query, keep)), encoding)


def keep_addresses(addresses: Sequence[str], keep: Keep | None = None) -> tuple[str, ...]:
    """`keep_address` for a list. A value that differs for each address belongs to its page, and stays."""
    values: defaultdict[str, set[str]] = defaultdict(set)
    for address in addresses[:1000]:
        for entry in query_of(address, "latin-1"):
            if entry.secret:
                values[entry.name].add(entry.value)
    names = {name for name, found in values.items() if len(found) <= _MOST_KEYS}
    return (
        tuple(keep_address(address, names=names, keep=keep) for address in unpacked(addresses))
        if names
        else tuple(addresses)
    )


def as_start(request: Request, headers: Mapping[str, str], fetch: Fetch) -> tuple[str, Fetch]:
    """For a request that a page's script made to get its data, and which is therefore safe to repeat."""
    given = header_entries(pair for pair in headers.items() if pair[0].lower() != "content-type")
    names = {entry.name.lower() for entry in given}
    kept = tuple(entry for entry in draft_of(request.url, fetch).headers if entry.name.lower() not in names)
    draft = Draft(request.url, request.method, headers=kept + given, repeat=True)
    if request.body:
        draft = with_body(draft, request.body.decode(errors="replace"), request.content_type)
    return keep_draft(draft, fetch)


def keep_login(
    fetch: Fetch, starts: Sequence[str], login: Login, password: str, others: Sequence[Entry] | None = None
) -> Fetch:
    """Sign in, and keep the password only if that works. With none given, the kept one is tried."""
    url = first_url(login.url)
    if not url.startswith(WEB):
        raise FetchError(
            tr("The login page is not on a web site. Give its address, as in https://shop.example/login.")
        )
    if others is not None:
        login = login.but(fields=_pairs(url, tuple(entry for entry in others if entry.value)))
    # Named for the user, so that two accounts on one site do not take each other's place.
    login = login.but(url=url, secret=secret_name(f"password {login.user}") if password else login.secret)
    known: Known = {(origin_of(url), login.secret): password} if password else {}
    with closing(Client(fetch.but(login=login), starts, Jar(), known)) as client:
        assert client.session is not None
        client.session.begin(None)
    if password:
        store_secret(url, login.secret, password)
    jar = browsing_jar(fetch.proxy)
    jar.load(client.jar.snapshot())
    jar.login = login
    return client.fetch


def keep_basic(fetch: Fetch, url: str, user: str, password: str) -> Fetch:
    if password:
        store_secret(url, "password", password)
    return fetch.but(basic_user=user or None)


def keep_proxy(fetch: Fetch, typed: str, user: str = "", password: str = "") -> Fetch:
    if not typed.strip():
        return fetch.but(proxy=None)
    parts = urlsplit(proxy_url(typed))
    host = parts.netloc.rpartition("@")[2]
    if password := password or unquote(parts.password or ""):
        store_secret(f"{parts.scheme}://{host}", "proxy", password)
    user = quote(user, safe="") or parts.username or ""
    return fetch.but(proxy=f"{parts.scheme}://{user}{'@' if user else ''}{host}")


def remember_session(fetch: Fetch, url: str) -> Fetch:
    """Keep the cookies that browsing has for this site, so that later runs are signed in too."""
    cookies = browsing_jar(fetch.proxy).of_site(url)
    if not cookies:
        return fetch
    store_secret(url, _SESSION, json.dumps(cookies))
    return fetch.but(cookies=mark(_SESSION))


def forget_session(fetch: Fetch, url: str) -> Fetch:
    drop_secret(url, _SESSION)
    jar = browsing_jar(fetch.proxy)
    jar.load(cookie._replace(expires=0) for cookie in jar.of_site(url))
    jar.login = None
    return fetch.but(cookies=None)


def _send(url: str, draft: Draft) -> Send | None:
    if draft.method == "GET":
        return None
    if draft.body and (draft.fields or draft.files):
        raise FetchError(tr("A request has one body. Empty either its form and files, or its JSON or text."))
    files = []
    for entry in draft.files:
        if not entry.value:
            raise FetchError(
                tr('No file is chosen for the field "{}". Choose one, or remove the field.').format(
                    entry.name
                )
            )
        marked = MARK.fullmatch(_kept(url, f"file {entry.name}", entry.value))
        files.append(Pair(entry.name, marked[1] if marked else ""))
    body = draft.body and keep_in_json(url, draft.body, _kept)
    send = Send(fields=_pairs(url, draft.fields), files=tuple(files), multipart=draft.multipart, body=body)
    return send.but(method=draft.method, content_type=draft.content_type, repeat=draft.repeat)


def keep_in_json(url: str, body: str, keep: Keep) -> str:
    return _JSON_TEXT.sub(lambda found: _kept_in_json(url, found, keep), body)


def _kept_in_json(url: str, found: re.Match[str], keep: Keep) -> str:
    if not is_secret(found[1], found[3]):
        return found[0]
    try:
        value = json.loads(f'"{found[3]}"')
    except ValueError:
        value = found[3]
    return f'"{found[1]}"{found[2]}"{keep(url, found[1], value)}"'


def _pairs(url: str, entries: tuple[Entry, ...], keep: Keep | None = None) -> tuple[Pair, ...]:
    keep = keep or _kept
    return tuple(
        Pair(entry.name, keep(url, entry.name, entry.value) if entry.secret and entry.value else entry.value)
        for entry in entries
    )


def _kept(url: str, label: str, value: str) -> str:
    """The value's mark. A name that holds another value is left alone: another recipe may depend on it."""
    if MARK.search(value):
        return value
    names = (secret_name(f"{label} {number}" if number > 1 else label) for number in itertools.count(1))
    name = next(name for name in names if find_secret(url, name) in (None, value))
    store_secret(url, name, value)
    return mark(name)


def entries_of(pairs: tuple[Pair, ...]) -> tuple[Entry, ...]:
    return tuple(Entry(pair.name, pair.value, MARK.search(pair.value) is not None) for pair in pairs)
