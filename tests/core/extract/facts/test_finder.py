import re
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings, strategies as st

from pagepluck.core import Column, Page, PluckError, Recipe
from pagepluck.core.extract.facts.finder import find_fact
from pagepluck.core.extract.facts.main_entity import main_entity_of
from pagepluck.core.recipe.fact_columns import fact_column
from pagepluck.core.recipe.fact_names import FACTS
from sites.things import MENU, PROSE, RELATED, json_ld, open_page, product

NAME = "Acme Steel Kettle"


def fact(markup, name, url="https://potshop.example/p/kettle"):
    found = find_fact(open_page(markup, url), name)
    return found and found.value


def declared(**properties):
    return json_ld(**{"@type": "Product", "name": NAME} | properties)


@pytest.mark.parametrize(
    ("block", "price"),
    [
        ("<p class=price>$24.50</p>", "24.50"),
        ("<p class=price><del>$30.00</del> <ins>$24.50</ins></p>", "24.50"),
        ("<p>RRP: $30.00</p><p>Price: $24.50</p><p>You save $5.50</p>", "24.50"),
        ("<p class=price><span>$</span><span>24</span><sup>50</sup></p>", "24.50"),
        ("<p class=price>1.299,00&nbsp;€</p><p>zzgl. 4,95 € Versand</p>", "1299.00"),
        ("<p class=price>CHF 1'299.–</p>", "1299.00"),
        ("<p class=price>₹1,29,900</p>", "129900.00"),
        ("<p class=price>12 990 Kč</p>", "12990.00"),
        ("<p>$4.10/month</p><p class=price>$24.50</p>", "24.50"),
        ("<p>Sold out</p>", None),
    ],
)
def test_the_price_is_the_one_to_pay_and_never_a_related_products(block, price):
    assert fact(product(block), "price") == price


def test_structured_data_settles_which_of_the_shown_prices_is_meant():
    page = open_page(product("<b>$3.00</b> <b>$24.50</b>", declared(offers={"price": 24.5})))
    found = find_fact(page, "price")
    assert (found.value, found.source, found.node.text) == ("24.50", "JSON-LD", "$24.50")


def test_a_declared_price_that_the_page_crosses_out_gives_way_to_the_shown_one():
    block = "<p class=price><del>$30.00</del> <span class=sale-price>$24.50</span></p>"
    markup = product(block, declared(offers={"price": "30.00", "priceCurrency": "CAD"}))
    assert [fact(markup, name) for name in ("price", "old_price", "currency")] == ["24.50", "30.00", "CAD"]


def test_the_data_of_related_products_is_not_the_pages():
    others = "".join(
        json_ld(**{"@type": "Product", "name": f"Cup {n}", "sku": f"C-{n}00", "offers": {"price": n}})
        for n in (3, 4)
    )
    assert [fact(product("", others), name) for name in ("price", "sku")] == [None, None]


def test_every_fact_of_a_product_with_structured_data():
    head = declared(
        sku="K-100",
        gtin13="4006381333931",
        brand={"@type": "Brand", "name": "Acme"},
        image=["/kettle.jpg"],
        description="Boils <b>fast</b> &amp; quietly",
        aggregateRating={"ratingValue": "9", "bestRating": 10, "reviewCount": 1204},
        offers={"price": "24.50", "priceCurrency": "usd", "availability": "https://schema.org/InStock"},
    )
    names = "title price currency sku gtin brand availability rating reviews image description author date"
    [row] = Recipe(columns=tuple(map(fact_column, names.split()))).extract(open_page(product("", head)))
    assert list(row.values()) == [
        *(NAME, Decimal("24.50"), "USD", "K-100", "4006381333931", "Acme", "In stock", Decimal("4.5"), 1204),
        *("https://potshop.example/kettle.jpg", "Boils fast & quietly", None, None),
    ]


def test_microdata_is_read_too():
    offer = "<p itemprop=offers itemscope itemtype=//schema.org/Offer><meta itemprop=price content=24,50></p>"
    markup = f"<div itemscope itemtype=http://schema.org/Product><h1 itemprop=name>{NAME}</h1>{offer}</div>"
    assert fact(markup, "price") == "24.50"


