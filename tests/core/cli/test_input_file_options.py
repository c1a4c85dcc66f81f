import datetime

import openpyxl
import pytest

from pagepluck.core import Column, Fetch, Recipe
from pagepluck.core.cli import main
from pagepluck.core.crawl.runner import Run
from pagepluck.core.inputs.address_lists import parse_address_table
from pagepluck.core.inputs.input_tables import with_address_table
from sites.catalogue import all_names, catalogue
from sites.saved import saved_rows, table_in
from sites.server import Reply, Site

FAST = Fetch(delay=0, retries=0)
COLUMNS = (Column("Title", "//h1"), Column("Price", "//b", type="number"))


def item(seen):
    return f"<h1>Item {seen.path[1:]}</h1><b>{seen.path[1:]}.50</b>"


def pagepluck(line):
    return main(line.split())


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    routes = {"*": item, "/gone": Reply("", 404), "/robots.txt": "", "/blank": "<p>" + "Words. " * 200}
    with Site(routes) as served:
        Recipe(start=(served.url("/0"),), columns=COLUMNS, fetch=FAST).save("items.toml")
        yield served


def test_each_row_of_a_workbook_comes_back_unchanged_and_in_order_with_its_result(site, tmp_path):
    day = datetime.datetime(2026, 3, 4)
    book = openpyxl.Workbook()
    for row in (
        ["Spring order"],
        [],
        ["Code", "Link", "Price", "Due", "Note"],
        ["007", site.url("/2"), 1.234, day, "=not a formula"],
        ["008", site.url("/gone"), 5, day, "1,5"],
        ["009", "n/a", None, None, "two  spaces"],
        ["010", site.url("/1"), "ask", day, None],
        ["011", site.url("/2"), 7, day, None],
        ["012", site.url("/blank"), 8, day, None],
    ):
        book.active.append(row)
    book.active["E4"].data_type = "s"
    book.save("list.xlsx")
    assert pagepluck("run items.toml -o out.xlsx --urls list.xlsx --keep-columns") == 1
    header, *rows = table_in(tmp_path / "out.xlsx")
    assert header == ("Code", "Price", "Due", "Note", "Link", "Title", "Price (found)", "Problem")
    assert [row[:7] for row in rows] == [
        ("007", 1.234, day, "=not a formula", site.url("/2"), "Item 2", 2.5),
        ("008", 5, day, "1,5", site.url("/gone"), None, None),
        ("009", None, None, "two  spaces", "n/a", None, None),
        ("010", "ask", day, None, site.url("/1"), "Item 1", 1.5),
        ("011", 7, day, None, site.url("/2"), "Item 2", 2.5),
        ("012", 8, day, None, site.url("/blank"), None, None),
    ]
    assert [bool(row[7]) for row in rows] == [False, True, True, False, False, True]
    assert "404" in rows[1][7] and "no address" in rows[2][7] and site.hits("/2") == 1


def test_a_resumed_run_fills_in_the_rows_that_failed(site, tmp_path):
    (tmp_path / "list.csv").write_text(f"Id;URL\na;{site.url('/gone')}\nb;{site.url('/1')}\n")
    line = "run items.toml -o out.jsonl --urls list.csv --keep-columns"
    assert pagepluck(line) == 1
    site.routes["/gone"] = "<h1>Back</h1><b>9</b>"
    assert pagepluck(f"{line} --resume") == 0
    assert [(row[0], row[2], row[4]) for row in saved_rows(tmp_path / "out.jsonl")] == [
        ("a", "Back", None),
        ("b", "Item 1", None),
    ]
    assert site.hits("/1") == 1


def test_each_search_keeps_all_its_results_beside_its_row(site, tmp_path):
    site.routes["/find"] = lambda seen: "<ul>" + "".join(f"<li>{letter}" for letter in seen.query["q"][1:])
    columns = (Column("Searched", take="keyword"), Column("Hit", "."))
    Recipe(start=(site.url("/find?q={keyword}"),), rows="//li", columns=columns, fetch=FAST).save("find.toml")
    (tmp_path / "list.csv").write_text("No.,Product,Buyer\n1,xab,Ann\n2,x,Bob\n3,xc,Cy\n4,xab,Di\n")
    assert pagepluck("run find.toml -o out.xlsx --keywords list.csv --keep-columns") == 0
    assert table_in(tmp_path / "out.xlsx") == [
        ("No.", "Buyer", "Searched", "Hit", "Problem"),
        ("1", "Ann", "xab", "a", None),
        ("1", "Ann", "xab", "b", None),
        ("2", "Bob", "x", None, "Nothing was found."),
        ("3", "Cy", "xc", "c", None),
        ("4", "Di", "xab", "a", None),
        ("4", "Di", "xab", "b", None),
    ]


def test_a_key_in_an_address_reaches_the_site_and_no_file(site, tmp_path):
    (tmp_path / "list.csv").write_text(f"Id,URL\na,{site.url('/1?api_key=k3y-0f-the-user')}\n")
    assert pagepluck("run items.toml -o out.jsonl --urls list.csv --keep-columns") == 0
    [row] = saved_rows(tmp_path / "out.jsonl")
    assert row[2] == "Item 1" and "k3y" not in row[1] and site.log[-1].query["api_key"] == "k3y-0f-the-user"


