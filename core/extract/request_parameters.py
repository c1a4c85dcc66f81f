"""Reading and changing a request's query, form or JSON parameters. All else stays byte for byte."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from pagepluck.core.document import encode_value, form_encoding
from pagepluck.core.recipe import FORM, Request

Fields = Iterable[tuple[str, str]]
Upload = tuple[str, str, bytes]
"""A field's name, the file's name and its content."""


def encode_fields(fields: Fields, encoding: str = "utf-8") -> str:
    return "&".join(
        f"{encode_value(name, encoding)}={encode_value(value, encoding)}" for name, value in fields
    )


def encode_multipart(
    fields: Fields, encoding: str = "utf-8", uploads: Iterable[Upload] = ()
) -> tuple[bytes, str]:
    """A multipart body and its content type. The same content gives the same bytes, so repeats show."""
    from hashlib import sha256

    from urllib3 import encode_multipart_formdata

    parts: list[Any] = [
        (name, value.encode(form_encoding(encoding), "xmlcharrefreplace")) for name, value in fields
    ]
    parts += [(name, (file, data)) for name, file, data in uploads]
    return encode_multipart_formdata(parts, sha256(repr(parts).encode()).hexdigest()[:32])


def escape_for_body(content_type: str, text: str) -> str:
    """A value as it must be written in a body of this content type."""
    if "json" in content_type:
        return json.dumps(text)[1:-1]
    if "xml" in content_type:
        return html.escape(text, quote=False)
    return encode_value(text) if FORM in content_type else text


def parameters_of(request: Request) -> dict[str, str]:
    """The parameters of the address and the body. In JSON they are named by path: `variables.page`."""
    found = dict(parse_qsl(urlsplit(request.url).query, keep_blank_values=True))
    if (document := _json_of(request)) is not None:
        return found | dict(_flatten(document, ""))
    if request.body and FORM in (request.content_type or FORM):
        return found | dict(parse_qsl(request.body.decode(errors="replace"), keep_blank_values=True))
    return found


def read_parameter(request: Request, name: str) -> str | None:
    if (found := _in_fields(request.url.partition("#")[0].partition("?")[2], name)) is not None:
        return unquote_plus(found[2])
    if (document := _json_of(request)) is not None:
        with suppress(LookupError, TypeError, ValueError):
            holder, key = _resolve_path(document, name)
            return None if holder[key] is None else str(holder[key])
        return None
    found = _in_body(request, name)
    return found and unquote_plus(found[2])


def with_parameter(request: Request, name: str, value: str | int, encoding: str = "utf-8") -> Request:
    """The request with a parameter changed where it is, or else added to the body or the query.

    In JSON, dots reach inside: `variables.page`.
    """
    address, _, query = request.url.partition("#")[0].partition("?")
    spelled = encode_value(str(value), encoding)
    if not _in_fields(query, name):
        if (document := _json_of(request)) is not None:
            with suppress(LookupError, TypeError, ValueError):
                holder, key = _resolve_path(document, name)
                was_text = isinstance(holder.get(key) if isinstance(holder, dict) else holder[key], str)
                holder[key] = str(value) if was_text else value
                return request.but(body=json.dumps(document, separators=(",", ":")).encode())
        elif FORM in (request.content_type or ""):
            return request.but(body=_set(_body(request), name, spelled).encode("latin-1"))
        elif found := _in_body(request, name):
            return request.but(body=_replace(found, str(value).encode().decode("latin-1")).encode("latin-1"))
    return request.but(url=f"{address}?{_set(query, name, spelled)}")


def _set(fields: str, name: str, spelled: str) -> str:
    if found := _in_fields(fields, name):
        return _replace(found, spelled)
    return f"{fields}{'&' if fields else ''}{encode_value(name)}={spelled}"


def _replace(found: re.Match[str], value: str) -> str:
    return found.string[: found.start(2)] + value + found.string[found.end(2) :]


def _in_fields(fields: str, name: str) -> re.Match[str] | None:
    pairs = re.finditer(r"(?:^|&)([^&=]+)=([^&]*)", fields)
    return next((pair for pair in pairs if unquote_plus(pair[1]) == name), None)


def _in_body(request: Request, name: str) -> re.Match[str] | None:
    if "multipart" in (request.content_type or ""):
        return re.search(rf'; name="({re.escape(name)})"\r\n\r\n([^\r]*)', _body(request))
    return _in_fields(_body(request), name) if FORM in (request.content_type or "") else None


def _body(request: Request) -> str:
    return (request.body or b"").decode("latin-1")


def _json_of(request: Request) -> Any:
    with suppress(ValueError, RecursionError):
        if request.body and request.body.lstrip().startswith((b"{", b"[")):
            return json.loads(request.body)
    return None


def _flatten(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _flatten(member, f"{path}.{key}" if path else key)
    else:
        yield path, "" if value is None else str(value)


def _resolve_path(document: Any, name: str) -> tuple[Any, Any]:
    """The object or list that holds a dotted name, and the key in it."""
    if isinstance(document, dict) and (name in document or "." not in name):
        return document, name
    step, _, rest = name.partition(".")
    key = int(step) if isinstance(document, list) else step
    return _resolve_path(document[key], rest) if rest else (document, key)
