"""Starting the window. Qt is imported late, because child processes import this module again."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pagepluck.core.garbage_collection import shorten_collection_pauses
from pagepluck.core.i18n import tr
from pagepluck.gui.startup.chromium import prepare_chromium

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the window until it closes. `arguments` may hold one address, file or recipe to open."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if problem := _why_no_window():
        print(problem, file=sys.stderr)
        return 2
    prepare_chromium()

    from pagepluck.gui.startup.language import use_chosen_language

    use_chosen_language()

    from PySide6.QtCore import QEvent

    from pagepluck.gui.crash_dialog import CrashCatcher
    from pagepluck.gui.window import Window

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = make_application()
    window = Window()
    CrashCatcher(window.shell)
    window.show()
    if arguments:
        window.files.open_any(arguments[0])
    status = app.exec()
    # Web pages must go before their profile does, which the application owns.
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return status


def make_application() -> QApplication:
    from PySide6.QtWidgets import QApplication

    from pagepluck.gui.startup.graphics import choose_graphics_backend
    from pagepluck.gui.startup.language import install_translators
    from pagepluck.gui.widgets.theme import apply_theme

    # Each call from Qt into Python waits this long for a busy worker thread. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    shorten_collection_pauses()
    app = QApplication(sys.argv[:1])
    app.setApplicationName("PagePluck")
    choose_graphics_backend()
    install_translators(app)
    apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app))
    return app


def _why_no_window() -> str | None:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        return tr(
            "There is no display for the window. Use `pagepluck run` or `pagepluck demo -o books.xlsx`."
        )
    try:
        import PySide6.QtWebEngineWidgets  # noqa: F401
    except ImportError as error:
        return tr(
            "The window needs a system library that is missing: {}. docs/guide/install.md lists them all."
        ).format(error)
    return None
