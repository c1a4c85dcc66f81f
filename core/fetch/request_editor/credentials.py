"""Putting a login, a session or a proxy into a recipe. Passwords and cookies go to the keyring."""

import json
from collections.abc import Sequence
from contextlib import closing

from pagepluck.core.document import WEB, origin_of
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import CookieJar, browsing_jar
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Login, first_url
from pagepluck.core.secrets import (
    SESSION,
    KnownSecrets,
    ProxyAddress,
    RequestField,
    delete_secret,
    redact_entries,
    secret_name,
    secret_placeholder,
    store_secret,
)


def save_login(
    fetch: Fetch,
    starts: Sequence[str],
    login: Login,
    password: str,
    others: Sequence[RequestField] | None = None,
) -> Fetch:
    """Sign in, and keep the password only if that works. With none given, the kept one is tried."""
    url = first_url(login.url)
    if not url.startswith(WEB):
        raise FetchError(
            tr("The login page is not on a web site. Give its address, as in https://shop.example/login.")
        )
    if others is not None:
        login = login.but(fields=redact_entries(url, tuple(entry for entry in others if entry.value)))
    # Named for the user, so that two accounts on one site do not take each other's place.
    login = login.but(url=url, secret=secret_name(f"password {login.user}") if password else login.secret)
    return save_login_password(fetch.but(login=login), starts, password)


def save_login_password(fetch: Fetch, starts: Sequence[str], password: str) -> Fetch:
    """Sign in by the login that the settings have, and keep the password only if that works."""
    assert fetch.login is not None
    login, url = fetch.login, first_url(fetch.login.url)
    known: KnownSecrets = {(origin_of(url), login.secret): password} if password else {}
    with closing(Fetcher(fetch, starts, CookieJar(), known)) as client:
        assert client.session is not None
        client.session.begin(None)
    if password:
        store_secret(url, login.secret, password)
    jar = browsing_jar(fetch.proxy)
    jar.load(client.jar.snapshot())
    jar.login = login
    return client.fetch


def save_basic_auth(fetch: Fetch, url: str, user: str, password: str) -> Fetch:
    """Store a password for HTTP basic authentication, and return the settings that use it."""
    if password:
        store_secret(url, "password", password)
    return fetch.but(basic_user=user or None)


def save_proxy(fetch: Fetch, typed: str, user: str = "", password: str = "") -> Fetch:
    """Store a proxy's password, and return the settings that use that proxy."""
    if not typed.strip():
        return fetch.but(proxy=None)
    proxy = ProxyAddress.parse(typed)
    proxy = proxy._replace(user=user or proxy.user, password=password or proxy.password)
    if proxy.password:
        store_secret(proxy.origin, "proxy", proxy.password)
    return fetch.but(proxy=proxy.without_password)


def remember_session(fetch: Fetch, url: str) -> Fetch:
    """Keep the cookies that browsing has for this site, so that later runs are signed in too."""
    cookies = browsing_jar(fetch.proxy).of_site(url)
    if not cookies:
        return fetch
    store_secret(url, SESSION, json.dumps(cookies))
    return fetch.but(cookies=secret_placeholder(SESSION))


def forget_session(fetch: Fetch, url: str) -> Fetch:
    """Delete a site's saved and browsing cookies, and return the settings without them."""
    delete_secret(url, SESSION)
    jar = browsing_jar(fetch.proxy)
    jar.load(cookie._replace(expires=0) for cookie in jar.of_site(url))
    jar.login = None
    return fetch.but(cookies=None)
