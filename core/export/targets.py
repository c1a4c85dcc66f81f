"""Telling a file's name from a database's address, and showing either without a password."""

import re
from os import PathLike
from pathlib import Path

Target = str | PathLike[str]

_SCHEME = re.compile(r"([a-z][a-z0-9+]+)://", re.IGNORECASE)
# Up to the last @, since people type passwords that hold @, / or # without escaping them;
# but a port, a path and options are no password.
_PASSWORD = re.compile(r"(?<=://)([^:/]*):(?!\d+/[^@]*\?)(.*)(?=@)", re.DOTALL)
_PASSWORD_OPTION = re.compile(r"(?<=[?&])(?:password|passwd)=([^&]*)&?", re.IGNORECASE)


def scheme_of(output: Target) -> str | None:
    """None for a file."""
    match = _SCHEME.match(output) if isinstance(output, str) else None
    return match[1].lower() if match else None


def path_of(output: Target) -> Path:
    return Path(output).expanduser().absolute()


def public_name(output: Target) -> str:
    """What may be stored and shown: a file's whole path, or an address without its password."""
    return split_password(str(output))[0] if scheme_of(output) else str(path_of(output))


def split_password(address: str) -> tuple[str, str | None]:
    """The address without its password, and the password as it was written."""
    if option := _PASSWORD_OPTION.search(address):
        return split_password(_PASSWORD_OPTION.sub("", address).rstrip("?&"))[0], option[1]
    match = _PASSWORD.search(address)
    return (_PASSWORD.sub(r"\1", address).replace("://@", "://"), match[2]) if match else (address, None)
