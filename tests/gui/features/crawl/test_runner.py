import pytest
from driving import User
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from running import answering, ending, press_and_save_as, run_to

from pagepluck.core.crawl.store import past_runs
from pagepluck.core.recipe.whole_site_settings import WholeSite
from pagepluck.gui.features.crawl.failures_dialog import FailuresDialog
from pagepluck.gui.features.crawl.workers_dialog import run_settings
from sites.catalogue import all_rows, catalogue, detail_recipe
from sites.saved import saved_rows
from sites.server import Reply, Site


@pytest.fixture
def site(user):
    with Site(catalogue(5)) as site:
        user.state.reset(detail_recipe(site))
        user.state.file_changed.emit()
        yield site


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


def shown_rows(user):
    model = user.window.runner.panel.results.model
    return [tuple(model.index(row, n).data() for n in range(2)) for row in range(model.rowCount())]


def stall_at_page_3(user, site, output):
    site.routes["/list/3"] = lambda _: site.closing.wait() and ""
    press_and_save_as(user, "Run", output)
    user.wait(lambda: shown_rows(user) == all_rows(2) and site.hits("/list/3"))
    site.routes |= catalogue(5)


class Opener(QObject):
    opened = None

    @Slot(QUrl)
    def open(self, url):
        self.opened = url.toLocalFile()


def test_run_saves_a_workbook_shows_its_rows_and_offers_to_open_it(user, site, tmp_path):
    assert run_to(user, tmp_path / "shop.xlsx").complete
    assert saved_rows(tmp_path / "shop.xlsx") == all_rows(5)
    user.wait(lambda: shown_rows(user) == all_rows(5))
    opener = Opener()
    QDesktopServices.setUrlHandler("file", opener, "open")
    user.press("Open the workbook")
    QDesktopServices.unsetUrlHandler("file")
    assert opener.opened == str(tmp_path / "shop.xlsx")


def test_a_trial_reads_the_first_pages_and_offers_the_whole_run(user, site, output):
    with ending(user):
        user.press("Trial run")
    user.wait(lambda: shown_rows(user) == all_rows(3))
    with ending(user):
        press_and_save_as(user, "Run everything…", output)
    assert saved_rows(output) == all_rows(5)


def test_rows_appear_live_and_stop_keeps_them_for_a_resume(user, site, output):
    stall_at_page_3(user, site, output)
    user.press("Pause")
    user.wait(lambda: "paused" in user.window.runner.panel.headline.text())
    user.press("Continue")
    with ending(user):
        user.press("Stop")
    assert saved_rows(output) == all_rows(2)
    with ending(user):
        user.press("Resume")
    assert saved_rows(output) == all_rows(5)
    assert site.hits("/list/2") == 1


def test_failed_pages_are_listed_and_a_retry_fills_the_gaps(user, site, output):
    site.routes["/item/n2x1"] = Reply("", 403)
    assert not run_to(user, output).complete
    user.press("Failed pages…")
    dialog = user.window.findChild(FailuresDialog)
    assert f"403 Forbidden for {site.url('/item/n2x1')}" in dialog.text.toPlainText()
    user.press("Close", dialog)
    site.routes |= catalogue(5)
    with ending(user):
        user.press("Retry failed pages")
    assert saved_rows(output) == all_rows(5)


def test_rows_that_cannot_be_saved_can_be_saved_elsewhere(user, site, output):
    last = site.routes["/list/5"]
    site.routes["/list/5"] = lambda _: output.mkdir() or last
    assert "cannot be saved" in run_to(user, output).problem
    with ending(user):
        press_and_save_as(user, "Save elsewhere…", output.with_stem("other"))
    assert saved_rows(output.with_stem("other")) == all_rows(5)
    assert site.hits("/list/5") == 1


def test_running_again_asks_about_the_unfinished_run_and_keeps_it(user, site, output):
    stall_at_page_3(user, site, output)
    with ending(user):
        user.press("Stop")
    user.press("Run")
    assert "6 rows are kept" in user.notice("resume or afresh")
    with ending(user):
        user.press("Start afresh")
    assert saved_rows(output) == all_rows(5)
    assert len(past_runs.unfinished_runs()) == 1


def test_closing_asks_and_the_next_start_offers_to_resume(user, site, output, qtbot, qapp):
    stall_at_page_3(user, site, output)
    with answering(user, "Yes"):
        assert user.window.close()
    later = User(qtbot, qapp)
    assert "did not finish" in later.notice("unfinished run")
    with ending(later):
        later.press("Resume")
    later.leave()
    assert saved_rows(output) == all_rows(5)


def test_a_start_that_cannot_work_is_explained(user, site):
    user.state.edit("start", user.state.recipe.but(start=("nonsense",)))
    with ending(user):
        user.press("Trial run")
    assert "not a web address" in user.window.runner.panel.remarks.text()


def test_the_whole_site_dialog_edits_the_recipe(user, site):
    user.choose_from("recipe", "Whole site…")
    dialog = user.dialog()
    dialog.links_away.setValue(4)
    dialog.exclude.setPlainText("/cart\n\n /login ")
    user.press("OK", dialog)
    assert user.state.recipe.site == WholeSite(4, exclude=("/cart", "/login"))


def test_run_settings_are_remembered(user):
    user.choose_from("run", "Run settings…")
    dialog = user.dialog()
    dialog.workers.setValue(3)
    user.type_into(dialog.cluster, "tcp://127.0.0.1:8786")
    user.press("OK", dialog)
    assert run_settings() == (3, "tcp://127.0.0.1:8786")
