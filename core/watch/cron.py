"""The line that has cron or Task Scheduler do a watch's checks, with the window closed."""

import os
import re
import shlex
import sys
from datetime import datetime
from pathlib import Path
from subprocess import list2cmdline

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import ENGLISH, language, tr
from pagepluck.core.processes import command_for

# The intervals that both schedulers can keep: cron's fields, and the options of schtasks.
_TIMES = {
    "15m": ("*/15 * * * *", "MINUTE /MO 15"),
    "1h": ("{minute} * * * *", "HOURLY"),
    "6h": ("{minute} */6 * * *", "HOURLY /MO 6"),
    "1d": ("{minute} {hour} * * *", "DAILY"),
    "1w": ("{minute} {hour} * * {weekday}", "WEEKLY /D {day}"),
}
_DAYS = ("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN")


def system_line(recipe: Path, output: Path, every: str, start: datetime) -> str:
    return (task_line if sys.platform == "win32" else cron_line)(recipe, output, every, start)


def cron_line(recipe: Path, output: Path, every: str, start: datetime) -> str:
    times = _TIMES[every][0].format(minute=start.minute, hour=start.hour, weekday=start.isoweekday() % 7)
    folder = os.environ.get("PAGEPLUCK_DATA_DIR")
    variables = [f"PAGEPLUCK_DATA_DIR={Path(folder).absolute()}"] if folder else []
    # cron sets no language, and the workbook's sheets would change their names.
    variables += [f"PAGEPLUCK_LANGUAGE={language()}"] if language() != ENGLISH else []
    setting = ["env", *variables] if variables else []
    # In a crontab, % ends the command.
    command = shlex.join(_check_words([*setting, *_command(recipe, output)], r"[\n\r]|\\%"))
    return f"{times} " + command.replace("%", r"\%")


def task_line(recipe: Path, output: Path, every: str, start: datetime) -> str:
    """Return a line for the Command Prompt, where the task's own quotes leave the paths outside any."""
    words = _check_words(_command(recipe, output), r'[\n\r"%&|<>^]')
    times = _TIMES[every][1].format(day=_DAYS[start.weekday()])
    command = list2cmdline([list2cmdline(words)])
    return f'schtasks /Create /TN "PagePluck {output.stem}" /SC {times} /ST {start:%H:%M} /TR {command}'


def _command(recipe: Path, output: Path) -> list[str]:
    return [*command_for("pagepluck.core.cli"), "watch", str(recipe), "-o", str(output)]


def _check_words(words: list[str], unsafe: str) -> list[str]:
    for word in words:
        if sign := re.search(unsafe, word):
            raise PluckError(
                tr("The system's scheduler cannot take {!r} in {}. Choose another name.").format(
                    sign[0], word
                )
            )
    return words