def test_a_product_with_no_structured_data_is_read_from_its_labels():
    block = (
        "<img src=/k.jpg><p>4.5 out of 5 stars <a href=#r>1,204 reviews</a><p class=price>24,50 €<p>Auf Lager"
        "<table><tr><th>Marke<td>Acme<tr><th>Artikel-Nr.<td>K-100<tr><th>EAN<td>4006381333931</table>"
    )
    names = ("brand", "sku", "gtin", "availability", "currency", "rating", "reviews", "image")
    assert [fact(product(block), name) for name in names] == [
        *("Acme", "K-100", "4006381333931", "In stock", "EUR", "4.5", "1204", "https://potshop.example/k.jpg")
    ]


def test_a_barcode_number_with_a_wrong_check_digit_is_none():
    assert fact(product("<p>EAN: 4006381333932"), "gtin") is None


@pytest.mark.parametrize(
    ("block", "state"),
    [
        ("<p>Only 3 left", "In stock"),
        ("<p>Pre-order now", "Pre-order"),
        ("<label>XL: sold out</label><p>In stock", "In stock"),
        ("<p>Email me when back in stock", None),
    ],
)
def test_availability_is_one_of_a_few_states(block, state):
    assert fact(product(block), "availability") == state


def test_sold_out_on_the_page_overrules_stale_data():
    head = declared(offers={"price": 5, "availability": "InStock"})
    assert fact(f"{head}<h1>{NAME}</h1><p>Sold out</p>", "availability") == "Out of stock"


def test_prices_of_any_country_share_a_number_column():
    recipe = Recipe(columns=(Column("Price", fact="price", type="number"),))
    pages = [product("<p class=price>1.299 €"), product("", declared(offers={"price": "1.859"}))]
    assert [recipe.extract(open_page(page))[0]["Price"] for page in pages] == [1299, Decimal("1.859")]


def test_an_article_has_a_byline_and_a_text_but_no_price():
    markup = (
        f"<title>The Bridge - River News</title>{MENU}<article><h1>The Bridge</h1><p>By "
        "<a href=/author/ann>Ann Lee</a> | Published 3 March 2024"
        f"<p>It cost $40.{PROSE}</article><footer>Updated 1 May 2025</footer>"
    )
    [row] = Recipe(columns=tuple(map(fact_column, ("title", "author", "date", "price", "text")))).extract(
        open_page(markup)
    )
    assert list(row.values())[:4] == ["The Bridge", "Ann Lee", date(2024, 3, 3), None]
    assert "Paragraph 9 tells" in row["Main text"]
    assert "Free shipping" not in row["Main text"]


def test_an_author_is_found_by_reference():
    graph = [
        {"@type": "NewsArticle", "headline": "The Bridge", "author": [{"@id": "#a"}, {"name": "Bo Ek"}]},
        {"@type": "Person", "@id": "#a", "name": "Ann Lee"},
    ]
    assert fact(json_ld(**{"@graph": graph}) + "<h1>The Bridge</h1>", "author") == "Ann Lee, Bo Ek"


@pytest.mark.parametrize(("language", "day"), [("en", None), ("en-US", "2024-03-04"), ("fr", "2024-04-03")])
def test_a_date_that_reads_two_ways_needs_the_pages_language(language, day):
    assert fact(f"<html lang={language}><h1>The Bridge</h1><p class=date>03/04/2024{PROSE}", "date") == day


def test_a_page_of_data_has_no_facts():
    page = Page.from_bytes(b'{"price": 3}', "https://potshop.example/a", "application/json")
    assert [find_fact(page, name) for name in FACTS] == [None] * len(FACTS)


NAMES = "@type @id @graph @value name offers price brand author image address sku hasVariant"
KEYS = st.sampled_from(NAMES.split())
LEAVES = (
    st.none()
    | st.booleans()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["Product", "Store", NAME])
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        KEYS, st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner))
    )
)
def test_any_structured_data_gives_text_or_nothing(item):
    page = open_page(product("", declared(**item), related=RELATED[:200]))
    found = [find_fact(page, name) for name in FACTS if name != "text"]
    assert all(each is None or (isinstance(each.value, str) and each.value) for each in found)


@pytest.mark.parametrize(
    ("column", "words"),
    [('fact = "cost"', "cost"), ('fact = "price"\nxpath = "//b"', "both a fact and a place")],
)
def test_a_wrong_fact_column_is_refused(tmp_path, column, words):
    (tmp_path / "r.toml").write_text(f'format = 1\n[[columns]]\nname = "P"\n{column}\n')
    with pytest.raises(PluckError, match=words):
        Recipe.load(tmp_path / "r.toml")


