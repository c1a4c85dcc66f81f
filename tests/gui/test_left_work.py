"""Work that the user has walked away from must not reach what they do next."""

import threading

from running import ending

from pagepluck.core.recipe import Level
from pagepluck.gui.features.recipe import ColumnDialog
from sites import small
from sites.server import Site


def start_another(user):
    user.state.mark_saved(None)
    user.choose_from("file", "New recipe")


def test_a_run_that_waits_for_a_check_does_not_start_on_the_next_recipe(user):
    routes, left, launches = small.routes(), threading.Event(), []
    user.window.runner.launched.connect(lambda: launches.append(user.state.recipe))
    with Site({**routes, "/2": lambda seen: left.wait(30) and routes["/2"]}) as site:
        user.open(site.url("/"))
        user.click("//h3/a")
        user.press("Take all pages")
        user.press("Trial run")
        start_another(user)
        left.set()
        user.settle()
    assert not launches
    assert not user.notices()


def test_a_late_sample_page_is_not_shown_in_the_next_recipe(user):
    left, links = threading.Event(), "".join(f"<li><a href=/{n}>Chair {n}</a>" for n in range(1, 4))
    late = {f"/{n}": lambda seen: left.wait(30) and "<h1>Late</h1>" for n in (2, 3)}
    with Site({"/": f"<ul>{links}</ul>", "/1": "<h1>Chair 1</h1>", **late}) as site:
        user.open(site.url("/"))
        user.click("//a")
        user.press(user.window.outline.buttons["follow"])
        user.wait(lambda: site.hits("/2"))
        user.window.files.replace(user.state.recipe.but(follow=Level(link=".//b")), None)
        left.set()
        user.settle()
    assert not user.state.samples


def test_the_next_recipe_is_told_of_its_totals_row_too(user):
    rows = "".join(f"<tr><td>{name}<td>{n}" for name, n in (("Oak", 2), ("Ash", 3), ("Elm", 4), ("Total", 9)))
    with Site({"/": f"<table><tr><th>Tree<th>Count{rows}</table>"}) as site:
        for _ in range(2):
            user.open(site.url("/"))
            user.click("//td")
            assert "totals row" in user.notices()
            start_another(user)


def test_cancel_after_ok_drops_an_edit_that_is_still_being_tried(user, furniture):
    user.click("//h3/a")
    before = user.state.recipe
    dialog = ColumnDialog(user.shell, before.columns[0])
    dialog.open()
    user.settle()
    dialog.xpath.setText("//*[" * 8 + "@nothing" + "]" * 8)
    user.press("OK")
    user.press("Cancel")
    user.settle()
    assert user.state.recipe == before


def test_a_run_says_that_it_waits_and_starts_once_however_often_it_is_asked(user):
    routes, answered, launches = small.routes(), threading.Event(), []
    user.window.runner.launched.connect(lambda: launches.append(user.state.recipe))
    with Site({**routes, "/2": lambda seen: answered.wait(30) and routes["/2"]}) as site:
        user.open(site.url("/"))
        user.click("//h3/a")
        user.press("Take all pages")
        user.press("Trial run")
        user.press("Trial run")
        assert user.shell.hint.text() == "Finishing a check of the page first…"
        with ending(user):
            answered.set()
    assert len(launches) == 1
    assert "error" not in user.notices()
