import pytest
from driving import LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit

from pagepluck.gui.features.recipe.column_dialog import ColumnDialog


@pytest.fixture
def names(user, furniture):
    user.click("//h3/a")
    user.click("//span")
    return user.names()


def header_place(user, place):
    header = user.window.preview.horizontalHeader()
    return header.viewport(), QPoint(header.sectionViewportPosition(place) + 30, 10)


def rename(user, place, name):
    header, at = header_place(user, place)
    QTest.mouseDClick(header, LEFT, pos=at)
    box = next(box for box in header.findChildren(QLineEdit) if box.isVisible())
    user.type_into(box, name)
    QTest.keyClick(box, Qt.Key.Key_Return)
    user.settle()


def test_a_renamed_column_keeps_its_name_through_later_clicks(user, names):
    rename(user, 0, "<b>Item</b>")
    user.click("//p")
    assert user.names()[:2] == ["<b>Item</b>", names[1]]
    assert len(user.names()) == 3


def test_two_columns_cannot_share_a_name(user, names):
    rename(user, 0, names[1])
    assert "another name" in user.notice("error")
    assert user.names() == names


def test_dragging_a_header_reorders(user, names):
    (header, start), (_, end) = header_place(user, 1), header_place(user, 0)
    QTest.mousePress(header, LEFT, pos=start)
    for x in range(start.x(), end.x() - 25, -10):
        QTest.mouseMove(header, QPoint(x, 10))
    QTest.mouseRelease(header, LEFT, pos=end - QPoint(20, 0))
    user.settle()
    assert user.table()[0] == ["£12.50", "Oak stool"]
    assert user.window.preview.horizontalHeader().visualIndex(0) == 0


def test_delete_undo_and_redo(user, names):
    user.column_menu(names[0])
    user.choose("Delete the column")
    user.settle()
    assert user.names() == names[1:]
    user.window.preview.setFocus()
    for key, expected in [(Qt.Key.Key_Z, names), (Qt.Key.Key_Z, names[:1]), (Qt.Key.Key_Y, names)]:
        user.window.activateWindow()
        user.wait(user.window.isActiveWindow)
        QTest.keyClick(user.window.preview, key, Qt.KeyboardModifier.ControlModifier)
        user.settle()
        assert user.names() == expected


def test_a_column_edited_by_hand_stays_as_edited(user, names):
    user.column_menu(names[0])
    user.choose("Edit…")
    dialog = user.window.findChild(ColumnDialog)
    user.type_into(dialog.xpath, ".//p[")
    user.settle()
    assert "never closed" in dialog.problem.text()
    user.type_into(dialog.xpath, ".//p")
    user.type_into(dialog.regex, r"by (\w+)")
    user.press("OK", within=dialog)
    user.settle()
    user.click("//h3/a")
    assert user.table()[0] == ["Arden", "£12.50", "Oak stool"]


def test_the_dialog_outlives_a_change_to_its_column(user, names):
    user.column_menu(names[0])
    user.choose("Edit…")
    column = user.state.column
    user.state.edit_column("Refit", column.name, column.but(otherwise=(".//b",)))
    user.type_into(user.dialog().xpath, ".//p")
    user.press("OK")
    user.settle()
    assert user.table()[0][0] == "Made in 1999 by Arden"


@pytest.mark.parametrize(("entry", "place"), [("Move left", 1), ("Move right", 0)])
def test_a_column_moves_only_where_there_is_room(user, names, entry, place):
    user.column_menu(names[place])
    user.choose(entry)
    user.settle()
    assert user.names() == names[::-1]
    user.column_menu(names[place])
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions() if not action.isEnabled()] == [entry]
    menu.close()


def test_many_columns_are_deleted_in_one_step(user, names):
    user.click("//p")
    before = user.names()
    user.column_menu(before[0])
    user.choose("Choose the columns to keep…")
    dialog = user.dialog()
    user.press("Tick none", dialog)
    assert not dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).isEnabled()
    box = dialog.columns.visualItemRect(dialog.columns.item(1))
    QTest.mouseClick(dialog.columns.viewport(), LEFT, pos=QPoint(box.left() + 10, box.center().y()))
    user.press("OK", dialog)
    user.settle()
    assert user.names() == [before[1]] and user.table()[0] == ["£12.50"]
    user.state.undo.undo()
    user.settle()
    assert user.names() == before


@pytest.mark.parametrize("in_the_address", [False, True])
def test_the_undo_key_takes_back_a_new_name(user, names, in_the_address):
    rename(user, 0, "Piece")
    assert user.window.focusWidget() is user.window.preview
    if in_the_address:
        user.window.address.box.setFocus()
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    user.settle()
    assert user.names() == names
