"""Entries in the system's keyring. Each system raises errors of its own, so every kind is caught."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from pagepluck.core.unique_names import numbered_names

_SERVICE = "PagePluck"
# Windows holds 2,560 bytes of UTF-16 in an entry, and a site's cookies are often longer.
_PIECE = 640 if sys.platform == "win32" else sys.maxsize


def has_keyring() -> bool:
    """Whether this computer has a keyring. It may still be locked."""
    import keyring
    from keyring.backends import fail, null

    with suppress(Exception):
        return not isinstance(keyring.get_keyring(), fail.Keyring | null.Keyring)
    return False


def write_entry(entry: str, value: str) -> bool:
    """Store an entry, or return False if there is no keyring. A piece that is not full marks the end."""
    import keyring

    with suppress(Exception):
        names = _names(entry)
        for start in range(0, len(value) + 1, _PIECE):
            keyring.set_password(_SERVICE, next(names), value[start : start + _PIECE])
        _delete(names)
        return True
    return False


def read_entry(entry: str) -> str | None:
    """Return an entry, or None if it is missing or the keyring is absent or locked."""
    import keyring

    value = ""
    with suppress(Exception):
        for name in _names(entry):
            if (piece := keyring.get_password(_SERVICE, name)) is None:
                break
            value += piece
            if len(piece) < _PIECE:
                return value
    return None


def delete_entry(entry: str) -> None:
    _delete(_names(entry))


def _delete(names: Iterator[str]) -> None:
    import keyring

    with suppress(Exception):
        for name in names:
            if keyring.get_password(_SERVICE, name) is None:
                return
            keyring.delete_password(_SERVICE, name)


def _names(entry: str) -> Iterator[str]:
    return numbered_names(entry, ", part ")
