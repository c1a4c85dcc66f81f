from driving import LEFT
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from running import run_to

from pagepluck.gui.features.regexes.builder import RegexBuilder
from pagepluck.gui.features.regexes.part_dialog import PartDialog
from sites.saved import saved_rows
from sites.small import ITEMS, card


def shown(dialog):
    table = dialog.results.table
    return [
        [table.item(row, place).text() for place in range(table.columnCount())]
        for row in range(table.rowCount())
    ]


def open_builder(user):
    user.choose_from("recipe", "Regex builder…")
    return user.window.findChild(RegexBuilder)


def choose_ready(user, dialog, entry):
    dialog.pattern.ready.menu().popup(QPoint(0, 0))
    user.choose(entry)
    user.settle()


def open_part_dialog(user):
    user.click("//p")
    user.column_menu(user.names()[0])
    user.choose("Keep only a part…")
    user.settle()
    return user.window.findChild(PartDialog)


def test_from_a_pasted_snippet_to_a_workbook(user, furniture, tmp_path):
    user.click("//p[@class='pager']/a")
    builder = open_builder(user)
    QApplication.clipboard().setText(card(0).replace("/item/0", "/item/🪑"))
    builder.snippet.editor.paste()
    for value in ("Oak stool", "£12.50", "1999"):
        user.drag_over(builder.snippet.editor, value)
        user.press("Mark as a value", builder)
    user.settle()
    assert shown(builder)[1:3] == [["Pine shelf", "£30.00", "2004"], ["Elm bench", "", "2011"]]
    user.press("Make rows and columns from the groups", builder)
    user.settle()
    run_to(user, tmp_path / "out.xlsx")
    rows = saved_rows(tmp_path / "out.xlsx")
    assert [row[:2] for row in rows] == [(name, price and float(price[1:])) for name, price, _ in ITEMS]


def test_a_highlight_in_the_source_becomes_a_column(user, furniture):
    user.click("//h3/a")
    source = user.window.source
    user.shell.inspectors.setCurrentWidget(source)
    user.settle()
    user.drag_over(source.text, "£12.50")
    source.text.customContextMenuRequested.emit(source.text.cursorRect().center())
    user.choose("Find all like this…")
    user.settle()
    user.press("Add as a column")
    user.settle()
    assert [row.raw[1] for row in user.state.preview.rows] == [price for _, price, _ in ITEMS[:4]]


def test_flags_and_errors(user, furniture):
    builder = open_builder(user)
    user.type_into(builder.pattern.line, "MADE IN (")
    user.settle()
    assert "cannot be used" in builder.results.problem.text()
    assert not builder.make_rows.isEnabled()
    user.type_into(builder.pattern.line, r"MADE IN (\d+) BY (?P<Maker>\w+)")
    user.settle()
    assert shown(builder) == []
    QTest.mouseClick(builder.pattern.flags["i"], LEFT, pos=QPoint(8, 10))
    user.settle()
    assert builder.pattern.pattern.startswith("(?i)MADE")
    assert shown(builder)[0] == ["1999", "Arden"]
    assert builder.results.table.horizontalHeaderItem(1).text() == "Maker"


def test_rows_from_groups_replace_the_columns_and_can_be_undone(user, furniture):
    user.click("//h3/a")
    before = user.state.recipe
    builder = open_builder(user)
    choose_ready(user, builder, "Price\t$19.99")
    user.press("Make rows and columns from the groups", builder)
    user.settle()
    assert user.table() == [["£12.50"], ["£30.00"], ["£99.99"]]
    user.press("Undo", user.shell.notices)
    assert user.state.recipe == before


def test_keeping_a_highlighted_part(user, furniture):
    dialog = open_part_dialog(user)
    user.drag_over(dialog.value, "Arden")
    user.press("Keep this part", dialog)
    user.settle()
    assert shown(dialog)[1] == ["Made in 2004 by Brook", "Brook"]
    user.press("OK", dialog)
    user.settle()
    assert user.table() == [["Arden"], ["Brook"], ["Corin"], ["Dales"]]


def test_keeping_a_part_by_a_ready_pattern(user, furniture):
    dialog = open_part_dialog(user)
    choose_ready(user, dialog, "Number\t1,234.5")
    user.press("OK", dialog)
    user.settle()
    assert [row.values for row in user.state.preview.rows] == [(1999,), (2004,), (2011,), (2018,)]
