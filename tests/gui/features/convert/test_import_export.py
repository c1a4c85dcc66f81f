import runpy

from PySide6.QtWidgets import QApplication
from running import answering

from pagepluck.gui.features.convert.web_scraper_import import NotesDialog
from sites.sitemaps import selector, write_sitemap
from sites.watched import sheet


def copied(user):
    user.wait(QApplication.clipboard().text)
    return QApplication.clipboard().text()


def run_script(script, folder):
    (folder / "script.py").write_text(script, encoding="utf-8")
    runpy.run_path(str(folder / "script.py"), run_name="__main__")


def test_opening_a_sitemap_shows_its_table_and_names_what_was_left_out(user, furniture, tmp_path):
    selectors = selector("Name", "Text", "h3 a", multiple=True), selector("<b>Size</b>", "Text", "")
    path = write_sitemap(tmp_path, [furniture.url("/")], *selectors)
    user.open(path)
    dialog = user.window.findChild(NotesDialog)
    assert dialog.notes.toPlainText() == '"<b>Size</b>" is left out, because its CSS selector is empty.'
    user.press("OK", within=dialog)
    user.settle()
    assert user.table()[3] == ["Ash table"]
    assert user.window.isWindowModified()


def test_a_sitemap_with_no_start_starts_at_the_next_page_that_is_opened(user, furniture, tmp_path):
    path = write_sitemap(tmp_path, "INSERT_URL_HERE", selector("Name", "Text", "h3 a", multiple=True))
    user.open_menu("file")
    with answering(user, path):
        user.choose("Import from Web Scraper…")
    user.press("OK")
    user.open(furniture.url("/"))
    assert (user.state.recipe.start, len(user.table())) == ((furniture.url("/"),), 4)


def test_a_damaged_sitemap_is_explained_and_other_json_is_a_page(user, tmp_path):
    path = write_sitemap(tmp_path, [], selector("Name", "Text", "a"))
    path.write_text(path.read_text()[:-3])
    user.open(path)
    assert "Export Sitemap" in user.notice("error")
    path.write_text('{"selectors": [1, 2]}')
    user.open(path)
    assert user.state.page.kind == "json"


def test_the_tested_expression_is_copied_as_a_script(user, furniture, tmp_path, capsys):
    QApplication.clipboard().clear()
    user.type_into(user.window.tester.box, "//h3/a")
    user.settle()
    user.press(user.window.tester.use)
    user.choose("Copy as Python")
    run_script(copied(user), tmp_path)
    assert capsys.readouterr().out.splitlines()[3] == "Ash table"


def test_the_clicked_recipe_is_copied_as_a_script(user, furniture, tmp_path, monkeypatch):
    QApplication.clipboard().clear()
    user.click("//h3/a")
    user.choose_from("recipe", "Copy as Python")
    monkeypatch.chdir(tmp_path)
    run_script(copied(user), tmp_path)
    [workbook] = tmp_path.glob("*.xlsx")
    assert [list(row.values()) for row in sheet(workbook, "Rows")][:4] == user.table()
