from driving import RIGHT

from sites.server import Site

OFFERS = (
    "<table><tr><th>Shop<th>Price" + "".join(f"<tr><td>Shop {n}<td>${n}.50" for n in range(4)) + "</table>"
)
NOTES = "<ul>" + "".join(f"<li class=note><b>Note {n}</b> <i>by reader {n}</i>" for n in range(5)) + "</ul>"


def take_the_table(user):
    user.click("//td", RIGHT)
    user.choose("Take the whole table or list")
    user.settle()


def test_a_detail_page_keeps_its_columns_when_its_list_is_taken(user):
    pages = {f"/{n}": f"<title>Kettle {n}</title><h1>Kettle {n}</h1>{OFFERS}" for n in range(3)}
    links = "".join(f"<li><h3><a href=/{n}>Item {n}</a></h3>" for n in range(3))
    with Site(pages | {"/": f"<ul>{links}</ul>"}) as site:
        user.open(site.url("/"))
        user.click("//h3/a")
        user.press(user.window.outline.buttons["follow"])
        user.settle()
        user.click("//h1")
        take_the_table(user)
    assert [row[:2] for row in user.table()[:2]] == [["Kettle 0", "Shop 0"], ["Kettle 0", "Shop 1"]]
    assert "dropped columns" not in user.notices()


def test_the_columns_of_another_list_are_named_when_they_go_and_can_be_had_back(user):
    with Site({"/": NOTES + OFFERS}) as site:
        user.open(site.url("/"))
        user.click("//b")
        before = user.state.recipe
        take_the_table(user)
        assert before.columns[0].name in user.notice("dropped columns")
        user.press("Undo")
        user.settle()
    assert user.state.recipe == before
