import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pagepluck.gui.panels.results import table as results
from sites.tables import table_of

ROWS = [
    ("pear", "£10.00"),
    ("=apple", "£9.50"),
    ("Fig\ttree", None),
    ("plum", "Sold out"),
    ("<b>Lime", "£1,200.00"),
]
TABLE = table_of({"Name": "text", "Price": "number"}, ROWS)
LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def table(qtbot):
    widget = results.ResultsTable()
    qtbot.addWidget(widget)
    widget.resize(700, 400)
    with qtbot.waitActive(widget):
        widget.show()
    widget.settle = lambda: qtbot.waitUntil(lambda: not widget.tasks.busy(), timeout=30_000)
    widget.start(TABLE.columns, None)
    widget.add_rows(ROWS)
    return widget


def shown(table, place):
    table.settle()
    return [table.model.index(row, place).data() for row in range(table.model.rowCount())]


def click_header(table, place):
    QTest.mouseClick(
        table.header.viewport(), LEFT, pos=QPoint(table.header.sectionViewportPosition(place) + 20, 8)
    )


def copied(table):
    QTest.keyClick(table.view, Qt.Key.Key_C, CONTROL)
    table.settle()
    return QApplication.clipboard().text()


def test_a_click_on_the_header_sorts_by_value_and_a_third_restores_the_order(table):
    click_header(table, 1)
    assert shown(table, 1) == ["£9.50", "£10.00", "£1,200.00", "Sold out", None]
    click_header(table, 1)
    assert shown(table, 1) == ["£1,200.00", "£10.00", "£9.50", "Sold out", None]
    click_header(table, 1)
    assert shown(table, 0)[:2] == ["pear", "=apple"]
    assert not table.view.selectionModel().hasSelection()


def test_rows_that_arrive_take_their_place_in_the_sort_and_the_filter(table):
    click_header(table, 0)
    QTest.keyClicks(table.words, "P")
    assert shown(table, 0) == ["=apple", "pear", "plum"]
    table.add_rows([("Peach", "£1.00"), ("Kiwi", "50p")])
    assert shown(table, 0) == ["=apple", "Kiwi", "Peach", "pear", "plum"]
    QTest.keyClick(table.within, Qt.Key.Key_Down)
    assert len(shown(table, 0)) == 4
    assert table.status.text() == "4 of 7 rows"


def test_the_finished_table_replaces_the_live_rows_and_keeps_the_sort(table):
    click_header(table, 1)
    table.show_table(table_of(TABLE.columns, [(f"n{n}", str(n)) for n in range(1000, 0, -1)]))
    assert shown(table, 1) == [str(n) for n in range(1, 1001)]


def test_the_header_says_how_full_each_column_is(table):
    assert [table.header.fullness(place) for place in (0, 1)] == ["100% full", "80% full"]
    table.show_table(table_of({"A": "text", "B": "text"}, [("a", None)] * 999 + [(None, None)]))
    table.settle()
    assert [table.header.fullness(place) for place in (0, 1)] == ["99% full", "empty"]


def test_the_selection_is_copied_as_cells(table, monkeypatch):
    for (row, place), keys in (
        ((1, 0), Qt.KeyboardModifier.NoModifier),
        ((2, 1), Qt.KeyboardModifier.ShiftModifier),
    ):
        QTest.mouseClick(
            table.view.viewport(), LEFT, keys, table.view.visualRect(table.model.index(row, place)).center()
        )
    assert copied(table) == '\'=apple\t9.50\r\n"Fig\ttree"\t'
    QTest.keyClick(table.view, Qt.Key.Key_A, CONTROL)
    assert copied(table).startswith("Name\tPrice\r\npear\t10.00\r\n")
    monkeypatch.setattr(results, "MOST_COPIED", 9)
    copied(table)
    assert "cannot be copied" in table.status.text()


def test_columns_widen_for_the_first_rows_as_they_arrive(table):
    before = table.header.sectionSize(0)
    table.add_rows([("A much longer name than any so far", "£1.00")])
    assert table.header.sectionSize(0) > before
