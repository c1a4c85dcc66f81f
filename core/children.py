"""Running a module of PagePluck as a process of its own."""

import os
import subprocess
import sys


def command_for(module: str) -> list[str]:
    """The program of a bundle, which is `sys.executable` there, takes these words as Python does."""
    # -P keeps the current folder, which may hold anything, off the path of imports.
    return [sys.executable, "-P", "-m", module]


def start_child(module: str, *, stderr: int, yielding: bool = False) -> subprocess.Popen[bytes]:
    """With pipes for input and output, and no console window. A `yielding` one lets others run first."""
    lowly = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if yielding else 0
    child = subprocess.Popen(
        command_for(module),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        # Each keeps a terminal's Ctrl+C away on its own systems, so that a run can stop in good order.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) | lowly,
    )
    if yielding and sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, child.pid, os.getpriority(os.PRIO_PROCESS, 0) + 7)
    return child
