"""Asking before a recipe from elsewhere sends anything."""

from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from pagepluck.core.i18n import tr
from pagepluck.core.inputs import approve, describe_actions, needs_approval
from pagepluck.core.recipe import Recipe
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons
from pagepluck.gui.widgets.text import plain_label


class ApprovalDialog(Dialog):
    """Shows what a recipe will send, and where."""

    def __init__(self, parent: QWidget, recipe: Recipe) -> None:
        super().__init__(parent, tr("Allow this recipe?"), 640)
        heading = self.tr(
            "This recipe was not saved on this computer, and it does more than open pages. "
            "Allow it only if you trust whoever made it. Nothing has been sent yet."
        )
        self.actions_box = QPlainTextEdit("\n\n".join(describe_actions(recipe)), readOnly=True)
        self.actions_box.setAccessibleName(self.tr("What the recipe does"))
        buttons = dialog_buttons(self, Button.Cancel)
        buttons.addButton(self.tr("Allow and open"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.stack(plain_label(heading, wrap=True), self.actions_box, buttons)
        buttons.button(Button.Cancel).setDefault(True)


def ask_approval(parent: QWidget, recipe: Recipe) -> bool:
    """Return whether a recipe may be opened. Ask and wait if the user has not agreed to it yet."""
    if needs_approval(recipe):
        if not ApprovalDialog(parent, recipe).exec():
            return False
        approve(recipe)
    return True
