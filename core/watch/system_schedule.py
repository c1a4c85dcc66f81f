"""The one entry in the system's scheduler that refreshes due jobs while the window is closed.

The entry starts PagePluck every quarter of an hour, and PagePluck decides what is due. So it names no job,
never needs changing, and a refresh that was missed is made up on every system.
"""

import hashlib
import os
import plistlib
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol
from xml.sax.saxutils import escape

from pagepluck.core.child_processes import command_for
from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import language, tr

_MINUTES = (0, 15, 30, 45)
# By default a task does not start on battery, and does not make up a missed start (MS-TSCH 2.5.4).
_TASK = """<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT15M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Principals><Principal id="User"><LogonType>InteractiveToken</LogonType></Principal></Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions Context="User">
    <Exec><Command>{program}</Command><Arguments>{arguments}</Arguments></Exec>
  </Actions>
</Task>
"""


class SystemScheduler(Protocol):
    """The operating system's scheduler, in which an entry can be installed or removed."""

    def install(self, name: str, command: list[str]) -> None:
        """Have the command run every quarter of an hour, in place of any entry of this name."""

    def remove(self, name: str) -> None:
        """Remove the entry of this name, if there is one."""


class TaskScheduler:
    """Windows' scheduler."""

    def install(self, name: str, command: list[str]) -> None:
        program = Path(command[0])
        # Either of these opens no console window.
        quiet = (program.with_name(each) for each in ("pythonw.exe", "pagepluck-gui.exe"))
        task = _TASK.format(
            program=escape(f'"{next(filter(Path.exists, quiet), program)}"'),
            arguments=escape(subprocess.list2cmdline(command[1:])),
        )
        with TemporaryDirectory() as folder:
            (file := Path(folder, "task.xml")).write_text(task, encoding="utf-16")
            _run("schtasks", "/Create", "/F", "/TN", name, "/XML", str(file))

    def remove(self, name: str) -> None:
        if _run("schtasks", "/Query", "/TN", name, check=False).returncode == 0:
            _run("schtasks", "/Delete", "/F", "/TN", name)


class Launchd:
    """The scheduler of macOS. Unlike cron there, it can reach the keychain."""

    def install(self, name: str, command: list[str]) -> None:
        self.remove(name)
        times = [{"Minute": minute} for minute in _MINUTES]
        (file := self._file(name)).parent.mkdir(parents=True, exist_ok=True)
        agent = {"Label": name, "ProgramArguments": command, "StartCalendarInterval": times}
        file.write_bytes(plistlib.dumps(agent))
        _run("launchctl", "load", str(file))

    def remove(self, name: str) -> None:
        if (file := self._file(name)).exists():
            _run("launchctl", "unload", str(file), check=False)
            file.unlink()

    def _file(self, name: str) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"


class Cron:
    """The scheduler of Linux. The user's other lines stay as they are."""

    def install(self, name: str, command: list[str]) -> None:
        # The keyring is reached over the session's bus.
        if bus := os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
            command = ["env", f"DBUS_SESSION_BUS_ADDRESS={bus}", *command]
        line = shlex.join(command)
        if "\n" in line or r"\%" in line:
            raise PluckError(tr("cron cannot take the name of this folder: {}").format(data_folder()))
        # In a crontab, % ends the command.
        line = line.replace("%", r"\%")
        self._replace(name, [os.fsencode(f"*/15 * * * * {line} >/dev/null 2>&1 # {name}")])

    def remove(self, name: str) -> None:
        self._replace(name, [])

    def _replace(self, name: str, own: list[bytes]) -> None:
        listed = _run("crontab", "-l", check=False)
        # Any other failure must not pass for an empty table, which would then take the real one's place.
        if listed.returncode and b"no crontab" not in listed.stderr.lower():
            raise _refusal(listed)
        others = [line for line in listed.stdout.splitlines() if not line.endswith(f"# {name}".encode())]
        _run("crontab", "-", feed=b"".join(line + b"\n" for line in (*others, *own)))


def set_system_schedule(wanted: bool) -> None:
    """Install or remove this data folder's entry. Removing asks the system only if one was installed."""
    folder = data_folder()
    name = "PagePluck-" + hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]
    command = [*command_for("pagepluck.core.cli.due_jobs_command"), str(folder), language()]
    record = folder / "system-schedule.txt"
    try:
        if wanted:
            _system_scheduler().install(name, command)
            folder.mkdir(parents=True, exist_ok=True)
            record.write_text(name, encoding="utf-8")
        elif record.exists():
            _system_scheduler().remove(name)
            record.unlink()
    except OSError as error:
        raise PluckError(tr("The system's schedule cannot be changed: {}").format(error)) from error


def _system_scheduler() -> SystemScheduler:
    schedulers: dict[str, SystemScheduler] = {"win32": TaskScheduler(), "darwin": Launchd()}
    return schedulers.get(sys.platform, Cron())


def _run(*words: str, feed: bytes = b"", check: bool = True) -> subprocess.CompletedProcess[bytes]:
    try:
        done = subprocess.run(
            words,
            input=feed,
            capture_output=True,
            timeout=60,
            env=os.environ | {"LC_ALL": "C"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (FileNotFoundError, subprocess.TimeoutExpired) as error:
        text = tr(
            "The system's scheduler ({}) is missing or does not answer. Install it, or let jobs refresh "
            "only while PagePluck is open."
        )
        raise PluckError(text.format(words[0])) from error
    if check and done.returncode:
        raise _refusal(done)
    return done


def _refusal(done: subprocess.CompletedProcess[bytes]) -> PluckError:
    said = (done.stderr or done.stdout).decode("oem" if sys.platform == "win32" else "utf-8", "replace")
    text = tr("The system's scheduler refused: {} Jobs can still refresh while PagePluck is open.")
    return PluckError(text.format(" ".join(said.split())[:300]))
