import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.extract.facts.main_entity_labels import own_label_pairs
from sites.things import open_page, product

PAIRS = [("Weight", "2 kg"), ("Colour", "Red"), ("Made in", "Wales")]


@pytest.mark.parametrize(
    ("around", "each"),
    [
        ("<table>{}</table>", "<tr><th>{}<td>{}"),
        ("<table>{}</table>", "<tr><td>{}<td>{}"),
        ("<table>{}</table>", "<tr><td>{}<td>:<td>{}"),
        ("<table><tr>{}</table>", "<th>{}<td>{}"),
        ("<dl>{}</dl>", "<dt>{}:<dd>{}"),
        ("<dl>{}</dl>", "<div><dt>{}<dd><a href=/x>{}</a></div>"),
        ("<ul>{}</ul>", "<li>{}: {}"),
        ("<ul>{}</ul>", "<li><b>{}:</b> {}"),
        ("<p>{}</p>", "<strong>{}</strong>: {}<br>"),
        ("<div>{}</div>", "<div><span>{}</span><span>{}</span></div>"),
        ("<div hidden>{}</div>", "<div><div class=spec-name>{}</div><div>{}</div></div>"),
    ],
)
def test_labels_and_values_in_any_markup(around, each):
    page = open_page(product(around.format("".join(each.format(*pair) for pair in PAIRS))))
    assert [(pair.label, pair.value) for pair in own_label_pairs(page)] == PAIRS


def test_the_labels_of_reviews_and_of_a_table_of_records_are_not_the_pages():
    reviews = "".join(f"<div><p><b>Size:</b> {size}</p></div>" for size in "SML")
    table = "<table><tr><th>Shop<th>Price<tr><td>Ann's<td>$4<tr><td>Bo's<td>$5</table>"
    assert own_label_pairs(open_page(product(reviews + table))) == []


def test_a_label_column_ignores_capitals_and_the_star_takes_the_rest():
    page = open_page(product("<dl>" + "".join(f"<dt>{label}<dd>{value}" for label, value in PAIRS) + "</dl>"))
    columns = (Column("W", label="weight:"), Column("Rest", label="*", except_labels=("Weight",)))
    assert Recipe(columns=columns).extract(page) == [{"W": "2 kg", "Rest": "Colour: Red\nMade in: Wales"}]


def labels_of(markup):
    return [pair.label for pair in own_label_pairs(open_page(f"<title>Kettle</title>{markup}"))]


@pytest.mark.parametrize(
    "start",
    ["header", "div id=header", "div class='wide site-header'", "div role=banner", "div class=mini-cart"],
)
def test_the_site_s_header_and_footer_have_none_of_the_item_s_labels(start):
    header = f"<{start}><div><b>Cart total:</b> £0.00</div></{start.split()[0]}>"
    item = "<div><h1>Kettle</h1><p>Weight: 2 kg</div>"
    assert labels_of(f"{header}{item}<div id=footer><p>Phone: 555 0100</div>") == ["Weight"]


@pytest.mark.parametrize(
    "markup",
    [
        "<header><p>Code: K1<h1>Kettle</h1></header>",
        "<article><header><p>Code: K1</header><h1>Kettle</h1></article>",
        "<h1>Kettle</h1><div><div class=header><p>Code: K1</div></div>",
        "<body class=header><p>Code: K1<h1>Kettle</h1>",
    ],
)
def test_the_header_of_the_item_or_of_a_panel_keeps_its_labels(markup):
    assert labels_of(markup) == ["Code"]


@pytest.mark.parametrize(
    ("classes", "labels"),
    [
        ("ui red label state-label", []),
        ("label label-success", []),
        ("status-label badge", []),
        ("label text-primary", ["State"]),
        ("ui-label", ["State"]),
    ],
)
def test_a_badge_is_not_the_label_of_what_follows_it(classes, labels):
    assert (
        labels_of(f"<h1>Kettle</h1><div><span class='{classes}'>State</span><span>opened by Al</span></div>")
        == labels
    )
