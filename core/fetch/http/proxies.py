"""Choosing the proxy for a request: the recipe's, or else the system's."""

from functools import cached_property
from urllib.parse import quote, urlsplit

from pagepluck.core.document import origin_of, site_of
from pagepluck.core.secrets import find_secret, missing_secret, proxy_url


class Proxies:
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

    proxy: str | None = select_proxy(origin, get_environ_proxies(origin))
    return proxy
