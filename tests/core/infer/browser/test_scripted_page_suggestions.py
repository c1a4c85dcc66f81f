"""What `auto` makes of scripted pages, and the ways that are found to details with no link."""

import json
import threading

import pytest

from pagepluck.core import Column, Level, Page, Recipe, suggest
from pagepluck.core.cli.auto_recipe import find_recipe
from pagepluck.core.extract import extract_rows
from pagepluck.core.fetch import own_renderer
from pagepluck.core.infer.browser.clicked_row_details import plan_row_click
from pagepluck.core.infer.pagination.next_page import learn_next
from pagepluck.core.infer.pagination.scripted_buttons import buttons_to_try
from pagepluck.core.recipe import ClickPaging, CounterPaging, Fetch, Request
from sites import apps
from sites.apps import GOODS
from sites.server import Reply, Site

FETCH = Fetch(delay=0, timeout=60)
ROWS = "".join(f"<li><h3>{good['name']}</h3><i>{good['code']}</i></li>" for good in GOODS)


@pytest.fixture
def site():
    with Site(apps.api()) as served:
        yield served


def auto(site, page):
    site.routes["/"] = page
    return find_recipe(site.url(), FETCH, None)


def names(recipe):
    return [column.name for column in recipe.columns]


def test_data_that_agrees_with_the_page_is_taken_with_its_paging_and_other_columns(site):
    recipe = auto(site, apps.app())
    assert (recipe.start, recipe.next) == ((site.url("/api/list?page=1"),), CounterPaging("page"))
    assert names(recipe) == ["Name", "Shelf", "ID"] and not recipe.fetch.render


def test_the_button_that_works_is_chosen_where_the_data_needs_the_browser(site):
    answer = site.routes["/api/list"]
    site.routes["/api/list"] = lambda seen: (
        answer(seen) if "Sec-Fetch-Mode" in seen.headers else Reply("", 403)
    )
    decoy = "<button class=next aria-label=Next style=visibility:hidden></button>"
    recipe = auto(site, apps.app(pager=f"{decoy}<button id=next>Show more</button>"))
    assert recipe.start == (site.url(),) and recipe.next == ClickPaging("//button[@id='next']")


def test_data_is_not_taken_for_a_page_that_shows_only_some_of_it(site):
    site.routes["/all"] = apps.as_json(GOODS)
    script = """fetch('/all').then((answer) => answer.json()).then((goods) => (root.innerHTML = goods
      .filter((good) => good.maker === 'Acme').map((good) => `<li><h3>${good.name}</h3><i>${good.code}</i>`).join('')))"""  # noqa: E501
    assert auto(site, f"<ul id=root></ul><script>{script}</script>").start == (site.url(),)


@pytest.mark.parametrize(
    "chart",
    [
        "<canvas></canvas>",
        f"<svg>{''.join(f'<text>{name}</text><rect/>' for name in apps.NAMES)}</svg>",
        "<canvas></canvas><ul><li>Sold in the north<li>Sold in the south<li>Sold abroad<li>Returned</ul>",
        "".join(f"<div class=marker>{n * 1.5 + 100} km away</div>" for n in range(len(GOODS))),
    ],
    ids=["canvas", "svg with labels", "legend", "markers"],
)
def test_a_charts_data_is_taken(site, chart):
    site.routes["/all"] = apps.as_json(GOODS)
    script = f"fetch('/all').then(() => (root.innerHTML = '<h2>Sales by product</h2>{chart}'))"
    recipe = auto(site, f"<div id=root></div><script>{script}</script>")
    assert (recipe.start, names(recipe)) == ((site.url("/all"),), ["ID", "Name", "Code", "Maker"])


def test_each_rows_cursor_is_no_column(site):
    site.routes["/all"] = apps.as_json(
        {"edges": [{"cursor": f"Yz{good['id']}", "node": good} for good in GOODS]}
    )
    script = """fetch('/all').then((answer) => answer.json()).then(({ edges }) => (root.innerHTML = edges
      .map(({ node }) => `<li><h3>${node.name}</h3><i>${node.code}</i>`).join('')))"""
    assert names(auto(site, f"<ul id=root></ul><script>{script}</script>")) == ["Name", "Code", "ID", "Maker"]


def test_a_charts_series_become_columns(site):
    series = [{"label": "North", "data": [4, 5.5, 6, 7]}, {"label": "South", "data": [1, None, 3, 2]}]
    site.routes["/chart"] = apps.as_json({"datasets": series, "months": ["Jan", "Feb", "Mar", "Apr"]})
    script = "fetch('/chart').then(() => (root.innerHTML = '<h2>Sales by month</h2><canvas></canvas>'))"
    recipe = auto(site, f"<div id=root></div><script>{script}</script>")
    page = Page.from_bytes(site.routes["/chart"].body.encode(), site.url("/chart"), "application/json")
    assert names(recipe) == ["Months", "North", "South"]
    assert extract_rows(page, recipe)[:2] == [("Jan", "4", "1"), ("Feb", "5.5", None)]


