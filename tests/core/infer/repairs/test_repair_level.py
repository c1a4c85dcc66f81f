import json

import pytest
from hypothesis import given, settings, strategies as st

from pagepluck.core import Column, Page, Pick, Recipe, learn, repair, suggest
from pagepluck.core.infer.repairs.repair_paging import where_next
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.row_rules import RegexRows
from sites.redesigns import (
    FIELDS,
    as_cards,
    as_definitions,
    as_detail,
    as_table,
    as_tiles,
    cards_recipe,
    framed,
    records,
)

URL = "https://shop.example/"
DESIGNS = [as_table, as_tiles, as_definitions]
TAKEN = {"Title": "title", "Maker": "maker", "Price": "price", "Added": "date"}


def page(source, kind="text/html; charset=utf-8"):
    return Page.from_bytes(source.encode(), URL, kind)


def table(recipe, source):
    rows = recipe.extract(page(source), raw=True)
    return [{name: row[name] for name in TAKEN} for row in rows]


def expected(rows, fields=FIELDS):
    shown = [{field: row[field].lstrip("$") for field in fields} for row in rows]
    return [{name: row.get(field) for name, field in TAKEN.items()} for row in shown]


def from_cards(source, recipe=None):
    return repair(recipe or cards_recipe(URL), page(as_cards(records(0))), page(source))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sampled_from(DESIGNS[:2]), st.integers(0, 9), st.permutations(FIELDS))
def test_labelled_fields_are_found_in_any_order(design, seed, fields):
    source = design(records(seed), fields)
    assert table(from_cards(source), source) == expected(records(seed))


@pytest.mark.parametrize("gone", [None, "maker", "price", "date"])
@pytest.mark.parametrize("design", DESIGNS)
def test_a_column_that_is_gone_matches_nothing_and_the_rest_are_found(design, gone):
    fields = [field for field in FIELDS if field != gone]
    source = design(records(1), fields)
    assert table(from_cards(source), source) == expected(records(1), fields)


def test_all_but_the_selectors_is_kept():
    recipe, repaired = cards_recipe(URL), from_cards(as_table(records(1)))
    assert [c.but(xpath=None, cell=None) for c in repaired.columns] == [
        c.but(xpath=None) for c in recipe.columns
    ]
    assert repaired.start == recipe.start
    repaired.check()


def test_a_recipe_that_still_fits_is_unchanged():
    recipe = cards_recipe(URL).but(next="//a[@class='next']")
    assert from_cards(as_cards(records(1)), recipe) == recipe


def test_a_list_that_is_gone_is_not_replaced_by_the_sidebar():
    source = framed("<p>We are closed for stocktaking.</p>")
    assert from_cards(source).extract(page(source)) == []


def test_a_sidebar_with_new_entries_is_not_taken_either():
    source = (
        framed("").replace("Our", "New").replace("Ten", "Nine").replace("How", "Why").replace("Meet", "See")
    )
    assert from_cards(source).extract(page(source)) == []


@pytest.mark.parametrize("source", ["", "<p>", "plain words", '{"error": "gone"}', "<svg><g/><g/></svg>"])
def test_a_page_with_nothing_in_it_gives_no_rows(source):
    assert from_cards(source).extract(page(source)) == []


def test_swapped_table_columns_are_followed_by_their_headers():
    old, source = page(as_table(records(0))), as_table(records(1), ["title", "maker", "was", "price", "date"])
    recipe = Recipe(rows="//tr[td]", columns=(Column("Price", "./td[3]"), Column("Was", "./td[4]")))
    rows = repair(recipe, old, page(source)).extract(page(source))
    assert rows == [{"Price": row["price"], "Was": row["was"]} for row in records(1)]


def test_the_next_link_and_the_link_to_follow_are_found():
    follow = Level(link="./h3/a", columns=(Column("Name", "//h2"),))
    source = as_table(records(1))
    repaired = from_cards(source, cards_recipe(URL).but(next="//a[@class='next']", follow=follow))
    assert where_next(page(source), repaired.next) == URL + "?p=2"
    links = repaired.but(
        columns=(Column("Link", repaired.follow.link, "link", cell=repaired.follow.link_cell),)
    )
    assert [row["Link"] for row in links.extract(page(source))] == [URL + r["link"][1:] for r in records(1)]
    assert repaired.follow.columns == follow.columns


