from driving import RIGHT

from sites import small
from sites.server import Site

NAMES = [["Oak stool"], ["Pine shelf"], ["Elm bench"], ["Ash table"]]


def open_markup(user, markup, **more):
    with Site({"/": markup, **more}) as site:
        user.open(site.url("/"))


def test_each_click_adds_a_column_and_gaps_stay_in_their_rows(user, furniture):
    user.click("//h3/a")
    user.click("(//span)[2]")
    assert [row[1] for row in user.table()] == ["£12.50", "£30.00", "", "£99.99"]
    assert len(user.marked("row")) == 4
    assert len(user.marked("column")) == 7


def test_a_value_that_is_in_a_column_adds_nothing(user, furniture):
    user.click("//h3/a")
    user.click("(//h3/a)[3]")
    assert user.table() == NAMES


def test_link_attribute_and_html_columns(user, furniture):
    user.click("//h3/a")
    user.press("Add its link")
    user.settle()
    user.click("//h3/a", RIGHT)
    user.choose("Add as a column", "An attribute", "href = /item/0")
    user.click("//span", RIGHT)
    user.choose("Add as a column", "Its HTML")
    user.settle()
    html = '<span class="price">£30.00</span>'
    assert user.table()[1] == ["Pine shelf", furniture.url("/item/1"), "/item/1", html]


def test_a_click_on_a_picture_takes_its_address(user):
    tile = '<li><img width=50 height=50 src="data:," data-src="/{0}.jpg"><b>Tile {0}</b></li>'
    open_markup(user, "<ul>" + "".join(map(tile.format, "abc")))
    user.click("//img")
    assert [row[0].rpartition("/")[2] for row in user.table()] == ["a.jpg", "b.jpg", "c.jpg"]


def test_highlighting_part_of_a_value_takes_that_part_of_every_row(user, furniture):
    user.highlight("//p", "1999")
    assert [row.raw[0] for row in user.state.preview.rows] == ["1999", "2004", "2011", "2018"]


def test_a_value_after_its_label_is_picked_alone(user):
    open_markup(user, "".join(f"<div class=shop><b>Phone:</b><br>555-010{n}</div>" for n in range(3)))
    user.click("//div", on="555")
    assert user.table() == [["555-0100"], ["555-0101"], ["555-0102"]]


def test_a_value_is_picked_through_a_card_wide_link_and_from_under_a_banner(user):
    style = (
        "<style>li{position:relative} .all{position:absolute;inset:0}"
        "#cookies{position:fixed;inset:0;background:#fff}</style>"
    )
    cards = "".join(f"<li><b>Card {n}</b><a class=all href=/{n}></a></li>" for n in range(3))
    open_markup(user, f"{style}<ul>{cards}</ul><div id=cookies><p>We like cookies</p></div>")
    user.click("//p", RIGHT)
    user.choose("Hide this banner or cover")
    user.click("//b")
    assert user.table() == [["Card 0"], ["Card 1"], ["Card 2"]]


def test_a_frame_opens_as_a_page_of_its_own(user):
    with Site({"/": "<h1>Shop</h1><iframe src=/inner></iframe>", "/inner": small.listing(range(4))}) as site:
        user.open(site.url("/"))
        user.click("//iframe")
        user.press("Open the frame")
        user.settle()
        user.click("//h3/a")
        assert user.table() == NAMES
        assert user.state.recipe.start == (site.url("/inner"),)


def test_a_click_on_a_missed_value_fills_the_gap(user):
    odd = small.card(1).replace(
        '<span class="price">£30.00</span>', '<div><em class="deal">£30.00</em></div>'
    )
    open_markup(user, small.listing(range(4)).replace(small.card(1), odd))
    user.click("//h3/a")
    user.click("//span")
    user.click("//em")
    assert [row[1:] for row in user.table()] == [["£12.50"], ["£30.00"], [""], ["£99.99"]]


def test_not_this_one_in_the_page_and_in_the_preview(user):
    marked = small.card(4).replace('<li class="item"', '<li class="item" data-kind="a"')
    flagged = small.card(5).replace("</li>", "<small>Elsewhere</small></li>")
    open_markup(user, small.listing(range(4)).replace(small.card(2), marked + small.card(2) + flagged))
    user.click("//h3/a")
    user.click("//a[.='Yew chair']")
    user.press("Not this one")
    user.settle()
    user.column_menu(user.names()[0], row=user.table().index(["Fir crate"]))
    user.choose("Not this one")
    user.settle()
    assert user.table() == NAMES


def test_a_click_on_next_sets_paging_and_checks_page_two(user, furniture):
    user.click("//h3/a")
    user.click("//a[.='Next']")
    assert user.table() == NAMES
    assert user.state.preview.next_page.url == furniture.url("/2")
    assert furniture.hits("/2") == 1
    assert "next checked" not in user.notices()


def test_paging_is_proposed(user, furniture):
    user.click("//h3/a")
    user.press("Take all pages")
    user.settle()
    assert user.state.preview.next_page.url == furniture.url("/2")


def test_a_next_link_to_a_page_without_the_rows_is_questioned(user, furniture):
    furniture.routes["/2"] = "<h1>About us</h1>"
    user.click("//h3/a")
    user.press(user.window.outline.buttons["next"])
    user.choose("Click the next link…")
    user.click("//a[.='Next']")
    assert "none of these rows" in user.notice("next checked")


def test_a_suggested_list_takes_one_click_with_its_paging(user, furniture):
    assert "4 rows" in user.notice("suggestion")
    user.press("Take this list")
    user.settle()
    assert {"Pine shelf", "£30.00"} <= set(user.table()[1])
    assert user.state.preview.next_page.url == furniture.url("/2")


def test_detail_columns_follow_their_labels_over_two_levels(user, furniture):
    user.click("//h3/a")
    user.press(user.window.outline.buttons["follow"])
    user.settle()
    user.click("//td[.='F-07']")
    assert user.table() == [["F-07"], ["F-17"], ["F-27"], ["F-37"]]
    user.click("//a[@class='maker']")
    user.column_menu(user.names()[1])
    user.choose("Open these links for more columns")
    user.settle()
    user.click("//h1")
    user.window.outline.levels.setCurrentIndex(0)
    user.settle()
    assert user.table()[0] == ["Oak stool", "F-07", "Maker", "Workshop 0"]
    assert [row[1] for row in user.table()] == ["F-07", "F-17", "F-27", "F-37"]


def test_a_typed_expression_becomes_rows_and_then_a_column_in_them(user, furniture):
    tester = user.window.tester
    for expression, use in [("//li", "As the rows"), ("//ul/li/span", "As a new column")]:
        user.type_into(tester.box, expression)
        user.settle()
        user.press("Use it…")
        user.choose(use)
        user.settle()
    assert user.table() == [["£12.50"], ["£30.00"], [""], ["£99.99"]]
