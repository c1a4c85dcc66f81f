from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QLineEdit, QWidget

from pagepluck.gui.widgets import theme


def test_the_look_changes_at_once_and_is_remembered(user, furniture):
    for look, is_dark in [("Dark", True), ("Light", False)]:
        user.choose_from("view", "Appearance", look)
        assert (user.window.outline.grab().toImage().pixelColor(2, 2).lightness() < 100) == is_dark
        assert theme.chosen_theme() == look.lower()
        palette = QApplication.palette()
        disabled = palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
        assert abs(palette.text().color().lightness() - disabled.lightness()) > 80


def test_every_control_has_a_name_for_screen_readers(user, furniture):
    user.click("//h3/a")
    kinds = QAbstractButton | QAbstractItemView | QComboBox | QLineEdit
    for tab in range(user.shell.inspectors.count()):
        user.shell.inspectors.setCurrentIndex(tab)
        controls = [
            widget
            for widget in user.window.findChildren(QWidget)
            if isinstance(widget, kinds) and widget.isVisible() and not isinstance(widget.parent(), kinds)
        ]
        assert len(controls) > 10
        for control in controls:
            assert control.accessibleName() or (isinstance(control, QAbstractButton) and control.text()), (
                control
            )
