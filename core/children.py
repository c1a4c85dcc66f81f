"""Running a module of PagePluck as a process of its own."""

import subprocess
import sys


def command_for(module: str) -> list[str]:
    """The program of a bundle, which is `sys.executable` there, takes these words as Python does."""
    # -P keeps the current folder, which may hold anything, off the path of imports.
    return [sys.executable, "-P", "-m", module]


def start_child(module: str, *, stderr: int) -> subprocess.Popen[bytes]:
    """With pipes for its input and output, and no console window."""
    return subprocess.Popen(
        command_for(module),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        # Each keeps a terminal's Ctrl+C away on its own systems, so that a run can stop in good order.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
