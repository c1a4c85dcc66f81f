from driving import RIGHT

from pagepluck.core import Column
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


def open_kettles(user, site, facts):
    rows = "".join(f"<tr><td><a href=/{n}>Kettle {n}</a><td>Firm {n}<td>{n}1 kg" for n in range(6))
    site.routes["/"] = f"<table><tr><th>Name<th>Maker<th>Weight{rows}</table>"
    for n in range(6):
        pairs = f"<dt>Maker<dd>Firm {n}<dt>Weight<dd>{n}1 kg{facts.format(n)}"
        site.routes[f"/{n}"] = f"<h1>Kettle {n}</h1><dl>{pairs}</dl>"
    user.open(site.url("/"))
    user.press("Take this list")
    user.settle()
    user.press(user.window.outline.buttons["follow"])
    user.settle()


def test_a_detail_page_with_nothing_new_makes_no_offer(user):
    with Site() as site:
        open_kettles(user, site, "")
        assert user.state.depth == 1 and "suggestion" not in user.notices()


def test_a_clicked_label_leaves_the_other_labels(user):
    with Site() as site:
        open_kettles(user, site, "<dt>Material<dd>Steel {0}<dt>Lid<dd>Steel {0}")
        others = Column("Other labels", label="*", except_labels=("Maker", "Weight"))
        user.state.edit_level("Take the values", columns=(others,))
        user.click("//dd[4]")
        assert user.names() == ["Other labels", "Lid"]
        assert user.table()[0] == ["Material: Steel 0", "Steel 0"]
