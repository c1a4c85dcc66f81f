"""Naming a download from its header, its address or a label, safely for every system."""

import mimetypes
import re
import unicodedata
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import collapse_rfc2231_value
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from w3lib.encoding import html_to_unicode

_UNSAFE = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_SCRIPTS = ("", ".php", ".asp", ".aspx", ".ashx", ".jsp", ".cgi", ".do")
_LONGEST_STEM = 180
_SHORTEST_STEM = 8
_OFFICE = "application/vnd.openxmlformats-officedocument"
# Python knows these only from the system's table of types, which may be missing.
_EXTENSIONS = {
    "application/octet-stream": "",
    f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
    f"{_OFFICE}.wordprocessingml.document": ".docx",
    f"{_OFFICE}.presentationml.presentation": ".pptx",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/gzip": ".gz",
    "image/webp": ".webp",
    "video/webm": ".webm",
}


def file_name(
    url: str, media: str | None = None, disposition: str | None = None, encoding: str = "utf-8"
) -> str:
    """Return a name that every system accepts, with the extension of its type."""
    given = _given_name(disposition or "", encoding) or _unquote(urlsplit(url).path, encoding).rstrip("/")
    path = Path(_sanitize(re.split(r"[/\\]", given)[-1]))
    stem, suffix = (path.stem, path.suffix) if re.fullmatch(r"\.\w{1,8}", path.suffix) else (path.name, "")
    if suffix[1:].isdecimal():
        stem, suffix = path.name, ""
    return _join_name(stem, _extension_of(media or "") if suffix.lower() in _SCRIPTS else suffix)


def _extension_of(media: str) -> str:
    media = media.partition(";")[0].strip().lower()
    return _EXTENSIONS.get(media, mimetypes.guess_extension(media) or "")


def fit_name(name: str, room: int) -> str:
    """Return a name cut to this many UTF-16 units, with its extension kept."""
    stem, suffix = Path(name).stem, Path(name).suffix
    units = max(room - len(suffix), _SHORTEST_STEM)
    return stem.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore").rstrip(". ") + suffix


def name_from_label(name: str, label: str) -> str:
    """Return a label as a file name with the site's extension. `Plan.pdf (2 MB)` loses its size."""
    suffix = Path(name).suffix
    if not suffix and (own := re.search(r"\.[A-Za-z]\w{1,3}\b(?!\.)", label, re.ASCII)):
        suffix = own[0]
    if suffix:
        label = re.sub(rf"{re.escape(suffix)}\b\s*(?:[(（\[][^)]*[A-Z]\W)?$", "", label, flags=re.IGNORECASE)
    return _join_name(_sanitize(" ".join(label.split())), suffix)


def name_after_page(title: str, url: str) -> str:
    """Return a file's stem from the first parts of a page's title, or else from its address."""
    parts = re.split(r"(?<!\S)[-–—|·•:»/]+(?!\S)|[|_｜]", " ".join(title.split()))
    words = " ".join([part.strip() for part in parts if part.strip()][:2])
    place = urlsplit(url)
    words = words or f"{(place.hostname or '').removeprefix('www.')} {Path(unquote(place.path)).stem}"
    words = " ".join(_UNSAFE.sub(" ", words).split())
    return _join_name(_sanitize(words if len(words) <= 50 else words[:51].rsplit(" ", 1)[0]), "")


def _sanitize(name: str) -> str:
    shown = "".join(letter for letter in name if unicodedata.category(letter)[0] != "C")
    return _UNSAFE.sub("_", shown).strip(". ") or "file"


def _join_name(stem: str, suffix: str) -> str:
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip(". ")
    return f"{'_' if _DEVICE.match(stem) else ''}{stem}{suffix}"


def _given_name(disposition: str, encoding: str) -> str:
    """Return the name in Content-Disposition. Most servers send its bytes and name no encoding."""
    header = Message()
    # It is decoded before it is parsed, as the second byte of a GBK character may be that of a backslash.
    header["Content-Disposition"] = _decode(disposition.encode("latin-1", "replace"), encoding)
    names = [value for key, value in header.get_params([], "Content-Disposition") if key == "filename"]
    if standard := [collapse_rfc2231_value(name) for name in names if isinstance(name, tuple)]:
        return standard[0]
    name = header.get_filename() or ""
    with suppress(ValueError, LookupError, HeaderParseError):
        name = str(make_header(decode_header(name))) if name.startswith("=?") else name
    return _unquote(name, encoding) if name.isascii() else name


def _unquote(text: str, encoding: str) -> str:
    return _decode(unquote_to_bytes(text), encoding)


def _decode(name: bytes, encoding: str) -> str:
    """Decode a name as UTF-8, or else in the page's encoding."""
    with suppress(UnicodeError):
        text = name.decode()
        # Short GBK names such as 图纸 are valid UTF-8 as well, in which they read as stray Greek or Hebrew.
        if len("中".encode(encoding, "ignore")) != 2 or max(text, default="") >= "\u0800":
            return text
    with suppress(UnicodeError):
        return name.decode(encoding)
    return html_to_unicode(None, name)[1]
