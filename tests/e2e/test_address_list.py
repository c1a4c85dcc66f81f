import csv

import openpyxl
import requests
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from running import drop_the_delay, run_to

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.sections.mixed_shops import SOLD_OUT_EVERY
from sites.saved import table_in
from sites.server import Reply, Site


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), *how))
    user.settle()


def sample(user):
    table = user.window.address_list.sampler.panel.table
    user.wait(table.rowCount)
    names = [table.horizontalHeaderItem(place).text() for place in range(table.columnCount())]
    return [
        {name: table.item(row, n).text() for n, name in enumerate(names)} for row in range(table.rowCount())
    ]


def test_a_dropped_spreadsheet_of_mixed_shops_becomes_a_workbook(user, practice_site, tmp_path):
    headings, *given = csv.reader(requests.get(f"{practice_site}suppliers.csv").text.splitlines())
    book = openpyxl.Workbook()
    for row in (headings, *([order, int(count), link] for order, count, link in given)):
        book.active.append(row)
    book.save(tmp_path / "wanted.xlsx")
    drop(user, tmp_path / "wanted.xlsx")
    assert all(row["Title"] and row["Price"] for row in sample(user))
    drop_the_delay(user)
    assert len(run_to(user, tmp_path / "prices.xlsx").failures) == 1
    header, *rows = table_in(tmp_path / "prices.xlsx")
    assert header[:6] == ("Order no.", "Quantity", "Link", "Title", "Price", "Availability")
    assert [row[:3] for row in rows] == [(order, int(count), link) for order, count, link in given]
    for row in rows:
        if row[2].endswith("/999"):
            assert "404" in row[-1]
        else:
            found = books()[int(row[2].rpartition("/")[2]) - 1]
            assert (row[3], row[4], row[-1]) == (found.title, float(found.price), None)
            assert (row[5] == "In stock") == bool(found.id % SOLD_OUT_EVERY)


def test_pasted_cells_give_a_sample_whose_rows_open_their_pages(user, practice_site):
    links = [f"{practice_site}suppliers/{shop}/1" for shop in ("larch", "pellet")]
    QGuiApplication.clipboard().setText(f"Who\tWhere\nAnn\t{links[0]}\nBob\t{links[1]}\n")
    QTest.keyClick(user.window.start.box, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    user.settle()
    assert [(row["Who"], row["Title"]) for row in sample(user)] == [
        (n, books()[0].title) for n in ("Ann", "Bob")
    ]
    panel = user.window.address_list.sampler.panel
    place = panel.table.visualItemRect(panel.table.item(1, 0)).center()
    QTest.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.settle()
    assert user.state.page.url == links[1]
    QTest.keyClick(panel.page_type, Qt.Key.Key_Down)
    user.settle()
    assert "Author" in sample(user)[0]


def test_a_column_is_renamed_from_the_sample_of_a_list(user, practice_site):
    links = [f"{practice_site}suppliers/{shop}/1" for shop in ("larch", "pellet")]
    user.window.start.entered.emit("\n".join(links))
    user.settle()
    place = list(sample(user)[0]).index("Title")
    header = user.window.address_list.sampler.panel.table.horizontalHeader()
    header.customContextMenuRequested.emit(QPoint(header.sectionViewportPosition(place) + 5, 5))
    user.choose("Rename")
    user.type_into(user.window.preview.findChild(QLineEdit), "Book")
    QTest.keyClick(user.window.preview.findChild(QLineEdit), Qt.Key.Key_Return)
    user.settle()
    assert user.window.preview.isVisible()
    assert sample(user)[0]["Book"] == books()[0].title


def test_a_table_on_a_site_offers_its_addresses(user, practice_site):
    user.open(f"{practice_site}suppliers.csv")
    user.press("Collect from its addresses")
    user.settle()
    assert sample(user)[0]["Order no."] == "00041"


def test_a_file_with_no_addresses_opens_as_a_table_and_several_combine(user, tmp_path):
    (tmp_path / "a.csv").write_text("Name;Count\nTea;1\nInk;2\n")
    (tmp_path / "b.csv").write_text("count,name,Colour\n3,Pen,red\n")
    drop(user, tmp_path / "a.csv")
    user.press("Take this list")
    user.settle()
    assert user.table() == [["Tea", "1"], ["Ink", "2"]]
    user.state.mark_saved(None)
    drop(user, tmp_path / "a.csv", tmp_path / "b.csv")
    run_to(user, tmp_path / "all.xlsx")
    assert [row[1:4] for row in table_in(tmp_path / "all.xlsx")] == [
        ("Name", "Count", "Colour"),
        ("Tea", 1, None),
        ("Ink", 2, None),
        ("Pen", 3, "red"),
    ]


def test_a_clicked_recipe_keeps_the_columns_of_a_file_of_start_addresses(user, tmp_path):
    with Site({"*": lambda seen: f"<h1>Item {seen.path[1:]}</h1><p>A thing."}) as site:
        (tmp_path / "list.csv").write_text(f"Code,URL\nb,{site.url('/2')}\na,{site.url('/1')}\n")
        user.open(site.url("/1"))
        user.click("//h1")
        user.choose_from("recipe", "Start addresses…")
        user.dialog().lines.file_chosen.emit(str(tmp_path / "list.csv"))
        user.wait(user.dialog().keep.isVisible)
        user.dialog().keep.click()
        user.press("OK")
        user.settle()
        run_to(user, tmp_path / "out.xlsx")
    assert [(row[0], row[2]) for row in table_in(tmp_path / "out.xlsx")[1:]] == [
        ("b", "Item 2"),
        ("a", "Item 1"),
    ]


def test_pasted_searches_keep_their_other_columns(user, tmp_path):
    def found(seen):
        return "<ul>" + "".join(f"<li><b>{seen.query['q']} {number}</b>" for number in range(3))

    with Site({"/": found}) as site:
        user.open(site.url("/?q=tea"))
        user.click("//b")
        user.choose_from("recipe", "Fill in the search form…")
        user.dialog().lines.box.setPlainText("Buyer\tKeyword\nAnn\tink\nBob\tpen")
        user.settle()
        user.dialog().keep.click()
        user.press("OK")
        user.settle()
        run_to(user, tmp_path / "out.xlsx")
    rows = [row[:3] for row in table_in(tmp_path / "out.xlsx")[1:]]
    assert rows == [
        (who, word, f"{word} {n}") for who, word in (("Ann", "ink"), ("Bob", "pen")) for n in range(3)
    ]


def test_linked_files_combine_from_a_detail_level(user, tmp_path):
    texts = {
        "/1.csv": "Name,Count\nTea,1\nInk,2\n",
        "/2.csv": "count;name\n3;Pen\n",
        "/3.csv": "Name,Count\nNib,4\n",
    }
    routes = {path: Reply(text, content_type="text/csv") for path, text in texts.items()}
    with Site(
        {"/": "<ul>" + "".join(f"<li><a href={path}>Month {path[1]}</a>" for path in texts), **routes}
    ) as site:
        user.open(site.url())
        user.click("//a")
        user.press(user.window.outline.buttons["follow"])
        user.settle()
        user.press("Take this list")
        user.settle()
        run_to(user, tmp_path / "out.xlsx")
    rows = [(row[0], *row[-2:]) for row in table_in(tmp_path / "out.xlsx")[1:]]
    assert rows == [
        ("Month 1", "Tea", 1),
        ("Month 1", "Ink", 2),
        ("Month 2", "Pen", 3),
        ("Month 3", "Nib", 4),
    ]
