"""A response, and reading its body within the size limit."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pagepluck.core.document import Page, is_workbook
from pagepluck.core.errors import FetchError, NotAPage
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

LARGEST_PAGE = 50 * 2**20
CHUNK = 2**18

# A file's first bytes are believed before its declared type, which is often wrong.
_SIGNATURES = {
    "application/pdf": rb"%PDF-",
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"\0...ftypavif",
    "video/mp4": rb"\0...ftyp",
    "video/webm": rb"\x1a\x45\xdf\xa3",
    "audio/mpeg": rb"ID3[\2-\4]",
    "application/zip": rb"PK\3\4",
    "application/gzip": rb"\x1f\x8b\x08",
    "application/x-ole-storage": rb"\xd0\xcf\x11\xe0",
}
_SIGNATURE = re.compile(b"|".join(b"(%b)" % start for start in _SIGNATURES.values()), re.DOTALL)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<!doctype html|<html)", re.IGNORECASE)
_TABLE_NAME = re.compile(r"\.[ct]sv\b", re.IGNORECASE)
_KINDS = {
    "image": tr("an image"),
    "video": tr("a video"),
    "audio": tr("a sound file"),
    "application/pdf": tr("a PDF"),
}


class Redirect(NamedTuple):
    """One redirect on the way to a response."""

    status: int
    url: str
    """The address that answered with this status."""


@dataclass(frozen=True, slots=True)
class Response:
    """What a site answered, with its whole body."""

    url: str
    status: int
    reason: str
    headers: Mapping[str, str]
    redirects: tuple[Redirect, ...]
    data: bytes
    content_type: str | None
    request: Request
    """As it was sent: for a search, the filled-in form. Paging goes on from this one."""

    def page(self, encoding: str | None = None, **fields: Any) -> Page:
        """Return the page. `fields` are further ones of `Page`."""
        kind = self.content_type
        if not self.data.startswith(b"<") and _TABLE_NAME.search(self.headers.get("Content-Disposition", "")):
            kind = "text/csv" + "".join((kind or "").partition(";")[1:])
        return Page(self.data, self.url, kind, encoding, self.request.keyword, **fields)


class ResponseStream(NamedTuple):
    """A response whose body is still to be read."""

    url: str
    status: int
    reason: str
    headers: Mapping[str, str]
    redirects: tuple[Redirect, ...]
    chunks: Iterator[bytes]
    renew: Callable[[], None]
    """Start the deadline again."""

    def response(self, request: Request, data: bytes = b"") -> Response:
        kind = self.headers.get("Content-Type")
        return Response(self.url, self.status, self.reason, self.headers, self.redirects, data, kind, request)


def file_type(content_type: str | None, start: bytes) -> str | None:
    """Return the media type, if a body that starts like this is a file and not a page."""
    if found := _SIGNATURE.match(start):
        return list(_SIGNATURES)[(found.lastindex or 1) - 1]
    declared = (content_type or "").partition(";")[0].strip().lower()
    if declared.startswith(("image/", "video/", "audio/", "font/", "application/pdf")):
        return None if _MARKUP.match(start) else declared
    if declared.startswith("text/") or start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return None
    return (declared or "application/octet-stream") if start[:512].count(0) > 8 else None


def read_body(chunks: Iterable[bytes], url: str, content_type: str | None, *, files: bool = False) -> bytes:
    """Read a whole body, within the limit. Unless `files` are wanted, one is refused at its first bytes."""
    pieces: list[bytes] = []
    size = 0
    try:
        for chunk in chunks:
            if (
                not (pieces or files)
                and (media := file_type(content_type, chunk))
                and not is_workbook(chunk, content_type, url)
            ):
                kind = _KINDS.get(media) or _KINDS.get(media.partition("/")[0]) or tr("a file")
                raise NotAPage(
                    tr("{} gives {} ({}), not a page. It can be downloaded instead.").format(url, kind, media)
                )
            if (size := size + len(chunk)) > LARGEST_PAGE:
                raise FetchError(
                    tr(
                        "{} is larger than {} MB, the limit for a page. "
                        "Ask the site for fewer rows a page, or leave this address out."
                    ).format(url, LARGEST_PAGE >> 20)
                )
            pieces.append(chunk)
        return b"".join(pieces)
    finally:
        # An error that is kept for the summary keeps this frame too.
        pieces.clear()


def read_file_body(stream: ResponseStream) -> bytes:
    """Read a whole body that need not be a page, within the limit."""
    return read_body(stream.chunks, stream.url, None, files=True)
