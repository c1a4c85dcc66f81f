"""The window's language: the system's, or the one chosen under View > Language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from pagepluck.core.i18n import CATALOGUES, ENGLISH, language, languages, use_language
from pagepluck.gui.settings import settings

_KEY = "language"


def use_chosen_language() -> None:
    """Set the language. Call it before importing the window's modules, as some keep texts in constants."""
    chosen = chosen_language()
    use_language([chosen] if chosen else QLocale.system().uiLanguages())


def install_translators(app: QCoreApplication) -> None:
    """Install our catalogue for `self.tr`, and Qt's for its buttons, file dialogs and menus."""
    if (name := language()) == ENGLISH:
        return
    QLocale.setDefault(QLocale(name))
    qt = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for file, folder in ((f"qtbase_{name}", qt), (f"qtwebengine_{name}", qt), (name, str(CATALOGUES))):
        translator = QTranslator(app)
        if translator.load(file, folder):
            app.installTranslator(translator)


def choose_language(name: str) -> None:
    """Store the language for the next start. An empty name is the system's."""
    settings().setValue(_KEY, name)


def native_names() -> dict[str, str]:
    """Return each language's name as its speakers write it. Qt would call English "American English"."""
    return {
        name: "English" if name == ENGLISH else QLocale(name).nativeLanguageName() for name in languages()
    }


def chosen_language() -> str:
    return str(settings().value(_KEY, ""))
