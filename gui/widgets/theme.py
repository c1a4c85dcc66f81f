"""Colours and icons, in light and dark."""

from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from pagepluck.gui.settings import settings

_FILES = files("pagepluck.resources") / "window"

# Okabe and Ito's palette, which people with any kind of colour blindness can tell apart.
COLUMN_COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#d9c800", "#0072b2", "#d55e00", "#8c8c8c")


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    stripe: str
    line: str
    text: str
    muted: str
    accent: str
    link: str
    selected: str
    error: str
    info_back: str
    warning_back: str
    error_back: str
    match: str
    tag: str
    attribute: str
    string: str


LIGHT = Colours(
    "#f3f4f7", "#ffffff", "#f8f9fb", "#d7dbe3", "#1c2330", "#626b7d", "#2563eb", "#1d56d4", "#d5e3fd",
    "#b42318", "#e6effe", "#fdf3d7", "#fde8e6", "#ffe98a", "#1d4fb8", "#9a4a00", "#11703f",
)  # fmt: skip
DARK = Colours(
    "#22262e", "#181b21", "#1d2027", "#3a404d", "#e4e7ee", "#98a1b3", "#2f6bea", "#86b4ff", "#2b4272",
    "#ff9088", "#21314f", "#463a17", "#4b2422", "#675611", "#86b4ff", "#f0b072", "#7fd6a2",
)  # fmt: skip


# One grey that reads on both backgrounds, so that icons need no redrawing when the look changes.
_ICON, _ICON_OFF = "#7a8496", QColor(122, 132, 150, 80)
_current = LIGHT


def colours() -> Colours:
    return _current


def chosen_look() -> str:
    """Either "light" or "dark", or empty for the system's."""
    return str(settings().value("look", ""))


def choose_look(look: str) -> None:
    settings().setValue("look", look)
    if isinstance(app := QApplication.instance(), QApplication):
        apply_theme(app)


def column_colour(place: int) -> str:
    return COLUMN_COLOURS[place % len(COLUMN_COLOURS)]


def icon(name: str, colour: str | None = None) -> QIcon:
    """A Material Design icon, by its name at pictogrammers.com."""
    made: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour or _ICON, color_disabled=_ICON_OFF)
    return made


def application_icon() -> QIcon:
    picture = QPixmap()
    picture.loadFromData((_FILES / "pagepluck.svg").read_bytes())
    return QIcon(picture)


def code_font() -> QFont:
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)


def apply_theme(app: QApplication) -> None:
    global _current
    by_system = DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    chosen = _current = {"light": LIGHT, "dark": DARK}.get(chosen_look(), by_system)
    app.setStyle("Fusion")
    palette = QPalette(QColor(chosen.window), QColor(chosen.window))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText), chosen.text),
        ((role.Base, role.Button, role.ToolTipBase), chosen.base),
        ((role.AlternateBase,), chosen.stripe),
        ((role.Highlight,), chosen.selected),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Link,), chosen.link),
        ((role.Accent,), chosen.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted).lighter(130))
    app.setPalette(palette)
    sheet = (_FILES / "window.qss").read_text(encoding="utf-8")
    app.setStyleSheet(
        Template(sheet).substitute(asdict(chosen), tick=Path(str(_FILES / "tick.svg")).as_posix())
    )
