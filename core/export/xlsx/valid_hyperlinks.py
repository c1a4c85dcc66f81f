"""Hyperlink targets that Excel accepts. One malformed target makes it offer to repair the workbook."""

import re
from functools import lru_cache
from pathlib import Path

_UNWRITABLE = r"\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff"
_WEB_ADDRESS = re.compile(
    rf"((?:https?|ftp)://(?:[\w.~:-]+@)?)([^/?#:@]+)(:[0-9]{{1,5}})?([/?#][^{_UNWRITABLE}]*)?"
)
_MAIL_ADDRESS = re.compile(r"(mailto:[A-Za-z0-9_.+'=&-]+@)([^/?#:@]+)()(\?[!-~]*)?")
_SECOND_ADDRESS = re.compile(r"\s(?:\w+://|www\.)|^[^?#]*[,;|]\w+://")
_HOST = re.compile(r"(?:[A-Za-z0-9_][A-Za-z0-9_-]{0,62}(?:\.|\Z))+")
_UNSAFE_IN_ADDRESS = re.compile(r'[ "<>\[\]^`{}\\]|%(?![0-9A-Fa-f]{2})')
_UNSAFE_IN_PATH = re.compile(r'[ "<>\[\]^`{}%#]')
_LAST_PORT = 65_535


def web_target(text: str) -> str | None:
    """Return a valid address, escaped and with its host in punycode, or None for any other text."""
    if not (found := _WEB_ADDRESS.fullmatch(text) or _MAIL_ADDRESS.fullmatch(text)):
        return None
    start, host, port, rest = found.groups("")
    if not (ascii_host := _ascii_host(host)) or (port and int(port[1:]) > _LAST_PORT):
        return None
    if ("://" in rest or "www." in rest) and _SECOND_ADDRESS.search(rest):
        return None
    return f"{start}{ascii_host}{port}{_UNSAFE_IN_ADDRESS.sub(_escape, rest)}"


def file_target(path: Path) -> str:
    """Return the target for a file, given by its whole path or from the workbook's folder."""
    escaped = _UNSAFE_IN_PATH.sub(_escape, path.as_posix())
    return f"file:///{escaped}" if path.is_absolute() else escaped


@lru_cache(maxsize=1024)
def _ascii_host(host: str) -> str | None:
    if not host.isascii():
        import idna

        try:
            host = idna.encode(host, uts46=True).decode()
        except UnicodeError:
            return None
    return host if _HOST.fullmatch(host) else None


def _escape(found: re.Match[str]) -> str:
    return f"%{ord(found[0]):02X}"
