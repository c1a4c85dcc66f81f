"""Using the window as a person does, with real mouse and key events."""

import json
from types import SimpleNamespace

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from pagepluck.gui.app import make_application
from pagepluck.gui.page_view.view import WORLD
from pagepluck.gui.widgets.theme import apply_theme
from pagepluck.gui.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PATIENCE = 30_000

# Scrolls to an element, and gives the left end, middle and right end of some text in it, or of its box.
_PLACE = """((number, part) => {
  const element = document.querySelector(`[data-pluck="${number}"]`);
  element.scrollIntoView({block: "center", inline: "nearest"});
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = document.createRange();
  let box = null;
  for (let text; !box && (text = walker.nextNode()); ) {
    const at = part ? text.data.indexOf(part) : text.data.search(/\\S/);
    if (at < 0) continue;
    range.setStart(text, at);
    range.setEnd(text, at + (part.length || 1));
    box = range.getClientRects()[0];
  }
  box = box || element.getBoundingClientRect();
  return JSON.stringify([box.left, (box.left + box.right) / 2, box.right, (box.top + box.bottom) / 2]);
})"""


class User:
    def __init__(self, qtbot, app):
        if not app.styleSheet():
            apply_theme(app)
        self.qtbot = qtbot
        self.window = Window()
        self.shell, self.state = self.window.shell, self.window.state
        # On a small screen it starts maximised.
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 768)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitExposed(self.window)

    def leave(self):
        self.shell.close_guards.clear()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        """Wait until no job is running and the page can be clicked."""

        def is_quiet():
            return not self.shell.tasks.busy() and (self.window.view.ready or not self.state.page)

        while True:
            # Apart, so that a timeout's traceback tells which of the two hung.
            self.wait(lambda: not self.shell.tasks.busy())
            self.wait(lambda: self.window.view.ready or not self.state.page)
            # A queued signal or a timer may yet start more.
            self.qtbot.wait(10)
            if is_quiet():
                return

    def open(self, address):
        self.type_into(self.window.address.box, str(address))
        QTest.keyClick(self.window.address.box, Qt.Key.Key_Return)
        self.settle()

    def type_into(self, box, text):
        box.setFocus()
        box.selectAll()
        for letter in text:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, box, Qt.Key.Key_A, letter, Qt.KeyboardModifier.NoModifier
            )

    def node(self, target):
        """An element, given as itself or as an XPath whose first match it is."""
        return self.state.page.xpath(target)[0] if isinstance(target, str) else target

    def click(self, target, button=LEFT, on=""):
        """Click an element in the page, on its first text or on the words `on`."""
        _, x, _, y = self.place(target, on)
        events = self.window.view._bridge.events
        with self.qtbot.waitSignal(events.clicked if button == LEFT else events.asked, timeout=PATIENCE):
            QTest.mouseClick(self.window.view.focusProxy(), button, pos=QPoint(round(x), round(y)))
        self.settle()

    def highlight(self, target, part):
        """Drag over some of an element's text."""
        left, _, right, y = (round(number) for number in self.place(target, part))
        with self.qtbot.waitSignal(self.window.view.clicked, timeout=PATIENCE):
            _drag(self.window.view.focusProxy(), QPoint(left + 1, y), QPoint(right - 1, y))
        self.settle()

    def place(self, target, part=""):
        self.show_page()
        number = self.state.page.numbers[self.node(target)]
        self.script(f"{_PLACE}({number}, {json.dumps(part)})")
        # Input reaches the page only where it has been drawn.
        self.script(
            "window.drawn = 0; requestAnimationFrame(() => requestAnimationFrame(() => drawn = 1)); 0"
        )
        self.wait(lambda: self.script("drawn"))
        place = json.loads(self.script(f"{_PLACE}({number}, {json.dumps(part)})"))
        return [each * self.window.view.zoomFactor() for each in place]

    def show_page(self):
        """Go back to the page, if a table has the window."""
        if self.state.page and not self.window.outline.isVisible():
            bar = self.shell.tables.bar
            QTest.mouseClick(bar, LEFT, pos=bar.tabRect(0).center())

    def script(self, code):
        with self.qtbot.waitCallback(timeout=PATIENCE) as answer:
            self.window.view.page().runJavaScript(code, WORLD, answer)
        return answer.args[0]

    def marked(self, kind):
        """The nodes that the page view marks as "current", "hover", "match", "row" or "column"."""
        found = f"[...document.querySelectorAll('[data-pluck-{kind}]')].map((each) => +each.dataset.pluck)"
        return [
            self.state.page.nodes[number] for number in json.loads(self.script(f"JSON.stringify({found})"))
        ]

    def press(self, button, within=None):
        """Press a button, given as itself or by its text once it shows. A modal dialog shuts out the rest."""
        if isinstance(button, str):
            text = button
            self.wait(lambda: self._button(text, within))
            button = self._button(text, within)
        # The middle of a wide check box is beside its words.
        QTest.mouseClick(button, LEFT, pos=QPoint(min(button.width() // 2, 12), button.height() // 2))

    def open_menu(self, name):
        """Click a menu in the menu bar."""
        bar = self.window.menuBar()
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(self.shell.menus[name].menuAction()).center())

    def choose(self, *texts):
        """Click an entry of the open menu, going through submenus."""
        self.wait(lambda: isinstance(QApplication.activePopupWidget(), QMenu))
        for text in texts:
            menu = QApplication.activePopupWidget()
            entries = {action.text().replace("&", ""): action for action in menu.actions()}
            assert text in entries, list(entries)
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entries[text]).center())
            self.wait(lambda menu=menu: QApplication.activePopupWidget() is not menu)

    def choose_from(self, name, *texts):
        self.open_menu(name)
        self.choose(*texts)

    def dialog(self):
        """The modal dialog, once it shows."""
        self.wait(QApplication.activeModalWidget)
        return QApplication.activeModalWidget()

    def drag_over(self, editor, text):
        """Highlight some text in a text box."""
        found, places = editor.document().find(text), []
        for position in (found.selectionStart(), found.selectionEnd()):
            cursor = editor.textCursor()
            cursor.setPosition(position)
            places.append(editor.cursorRect(cursor).center())
        _drag(editor.viewport(), *places)

    def column_menu(self, name, row=None):
        """Right-click a column's header in the preview, or its cell in a row."""
        self.show_page()
        table = self.window.preview
        place = self.names().index(name)
        if row is None:
            header = table.horizontalHeader()
            header.customContextMenuRequested.emit(QPoint(header.sectionViewportPosition(place) + 5, 5))
        else:
            table.scrollTo(table.model().index(row, place))
            table.customContextMenuRequested.emit(table.visualRect(table.model().index(row, place)).center())

    def click_cell(self, row, name):
        self.show_page()
        table = self.window.preview
        index = table.model().index(row, self.names().index(name))
        table.scrollTo(index)
        QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
        self.settle()

    def names(self):
        return [column.name for column in self.state.preview.columns]

    def table(self):
        """The preview's cells as they are shown."""
        model = self.window.preview.model()
        columns = range(model.columnCount())
        return [[model.index(row, column).data() for column in columns] for row in range(model.rowCount())]

    def notices(self):
        """The notices that are up, by their slots' names."""
        return {slot.objectName(): widget for slot, widget in self.shell.notices.shown.items()}

    def notice(self, key):
        """A notice's text, once it shows."""
        self.wait(lambda: key in self.notices())
        return self.notices()[key].text

    def _button(self, text, within):
        bar = self.shell.notices
        # Its message may be behind another.
        if any(text in each.buttons for each in bar.shown.values()) and within in (None, bar):
            while text not in bar.shown[bar.front].buttons and not QApplication.activeModalWidget():
                QTest.mouseClick(bar.shown[bar.front].more, LEFT)
        buttons = (within or QApplication.activeModalWidget() or self.window).findChildren(QAbstractButton)
        return next(
            (b for b in buttons if b.isVisible() and b.isEnabled() and b.text().replace("&", "") == text),
            None,
        )


def _drag(widget, start, end):
    QTest.mousePress(widget, LEFT, pos=start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, pos=end)


def user_outside_pytest():
    """For the benchmarks and the manual's pictures."""
    qt_api.set_qt_api("pyside6")
    no_settings = SimpleNamespace(config=SimpleNamespace(getini=lambda name: ""))
    return User(QtBot(no_settings), make_application())
