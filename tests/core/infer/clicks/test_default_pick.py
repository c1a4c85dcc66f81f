from decimal import Decimal

import pytest

from pagepluck.core import Column, Pick, Recipe, learn, pick
from sites.lists import NAMES, card, page_of


def clicked(insides, xpath, before="", make=pick):
    page = page_of(before, [card(number, inside) for number, inside in enumerate(insides)])
    recipe = learn(
        page, [pick(page, page.xpath("//h3/a")[0], "Name"), make(page, page.xpath(xpath)[0], "It")]
    )
    rows = recipe.extract(page)
    assert [row["Name"] for row in rows] == NAMES[: len(insides)]
    return [row["It"] for row in rows]


@pytest.mark.parametrize(
    ("yes", "no", "xpath"),
    [
        ('<input type="checkbox" checked>', '<input type="checkbox">', "//input"),
        ('<input type="radio" value="7" checked>', '<input type="radio" value="7">', "//input"),
        ('<img src="/icon-yes.svg" alt="True">', '<img src="/icon-no.svg" alt="False">', "//p/img"),
        ('<i class="fa fa-check green"></i>', '<i class="fa fa-times red"></i>', "//i"),
        ('<svg class="bi bi-check-lg"><path/></svg>', '<svg class="bi bi-x-lg"><path/></svg>', "//path"),
        ('<i class="fa fa-check-square-o"></i>', '<i class="fa fa-square-o"></i>', "//i"),
        ('<i class="bi bi-toggle-on"></i>', '<i class="bi bi-toggle-off"></i>', "//i"),
        (
            '<i class="material-icons">check_box</i>',
            '<i class="material-icons">check_box_outline_blank</i>',
            "//i",
        ),
        ("<b>✓</b>", "<span>✗</span>", "//p/b"),
        ('<b role="switch" aria-checked="true"></b>', '<b role="switch" aria-checked="false"></b>', "//p/b"),
    ],
)
def test_ticks_and_icons_give_yes_or_no(yes, no, xpath):
    insides = [f'<p class="paid">{answer}</p>' for answer in (yes, no, no, yes)]
    assert clicked(insides, xpath) == ["Yes", "No", "No", "Yes"]


def test_a_select_gives_its_choice_and_a_box_its_value():
    selects = [f"<select><option>Open<option {mark}>Sent</select>" for mark in ("", "selected", "")]
    assert clicked(selects, "//option") == ["Open", "Sent", "Open"]
    assert clicked([f'<p><input value="{n}"></p>' for n in (4, 5, 6)], "//p") == [4, 5, 6]


def test_grey_stars_are_no_rating_even_on_a_page_with_no_other():
    def stars(*words):
        return [
            f'<p class="star-rating {word}">' + '<i class="fas fa-star"></i>' * 5 + "</p>" for word in words
        ]

    assert clicked(stars("", "Four", "", "Five"), "//i") == [None, 4, None, 5]
    page, unrated = (page_of(map(card, range(3), stars(word, "", ""))) for word in ("Two", ""))
    assert learn(page, [pick(page, page.xpath("//i")[0], "It")]).extract(unrated) == [{"It": None}] * 3
    saved = Recipe(rows="//div[h3]", columns=(Column("It", "p", take="stars"),))
    assert [row["It"] for row in saved.extract(page)] == ["2", None, None]


@pytest.mark.parametrize("piece", ["sign", "whole", "cents"])
def test_a_piece_of_a_price_gives_all_of_it(piece):
    form = '<p><b class="sign">$</b><b class="whole">{}</b><sup class="cents">{}</sup></p>'
    insides = [form.format(*pair) for pair in (("19", "99"), ("1,204", "50"), ("8", "25"))]
    assert clicked(insides, f"//*[@class='{piece}']") == [Decimal(n) for n in ("19.99", "1204.50", "8.25")]


def test_a_scrambled_address_is_the_address():
    link = '<p><a href="/cdn-cgi/l" data-cfemail="5a3b1a38743935">[email&#160;protected]</a></p>'
    assert clicked([link] * 3, "//p") == ["a@b.co"] * 3


