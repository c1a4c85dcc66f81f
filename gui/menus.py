"""The window's own entries in the menu bar. Features add theirs through the shell."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from pagepluck.core.i18n import tr
from pagepluck.gui.page_view.view import PageView
from pagepluck.gui.panels.source import SourcePanel
from pagepluck.gui.settings import settings
from pagepluck.gui.startup.language import choose_language, chosen_language, native_names
from pagepluck.gui.widgets.forms import add_choices
from pagepluck.gui.widgets.theme import choose_theme, chosen_theme, icon
from pagepluck.gui.window_frame import Shell

_KEY = QKeySequence.StandardKey
_ZOOM_STEP = 1.1
_EXPERT = "layout/expert panels"


def add_edit_menu(shell: Shell, source: SourcePanel) -> None:
    stack = shell.state.undo
    for action, picture, keys in (
        (stack.createUndoAction(shell, tr("&Undo")), icon("undo"), [_KEY.Undo]),
        (stack.createRedoAction(shell, tr("&Redo")), icon("redo"), ["Ctrl+Y", "Ctrl+Shift+Z"]),
    ):
        action.setIcon(picture)
        action.setShortcuts([QKeySequence(key) for key in keys])
        shell.menus["edit"].addAction(action)
        shell.toolbar.addAction(action)

    def find() -> None:
        shell.source_asked.emit()
        shell.inspectors.setCurrentWidget(source)
        source.search.setFocus()
        source.search.selectAll()

    shell.menus["edit"].addSeparator()
    shell.add_action("edit", tr("&Find in the source"), find, icon="magnify", shortcut=_KEY.Find)


def add_view_menu(shell: Shell, view: PageView) -> None:
    def zoom(by: float) -> None:
        view.set_scale(view.scale * by)

    shell.add_action("view", tr("Go to the &message"), shell.notices.focus, shortcut="F6")
    shell.menus["view"].addSeparator()
    shell.add_action("view", tr("Zoom &in"), lambda: zoom(_ZOOM_STEP), shortcut=_KEY.ZoomIn)
    shell.add_action("view", tr("Zoom &out"), lambda: zoom(1 / _ZOOM_STEP), shortcut=_KEY.ZoomOut)
    shell.add_action("view", tr("Fit to the win&dow"), lambda: view.set_scale(1), shortcut="Ctrl+0")
    plain = shell.add_action(
        "view", tr("Page &without its styles"), lambda: view.use_styles(not plain.isChecked())
    )
    plain.setCheckable(True)
    _add_looks(shell)
    _add_languages(shell)
    shell.menus["view"].addSeparator()


def add_expert_switch(shell: Shell, panels: QWidget) -> None:
    """Add the switch that hides the panels beside the page."""

    def show(shown: bool) -> None:
        panels.setVisible(shown)
        settings().setValue(_EXPERT, shown)

    switch = shell.add_action("view", tr("&Expert panels"), lambda: None, icon="dock-right", shortcut="F12")
    switch.setToolTip(tr("Show or hide the tree, the source and XPath"))
    switch.setIconVisibleInMenu(False)
    switch.setCheckable(True)
    switch.setChecked(True)
    switch.toggled.connect(show)
    switch.setChecked(bool(settings().value(_EXPERT, True, bool)))
    shell.toolbar.addAction(switch)
    for needed in (shell.expression_asked, shell.source_asked):
        needed.connect(lambda *_: switch.setChecked(True))


def _add_looks(shell: Shell) -> None:
    titles = {"": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
    add_choices(shell.menus["view"].addMenu(tr("Appearan&ce")), titles, chosen_theme(), choose_theme)


def _add_languages(shell: Shell) -> None:
    notice = shell.notices.slot("language")

    def choose(name: str) -> None:
        choose_language(name)
        notice.show(tr("The language changes when you next start PagePluck."))

    titles = {"": tr("As the system"), **native_names()}
    add_choices(shell.menus["view"].addMenu(tr("&Language")), titles, chosen_language(), choose)


def add_quit(shell: Shell) -> None:
    shell.menus["file"].addSeparator()
    shell.add_action("file", tr("&Quit"), shell.window.close, shortcut="Ctrl+Q")
