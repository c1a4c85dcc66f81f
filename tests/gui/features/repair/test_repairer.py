from running import answering

from pagepluck.core import Recipe
from pagepluck.core.demo.book_data import books
from pagepluck.core.jobs.job_list import Job, save_job
from pagepluck.core.recipe.watch_settings import Watch
from pagepluck.core.watch.refresh import Refresh
from pagepluck.gui.features.repair.dialog import RepairDialog
from sites.redesigns import as_cards, as_table, cards_recipe, records
from sites.server import Site
from sites.watched import go_to_day, market_recipe, sheet


def proposal(user):
    """The dialog's lines, by their names."""
    user.wait(lambda: user.window.findChild(RepairDialog))
    table = user.window.findChild(RepairDialog).table
    cells = [[table.item(row, column).text() for column in range(4)] for row in range(table.rowCount())]
    return {name: rest for name, *rest in cells}


def test_a_broken_watch_is_repaired_saved_and_checked_again(user, practice_site, tmp_path):
    path, workbook = tmp_path / "market.toml", tmp_path / "market.xlsx"
    market_recipe(practice_site).save(path)
    go_to_day(practice_site, 2)
    Refresh(market_recipe(practice_site).but(watch=Watch(changes=True)), workbook, unattended=True).execute()
    go_to_day(practice_site, 4)
    save_job(Job(str(path), str(workbook)))
    user.window.job_queue.refresh(str(workbook))
    user.press("Repair…")
    lines = proposal(user)
    assert {verdict for *_, verdict in lines.values()} == {"found again"}
    assert lines["Title"][:2] == [f"{books()[0].title}\n{books()[1].title}"] * 2
    with user.qtbot.waitSignal(user.window.job_queue.refreshed, timeout=100_000) as checked:
        user.press("Use the repair")
    assert checked.args[1].result.complete
    assert "offer" in Recipe.load(path).rows
    assert len(sheet(workbook, "Rows")) == 99


def test_an_opened_recipe_that_no_longer_fits_is_repaired_as_one_step_of_undo(user, tmp_path):
    path = tmp_path / "shop.toml"
    with Site({"/": as_cards(records(0))}) as site:
        recipe = cards_recipe(site.url("/"))
        recipe.save(path)
        user.open(path)
        assert "repair" not in user.notices()
        site.routes["/"] = as_table(records(1), ["price", "title", "date", "was"])
        user.open(path)
        assert "No rows are found, where there were 10" in user.notice("repair")
        user.press("Repair…")
        assert proposal(user)["Maker"][1:] == ["", "not found"]
        assert "Not found: Maker" in user.window.findChild(RepairDialog).summary.text()
        user.press("Use the repair")
        user.settle()
        assert [row[0] for row in user.table()] == [record["title"] for record in records(1)]
        assert Recipe.load(path) == recipe
        user.state.undo.undo()
        assert user.state.recipe == recipe


def test_with_no_kept_page_a_saved_copy_is_asked_for(user, tmp_path):
    (tmp_path / "old.html").write_text(as_cards(records(0)), encoding="utf-8")
    with Site({"/": as_table(records(1))}) as site:
        cards_recipe(site.url("/")).save(tmp_path / "shop.toml")
        user.open(tmp_path / "shop.toml")
        user.open_menu("recipe")
        with answering(user, tmp_path / "old.html"):
            user.choose("Repair after a redesign…")
        assert proposal(user)["Price"][2] == "found again"
        user.press("Cancel")
        assert not user.state.unsaved
