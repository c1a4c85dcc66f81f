"""Asking before a growing table takes the place of a file that was edited."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pagepluck.core.errors import EditedOutput
from pagepluck.core.i18n import tr
from pagepluck.gui.shell import Shell


def ask_about_edits(shell: Shell, error: EditedOutput, output: Path, go_on: Callable[[], object]) -> None:
    from pagepluck.core.export import allow_replacing, set_aside

    def kept(path: Path) -> None:
        shell.notify("edited", tr("Your version is kept as {}.").format(path.name), lasting=True)
        go_on()

    choices = {
        tr("Keep mine as a copy"): partial(shell.jobs.start, "edited", partial(set_aside, error.file), kept),
        tr("Replace it"): partial(
            shell.jobs.start, "edited", partial(allow_replacing, output, error.file), lambda _: go_on()
        ),
    }
    shell.notify("edited", error.cause, choices, tone="warning", lasting=True)
