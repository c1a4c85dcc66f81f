"""The fields of a query or a form, each with whether its value is a secret."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import parse_qsl, quote_plus, unquote

from pagepluck.core.document import form_encoding
from pagepluck.core.recipe import FrozenStruct
from pagepluck.core.secrets.detect import is_secret


class RequestField(FrozenStruct, frozen=True):
    """A header, or a field of a query or a form."""

    name: str
    value: str = ""
    secret: bool = False


def field_entry(name: str, value: str) -> RequestField:
    return RequestField(name, value, is_secret(name, value))


def decode_fields(query: str, encoding: str) -> tuple[RequestField, ...]:
    pairs = parse_qsl(query, keep_blank_values=True, encoding=encoding)
    return tuple(field_entry(name, value) for name, value in pairs)


def query_encoding(query: str, likely: str) -> str:
    """Return an encoding in which the query can be read and written back unchanged."""
    for encoding in ("utf-8", likely) if re.search(r"%[89A-Fa-f]", query) else (likely,):
        with suppress(UnicodeError):
            unquote(query, form_encoding(encoding), "strict")
            return form_encoding(encoding)
    return "iso-8859-1"


def query_of(address: str, encoding: str) -> tuple[RequestField, ...]:
    return decode_fields(address.partition("#")[0].partition("?")[2], encoding)


def with_query(address: str, entries: Iterable[RequestField], encoding: str) -> str:
    """Return an address with this query. Ranges and placeholders stay, as do unchanged parts."""
    address, mark, fragment = address.partition("#")
    base, _, query = address.partition("?")
    written = {(e.name, e.value): part for part in query.split("&") for e in decode_fields(part, encoding)}

    def spell(text: str) -> str:
        return quote_plus(text, "[]{}:,/", encoding, "xmlcharrefreplace")

    parts = [written.get((e.name, e.value)) or f"{spell(e.name)}={spell(e.value)}" for e in entries]
    return base + ("?" if parts else "") + "&".join(parts) + mark + fragment
