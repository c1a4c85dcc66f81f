"""Putting a login, a session or a proxy into a recipe. Passwords and cookies go to the keyring."""

import json
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple, Self
from urllib.parse import quote, unquote, urlsplit

from pagepluck.core.documents.urls import WEB, origin_of
from pagepluck.core.fetch.addresses.typed import first_url
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.drafts.draft import (
    Entry,
)
from pagepluck.core.fetch.drafts.keeping import keep_entries
from pagepluck.core.fetch.failures import FetchError
from pagepluck.core.fetch.secrets.vault import drop_secret, mark, secret_name, store_secret
from pagepluck.core.fetch.wire.cookies import Jar, browsing_jar
from pagepluck.core.fetch.wire.disclosure import Known
from pagepluck.core.fetch.wire.proxies import proxy_url
from pagepluck.core.model.requests import Fetch, Login
from pagepluck.core.words import tr

_SESSION = "browsing_session"


class Proxy(NamedTuple):
    origin: str
    user: str
    password: str

    @classmethod
    def parse(cls, typed: str) -> Self:
        parts = urlsplit(proxy_url(typed))
        origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        return cls(origin, unquote(parts.username or ""), unquote(parts.password or ""))

    @property
    def without_password(self) -> str:
        return self.origin.replace("://", f"://{quote(self.user, safe='')}@") if self.user else self.origin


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
        login = login.but(fields=keep_entries(url, tuple(entry for entry in others if entry.value)))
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
    proxy = Proxy.parse(typed)
    proxy = proxy._replace(user=user or proxy.user, password=password or proxy.password)
    if proxy.password:
        store_secret(proxy.origin, "proxy", proxy.password)
    return fetch.but(proxy=proxy.without_password)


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
