"""Showing text from pages and users as plain text in labels, tooltips and menus."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


def shorten(text: str, length: int = 80) -> str:
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def plain_label(text: str = "", *, role: str = "", wrap: bool = False) -> QLabel:
    """Make a label that never reads its text as markup. `role` is a look in the style sheet."""
    label = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    return label


def plain_tip(text: str) -> str:
    """Return a tooltip that shows its text as it is. Qt guesses whether a tooltip is markup."""
    return f'<p style="white-space:pre-wrap">{escape(text[:2000])}</p>'


def menu_text(text: str) -> str:
    """Shorten and escape text for a menu or a button, where `&` marks a shortcut."""
    return shorten(text, 48).replace("&", "&&")
