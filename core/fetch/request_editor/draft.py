"""A request as a person edits it: tables of decoded names and values, some of them marked secret."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from urllib.parse import parse_qsl, quote_plus, unquote

from pagepluck.core.document import form_encoding
from pagepluck.core.recipe import FORM, FrozenStruct
from pagepluck.core.secrets import is_secret

_HARMLESS_HEADER = re.compile(
    r"accept.*|content-type|origin|referer|user-agent|x-requested-with|sec-.*|cache-control|pragma|dnt|priority"
    r"|upgrade-insecure-requests",
    re.IGNORECASE,
)
# The client sets these itself, and a copied one would make the site answer wrongly or not at all.
_OWN_HEADER = re.compile(
    r"host|content-length|connection|accept-encoding|te|if-.*|range|proxy-.*|:.*", re.IGNORECASE
)
_HEADER_LINE = re.compile(r"(:?[\w-]+)[ \t]*[:\t][ \t]*(.*)")


class RequestField(FrozenStruct, frozen=True):
    name: str
    value: str = ""
    secret: bool = False


class RequestDraft(FrozenStruct, frozen=True):
    address: str
    """With its query."""
    method: str = "GET"
    secret_query: frozenset[str] | None = None
    """The names in the query whose values are secret. If None, those that look so."""
    headers: tuple[RequestField, ...] = ()
    fields: tuple[RequestField, ...] = ()
    files: tuple[RequestField, ...] = ()
    """Each value is a path that the user chose, a secret's mark, or empty while none is chosen."""
    multipart: bool = False
    body: str | None = None
    content_type: str | None = None
    repeat: bool = False
    encoding: str = "utf-8"
    basic: tuple[str, str] | None = None
    """User name and password."""
    proxy: str | None = None


def field_entry(name: str, value: str) -> RequestField:
    return RequestField(name, value, is_secret(name, value))


def header_entry(name: str, value: str) -> RequestField:
    """A header is taken for a secret unless it is known not to be one."""
    name, value = name.strip(), value.strip()
    return RequestField(name, value, bool(name and value) and not _HARMLESS_HEADER.fullmatch(name))


def header_entries(headers: Iterable[tuple[str, str]]) -> tuple[RequestField, ...]:
    return tuple(
        header_entry(name, value) for name, value in headers if not _OWN_HEADER.fullmatch(name.strip())
    )


def parse_pasted_headers(text: str) -> tuple[RequestField, ...]:
    return header_entries(_named_lines(text))


def parse_pasted_fields(text: str, encoding: str = "utf-8") -> tuple[RequestField, ...]:
    """`a=1&b=2`, an address with a query, or one `name: value` a line as a browser's tools show them."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not all(re.match(r"https?://\S*\?|[^\s:=]*=", line) for line in lines):
        return tuple(field_entry(name, value) for name, value in _named_lines(text))
    query = "&".join(re.sub(r"^(?:https?://[^?]*)?\?", "", line) for line in lines)
    return decode_fields(query, query_encoding(query, encoding))


def decode_fields(query: str, encoding: str) -> tuple[RequestField, ...]:
    pairs = parse_qsl(query, keep_blank_values=True, encoding=encoding)
    return tuple(field_entry(name, value) for name, value in pairs)


def query_encoding(query: str, likely: str) -> str:
    """An encoding in which the query can be read and written back unchanged."""
    for encoding in ("utf-8", likely) if re.search(r"%[89A-Fa-f]", query) else (likely,):
        with suppress(UnicodeError):
            unquote(query, form_encoding(encoding), "strict")
            return form_encoding(encoding)
    return "iso-8859-1"


def query_of(address: str, encoding: str) -> tuple[RequestField, ...]:
    return decode_fields(address.partition("#")[0].partition("?")[2], encoding)


def with_query(address: str, entries: Iterable[RequestField], encoding: str) -> str:
    """Ranges, `{keyword}` and secrets' marks stay readable, and an unchanged part keeps its spelling."""
    address, mark, fragment = address.partition("#")
    base, _, query = address.partition("?")
    written = {(e.name, e.value): part for part in query.split("&") for e in decode_fields(part, encoding)}

    def spell(text: str) -> str:
        return quote_plus(text, "[]{}:,/", encoding, "xmlcharrefreplace")

    parts = [written.get((e.name, e.value)) or f"{spell(e.name)}={spell(e.value)}" for e in entries]
    return base + ("?" if parts else "") + "&".join(parts) + mark + fragment


def with_body(draft: RequestDraft, body: str, content_type: str | None) -> RequestDraft:
    """A form's body becomes fields; any other stays text."""
    is_form = FORM in (content_type or FORM) and re.fullmatch(r"(?:[^=&{\[<\s][^=&]*=[^&]*(?:&|$))*", body)
    if is_form:
        encoding = query_encoding(body, draft.encoding)
        return draft.but(fields=decode_fields(body, encoding), encoding=encoding)
    if "multipart/form-data" not in (content_type or ""):
        return draft.but(body=body, content_type=content_type)
    parts = re.findall(r'; name="([^"]*)"(; filename=)?.*?\r?\n\r?\n(.*?)\r?\n--', body, re.DOTALL)
    fields = tuple(field_entry(name, value) for name, is_file, value in parts if not is_file)
    return draft.but(
        fields=fields,
        files=tuple(RequestField(name) for name, is_file, _ in parts if is_file),
        multipart=True,
    )


def _named_lines(text: str) -> list[tuple[str, str]]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lines = [line for line in lines if not re.fullmatch(r"[A-Z]+ \S+ HTTP/[\d.]+", line)]
    if all(found := [_HEADER_LINE.fullmatch(line) for line in lines]) and all(f and f[2] for f in found[:1]):
        return [(line[1], line[2]) for line in found if line]
    # Chrome's tools copy each name and its value on lines of their own.
    return [
        (name.removesuffix(":"), value) for name, value in zip_longest(lines[::2], lines[1::2], fillvalue="")
    ]
