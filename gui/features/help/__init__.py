"""The Help menu: the manual, the practice site and About."""

from collections.abc import Callable

from pagepluck.core.i18n import tr
from pagepluck.gui.features.help.about import AboutDialog
from pagepluck.gui.features.help.manual import ManualAction
from pagepluck.gui.window_frame import Shell


def install(shell: Shell, open_practice_site: Callable[[], None]) -> None:
    ManualAction(shell)
    shell.add_action("help", tr("&Practice site"), open_practice_site, icon="school-outline")
    shell.add_action("help", tr("&About PagePluck"), lambda: AboutDialog(shell.window).open())