def test_the_shops_logo_is_no_brand():
    markup = (
        "<header><span class=brand>Potshop</span></header><h1>Kettle</h1><p>$5<button>Add to cart</button>"
    )
    assert fact(markup, "brand") is None


@pytest.mark.parametrize(
    ("block", "price"),
    [
        ("<p class=price-old>$24.50</p><p>Excl. VAT: <span class=price>$20.42</span></p>", "24.50"),
        ("<p class=price-old>$30.00</p><p class=price>$24.50</p>", "24.50"),
        ("<p class=price><del>$30.00</del></p>", None),
    ],
)
def test_the_class_of_an_old_price_counts_only_beside_a_current_one(block, price):
    assert fact(product(block), "price") == price


def test_a_buy_button_is_known_by_its_markup_in_any_language():
    markup = "<h1>Katls</h1><p>Pieejams</p><p>24,50 €</p><button class={}>Pirkt</button>"
    assert main_entity_of(open_page(markup.format("btn-add-to-cart"), "https://a.example/k")).buy_places
    assert not main_entity_of(open_page(markup.format("btn-share"), "https://a.example/k")).buy_places


@pytest.mark.parametrize(
    ("byline", "author"),
    [
        ("<p class=byline>By Ann Lee, Head of Research</p>", "Ann Lee"),
        ("<p class=byline>By Ann Lee, Bo Chen</p>", "Ann Lee, Bo Chen"),
        ("<div class=byline><p>Staff Writer</p><p>Ann Lee</p></div>", "Ann Lee"),
        ("<p>Ann Lee</p><p>March 4, 2024</p>", "Ann Lee"),
        ("<p class=byline>March 4, 2024</p>", None),
    ],
)
def test_a_job_title_or_a_date_is_no_author(byline, author):
    markup = f"<title>On tea</title><article><h1>On tea</h1>{byline}{PROSE}</article>"
    assert fact(markup, "author", "https://blog.example/on-tea") == author


def test_the_main_text_of_a_page_in_sections_has_them_all():
    def paragraphs(topic):
        words = "and we describe how it is done in enough words to make a sentence"
        return "".join(f"<p>Part {n} is about {topic},\n      {words}.</p>" for n in range(9))

    sections = f"<div class=entry-content>{paragraphs('brewing')}</div><div>{paragraphs('serving')}</div>"
    markup = (
        f"<title>On tea</title>{MENU}<div><h1>On tea</h1>{sections}{RELATED}</div><footer>Imprint</footer>"
    )
    lines = fact(markup, "text", "https://blog.example/on-tea").split("\n")
    assert len([line for line in lines if line.startswith("Part ") and line.endswith("a sentence.")]) == 18
    assert not [line for line in lines if re.search("Other thing|Basket|Imprint", line)]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("In stock.", "In stock"),
        ("Image not available", None),
        ("Not available in Belgium", None),
        ("Plus en stock", "Out of stock"),
    ],
)
def test_availability_is_read_in_a_buy_box_far_from_the_heading(text, state):
    features = "".join(f"<li>Feature {n}" for n in range(100))
    box = f"<div><p>{text}</p><button disabled>Add to cart</button></div>"
    assert fact(f"<title>{NAME}</title><h1>{NAME}</h1><ul>{features}</ul>{box}", "availability") == state


def test_the_picture_that_bears_the_products_name_comes_before_a_nearer_one():
    markup = f"<div><img src=/big.jpg alt='{NAME}'></div><div><h1>{NAME}</h1><img src=/swatch.jpg></div>"
    assert fact(markup, "image") == "https://potshop.example/big.jpg"


def test_a_lone_related_product_does_not_put_a_sold_out_one_in_stock():
    page = Page.from_bytes(
        "<h1>Oak lamp</h1><p class=price>£12.00</p><p>Unavailable</p><h2>Seen before</h2><ol><li>"
        "<a href=/brass><img src=b.png></a><h3><a href=/brass>Brass lamp</a></h3><p>£9.00</p><p>In stock</p>"
        "<button>Add to basket</button></li></ol>".encode(),
        "https://shop.example/oak",
    )
    assert find_fact(page, "availability").value == "Out of stock"