def test_the_column_of_addresses_is_named_and_can_be_chosen(site, tmp_path, capsys):
    (tmp_path / "list.csv").write_text(f"Our URL,Their URL\n{site.url('/1')},{site.url('/2')}\n")
    for option, title in (("", "Item 1"), ("--column their_url", "Item 2")):
        assert pagepluck(f"run items.toml -o out.jsonl --urls list.csv --keep-columns {option}") == 0
        assert saved_rows(tmp_path / "out.jsonl")[0][2] == title
    assert 'read from "Our URL"' in capsys.readouterr().err
    assert pagepluck("run items.toml -o out.jsonl --urls list.csv --column Other") == 2
    assert pagepluck("run items.toml -o out.jsonl --keep-columns") == 2


def test_sites_take_turns_and_the_live_rows_are_the_saved_ones(site, tmp_path):
    with Site({"*": item}, host="127.0.0.2") as other:
        addresses = [*map(site.url, ("/1", "/gone", "/3")), *map(other.url, ("/4", "/5"))]
        table = parse_address_table("\n".join(f"{n}\t{url}" for n, url in enumerate(addresses))).for_recipe(
            list
        )
        recipe = with_address_table(Recipe.load("items.toml"), table)
        assert [start[-1] for start in recipe.start] == list("14e53")
        recipe.save("kept.toml")
        live = []
        Run(Recipe.load("kept.toml"), "out.jsonl", live_rows=True).execute(
            lambda now: live.extend(now.new_rows)
        )
    saved = saved_rows(tmp_path / "out.jsonl")
    assert [row[1] for row in saved] == addresses and [row[:3] for row in live] == [row[:3] for row in saved]
    assert recipe.but(start=(site.url("/9"),)).output_columns == COLUMNS


def product(seen):
    number = seen.path[1:]
    return f"<h1>Lamp {number}</h1><p class=price>£{number}.50<button>Add to cart</button>"


@pytest.mark.browser
def test_auto_reads_many_sites_and_renders_only_the_one_that_needs_it(site, tmp_path):
    site.routes["*"] = lambda seen: product(seen) + "<script>window.visits = 1</script>"
    scripted = {
        "*": lambda seen: f"<title>Shop</title><body><script>document.write({product(seen)!r})</script>"
    }
    barred = {"*": Reply("<title>Just a moment</title>Are you a robot?", 403)}
    with Site(scripted, host="127.0.0.2") as app, Site(barred, host="127.0.0.3") as guarded:
        addresses = [guarded.url("/9"), site.url("/1"), site.url("/2"), app.url("/3"), app.url("/4")]
        (tmp_path / "list.txt").write_text("\n".join(addresses))
        assert pagepluck("auto --urls list.txt -o out.xlsx --recipe list.toml") == 1
    header, *rows = table_in(tmp_path / "out.xlsx")
    assert header[:3] == ("Address", "Title", "Price") and "robots" in rows[0][-1]
    assert [row[:3] for row in rows[1:]] == [(addresses[n], f"Lamp {n}", n + 0.5) for n in (1, 2, 3, 4)]
    assert not any("Sec-Fetch-Mode" in seen.headers for seen in site.log)
    assert Recipe.load("list.toml").kept_table


def test_auto_combines_files_with_every_heading_that_any_has(site, tmp_path):
    texts = ["Name,Count\nTea,1\n"] * 4 + ["count;Colour;name\n2;red;Ink\n"]
    site.routes |= {f"/{n}.csv": Reply(text, content_type="text/csv") for n, text in enumerate(texts)}
    (tmp_path / "list.txt").write_text("\n".join(site.url(f"/{n}.csv") for n in range(5)))
    assert pagepluck("auto --urls list.txt -o out.xlsx") == 0
    assert [row[1:] for row in table_in(tmp_path / "out.xlsx")] == [
        ("Name", "Count", "Colour", "Problem"),
        *[("Tea", 1, None, None)] * 4,
        ("Ink", 2, "red", None),
    ]


def test_auto_collects_the_lists_of_one_site(site, tmp_path):
    site.routes |= catalogue(2)
    (tmp_path / "list.txt").write_text(f"{site.url('/list/1')}\n{site.url('/list/2')}\n")
    assert pagepluck("auto --urls list.txt -o out.jsonl") == 0
    assert [row[1] for row in saved_rows(tmp_path / "out.jsonl")] == all_names(2)


def test_auto_takes_short_posts_and_not_their_comments(site, tmp_path):
    def post(seen):
        head = f"<title>Note {seen.path[1:]}</title><meta name=author content='Ann Lee'>"
        byline = f"<h1>Note {seen.path[1:]}</h1><time datetime=2026-03-04>4 March 2026</time><p>Short."
        replies = "".join(
            f"<li><b>Reader {n}</b><p>I liked part {n} of it.<a href=/r/{n}>Reply</a>" for n in range(4)
        )
        return f"{head}<main><article>{byline}</article><ol>{replies}</ol></main>"

    site.routes["*"] = post
    (tmp_path / "list.txt").write_text(f"{site.url('/1')}\n{site.url('/2')}\n")
    assert pagepluck("auto --urls list.txt -o out.jsonl") == 0
    assert [row[1:3] for row in saved_rows(tmp_path / "out.jsonl")] == [
        (f"Note {n}", "Ann Lee") for n in (1, 2)
    ]
