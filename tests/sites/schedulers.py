"""A stand-in for `crontab`, so that no test changes the computer's own schedule."""

import os
import sys

import pytest

_CRONTAB = """#!/bin/sh
table="$(dirname "$0")/table"
[ -e "$table.refuse" ] && { echo "You are not allowed to use this program" >&2; exit 1; }
if [ "$1" = - ]; then cat > "$table"
elif [ -e "$table" ]; then cat "$table"
else echo "no crontab for ann" >&2; exit 1; fi
"""


@pytest.fixture
def crontab(tmp_path_factory, monkeypatch):
    """The file that holds the user's table. While `table.refuse` is beside it, the program refuses."""
    if sys.platform != "linux":
        pytest.skip("Only Linux is scheduled by cron.")
    folder = tmp_path_factory.mktemp("cron")
    (folder / "crontab").write_text(_CRONTAB)
    (folder / "crontab").chmod(0o700)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    return folder / "table"
