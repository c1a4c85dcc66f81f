"""A proxy's address, taken apart from the user name and password that it may hold."""

import re
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

from pagepluck.core.errors import FetchError
from pagepluck.core.i18n import tr


class ProxyAddress(NamedTuple):
    """A proxy's origin, user name and password."""

    origin: str
    user: str
    password: str

    @classmethod
    def parse(cls, typed: str) -> Self:
        return cls.split(proxy_url(typed).removesuffix("/"))

    @classmethod
    def split(cls, typed: str) -> Self:
        """Take an address apart without checking it, so that a faulty one can be shown and corrected."""
        scheme, mark, rest = typed.rpartition("://")
        account, _, host = rest.rpartition("@")
        user, _, password = account.partition(":")
        return cls(scheme + mark + host, unquote(user), unquote(password))

    @property
    def without_password(self) -> str:
        return self.origin.replace("://", f"://{quote(self.user, safe='')}@") if self.user else self.origin


def proxy_url(typed: str) -> str:
    proxy = typed.strip() if "://" in typed else f"http://{typed.strip()}"
    if not re.fullmatch(r"https?://(?:[^/@\s]+@)?[\w.:\[\]-]+/?", proxy):
        raise FetchError(tr("The proxy's address cannot be used. Write it as http://proxy.example:8080."))
    return proxy
