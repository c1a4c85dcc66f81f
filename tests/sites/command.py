"""The `pagepluck` command in a process of its own, which shares no cookies or secrets with the test."""

import os
import subprocess

from pagepluck.core.child_processes import command_for

PAGEPLUCK = command_for("pagepluck.core.cli")
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def run_command(*words, folder=None, **variables):
    """It has no display, as on a server."""
    environment = {name: value for name, value in os.environ.items() if name not in _DISPLAYS} | variables
    command = [*PAGEPLUCK, *map(str, words)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
