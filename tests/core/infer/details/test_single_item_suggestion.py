from decimal import Decimal

import pytest

from pagepluck.core import Pick, Recipe, learn, suggest
from pagepluck.core.infer.details.single_item_suggestion import detect_page_type
from pagepluck.core.infer.table_suggestions import table_at
from pagepluck.core.recipe.fact_columns import fact_column
from sites.things import MENU, PROSE, RELATED, json_ld, open_page, product, town

KETTLE = product("<p class=price>$24.50<p>In stock<dl><dt>Brand<dd>Acme<dt>Volume<dd>2 litres</dl>")
WICK = town("Wick", County="Moor", Population="1,204", Founded="1740", River="Lea")


def test_a_product_is_suggested_before_its_related_products():
    page = open_page(KETTLE)
    first, second = suggest(page)[:2]
    assert first.extract(page) == [
        {"Title": "Acme Steel Kettle", "Price": Decimal("24.50"), "Availability": "In stock", "Currency": "$"}
        | {"Brand": "Acme", "Volume": "2 litres", "Other labels": None}
    ]
    assert "Other thing 8" in second.extract(page)[-1].values()


@pytest.mark.parametrize(
    ("markup", "path", "page_type"),
    [
        (KETTLE, "/p/1", "product"),
        (f"<title>The Bridge</title>{MENU}<h1>The Bridge</h1>{PROSE}", "/news/1", "article"),
        (WICK, "/wiki/Wick", "record"),
        ("<h1>Firm</h1><a href=/contact>Contact</a>", "/", "organization"),
        (f"<h1>Kettles</h1>{RELATED}", "/kettles", None),
    ],
)
def test_what_a_page_is_about(markup, path, page_type):
    page = open_page(markup, f"https://site.example{path}")
    assert detect_page_type(page) == page_type
    assert (suggest(page)[0].rows is None) == (page_type is not None)


def test_a_home_page_with_a_list_suggests_the_list_first():
    page = open_page(f"<h1>Kettles</h1>{RELATED}<a href=/contact>Contact</a>", "https://site.example/")
    assert suggest(page)[0].rows is not None


def test_the_whole_infobox_has_the_labels_of_other_pages_too():
    page = open_page(WICK)
    recipe = table_at(page, page.xpath("//td")[1])
    other = open_page(town("Ash", Mayor="Ann Lee", County="Fen", Twin="Ay"))
    assert recipe.extract(other) == [
        {"County": "Fen", "Population": None, "Founded": None, "River": None}
        | {"Other labels": "Mayor: Ann Lee\nTwin: Ay"}
    ]


def shop(host, paid, shown="$9.00"):
    return open_page(
        product(f"<p class=price>{shown}</p><p id=member>Members pay {paid}</p>"), f"https://{host}/p"
    )


def test_a_click_corrects_a_fact_on_its_site_only(tmp_path):
    clicked, recipe = shop("www.a.example", "7,50 €"), Recipe(columns=(fact_column("price"),))
    learn(clicked, [Pick("Price", clicked.xpath("//p[@id]")[0])], single=True, keep=recipe).save(
        tmp_path / "r.toml"
    )
    corrected = Recipe.load(tmp_path / "r.toml")
    pages = shop("a.example", "1.200 €"), shop("b.example", "$5.00")
    assert [corrected.extract(page)[0]["Price"] for page in pages] == [1200, 9]


def test_not_this_one_empties_a_fact_on_its_site_only():
    page, recipe = shop("a.example", "$7"), Recipe(columns=(fact_column("price"),))
    refused = learn(
        page, [Pick("Price", recipe.locate(page)[0]["Price"], wanted=False)], single=True, keep=recipe
    )
    assert [refused.extract(each)[0]["Price"] for each in (page, shop("b.example", "$7"))] == [None, 9]


def test_a_product_comes_before_its_reviews_though_it_has_an_offer_for_each():
    offers = [{"@type": "Offer", "price": "24.50"}] * 6
    head = json_ld(**{"@type": "Product", "name": "Acme Steel Kettle", "offers": offers})
    reviews = "".join(
        f"<li class=review><h3>Verdict {n}</h3><b>Reader {n}</b><p>It boils in {n} minutes, quietly.</p>"
        for n in range(6)
    )
    markup = product("<p class=price>$24.50</p>", head, related=f"<ul>{reviews}</ul>")
    assert suggest(open_page(markup, "https://potshop.example/p/kettle"))[0].rows is None


def test_a_product_whose_price_a_script_adds_is_still_a_product():
    assert detect_page_type(open_page(product(""), "https://potshop.example/p/kettle")) == "product"


@pytest.mark.parametrize(
    ("query", "page_type"),
    [("?title=Wick", "record"), ("", "organization"), ("?utm_source=ad", "organization")],
)
def test_a_query_that_chooses_the_page_makes_it_no_home_page(query, page_type):
    page = open_page(f"{WICK}<a href=/about>About us</a>", f"https://wiki.example/index.php{query}")
    assert detect_page_type(page) == page_type


@pytest.mark.parametrize(("link", "is_list"), [("/posts/{}", True), ("#part-{}", False)])
def test_long_posts_are_a_list_only_if_their_headings_link_to_pages_of_their_own(link, is_list):
    posts = "".join(
        f"<div><h2><a href={link.format(n)}>Story {n}</a></h2><time>2024-03-1{n}</time>{PROSE}</div>"
        for n in range(6)
    )
    page = open_page(f"<title>Stories</title><h1>Stories</h1>{posts}", "https://blog.example/stories")
    assert (suggest(page)[0].rows is not None) == is_list
