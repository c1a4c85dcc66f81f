"""A request as a person edits it: tables of decoded names and values, some of them marked secret."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from pagepluck.core.recipe import FORM, FrozenStruct
from pagepluck.core.secrets import RequestField, decode_fields, field_entry, query_encoding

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


class RequestDraft(FrozenStruct, frozen=True):
    """A request in the editor, with its secrets' values still in it."""

    address: str
    """With its query."""
    method: str = "GET"
    secret_query: frozenset[str] | None = None
    """The names in the query whose values are secret. If None, those that look so."""
    headers: tuple[RequestField, ...] = ()
    fields: tuple[RequestField, ...] = ()
    files: tuple[RequestField, ...] = ()
    """Each value is a path that the user chose, a secret's placeholder, or empty while none is chosen."""
    multipart: bool = False
    body: str | None = None
    content_type: str | None = None
    repeat: bool = False
    encoding: str = "utf-8"
    basic: tuple[str, str] | None = None
    """User name and password."""
    proxy: str | None = None


def header_entry(name: str, value: str) -> RequestField:
    """Return a header as a field. It is taken for a secret unless it is known not to be one."""
    name, value = name.strip(), value.strip()
    return RequestField(name, value, bool(name and value) and not _HARMLESS_HEADER.fullmatch(name))


def header_entries(headers: Iterable[tuple[str, str]]) -> tuple[RequestField, ...]:
    return tuple(
        header_entry(name, value) for name, value in headers if not _OWN_HEADER.fullmatch(name.strip())
    )


def parse_pasted_headers(text: str) -> tuple[RequestField, ...]:
    return header_entries(_named_lines(text))


def parse_pasted_fields(text: str, encoding: str = "utf-8") -> tuple[RequestField, ...]:
    """Parse `a=1&b=2`, an address with a query, or one `name: value` a line."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not all(re.match(r"https?://\S*\?|[^\s:=]*=", line) for line in lines):
        return tuple(field_entry(name, value) for name, value in _named_lines(text))
    query = "&".join(re.sub(r"^(?:https?://[^?]*)?\?", "", line) for line in lines)
    return decode_fields(query, query_encoding(query, encoding))


def with_body(draft: RequestDraft, body: str, content_type: str | None) -> RequestDraft:
    """Return a draft with this body. A form's body becomes fields; any other stays text."""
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
