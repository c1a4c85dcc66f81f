import pytest

from pagepluck.core import Page, Pick, Recipe
from pagepluck.core.errors import LearnError
from pagepluck.core.infer.details.learn_columns import learn_details

THINGS = [
    {"Maker": "Acme", "Colour": "Deep red", "Weight": "2 kg", "Origin": "Peru"},
    {"Weight": "750 g", "Maker": "Bolt & Sons", "Colour": "Blue"},
    {"Maker": "Cog", "Origin": "Chad", "Weight": "1 kg"},
    {"Colour": "Green", "Origin": "Fiji", "Maker": "Dyn"},
    {"Origin": "Mali", "Weight": "9 kg", "Colour": "Black and white", "Maker": "Eko"},
    {"Maker": "Fab", "Weight": "3 kg"},
]


def page_of(body, title=""):
    source = f"<title>{title}</title><nav><a href=/>Home</a></nav><div id=main>{body}</div>"
    source += "<footer>About us</footer>"
    return Page.from_bytes(
        source.encode(), url="https://shop.example/", content_type="text/html; charset=utf-8"
    )


def each(row, around="{}"):
    return lambda facts: around.format("".join(row.format(*fact) for fact in facts.items()))


def across(facts):
    heads, cells = (
        "".join(f"<{tag}>{text}</{tag}>" for text in texts)
        for tag, texts in (("th", facts), ("td", facts.values()))
    )
    return f"<table><thead><tr>{heads}</thead><tr>{cells}</table>"


LAYOUTS = {
    "th and td": each("<tr><th>{}</th><td>{}</td></tr>", "<table>{}</table>"),
    "two plain cells": each("<tr><td>{}</td><td><font>{}</font></td></tr>", "<table>{}</table>"),
    "dt and dd": each("<dt>{}</dt><dd>{}</dd>", "<dl>{}</dl>"),
    "bold label": each("<li><b>{}:</b> {}</li>", "<ul>{}</ul>"),
    "colon outside": each("<li><b>{}</b>: {}</li>", "<ul>{}</ul>"),
    "label above": each("<p><strong>{}</strong><br>{}</p>"),
    "lines of bold labels": each("<b>{}:</b>&nbsp;{}<br>", "<p>{}</p>"),
    "lines of plain text": each("{}: {}<br>", "<p>{}</p>"),
    "one text": each("<li>{}: {}</li>", "<ul>{}</ul>"),
    "bare label": each("{}: <i>{}</i><br>", "<p>{}</p>"),
    "generated classes": each(
        "<div class=css-1a2b3c><div class=css-9x8y7z>{}</div><div class=css-4k5l6m>{}</div></div>"
    ),
    "one class for all": each("<div class=fact><span class=name>{}</span><span class=value>{}</span></div>"),
    "headings": each("<h4>{}</h4><p>{}</p>"),
    "icons": each("<li><i class='icon icon-{}'></i><span>{}</span></li>", "<ul>{}</ul>"),
    "headers across": across,
}


def pick_of(page, name, value, **more):
    [node] = page.xpath(f"//body//*[text()[contains(., '{value}')]]")
    return Pick(name, node, part=None if "".join(node.itertext()) == value else value, **more)


def read(columns, pages):
    return [next(iter(Recipe(columns=columns).extract(page, raw=True)[0].values())) for page in pages]


