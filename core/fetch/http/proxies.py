"""Choosing the proxy for a request: the recipe's, or else the system's, as a browser would."""

from __future__ import annotations

import ipaddress
import os
import sys
import threading
from contextlib import suppress
from functools import cache, cached_property
from typing import Any
from urllib.parse import quote, urlsplit

from pagepluck.core.document import origin_of, site_of
from pagepluck.core.errors import RequestNotSent
from pagepluck.core.i18n import tr
from pagepluck.core.secrets import find_secret, missing_secret, proxy_url

_script_lock = threading.Lock()


class Proxies:
    """Finds each origin's proxy once."""

    def __init__(self, own: str | None) -> None:
        self._own = own
        self._by_origin: dict[str, str | None] = {}

    def for_url(self, url: str) -> str | None:
        origin = origin_of(url)
        if origin not in self._by_origin:
            self._by_origin[origin] = self._own_proxy if self._own else _system_proxy(origin)
        return self._by_origin[origin]

    @cached_property
    def _own_proxy(self) -> str:
        proxy = proxy_url(self._own or "")
        parts = urlsplit(proxy)
        if parts.username and parts.password is None:
            if (password := find_secret(proxy, "proxy")) is None:
                raise missing_secret(f"{parts.scheme}://{site_of(proxy)}", "proxy")
            return proxy.replace("@", f":{quote(password, safe='')}@", 1)
        return proxy


def _system_proxy(origin: str) -> str | None:
    from requests.utils import get_environ_proxies, select_proxy

    host = urlsplit(origin).hostname or ""
    if _is_loopback(host):
        return None
    with _script_lock:
        if script := _proxy_script(os.environ.get("auto_proxy")):  # noqa: SIM112 (Chromium's spelling)
            return _run_pac_script(script, origin, host)
    proxy: str | None = select_proxy(origin, get_environ_proxies(origin))
    return proxy


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return f".{host}".endswith(".localhost")


@cache
def _proxy_script(address: str | None) -> Any:
    """Return the PAC script at this address or in the system's settings, or None if there is none to use."""
    if not address and sys.platform not in ("win32", "darwin"):
        return None
    import pypac

    # A browser too goes on without a script that is out of reach, as on a laptop away from the office.
    with suppress(Exception):
        return pypac.get_pac(address, from_dns=False, allowed_content_types={""})
    return None


def _run_pac_script(script: Any, origin: str, host: str) -> str | None:
    from pypac.parser import parse_pac_value

    try:
        choices = parse_pac_value(script.find_proxy_for_url(f"{origin}/", host) or "DIRECT")
    except Exception as error:  # The script's own mistakes come as errors of the interpreter.
        text = tr("The system's proxy script failed for {}. Set the proxy under Speed and manners.")
        raise RequestNotSent(text.format(host)) from error
    usable = next((choice for choice in choices if choice.startswith(("DIRECT", "http"))), None)
    if choices and usable is None:
        text = tr(
            "The system's proxy for {} is SOCKS, which is not supported. Set another under Speed and manners."
        )
        raise RequestNotSent(text.format(host))
    return None if usable == "DIRECT" else usable