def test_a_regex_is_kept_or_dropped_as_the_value_needs():
    recipe = cards_recipe(URL).but(
        columns=(
            Column("Title", "./h3/a", regex=r"no\. (\d+)"),
            Column("Price", "./p[2]", regex=r"Price: (\S+)"),
            Column("Page", take="address"),
        )
    )
    source = as_table(records(1))
    first = from_cards(source, recipe).extract(page(source))[0]
    assert first == {"Title": "10", "Price": records(1)[0]["price"], "Page": URL}


def test_a_heading_outside_the_rows_is_found():
    recipe = cards_recipe(URL)
    source = as_tiles(records(1)).replace("<h1>Shop</h1>", '<header><p class="brand">Shop</p></header>')
    repaired = from_cards(source, recipe.but(columns=(*recipe.columns, Column("Site", "//h1"))))
    assert {row["Site"] for row in repaired.extract(page(source))} == {"Shop"}


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("gone", [None, "maker", "price", "date"])
def test_a_detail_page_of_the_same_or_another_record(gone, seed):
    old = page(as_detail(records(0)[0]))
    nodes = dict(zip(FIELDS, old.xpath("//h2 | //td"), strict=True))
    recipe = learn(old, [Pick(name, nodes[field]) for name, field in TAKEN.items()], single=True)
    fields, record = [field for field in FIELDS[::-1] if field != gone], records(seed)[0]
    new = page(as_detail(record, fields, modern=True))
    row = repair(recipe, old, new).extract(new, raw=True)[0]
    assert row == {name: record[field] if field in fields else None for name, field in TAKEN.items()}


def test_renamed_keys_of_json_are_followed():
    old = page(json.dumps({"items": records(0)}), "application/json")
    renamed = [{"name": r["title"], "cost": r["price"], "created": r["date"]} for r in records(1)]
    new = page(json.dumps({"data": {"results": renamed}}), "application/json")
    recipe = suggest(old)[0]
    rows = repair(recipe, old, new).extract(new, raw=True)
    assert [(row["Title"], row["Date"], row["Maker"]) for row in rows] == [
        (row["title"], row["date"], None) for row in records(1)
    ]


def test_regex_rows_stay_as_they_are():
    recipe = Recipe(rows=RegexRows(r"<time>(.*?)</time>"), columns=(Column("Added", group=1),))
    assert from_cards(as_cards(records(1)), recipe) == recipe
    assert from_cards(as_table(records(1)), recipe).extract(page(as_table(records(1)))) == []


def flats(names, numbers):
    def flat(n):
        facts = [f"{40 + n} sqm", *([f"{n % 3 + 1} beds"] if n % 4 else []), f"{n + 5} years"]
        items = "".join(f"<li><{names[1]}>{fact}</{names[1]}>" for fact in facts)
        return f"<div class={names[0]}><h3><a href=/{n}>Flat number {n}</a></h3><ul>{items}</ul></div>"

    return page("".join(map(flat, numbers)))


@pytest.mark.parametrize(
    "xpath",
    [".//span[contains(.,'beds')]", ".//ul[count(li)=3]/li[2]/span"],
    ids=["by its unit", "by its place"],
)
def test_a_neighbour_does_not_slide_into_a_repaired_column(xpath):
    recipe = Recipe(rows="//div[@class='flat']", columns=(Column("Name", ".//h3"), Column("Beds", xpath)))
    new = flats(("c1f", "em"), range(12, 24))
    rows = repair(recipe, flats(("flat", "span"), range(12)), new).extract(new)
    assert [row["Beds"] for row in rows] == [f"{n % 3 + 1} beds" if n % 4 else None for n in range(12, 24)]


def test_a_fact_and_a_label_that_the_new_page_lacks_stay_for_other_pages():
    row = records(0)[0]
    recipe = Recipe(columns=(Column("Price", fact="price"), Column("Maker", label="Maker")))
    old = page(as_detail(row) + "<button>Add to cart</button>")
    assert recipe.extract(old, raw=True) == [{"Price": row["price"][1:], "Maker": row["maker"]}]
    assert repair(recipe, old, page(as_detail(row, ("title", "date"), modern=True))) == recipe


def test_a_label_is_found_again_when_its_block_is_gone():
    old, new = records(0)[:2]
    recipe = Recipe(columns=(Column("Maker", "//table", label="Maker"),))
    redesigned = page(as_detail(new, modern=True))
    assert repair(recipe, page(as_detail(old)), redesigned).extract(redesigned) == [{"Maker": new["maker"]}]
