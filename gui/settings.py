"""What the window remembers between starts."""

from PySide6.QtCore import QSettings

from pagepluck.core.data_folder import data_folder


def settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)
