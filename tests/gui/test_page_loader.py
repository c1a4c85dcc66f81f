import socket

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QTreeWidgetItemIterator

from sites import small
from sites.server import Reply, Site, redirect


def test_a_page_shows_with_its_status_redirects_and_headers(user):
    routes = {"/old": redirect("/"), "/": Reply(small.listing([0]), headers={"X-Shop": "<b>open</b>"})}
    with Site(routes) as site:
        user.open(site.url("/old"))
    shown = [(at.value().text(0), at.value().text(1)) for at in QTreeWidgetItemIterator(user.window.response)]
    assert ("Status", "200 OK") in shown
    assert ("302", site.url("/old")) in shown
    assert ("X-Shop", "<b>open</b>") in shown
    assert user.window.windowTitle().startswith("Furniture")
    assert "PagePluck" in user.window.windowTitle()


def test_a_file_opens_when_typed_or_dropped(user, tmp_path):
    typed, dropped = tmp_path / "my page.html", tmp_path / "other [1].html"
    typed.write_text("<h1>Typed</h1>")
    dropped.write_text("<h1>Dropped</h1>")
    user.open(typed)
    assert user.script("document.body.textContent") == "Typed"
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(dropped))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *buttons))
    user.settle()
    assert user.script("document.body.textContent") == "Dropped"


def test_a_failure_is_explained_and_the_page_stays(user, furniture):
    user.open(furniture.url("/missing"))
    assert "404" in user.notice("error")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        user.open(f"http://127.0.0.1:{unused.getsockname()[1]}/")
    assert "refused" in user.notice("error")
    assert user.state.page.title == "Furniture"


def test_back_and_forward(user, furniture):
    user.open(furniture.url("/2"))
    user.shell.loader.back()
    user.settle()
    assert user.state.recipe.start == (furniture.url("/"),)
    user.shell.loader.forward()
    user.settle()
    assert user.window.address.box.text() == furniture.url("/2")


def test_the_page_view_runs_no_script(user):
    with Site({"/": '<h1>Plain</h1><script>document.title = "ran"</script>'}) as site:
        user.open(site.url("/"))
        assert user.script("document.title") == ""


def test_a_page_stays_put_and_can_be_picked_while_its_styles_hang(user):
    page = (
        '<meta http-equiv="refresh" content="2; url=/away"><link rel="stylesheet" href="/slow.css">'
        '<h1><a href="/away">Still here</a></h1><img src="/slow.png">'
        + "Words that are meant to be read. "
        * 30
    )
    with Site({"/": page}) as site:
        site.routes["/slow.css"] = site.routes["/slow.png"] = lambda seen: site.closing.wait(60) and ""
        user.open(site.url("/"))
        user.click("//a")
        assert user.table() == [["Still here"]]
        assert user.script("document.querySelectorAll('meta[http-equiv=refresh]').length") == 0
        assert not site.hits("/away")


def test_another_page_does_not_move_the_recipe_unasked(user, furniture):
    user.click("//h3/a")
    user.open(furniture.url("/2"))
    assert user.table() == [["Yew chair"], ["Fir crate"]]
    assert user.state.recipe.start == (furniture.url("/"),)
    user.press("Start here")
    assert user.state.recipe.start == (furniture.url("/2"),)
