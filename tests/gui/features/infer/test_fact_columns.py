from driving import RIGHT
from PySide6.QtCore import Qt
from running import run_to

from sites.saved import saved_rows
from sites.server import Site
from sites.things import json_ld, product, town

DATA = json_ld(**{"@type": "Product", "name": "Acme Steel Kettle", "offers": {"price": 24.5}})
KETTLE = product("<p class=price>$24.50<p id=member>$19.00<p>In stock", DATA)


def cell(user, name):
    return user.table()[0][user.names().index(name)]


def source(user, name):
    model = user.window.preview.table
    return model.data(model.index(0, user.names().index(name)), Qt.ItemDataRole.ToolTipRole)


def test_a_product_is_offered_and_a_click_corrects_its_price_for_that_site(user):
    with Site({"/p": KETTLE}) as site:
        user.open(site.url("/p"))
        assert user.notice("suggestion").startswith("Found a product: Title, Price, Availability")
        user.press("Take these values")
        user.settle()
        assert (cell(user, "Price"), cell(user, "Availability")) == ("24.50", "In stock")
        assert "JSON-LD" in source(user, "Price")
        user.column_menu("Price")
        user.choose("Click the right value for this site…")
        user.click("//p[@id='member']")
        assert "Other sites are as before" in user.notice("site correction")
        assert (cell(user, "Price"), "where you clicked" in source(user, "Price")) == ("19.00", True)
        user.column_menu("Price")
        user.choose("Forget the correction for", f"127.0.0.1:{site.port}")
        user.settle()
        assert cell(user, "Price") == "24.50"


def test_an_added_contact_is_looked_for_on_the_contact_page(user):
    with Site({"/a/b": "<h1>Firm</h1><a href=/k>Contact</a>", "/k": "<p>info@firm.example"}) as site:
        user.open(site.url("/a/b"))
        user.click("//h1", RIGHT)
        user.choose("Add a fact of any site", "Email")
        user.wait(lambda: user.table() == [["info@firm.example"]])
        assert "contact page" in source(user, "Email")


def test_a_detail_page_is_offered_and_its_workbook_has_the_labels_of_every_page(user, tmp_path):
    pages = {
        f"/t/{n}": town(f"Town {n}", County="Moor", River="Lea", Founded=f"174{n}", Twin="Ay")
        for n in range(6)
    }
    pages["/t/5"] = town("Town 5", County="Fen", Mayor="Ann Lee")
    links = "".join(f"<li><h3><a href={path}>See {path[-1]}</a></h3>" for path in pages)
    with Site(pages | {"/": f"<ul>{links}</ul>"}) as site:
        user.open(site.url("/"))
        user.click("//h3/a")
        user.press(user.window.outline.buttons["follow"])
        assert user.notice("suggestion").startswith("Found labelled values")
        user.press("Take these values")
        user.settle()
        run_to(user, tmp_path / "towns.jsonl")
    assert saved_rows(tmp_path / "towns.jsonl")[-1] == ("See 5", "Fen", None, None, None, "Ann Lee")
