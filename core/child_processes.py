"""Starting a module of PagePluck as a child process."""

import os
import subprocess
import sys
from contextlib import suppress


def command_for(module: str) -> list[str]:
    """Return the command line that runs a module. A bundle's program takes the same words as Python."""
    # -P keeps the current folder, which may hold anything, off the path of imports.
    return [sys.executable, "-P", "-m", module]


def start_child(module: str, *, stderr: int, yielding: bool = False) -> subprocess.Popen[bytes]:
    """Start a module with pipes for input and output, and no console window."""
    priority_flag = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if yielding else 0
    child = subprocess.Popen(
        command_for(module),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        # Each keeps a terminal's Ctrl+C away on its own systems, so that a run can stop in good order.
        # In a session of its own, Linux would give it an equal share of the cores whatever its priority.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) | priority_flag,
    )
    if yielding:
        lower_priority(child.pid, 7)
    return child


def lower_priority(pid: int, niceness: int) -> None:
    """Lower a child's priority, so that this process gets a core first."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)
        if sys.platform == "linux":
            # However nice it is, an ordinary process that wakes may take the core for some milliseconds.
            os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))
