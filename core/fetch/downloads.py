"""Streaming a file to disk, under a name that is safe and its own."""

import filecmp
import hashlib
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from w3lib.url import parse_data_uri

from pagepluck.core.atomic_write import atomic_write, create_draft
from pagepluck.core.document import utf16_length
from pagepluck.core.errors import FetchError, OutputError, translate_os_errors
from pagepluck.core.fetch.download_names import file_name, fit_name, name_from_label
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.response import ResponseStream, file_type, read_file_body
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

LARGEST_FILE = 4 * 2**30
LONGEST_PATH = 259 if sys.platform == "win32" else None
_PROGRESS = 2**19
"""Each time this much has come, the deadline starts again: a large file has time, a drip does not."""
_PAGE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*"
    rb"<(?:!doctype html|(?:html|head|body|meta|script|title|center|font|div|h1|br|p)[\s/>])",
    re.IGNORECASE,
)


def download(
    fetcher: Fetcher,
    request: Request,
    folder: Path,
    cancel: threading.Event | None = None,
    label: str | None = None,
    encoding: str = "utf-8",
) -> str:
    """Save a file in `folder` and return its name. None is overwritten, and a repeat makes no copy.

    A `label` names it in place of the site. `encoding` is that of the page that links to it.
    """
    with _translate_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with create_draft(folder) as draft:
            name = _receive(fetcher, request, draft, cancel, encoding)
            name = name_from_label(name, label) if label else name
            if LONGEST_PATH:
                name = fit_name(name, LONGEST_PATH - utf16_length(f"{folder.absolute()}/") - len("-123456"))
            return next(free for free in _candidate_names(name, draft) if _claim(draft, folder / free))


def save_as(fetcher: Fetcher, request: Request, path: Path, cancel: threading.Event | None = None) -> None:
    with _translate_write_errors(path), atomic_write(path) as draft:
        _receive(fetcher, request, draft, cancel)


def _is_page(start: bytes, media: str, url: str, name: str, *, attached: bool) -> bool:
    """Whether a page came in place of a file, whatever its declared type. Some files are HTML by right."""
    if not (_PAGE.match(start) or (media == "text/html" and not attached and b"\0" not in start)):
        return False
    ending = Path(name if attached else urlsplit(url).path).suffix.lower()
    for_office = b"schemas-microsoft-com:office" in start or (ending == ".xls" and b"<table" in start.lower())
    return not (ending in (".htm", ".html") or (attached and for_office))


def _receive(
    fetcher: Fetcher, request: Request, draft: Path, cancel: threading.Event | None, encoding: str = "utf-8"
) -> str:
    if request.url.startswith("data:"):
        return _save_data_uri(request.url, draft)
    response = fetcher.send(request, cancel, read=partial(_write_body, draft), robots_checked=True)
    start, kind = response.data, response.content_type
    media = (file_type(kind, start) or (kind or "").partition(";")[0].strip()) if start else ""
    disposition = response.headers.get("Content-Disposition")
    name = file_name(response.url, media, disposition, encoding)
    if _is_page(start, media, request.url, name, attached=bool(disposition)):
        raise FetchError(
            tr("{} gives a web page instead of the file. Open it to see what the site says.").format(
                request.url
            )
        )
    return name


def _write_body(draft: Path, stream: ResponseStream) -> bytes:
    """Write a body to a file, and return its start. An error page is returned whole instead."""
    if stream.status >= 300:
        return read_file_body(stream)
    size, start = 0, b""
    with draft.open("wb") as file:
        for chunk in stream.chunks:
            start = start or chunk
            before, size = size, size + len(chunk)
            if size // _PROGRESS > before // _PROGRESS:
                stream.renew()
            if size > LARGEST_FILE:
                raise FetchError(
                    tr("{} is larger than {} GB, the limit for a file. Save it with a browser.").format(
                        stream.url, LARGEST_FILE >> 30
                    )
                )
            file.write(chunk)
    return start


def _save_data_uri(address: str, draft: Path) -> str:
    """Save a `data:` address, and return a name for it."""
    try:
        inline = parse_data_uri(address)
    except ValueError as error:
        raise FetchError(
            tr("A picture that is written into the page is damaged, so it was not saved.")
        ) from error
    draft.write_bytes(inline.data)
    return file_name("", inline.media_type)


def _candidate_names(name: str, draft: Path) -> Iterator[str]:
    """Yield the plain name, then names from the content's hash, so that a resumed run finds its file."""
    yield name
    with draft.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    for length in (6, 16, 64):
        yield f"{Path(name).stem}-{digest[:length]}{Path(name).suffix}"


def _claim(draft: Path, path: Path) -> bool:
    """Take the name if it is free or holds the same bytes. Safe between threads and processes."""
    try:
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            raise
        except (OSError, NotImplementedError):
            # Memory sticks and some network drives have no links.
            path.touch(exist_ok=False)
            draft.replace(path)
    except FileExistsError:
        return filecmp.cmp(draft, path, shallow=False)
    return True


def _translate_write_errors(place: Path) -> AbstractContextManager[None]:
    text = tr("A download cannot be saved in {}: {}. Free some space, or choose another folder.")
    return translate_os_errors(OutputError, text, place)
