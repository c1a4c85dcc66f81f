"""Colours and icons, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QImageReader, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from pagepluck.gui.settings import settings

_FILES = Path(str(files("pagepluck.resources") / "window"))
_ICON_SIZE = QSize(80, 80)

# Okabe and Ito's palette, which people with any kind of colour blindness can tell apart.
COLUMN_COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#d9c800", "#0072b2", "#d55e00", "#8c8c8c")


@dataclass(frozen=True)
class Colours:
    """The colours of one theme."""

    window: str
    base: str
    stripe: str
    line: str
    text: str
    muted: str
    disabled: str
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
    window="#f3f4f7",
    base="#ffffff",
    stripe="#f8f9fb",
    line="#d7dbe3",
    text="#1c2330",
    muted="#626b7d",
    disabled="#7f8ba3",
    accent="#2563eb",
    link="#1d56d4",
    selected="#d5e3fd",
    error="#b42318",
    info_back="#e6effe",
    warning_back="#fdf3d7",
    error_back="#fde8e6",
    match="#ffe98a",
    tag="#1d4fb8",
    attribute="#9a4a00",
    string="#11703f",
)
DARK = Colours(
    window="#22262e",
    base="#181b21",
    stripe="#1d2027",
    line="#3a404d",
    text="#e4e7ee",
    muted="#98a1b3",
    disabled="#6c7587",
    accent="#2f6bea",
    link="#86b4ff",
    selected="#2b4272",
    error="#ff9088",
    info_back="#21314f",
    warning_back="#463a17",
    error_back="#4b2422",
    match="#675611",
    tag="#86b4ff",
    attribute="#f0b072",
    string="#7fd6a2",
)


_current = LIGHT


def colours() -> Colours:
    return _current


def chosen_theme() -> str:
    """Return "light" or "dark", or an empty string for the system's theme."""
    return str(settings().value("look", ""))


def choose_theme(look: str) -> None:
    settings().setValue("look", look)
    if isinstance(app := QApplication.instance(), QApplication):
        apply_theme(app)


def column_colour(index: int) -> str:
    return COLUMN_COLOURS[index % len(COLUMN_COLOURS)]


@cache
def icon(name: str, colour: str | None = None) -> QIcon:
    """Return an icon of `resources/window/icons`, named as at pictogrammers.com.

    Their one grey reads on both backgrounds, so they need no redrawing when the theme changes. One in
    another `colour` does.
    """
    reader = QImageReader(str(_FILES / "icons" / f"{name}.svg"))
    reader.setScaledSize(_ICON_SIZE)
    drawn = QPixmap.fromImageReader(reader)
    if colour is not None:
        with QPainter(drawn) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(drawn.rect(), QColor(colour))
    # Qt would grey a disabled icon, which changes nothing in a grey one.
    made, faded = QIcon(drawn), drawn.copy()
    with QPainter(faded) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(faded.rect(), QColor(0, 0, 0, 80))
    made.addPixmap(faded, QIcon.Mode.Disabled)
    # And it would tint a selected one with the selection's own colour.
    made.addPixmap(drawn, QIcon.Mode.Selected)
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
    chosen = _current = {"light": LIGHT, "dark": DARK}.get(chosen_theme(), by_system)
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
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.disabled))
    app.setPalette(palette)
    sheet = (_FILES / "window.qss").read_text(encoding="utf-8")
    app.setStyleSheet(Template(sheet).substitute(asdict(chosen), files=_FILES.as_posix()))