@pytest.mark.parametrize(
    ("holder", "item", "between"),
    [
        ("<p>{}</p>", '<a href="/tag/{0}/">{0}</a>', " "),
        ('<ul class="genres">{}</ul>', "<li><span>{0}</span></li>", ""),
        ("<p>by {}</p>", '<a href="/people/{0}">{0}</a>', ", "),
    ],
)
def test_one_tag_gives_all_of_a_rows_tags(holder, item, between):
    tags = [["oak"], ["ash", "elm", "fir"], [], ["yew", "box"]]
    insides = [holder.format(between.join(map(item.format, each))) for each in tags]
    xpath = "//*[text()='oak']"
    assert clicked(insides, xpath) == ["oak", "ash, elm, fir", None, "yew, box"]
    assert clicked(insides, xpath, make=lambda page, node, name: Pick(name, node))[1] == "ash"


def test_a_list_of_links_is_rows_and_no_series():
    page = page_of("<ul>", [f'<li><a href="/tool/{name}">{name}</a>' for name in NAMES], "</ul>")
    assert len(learn(page, [pick(page, page.xpath("//*[text()='Drill']")[0], "Name")]).extract(page)) == 10


def test_a_badge_clicked_where_it_is_shown_is_taken_only_there():
    badges = [f'<b class="badge {state}">Sold out</b>' for state in ("", "on", "")]
    sheet = "<style>.badge{display:none} .badge.on{display:inline}</style>"
    assert clicked(badges, "(//b)[2]", sheet) == [None, "Sold out", None]
    assert clicked(badges, "(//b)[1]", sheet) == ["Sold out"] * 3


@pytest.mark.parametrize(
    ("lit", "unlit"),
    [
        ('<i class="fa fa-star checked"></i>', '<i class="fa fa-star"></i>'),
        ('<i class="star gold"></i>', '<i class="star"></i>'),
        ('<i style="color:#f5a623">★</i>', '<i style="color: #ccc">★</i>'),
        ('<i><svg><path fill="#FFB400"/></svg></i>', '<i><svg><path fill="#D9D9D9"/></svg></i>'),
        ('<i class="gul">★</i>', '<i class="blek">★</i>'),
    ],
)
def test_stars_that_differ_only_in_colour_are_counted(lit, unlit):
    ratings = clicked([f'<p class="rating">{lit * n}{unlit * (5 - n)}</p>' for n in (3, 0, 5, 1)], "//i")
    assert [rating or None for rating in ratings] == [3, None, 5, 1]


@pytest.mark.parametrize("none", ["<span>—</span><span class=sr>No tags</span>", "<em>Keine</em>"])
@pytest.mark.parametrize("first", ["oak", "ash"])
def test_rows_that_say_they_have_no_tags_do_not_cut_the_others_short(none, first):
    tags = [["oak"], ["ash", "elm", "fir"], [], [], ["yew", "box"], [], [], []]
    links = [", ".join(f'<a href="/?tag={tag}">{tag}</a>' for tag in each) for each in tags]
    cells = clicked([f'<p class="tags">{each or none}</p>' for each in links], f"//a[.='{first}']")
    assert [cell for cell, each in zip(cells, tags, strict=True) if each] == [
        "oak",
        "ash, elm, fir",
        "yew, box",
    ]


@pytest.mark.parametrize(
    "pictures",
    [
        [f'<img src="/stern_{word}.png">' for word in ("voll", "halb", "leer")],
        [f'<img src="/b{number}.gif">' for number in (7, 8, 9)],
        [f'<svg class="w-4"><path d="M{number} 0"/></svg>' for number in (7, 8, 9)],
    ],
)
def test_five_pictures_of_any_name_are_a_rating(pictures):
    lit, half, unlit = pictures
    rows = (lit * 3 + unlit * 2, lit * 5, lit + half + unlit * 3, lit * 4 + half)
    assert clicked([f"<p>{row}</p>" for row in rows], "//p/*[2]") == [3, 5, 1.5, 4.5]