def test_a_row_of_filters_is_no_part_of_the_headers():
    filters = "<th><input><button aria-label='Filter menu'></button><th><select><option>All</select>"
    rows = "".join(f"<tr><td>{good['name']}<td>{good['code']}" for good in GOODS)
    html = f"<table><thead><tr><th>Name<th>Code<tr>{filters}<tbody>{rows}</table>"
    assert names(suggest(Page.from_bytes(html.encode(), "http://shop.example/"))[0]) == ["Name", "Code"]


def test_a_clicked_arrow_is_found_again_when_more_numbers_stand_before_it():
    def page(numbers):
        items = "".join(f"<div>{number}</div>" for number in numbers)
        html = f"<ul>{ROWS}</ul><nav>{items}<div title=''><svg></svg></div></nav>"
        return Page.from_bytes(html.encode(), "http://shop.example/")

    first, later = page([1, 2, 3]), page([1, 2, 3, 4, 5])
    rule = learn_next(first, first.xpath("//nav/div[4]/*")[0])
    assert later.xpath(rule.xpath) == later.xpath("//nav/div[6]")


@pytest.mark.parametrize(
    ("written", "is_rendered"), [("`${n + 2} days ago`", False), ("`$${n + 2}.50`", True)]
)
def test_a_list_is_rendered_for_new_values_but_not_for_rewritten_dates(site, written, is_rendered):
    rows = "".join(
        f"<li><h3>{name}</h3><b>2024-03-{day} 12:00</b>" for day, name in enumerate(apps.NAMES, 10)
    )
    script = f"document.querySelectorAll('b').forEach((b, n) => (b.innerHTML = `<i>${{{written}}}</i>`))"
    assert auto(site, f"<ul>{rows}</ul><script>{script}</script>").fetch.render is is_rendered


def test_a_list_that_came_whole_is_not_rendered_for_what_scripts_add_beside_it(site):
    added = json.dumps("Ask our assistant anything about delivery and returns. " * 6)
    recipe = auto(site, f"<ul>{ROWS}</ul><p id=chat></p><script>chat.textContent = {added}</script>")
    assert not recipe.fetch.render and recipe.next is None


@pytest.mark.parametrize(
    ("after", "tried"),
    [
        ("<p>Showing 12 of 90</p><button>Show more</button>", "Show more"),
        ("<form action=/order><input name=card><button>Next</button></form>", None),
        ("<p><b>1 of 3</b><button><svg></svg></button></p>", None),
        ("<div><p><i>1</i><i>2</i><span></span></p><button><svg></svg></button></div>", None),
        ("<p class=calendar><i>1</i><i>2</i><button><svg></svg></button></p>", None),
        ("<form action=/order><p><i>1</i><i>2</i><button><svg></svg></button></p></form>", None),
        (f"{'<p>About us</p>' * 12}<button>Show more</button>", None),
        (
            "<p class=pager><b>1</b><button title='Next 5 Pages'>•••</button><button>Next</button></p>",
            "Next",
        ),
    ],
)
def test_only_a_button_at_the_list_that_submits_nothing_is_tried(after, tried):
    page = Page.from_bytes(f"<meta charset=utf-8><ul>{ROWS}</ul>{after}".encode(), "http://shop.example/")
    rules = buttons_to_try(page, page.xpath("//li"))
    assert [page.xpath(rule.xpath)[0].text for rule in rules[:1]] == ([tried] if tried else [])


@pytest.mark.parametrize(
    ("opens", "link", "render"),
    [(apps.ROUTER, "/goods/", True), (apps.DRAWER, "/api/goods/", None), (apps.MODAL, None, None)],
    ids=["router", "drawer", "modal"],
)
def test_a_click_that_reveals_an_address_or_a_request_is_not_repeated(site, opens, link, render):
    site.routes["/"] = apps.app(opens)
    columns, paging = (Column("Name", "h3"),), ClickPaging("//button")
    recipe = Recipe(start=(site.url(),), rows="//li", columns=columns, next=paging, render=True, fetch=FETCH)
    request = Request(site.url())
    with own_renderer(FETCH, recipe.start, request) as browser:
        [shown] = browser.sample(request, recipe, 1)
    below = (
        plan_row_click(request, shown, recipe, 0, shown.page.xpath("//li/a")[0], threading.Event())
        .accept()
        .follow
    )
    made = Level(link=f"concat('{site.url(link)}', id)", render=render) if link else Level(click=".//a")
    assert below == made
