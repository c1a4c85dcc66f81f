"""The window's language: the system's, or the one chosen under View > Language."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QActionGroup

from pagepluck.core.words import CATALOGUES, ENGLISH, language, languages, tr, use_language
from pagepluck.gui.settings import settings

if TYPE_CHECKING:
    from pagepluck.gui.shell import Shell

_KEY = "language"


def choose_language() -> None:
    """Call it before the window's modules are imported, as some keep texts in constants."""
    chosen = _chosen()
    use_language([chosen] if chosen else QLocale.system().uiLanguages())


def install_translators(app: QCoreApplication) -> None:
    """Ours for `self.tr`, and Qt's for its buttons, file dialogs and menus."""
    if (name := language()) == ENGLISH:
        return
    QLocale.setDefault(QLocale(name))
    qt = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for file, folder in ((f"qtbase_{name}", qt), (f"qtwebengine_{name}", qt), (name, str(CATALOGUES))):
        translator = QTranslator(app)
        if translator.load(file, folder):
            app.installTranslator(translator)


def add_language_menu(shell: Shell) -> None:
    menu = shell.menus["view"].addMenu(tr("&Language"))
    group = QActionGroup(menu)
    for name in ("", *languages()):
        action = menu.addAction(_own_name(name) if name else tr("As the system"))
        action.setCheckable(True)
        action.setChecked(name == _chosen())
        action.setActionGroup(group)
        action.triggered.connect(partial(_store, shell, name))


def _store(shell: Shell, name: str) -> None:
    settings().setValue(_KEY, name)
    shell.notify(_KEY, tr("The language changes when you next start PagePluck."))


def _chosen() -> str:
    return str(settings().value(_KEY, ""))


def _own_name(name: str) -> str:
    # Qt's name for it is "American English".
    return "English" if name == ENGLISH else QLocale(name).nativeLanguageName()
