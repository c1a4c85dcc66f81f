"""Telling a file's name from a database's address, and showing either without a password."""

import re
from os import PathLike
from pathlib import Path

from pagepluck.core.recipe import expand_home

Target = str | PathLike[str]
SQLITE = (".sqlite", ".sqlite3", ".db")

# These are compiled on first use, which never comes in a run to a file.
_SCHEME = r"(?i)([a-z][a-z0-9+]+)://"
# Up to the last @, since people type passwords that hold @, / or # without escaping them;
# but a port, a path and options are no password.
_PASSWORD = r"(?s)(?<=://)([^:/]*):(?!\d+/[^@]*\?)(.*)(?=@)"
_PASSWORD_OPTION = r"(?i)(?<=[?&])(?:password|passwd)=([^&]*)&?"


def scheme_of(output: Target) -> str | None:
    """Return a database address's scheme, or None for a file."""
    match = re.match(_SCHEME, output) if isinstance(output, str) and "://" in output else None
    return match[1].lower() if match else None


def is_database(output: Target) -> bool:
    return bool(scheme_of(output)) or Path(output).suffix.lower() in SQLITE


def is_workbook(output: Target) -> bool:
    return not scheme_of(output) and Path(output).suffix.lower() == ".xlsx"


def path_of(output: Target) -> Path:
    return expand_home(output).absolute()


def public_name(output: Target) -> str:
    """Return the name to store and show: a file's whole path, or an address without its password."""
    return split_password(str(output))[0] if scheme_of(output) else str(path_of(output))


def split_password(address: str) -> tuple[str, str | None]:
    """Return the address without its password, and the password as it was written."""
    if option := re.search(_PASSWORD_OPTION, address):
        return split_password(re.sub(_PASSWORD_OPTION, "", address).rstrip("?&"))[0], option[1]
    if match := re.search(_PASSWORD, address):
        return re.sub(_PASSWORD, r"\1", address).replace("://@", "://"), match[2]
    return address, None
