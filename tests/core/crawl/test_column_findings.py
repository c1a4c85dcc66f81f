import openpyxl

from pagepluck.core import Column, Recipe, run
from pagepluck.core.crawl import check_columns
from sites.store import DETAILS, Store, name_of


def only_finding(summary):
    [finding] = summary.findings
    assert summary.complete
    return finding


def with_price(store, text_for):
    card = store.card
    store.card = lambda n: card(n).replace(f"${n + 5}.50", text_for(n))
    return store.recipe()


def test_a_value_that_is_the_same_in_every_row(site, crawl):
    recipe = with_price(Store(site, count=30), lambda n: "Add to basket")
    finding = only_finding(crawl(recipe)[1])
    assert "all 30 rows" in finding.text
    assert [column.name for column in finding.fix.apply(recipe).columns] == ["Name"]


def test_pages_with_more_matches_than_were_taken(site, crawl):
    store = Store(site, count=12)
    for n in range(12):
        tags = "".join(f'<a href="/t/{k}">tag{n + k}</a> ' for k in range(n % 3 + 1))
        store.instead[f"/item/{n}"] = store.item(n, offer=f'<p class="tags">{tags}</p>')
    recipe = store.recipe(follow=DETAILS.but(columns=(Column("Tags", "//p[@class='tags']/a[1]"),)))
    finding = only_finding(crawl(recipe)[1])
    assert finding.text.startswith("8 pages had more values for “Tags”")
    rows, summary = crawl(finding.fix.apply(recipe))
    assert (rows[2][2], summary.findings) == ("tag2, tag3, tag4", ())


def test_labels_that_other_pages_have_and_no_column_takes(site, crawl):
    store = Store(site, count=12)
    for n in range(8, 12):
        store.instead[f"/item/{n}"] = store.item(n, facts=f"<tr><th>Maker</th><td>Firm {n}</td></tr>")
    weight = Column("Weight", "//th[.='Weight']/following-sibling::td")
    recipe = store.recipe(follow=DETAILS.but(columns=(weight,)))
    finding = only_finding(crawl(recipe)[1])
    assert (finding.text, finding.depth) == ("4 pages had “Maker”, which no column takes.", 1)
    assert crawl(finding.fix.apply(recipe))[0][9] == (name_of(9), "$14.50", "9 kg", "Firm 9")


def test_a_column_that_is_much_emptier_than_where_it_was_picked(site, crawl):
    finding = only_finding(crawl(with_price(Store(site, count=40), lambda n: f"${n}" * (n < 10)))[1])
    assert "empty in 30 of the 30" in finding.text and finding.example == site.url("/list?p=2")


def test_a_plain_name_among_numbered_names_is_of_no_other_kind(site, crawl):
    recipe = with_price(Store(site, count=60), lambda n: "admin" if n == 33 else f"user{n:03}")
    assert crawl(recipe)[1].findings == ()


def test_a_few_cells_of_another_kind_are_listed_in_the_workbook(site, tmp_path):
    recipe = with_price(Store(site, count=60), lambda n: "Read more" if n in (33, 47) else f"${n}.50")
    finding = only_finding(run(recipe, tmp_path / "o.xlsx"))
    assert "2, such as “Read more”" in finding.text
    sheet = openpyxl.load_workbook(tmp_path / "o.xlsx")["To check"]
    assert list(sheet.values)[1:] == [(finding.text, site.url("/list?p=4"))]


def test_an_icon_can_be_taken_out_but_not_a_disguised_digit(site, crawl):
    recipe = with_price(Store(site, count=5), lambda n: f"\ue012 ${n}")
    assert crawl(only_finding(crawl(recipe)[1]).fix.apply(recipe))[0][3][1] == "$3"
    assert only_finding(crawl(with_price(Store(site, count=5), lambda n: f"${n}\ue012"))[1]).fix is None


def test_the_cells_of_a_long_table_are_counted_across_its_batches():
    level = Recipe(rows="//li", columns=(Column("Price", "b"),))
    prices = [("Sold out" if n in (1500, 2500) else f"${n}",) for n in range(3000)]
    pages = [(f"page {n}", prices[n * 100 : n * 100 + 100]) for n in range(30)]
    [finding] = check_columns(level, 0, pages)
    assert finding.text.endswith("the rest: 2, such as “Sold out”.")
    assert finding.example == "page 15"
