"""Single-page apps: paging that cannot skip, virtual grids, clicked rows, tabs and in-page navigation."""

import json

import pytest

from pagepluck.core import Column, Level, Recipe, run, suggest
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import extract_rows
from pagepluck.core.infer.pagination.scripted_buttons import buttons_to_try
from pagepluck.core.recipe import ClickPaging, Fetch, Request, Step
from sites import apps
from sites.apps import GOODS, NAMES

NEXT = ClickPaging("//button[@id='next']")
NAME = (Column("Name", "h3"),)
FACTS = (Column("Code", "//dd[1]"), Column("Maker", "//dd[2]"))


@pytest.fixture
def collect(site, tmp_path):
    def collect(*start, connections=2, **parts):
        fetch = Fetch(delay=0, robots=False, timeout=60, connections=connections, retries=0)
        recipe = Recipe(start=tuple(map(site.url, start or ["/"])), render=True, fetch=fetch, **parts)
        summary = run(recipe, tmp_path / "rows.jsonl")
        assert summary.complete, summary.failures
        return [
            tuple(json.loads(line).values()) for line in (tmp_path / "rows.jsonl").read_text().splitlines()
        ]

    return collect


def test_next_is_pressed_once_though_it_changes_the_address_and_blocks_the_page(read, site):
    site.routes |= apps.api(uneven=True)
    turned = (
        "history.pushState(null, '', '?page=' + page); for (const t = Date.now(); Date.now() < t + 400; );"
    )
    assert read(apps.app(turned=turned), columns=NAME, next=NEXT) == NAMES


def test_a_button_that_skips_a_page_is_an_error(read, site):
    site.routes |= apps.api()
    with pytest.raises(FetchError, match="from page 1 to page 3"):
        read(apps.app(turned="page++"), columns=NAME, next=NEXT)


def test_a_click_that_was_not_heard_is_repeated(read, site):
    site.routes |= apps.api()
    deaf_once = "if (!window.heard) return (window.heard = page--)"
    assert read(apps.app(turned=deaf_once), columns=NAME, next=NEXT) == NAMES


def test_a_virtual_grid_is_a_whole_table_with_its_headers_on_every_page(renderer, site, collect):
    site.routes["/"] = apps.GRID
    [shown] = renderer.sample(Request(site.url()), Level(), 1)
    table = suggest(shown.page)[0]
    assert [column.name for column in table.columns] == [f"{letter} side" for letter in "ABCDE"]
    expected = [tuple(f"r{row}c{column}" for column in range(1, 6)) for row in range(1, 41)]
    assert collect(rows=table.rows, columns=table.columns, next=NEXT) == expected
    assert collect(rows=table.rows, columns=table.columns) == expected[:20]


@pytest.mark.parametrize(
    "page",
    [apps.CELL_GRID, apps.NARROW_TABLE, apps.FIXED_GRID, apps.SPLIT_TABLES],
    ids=["cells alone", "real table", "fixed width", "split tables"],
)
def test_every_column_of_a_grid_is_read_into_one_table(renderer, site, page):
    site.routes["/"] = page
    [shown] = renderer.sample(Request(site.url()), Level(), 1)
    table = suggest(shown.page)[0]
    assert [column.name for column in table.columns] == [f"{letter} side" for letter in "ABCDE"]
    assert extract_rows(shown.page, table) == [tuple(f"r{r}c{c}" for c in range(1, 6)) for r in range(1, 5)]


@pytest.mark.parametrize("resizes", [True, False], ids=["widened", "scrolled sideways"])
@pytest.mark.parametrize(
    "draw",
    [apps.LOOSE_CELLS, apps.ROWS_UNDER_A_HEADER, apps.TWO_TABLES],
    ids=["cells alone", "rows under a header", "header in another table"],
)
def test_a_grid_with_no_roles_gives_every_row_and_column_under_its_header(
    renderer, site, collect, draw, resizes
):
    site.routes["/"] = apps.plain_grid(draw, resizes=resizes)
    [shown] = renderer.sample(Request(site.url()), Level(), 1)
    table = suggest(shown.page)[0]
    assert [column.name for column in table.columns] == [f"{letter} side" for letter in "ABCDE"]
    expected = [tuple(f"r{row}c{column}" for column in range(1, 6)) for row in range(1, 13)]
    assert collect(rows=table.rows, columns=table.columns) == expected


@pytest.mark.parametrize(
    "draw",
    [
        "room(columns.map((c) => cell(1, c)).join(''), 30)",
        "rows.flatMap((r) => [1, 2, 3].map((c) => cell(r + 1, c, r * 60).replace('left', 'width:150px;left'))).join('')",  # noqa: E501
    ],
    ids=["a carousel", "tiles"],
)
def test_boxes_that_are_no_data_grid_stay_as_they_are(renderer, site, draw):
    site.routes["/"] = apps.plain_grid(draw)
    page = renderer.sample(Request(site.url()), Level(), 1)[0].page
    assert page.xpath("//i") and not page.xpath("//table")


def test_a_table_beside_blank_room_keeps_its_own_markup(renderer, site):
    site.routes["/"] = """<div style="width:400px;overflow:auto"><div style=width:1200px>
      <table><caption>Prices</caption><tr><td colspan=2>one<tr><td>two<td>three</table></div></div>"""
    page = renderer.sample(Request(site.url()), Level(), 1)[0].page
    assert page.xpath("//caption/text() | //td[@colspan]/text()") == ["Prices", "one"]