@pytest.mark.parametrize("similar", [0, 3])
@pytest.mark.parametrize("name", ["Maker", "Colour", "Weight", "Origin"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_values_follow_their_label(layout, name, similar):
    first, *others = pages = [page_of(LAYOUTS[layout](facts)) for facts in THINGS]
    columns = learn_details(first, [pick_of(first, name, THINGS[0][name])], others[:similar])
    assert read(columns, pages) == [facts.get(name) for facts in THINGS], columns


def learned(bodies, value, **more):
    first, *others = pages = [page_of(body) for body in bodies]
    columns = learn_details(first, [pick_of(first, "It", value, **more)], others[:3])
    return read(columns, pages)


def test_a_label_without_a_value_does_not_take_the_next():
    bodies = ["<dl><dt>Size<dd>M<dt>Fit<dd>Slim</dl>", "<dl><dt>Size<dt>Fit<dd>Loose</dl>"]
    assert learned(bodies, "M") == ["M", None]


def test_a_label_after_its_figure():
    bodies = [
        each("<li><b>{1}</b> {0}</li>")(facts)
        for facts in ({"beds": 3, "baths": 2}, {"baths": 1}, {"beds": 4})
    ]
    assert learned(bodies, "2") == ["2", "1", None]


def test_a_unit_tells_unlabelled_values_apart():
    lists = (
        ["V6", "Manual", "27 mpg"],
        ["31 mpg"],
        ["V8", "19 mpg", "4 doors"],
        ["V6", "Auto", "AWD", "22 mpg"],
    )
    bodies = ["<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>" for items in lists]
    assert learned(bodies, "27 mpg") == ["27 mpg", "31 mpg", "19 mpg", "22 mpg"]


def test_the_last_of_a_breadcrumb():
    trails = (["Books", "Dune"], ["Books", "Old", "Emma"], ["Toys", "Wood", "Small", "Top"])
    pages = [page_of("<ol>" + "".join(f"<li>{step}</li>" for step in trail), trail[-1]) for trail in trails]
    assert read(learn_details(pages[0], [pick_of(pages[0], "It", "Dune")], pages[1:]), pages) == [
        "Dune",
        "Emma",
        "Top",
    ]


def test_a_value_that_is_a_link_on_some_pages_only():
    bodies = [
        f"<table><tr><th>Team<td>{team}</table>"
        for team in ("<a href=/a>Ajax</a>", "Free agent", "<a href=/p>PSV</a>")
    ]
    assert learned(bodies, "Ajax") == ["Ajax", "Free agent", "PSV"]


def test_a_label_in_the_plural():
    bodies = [
        f"<p><b>{label}:</b> <a href=/x>{name}</a></p>"
        for label, name in (("Author", "Ann"), ("Authors", "Bo"))
    ]
    assert learned(bodies, "Ann") == ["Ann", "Bo"]


def test_a_label_that_the_side_bar_has_too():
    body = "<aside>{}</aside><div class=offer><b>Price:</b> <i>{}</i></div>"
    advert = "<p><b>Price:</b> <i>$1</i></p>"
    assert learned([body.format(advert, "$20"), body.format(advert * 2, "$35")], "$20") == ["$20", "$35"]


def test_a_part_of_a_value():
    bodies = [f"<h1>{title}</h1>" for title in ("Alien (1979)", "1917 (2019)", "Soon")]
    assert learned(bodies, "1979") == ["1979", "2019", None]


@pytest.mark.parametrize(
    "layout",
    [
        lambda tags: (
            "<p><b>By:</b> <a href=/w>Ann</a></p><p><b>Tags:</b> "
            + ", ".join(f"<a href=/t>{t}</a>" for t in tags)
        ),
        lambda tags: (
            "<b>Tags:</b> " + " ".join(f"<a href=/t>{t}</a>" for t in tags) + " <b>By:</b> <a href=/w>Ann</a>"
        ),
        lambda tags: "<dl><dt>Tags" + "".join(f"<dd>{t}" for t in tags) + "<dt>By<dd>Ann</dl>",
        lambda tags: (
            "<ul class=tags>"
            + "".join(f"<li><a href=/t>{t}</a>" for t in tags)
            + "</ul><ul><li><a href=/h>Help</a>"
        ),
    ],
)
@pytest.mark.parametrize("clicked", ["sea", "war"])
@pytest.mark.parametrize("similar", [0, 2])
def test_joining(layout, clicked, similar):
    first, *others = pages = [page_of(layout(tags)) for tags in (["sea", "war"], ["art"], ["a", "b", "c"])]
    columns = learn_details(first, [pick_of(first, "Tags", clicked, join="; ")], others[:similar])
    assert read(columns, pages) == ["sea; war", "art", "a; b; c"], columns


def test_two_clicks_on_one_page_keep_both_values():
    page = page_of("<p class=by><a href=/1>Ann</a> and <a href=/2>Bo</a></p>")
    assert read(learn_details(page, [pick_of(page, "By", "Ann"), pick_of(page, "By", "Bo")]), [page]) == [
        "Ann, Bo"
    ]


def test_a_click_on_a_page_with_another_layout_is_a_correction():
    bodies = (
        "<p class=price>$5</p>",
        "<div class=deal><s>$9</s><b>$7</b></div>",
        "<div class=deal><s>$4</s><b>$3</b></div>",
    )
    first, second, _ = pages = [page_of(body) for body in bodies]
    columns = learn_details(first, [pick_of(first, "Price", "$5"), pick_of(second, "Price", "$7")], pages[1:])
    assert read(columns, pages) == ["$5", "$7", "$3"]


def test_not_this_on_another_page():
    first, second = pages = [
        page_of("<div class=box><p class=note>Ships today</p></div>"),
        page_of("<div class=advert><p class=note>Buy two</p></div>"),
    ]
    picks = [pick_of(first, "Note", "Ships today"), pick_of(second, "Note", "Buy two", wanted=False)]
    assert read(learn_details(first, picks, [second]), pages) == ["Ships today", None]


def test_clicks_that_contradict_each_other_are_explained():
    page = page_of("<h1>Dune</h1>")
    with pytest.raises(LearnError, match="No one rule"):
        learn_details(page, [pick_of(page, "It", "Dune"), pick_of(page, "It", "Dune", wanted=False)])
    with pytest.raises(LearnError, match="has no example"):
        learn_details(page, [pick_of(page, "It", "Dune", wanted=False)])


def test_links_images_and_attributes():
    body = "<p><b>Site:</b> <a href=/{0} title='{0}!'>Visit</a></p><div class=cover><img src={0}.png></div>"
    first, second = (page_of(body.format(name)) for name in "ab")
    link, image = first.xpath("//p/a | //img")
    picks = [Pick("Link", link, "link"), Pick("Image", image, "image"), Pick("Tip", link.xpath("@title")[0])]
    assert Recipe(columns=learn_details(first, picks)).extract(second, raw=True) == [
        {"Link": "https://shop.example/b", "Image": "https://shop.example/b.png", "Tip": "b!"}
    ]


def test_the_main_text_leaves_out_the_menus():
    story = "The tide came in, and the harbour filled with boats from every island along the coast. " * 4
    page = page_of(f"<article><p>At six. {story}</p><p>At noon. {story}</p></article>")
    [text] = read(learn_details(page, [Pick("Text", page.xpath("//p")[0], "main")]), [page])
    assert text.count("The tide") == 8
    assert "Home" not in text
    assert "About us" not in text


def test_main_text_is_the_one_that_was_clicked():
    story = "The tide came in, and the harbour filled with boats from every island along the coast. " * 9
    page = page_of(f"<article><p>{story}</p></article>")
    assert read(learn_details(page, [Pick("Text", page.xpath("//footer")[0], "main")]), [page]) == [
        "About us"
    ]


def test_a_line_is_known_by_the_form_of_its_digits():
    cards = (
        ["1 High St", "(505) 266-0550", "Open daily"],
        ["Unit 4", "9 Mill Rd", "(212) 555-0101"],
        ["(310) 555-0199", "Closed", "Cash only"],
        ["Dock 2", "Pier 5", "7 Sea Way", "(415) 555-0123", "Open late"],
    )
    bodies = [f"<p>{'<br>'.join(lines)}</p>" for lines in cards]
    assert learned(bodies, "(505) 266-0550") == [line for lines in cards for line in lines if "(" in line]
