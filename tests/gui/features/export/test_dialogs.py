import json

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox
from running import run_to

from pagepluck.core import Column, run
from pagepluck.core.crawl.store.past_runs import past_runs
from pagepluck.gui.features.export.database_dialog import DatabaseDialog
from pagepluck.gui.features.export.output_dialog import OutputDialog
from pagepluck.gui.features.export.past_runs_dialog import PastRunsDialog
from pagepluck.gui.widgets.output_chooser import choose_output
from sites import programs
from sites.saved import table_in

LEFT = Qt.MouseButton.LeftButton


def tick(box):
    QTest.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))


def tick_column(ticks, place):
    cell = ticks.visualItemRect(ticks.item(place))
    QTest.mouseClick(ticks.viewport(), LEFT, pos=QPoint(cell.left() + 9, cell.center().y()))


def finish_run(user):
    user.wait(lambda: user.window.runner.summary)
    return user.window.runner.summary


def test_a_filter_starts_on_a_test_that_suits_its_column(user, stock, open_dialog):
    dialog = open_dialog("recipe", "Output settings…", OutputDialog)
    user.press("Add a filter", dialog)
    (line,) = dialog.filters
    QTest.keyClick(line.column, Qt.Key.Key_Down)
    assert (line.rule().column, line.rule().test) == ("Price", "at least")
    QTest.keyClick(line.column, Qt.Key.Key_Up)
    assert line.rule().test == "contains"
    dialog.reject()


def test_output_settings_shape_the_workbook(user, stock, open_dialog, tmp_path):
    dialog = open_dialog("recipe", "Output settings…", OutputDialog)
    tick(dialog.extras["page"])
    tick_column(dialog.unique, 0)
    user.press("Add a filter", dialog)
    (line,) = dialog.filters
    line.test.setCurrentText("is at most")
    user.type_into(line.value, "100")
    user.press("OK", dialog)
    assert "needs a number or a date" in dialog.problem.text()
    QTest.keyClick(line.column, Qt.Key.Key_Down)
    user.press("OK", dialog)
    assert run_to(user, tmp_path / "stock").saved.notes == (
        "Rows left out by the filters: 1.",
        "Rows left out as repeats: 1.",
    )
    assert table_in(tmp_path / "stock.xlsx") == [
        ("Name", "Price", "Weight", "Added", "Page number"),
        ("Oak stool", 12.5, "3 kg", "03/04/2026", 1),
    ]
    results = user.window.runner.panel.results
    user.wait(lambda: results.status.text() == "1 row")
    recipe = user.state.recipe
    user.show_page()
    assert user.window.outline.facts["filter"].text() == "Price is at most 100; No repeats of Name"
    user.press(user.window.outline.buttons["filter"])
    user.press("OK", user.dialog())
    assert user.state.recipe == recipe


def test_every_tick_box_of_many_columns_is_in_view(user, stock, open_dialog):
    columns = tuple(Column(f"Column {number}", "td[1]") for number in range(12))
    user.state.edit_level("Columns", columns=columns)
    ticks = open_dialog("recipe", "Output settings…", OutputDialog).unique
    assert ticks.viewport().rect().contains(ticks.visualItemRect(ticks.item(11)))
    assert not ticks.verticalScrollBar().isVisible()


def test_asking_for_thumbnails_downloads_the_pictures(user, stock, open_dialog):
    user.state.edit_level("Pictures", columns=(Column("Picture", ".//img", take="image"),))
    dialog = open_dialog("recipe", "Output settings…", OutputDialog)
    tick(dialog.thumbnails)
    user.press("OK", dialog)
    assert user.state.recipe.output.thumbnails and user.state.recipe.columns[0].download


def test_the_chosen_kind_of_file_gives_a_bare_name_its_ending(qapp, saving_as, tmp_path):
    saving_as(tmp_path / "shop.example", "CSV (*.csv)")
    assert choose_output(None, "a.xlsx") == str(tmp_path / "shop.example.csv")
    saving_as("")
    assert choose_output(None, "a.xlsx") is None


def test_a_past_run_is_shown_saved_again_and_deleted(
    user, stock, open_dialog, saving_as, tmp_path, monkeypatch
):
    run(user.state.recipe, tmp_path / "first.csv")
    requests = len(stock.log)
    dialog = open_dialog("run", "Past runs…", PastRunsDialog)
    assert [dialog.list.topLevelItem(0).text(place) for place in (2, 3, 4)] == ["first.csv", "3", "Complete"]
    assert "30 days" in dialog.keeping.text()
    user.press("Show the rows", dialog)
    user.settle()
    model = user.shell.tables.currentWidget().model
    user.wait(lambda: model.rowCount() == 3)
    assert model.index(1, 1).data() == "£130.00"

    saving_as(tmp_path / "again.json")
    user.press("Save as…", open_dialog("run", "Past runs…", PastRunsDialog))
    assert "3 rows" in user.notice("saved")
    assert [row["Price"] for row in json.loads((tmp_path / "again.json").read_bytes())] == [12.5, 130, 9]
    assert len(stock.log) == requests

    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    dialog = open_dialog("run", "Past runs…", PastRunsDialog)
    user.press("Delete", dialog)
    user.settle()
    assert (dialog.list.topLevelItemCount(), past_runs(), (tmp_path / "first.csv").exists()) == (0, [], True)


def test_a_failed_page_is_retried_from_the_list(user, stock, open_dialog, tmp_path):
    run(user.state.recipe.but(start=(stock.url("/"), stock.url("/late"))), tmp_path / "a.csv")
    stock.routes["/late"] = "<table><tr><td>Late bench</table>"
    user.press("Retry failed pages", open_dialog("run", "Past runs…", PastRunsDialog))
    assert finish_run(user).rows == 4


def test_a_connection_is_tested_and_then_takes_the_rows(user, stock, open_dialog, data_folder, monkeypatch):
    keyring = {}
    monkeypatch.setattr("keyring.set_password", lambda _, entry, value: keyring.update({entry: value}))
    monkeypatch.setattr("keyring.get_password", lambda _, entry: keyring.get(entry))
    with programs.postgresql() as (_, client):
        dialog = open_dialog("run", "Run to a database…", DatabaseDialog)
        typed = {dialog.host: "127.0.0.1", dialog.port: str(client.info.port), dialog.database: "postgres"}
        for box, text in (
            typed | {dialog.user: "anna", dialog.password: "wrong", dialog.table: "stock"}
        ).items():
            user.type_into(box, text)
        user.press("Test connection", dialog)
        user.settle()
        assert "password" in dialog.problem.text() and not keyring
        user.type_into(dialog.password, programs.PASSWORD)
        user.press("Test connection", dialog)
        user.settle()
        assert (dialog.answer.text(), dialog.problem.text()) == ("The connection works.", "")
        tick_column(dialog.key, 3)
        user.press("Run", dialog)
        assert finish_run(user).complete
        assert client.execute('SELECT count(*), sum("Price") FROM stock').fetchone() == (3, 151.5)
    assert user.state.recipe.output.key == ("Added",)
    assert list(keyring.values()) == [programs.PASSWORD]
    assert not any(
        b"w#rd" in path.read_bytes() or b"w%23rd" in path.read_bytes() for path in data_folder.rglob("*.*")
    )