def test_five_photos_behind_one_placeholder_are_no_rating():
    photos = "".join(f'<img src="/blank.gif" data-src="/{number}.jpg">' for number in range(5))
    page = page_of([card(number, f"<p>{photos}</p>") for number in range(3)])
    assert pick(page, page.xpath("//p/img")[0], "It").take == "image"


@pytest.mark.parametrize(
    "form",
    [
        '<label><input type="radio" {1}> {0}</label>',
        '<span><input type="radio" id="{0}" {1}><label for="{0}">{0}</label></span>',
        '<input type="checkbox" {1}>{0} ',
    ],
)
def test_a_group_of_choices_gives_the_chosen_one(form):
    groups = (
        "".join(form.format(option, "checked" * (option == chosen)) for option in ("Low", "Mid", "High"))
        for chosen in ("Mid", None, "High")
    )
    assert clicked([f"<p>{group}</p>" for group in groups], "//p") == ["Mid", None, "High"]


def test_a_label_that_every_row_has_stands_for_its_tick_box():
    form = '<p><input type="checkbox" {}><label>{}</label></p>'
    marks = ("checked", "", "checked")
    assert clicked([form.format(mark, "Active") for mark in marks], "//label") == ["Yes", "No", "Yes"]
    assert clicked(list(map(form.format, marks, ("Oak", "Ash", "Elm"))), "//label") == ["Oak", "Ash", "Elm"]


def test_an_arrow_that_points_down_is_a_minus_sign():
    cells = [f'<p><i class="fa fa-caret-{way}"></i> <b>2.5%</b></p>' for way in ("up", "down", "up")]
    for xpath in ("//p", "//p/b"):
        assert clicked(cells, xpath) == [Decimal(n) for n in ("0.025", "-0.025", "0.025")]
    assert clicked([cell.replace("2.5%", "$9") for cell in cells], "//p")[1] == "▼$9"


@pytest.mark.parametrize(
    ("holder", "item"),
    [
        ("<p>{}</p>", '<span class="badge bg-{1}">{0}</span>'),
        ("<p>{}</p>", '<span class="rounded-full px-2">{0}</span>'),
        (
            '<span class="cats">{}</span><span class="tags"><a rel="tag" href="/tag/x/">x</a></span>',
            '<a rel="category tag" href="/category/{0}/">{0}</a>, ',
        ),
        (
            '<div class="l">Tags</div><div class="all">{}</div>',
            '<div class="one"><a href="/t/{0}">{0}</a></div>',
        ),
    ],
)
def test_tags_in_several_colours_or_under_a_label_are_all_taken(holder, item):
    tags = [["oak"], ["fir", "ash"], ["ash", "yew", "box"], ["elm"]]
    items = ("".join(item.format(tag, "info" if tag < "f" else "dark") for tag in each) for each in tags)
    assert clicked(list(map(holder.format, items)), "//*[text()='oak']") == list(map(", ".join, tags))


@pytest.mark.parametrize(
    ("star", "lit", "unlit"),
    [
        ('<li><i class="fa-{} fa-star"></i></li>', "solid", "regular"),
        ('<li class="rate-star rate-star-{}"><i></i></li>', "full", "zero"),
        ('<i class="material-icons">{}</i>', "star", "star_border"),
    ],
)
def test_the_stars_of_common_frameworks_are_counted(star, lit, unlit):
    rows = [f"<ul>{star.format(lit) * n}{star.format(unlit) * (5 - n)}</ul>" for n in (4, 1, 5, 0)]
    assert [rating or None for rating in clicked(rows, "//i")] == [4, 1, 5, None]


def test_stars_that_are_radio_buttons_give_the_chosen_one():
    star = '<input type="radio" class="mask-star" {}>'
    rows = ("".join(star.format("checked" * (place == n)) for place in range(1, 6)) for n in (4, 1, 0))
    assert clicked([f'<p class="rating">{row}</p>' for row in rows], "//input") == [4, 1, None]