@pytest.mark.parametrize(
    "draw",
    [
        "icon(1) + icon(page - 1) + numbers('span', '') + icon(page + 1) + icon(6)",
        "icon(page - 1) + `<span>${numbers('b', '')}</span>` + icon(page + 1)",
        "numbers('span', 'class=selected')",
        "`<p>${page * 2 - 1}-${page * 2} of 12</p><p>${icon(page - 1) + icon(page + 1) + icon(6)}</p>`",
    ],
    ids=["icons around numbers", "numbers in a wrapper", "numbers alone", "icons beside a counter"],
)
def test_a_pager_with_no_words_leads_through_every_page(read, renderer, site, draw):
    site.routes["/"] = apps.wordless_pager(draw)
    [shown] = renderer.sample(Request(site.url()), Level(), 1)
    rule = buttons_to_try(shown.page, shown.page.xpath("//li"))[0]
    assert read(site.routes["/"], columns=NAME, next=rule) == NAMES


@pytest.mark.parametrize(
    "page",
    [
        apps.CELL_GRID.replace('"columnheader"', '"none"'),
        apps.FIXED_GRID.replace(
            "<style>", "<style>[role=columnheader] { margin-left: 16px; max-width: 90px }"
        ),
    ],
    ids=["unmarked", "narrower than its cells"],
)
def test_a_grids_header_is_the_text_that_stands_over_a_column(renderer, site, page):
    site.routes["/"] = page
    [shown] = renderer.sample(Request(site.url()), Level(), 1)
    assert shown.page.xpath("//th[position() < 3]/text()") == ["A side", "B side"]


def test_a_grid_of_fixed_width_is_scrolled_sideways_on_every_page(read, site):
    last = (Column("Last", "td[5]"),)
    assert read(apps.FIXED_GRID, rows="//tbody/tr", columns=last, next=NEXT) == [
        f"r{n}c5" for n in range(1, 9)
    ]


def test_two_tables_that_only_stand_side_by_side_stay_apart(renderer, site):
    site.routes["/"] = apps.SPLIT_TABLES.replace("display:flex", "display:flex;gap:20px")
    assert len(renderer.sample(Request(site.url()), Level(), 1)[0].page.xpath("//table")) == 4


def test_a_recipe_for_one_half_of_split_tables_still_finds_it(read):
    half = read(apps.SPLIT_TABLES, rows="//div[2]/table[2]//tr", columns=(Column("First", "td"),))
    assert half == [f"r{n}c3" for n in range(1, 5)]


def test_a_list_that_moves_its_own_rows_is_read_from_the_top_of_each_page(read):
    assert read(apps.WHEEL_LIST, next=NEXT) == [f"Row {n}" for n in range(40)]


def test_a_recipe_for_a_grids_own_elements_still_finds_them(renderer, site):
    site.routes["/"] = apps.GRID
    level = Level(rows="//div[@role='row'][div[@role='columnheader']]", columns=(Column("First", "div"),))
    assert extract_rows(renderer.sample(Request(site.url()), level, 1)[0].page, level) == [("A side",)]


@pytest.mark.parametrize("opens", [apps.MODAL, apps.ROUTER], ids=["modal", "router"])
def test_each_row_is_clicked_and_gets_its_own_details(site, collect, opens):
    site.routes |= apps.api() | {"/": apps.app(opens)}
    rows = collect(rows="//li", columns=NAME, next=NEXT, follow=Level(click="a", columns=FACTS))
    assert rows == [(good["name"], good["code"], good["maker"]) for good in GOODS]


def test_clicking_every_row_into_one_dialog_is_an_error_and_not_the_last_rows_values(read, site):
    site.routes |= apps.api()
    with pytest.raises(FetchError, match="all open one dialog"):
        read(apps.app(apps.MODAL), columns=NAME, steps=(Step("click-all", "//li/a"),))


@pytest.mark.parametrize("swap", ["panel.innerHTML = two", "panel.hidden = true; other.innerHTML = two"])
def test_one_page_gives_columns_from_two_tabs(site, collect, swap):
    site.routes[
        "/"
    ] = f"""<div role=tablist><button role=tab>One</button><button role=tab id=b>Two</button></div>
      <div role=tabpanel id=panel><b>first</b></div><div role=tabpanel id=other></div>
      <script>const two = "<i>second</i>"; b.onclick = () => setTimeout(() => {{ {swap} }}, 100)</script>"""
    columns = (Column("One", "//b"), Column("Two", "//i"))
    assert collect(steps=(Step("tab", "//*[@id='b']"),), columns=columns) == [("first", "second")]


def serve_goods(site, page):
    paths = [f"/goods/{good['id']}" for good in GOODS]
    site.routes |= apps.api() | dict.fromkeys(paths, page)
    return paths


def test_an_apps_router_spares_most_loads(site, collect):
    paths = serve_goods(site, apps.app())
    assert collect(*paths, connections=1, columns=FACTS) == [(good["code"], good["maker"]) for good in GOODS]
    assert sum(map(site.hits, paths)) == 4


@pytest.mark.parametrize(
    "fault",
    [
        ("onpopstate = route", "route"),
        ("facts(await get(`/api/goods/${id}`))", "facts({ ...await get(`/api/goods/${id}`), ...(window.turns = (window.turns ?? 0) + 1, turns > 2 && { code: window.last }) }), window.last = root.querySelector('dd').textContent"),  # noqa: E501
        ("<dd>${good.code}", "<dd>${(window.turns = (window.turns ?? 0) + 1) > 1 ? 'x' : ''}${good.code}"),
    ],
    ids=["no router", "a value is left over", "another value than a load gives"],
)  # fmt: skip
def test_a_page_that_the_router_gets_wrong_is_loaded(site, collect, fault):
    paths = serve_goods(site, apps.app().replace(*fault))
    assert collect(*paths, connections=1, columns=FACTS) == [(good["code"], good["maker"]) for good in GOODS]
