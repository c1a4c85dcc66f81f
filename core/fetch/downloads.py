"""Saving what an address gives, streamed, under a name that is safe and its own."""

import filecmp
import hashlib
import mimetypes
import os
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.message import Message
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pagepluck.core.errors import OutputError
from pagepluck.core.fetch.barriers import sent_to_login
from pagepluck.core.fetch.client import Client, judge
from pagepluck.core.fetch.failures import FetchError
from pagepluck.core.fetch.line import Stream
from pagepluck.core.fetch.login import wall_error
from pagepluck.core.fetch.response import file_type, read_page
from pagepluck.core.files import replacing
from pagepluck.core.model.requests import Request

LARGEST_FILE = 4 * 2**30
_PROGRESS = 2**19
"""Each time this much has come, the deadline starts again: a large file has time, a drip does not."""
_UNSAFE = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_SCRIPTS = ("", ".php", ".asp", ".aspx", ".ashx", ".jsp", ".cgi", ".do")
_LONGEST_STEM = 120


def download(client: Client, request: Request, folder: Path, cancel: threading.Event | None = None) -> str:
    """The name of the file in `folder`. No file is overwritten, and fetching one again makes no copy."""
    draft = folder / f".{os.urandom(8).hex()}.part"
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            name = _receive(client, request, draft, cancel)
            return next(free for free in _names(name, draft) if _claim(draft, folder / free))
        finally:
            draft.unlink(missing_ok=True)


def save_as(client: Client, request: Request, path: Path, cancel: threading.Event | None = None) -> None:
    with _writing(path), replacing(path) as draft:
        _receive(client, request, draft, cancel)


def file_name(url: str, media: str | None = None, disposition: str | None = None) -> str:
    """A name that every system accepts, with the ending of its type."""
    header = Message()
    header["Content-Disposition"] = disposition or ""
    given = header.get_filename() or ""
    with suppress(UnicodeError):
        given = given.encode("latin-1").decode()
    name = re.split(r"[/\\]", given or unquote(urlsplit(url).path).rstrip("/"))[-1]
    shown = "".join(letter for letter in name if unicodedata.category(letter)[0] != "C")
    path = Path(_UNSAFE.sub("_", shown).strip(". ") or "file")
    stem, suffix = (path.stem, path.suffix) if re.fullmatch(r"\.\w{1,8}", path.suffix) else (path.name, "")
    if suffix.lower() in _SCRIPTS or suffix[1:].isdecimal():
        stem += suffix if suffix[1:].isdecimal() else ""
        suffix = (
            media != "application/octet-stream" and mimetypes.guess_extension((media or "").partition(";")[0])
        ) or ""
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip(". ")
    return f"{'_' if _DEVICE.match(stem) else ''}{stem}{suffix}"


def _receive(client: Client, request: Request, draft: Path, cancel: threading.Event | None) -> str:
    if request.url.startswith("data:"):
        return _unpack(request.url, draft)
    request = client.resolve(request, cancel)
    session, number = client.session, 0
    if session:
        number = session.begin(cancel)
    for last in (session is None, True):
        with client.line.stream(request, cancel) as stream:
            head = stream.response(request)
            if not (sent_to_login(head) or (session and stream.status == 401)):
                return _store(stream, request, draft)
        if session and not last:
            session.renew(number, cancel)
        else:
            break
    raise wall_error(request, ended=False)


def _store(stream: Stream, request: Request, draft: Path) -> str:
    kind = stream.headers.get("Content-Type")
    if stream.status >= 300:
        judge(stream.response(request, read_page(stream.chunks, stream.url, kind, files=True)))
    media, size = None, 0
    with draft.open("wb") as file:
        for chunk in stream.chunks:
            if not size:
                media = file_type(kind, chunk) or (kind or "").partition(";")[0].strip()
                if media == "text/html":
                    judge(stream.response(request, chunk))
            if size // _PROGRESS != (size := size + len(chunk)) // _PROGRESS:
                stream.renew()
            if size > LARGEST_FILE:
                raise FetchError(
                    f"{stream.url} is larger than {LARGEST_FILE >> 30} GB, the limit for a file. "
                    "Save it with a browser."
                )
            file.write(chunk)
    name = file_name(stream.url, media, stream.headers.get("Content-Disposition"))
    if media == "text/html" and re.match(
        r"image/|video/|application/pdf", mimetypes.guess_type(name)[0] or ""
    ):
        raise FetchError(
            f"{stream.url} gives a web page instead of the file. Open it to see what the site says."
        )
    return name


def _unpack(address: str, draft: Path) -> str:
    """An image that is written into its page."""
    from w3lib.url import parse_data_uri

    try:
        inline = parse_data_uri(address)
    except ValueError as error:
        raise FetchError(
            "A picture that is written into the page is damaged, so it was not saved."
        ) from error
    draft.write_bytes(inline.data)
    return file_name("", inline.media_type)


def _names(name: str, draft: Path) -> Iterator[str]:
    """The plain name, then names that follow from the content, so that a resumed run finds its own file."""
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


@contextmanager
def _writing(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"A download cannot be saved in {place}: {error.strerror}. "
            "Free some space, or choose another folder."
        ) from error
