"""Small buttons with a picture."""

from PySide6.QtWidgets import QToolButton

from pagepluck.gui.theme import icon


def picture_button(picture: str, meaning: str) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(picture))
    button.setToolTip(meaning)
    button.setAccessibleName(meaning)
    return button
