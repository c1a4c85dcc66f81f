import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Page, Recipe, demo, run
from pagepluck.core.cli import main
from pagepluck.core.convert.sitemap_importer import import_sitemap
from pagepluck.core.demo.book_data import books
from pagepluck.core.errors import RecipeError
from pagepluck.core.recipe.paging_rules import ClickPaging, ScrollPaging
from sites.catalogue import QUICK, all_names, listing, names_on
from sites.saved import saved_rows
from sites.server import Site
from sites.sitemaps import selector, write_sitemap

START = "http://127.0.0.1/"


@pytest.fixture
def convert(tmp_path):
    return lambda *selectors, start=START, **more: import_sitemap(
        write_sitemap(tmp_path, start, *selectors, **more)
    )


def rows_on(html, recipe):
    return [tuple(row.values()) for row in recipe.extract(Page.from_bytes(html.encode(), START))]


def crawled(recipe, tmp_path):
    assert run(recipe.but(fetch=QUICK), tmp_path / "out.jsonl").complete
    return saved_rows(tmp_path / "out.jsonl")


def test_the_command_converts_a_shop_with_paging_and_detail_pages(tmp_path):
    with demo.serve() as url:
        path = write_sitemap(
            tmp_path,
            [url],
            selector("pages", "Link", "nav.pager a", "_root", "pages", multiple=True),
            selector("book", "Element", "article.book", "_root", "pages", multiple=True),
            selector("title", "Link", "h3 a", "book"),
            selector("cover", "Image", "> img", "book"),
            selector("isbn", "Text", "th:contains('ISBN') + td", "title"),
        )
        assert main(["import", str(path), "-o", str(tmp_path / "shop.toml")]) == 0
        recipe = Recipe.load(tmp_path / "shop.toml")
        rows = crawled(recipe, tmp_path)
    assert [column.name for column in recipe.all_columns] == ["title", "title-href", "cover-src", "isbn"]
    assert rows == [(b.title, url + b.path[1:], url + b.cover[1:], b.isbn) for b in books()]


def numbered(page, current):
    return "".join(current.format(n) if n == page else f'<li><a href="/{n}">{n}</a>' for n in range(1, 5))


@pytest.mark.parametrize(
    "pager",
    [
        lambda page: numbered(page, "<li><b>{}</b>"),
        lambda page: numbered(page, '<li class="active"><a href="#">{}</a>') + '<li><a href="/4">»</a>',
        lambda page: f'<li><a href="/{max(page - 1, 1)}">back</a><li><a href="/{min(page + 1, 4)}">on</a>',
        lambda page: (
            f'<li><a href="/1">first</a><li><a href="/{min(page + 1, 4)}">Next</a><li><a href="/4">end</a>'
        ),
    ],
)
@pytest.mark.parametrize(
    "paging",
    [
        selector("pages", "Pagination", "ol a", "_root", "pages", paginationType="auto"),
        selector("pages", "Link", "ol a", multiple=True),
    ],
)
def test_a_selector_of_all_the_page_links_reaches_every_page(convert, tmp_path, pager, paging):
    with Site({f"/{n}": listing(names_on(n), f"<ol>{pager(n)}</ol>") for n in range(1, 5)}) as site:
        name = selector("name", "Text", "ul a", "_root", "pages", multiple=True)
        recipe, notes = convert(paging, name, start=site.url("/1"))
        assert crawled(recipe, tmp_path) == [(name,) for name in all_names(4)]
    assert "only the next page is opened" in notes[0]


def test_a_range_and_a_list_of_links(convert, tmp_path):
    routes = {f"/{n}": listing(names_on(n)) for n in (1, 2)} | {"*": lambda seen: f"<h1>{seen.path}</h1>"}
    with Site(routes) as site:
        links = selector("item", "Link", "li a", multiple=True)
        recipe, _ = convert(links, selector("path", "Text", "h1", "item"), start=site.url("/[1-2]"))
        assert [row[::2] for row in crawled(recipe, tmp_path)] == [(n, f"/item/{n}") for n in all_names(2)]


@pytest.mark.parametrize(
    ("kind", "css", "more", "values"),
    [
        ("Text", "_parent_", {}, ("No. 12-34 aa red blue",)),
        ("Text", "p", {"regex": r"(\d+)-(\d+)"}, ("12-34",)),
        ("Text", "p", {"regex": r"(?<l>[a-z])\1"}, ("aa",)),
        ("Text", "p", {"regex": r"\d+", "multiple": None}, ("12",)),
        ("Text", "p", {"regex": "none"}, (None,)),
        ("HTML", "p", {}, ("No. <b>12-34</b> aa",)),
        ("HTML", "p", {"regex": r"\d+"}, ("12",)),
        ("HTML", "p", {"regex": r"^No.*$"}, ("No. <b>12-34</b> aa",)),
        ("ElementAttribute", "p", {"extractAttribute": "data-id"}, ("7",)),
        ("Group", "i", {"extractAttribute": "title"}, ("red, blue", "r, b")),
    ],
)
def test_each_kind_of_value(convert, kind, css, more, values):
    html = '<li><p data-id="7">No. <b>12-34</b> aa</p> <i title="r">red</i> <i title="b">blue</i></li>'
    recipe, notes = convert(
        selector("row", "Element", "li", multiple=True), selector("v", kind, css, "row", **more)
    )
    assert [tuple(cell and " ".join(cell.split()) for cell in row) for row in rows_on(html, recipe)] == [
        values
    ]
    assert not notes


@pytest.mark.parametrize(
    ("html", "header", "data"),
    [
        ("<thead>{}</thead>{}", "thead tr", "tbody tr"),
        ("{}{}", "tr:nth-of-type(1)", "tr:nth-of-type(n+2)"),
        ("{}{}", "tr:has(th)", "tr:gt(0)"),
        ("<tr><th>Title{}{}", "tbody > tr:eq(1)", "tr:gt(1)"),
    ],
)
def test_a_table_s_columns_are_found_by_their_headers(convert, html, header, data):
    body = html.format(
        "<tr><th><th>Unit&nbsp;price<th>It's<th>Skip", "<tr><td>1<td>5<td>a<td>x<tr><td>2<td>6<td>b"
    )
    columns = [
        {"header": "It's", "name": "Name", "extract": True},
        {"header": "Unit price", "name": "Price", "extract": True},
        {"header": "Skip", "name": "Skip", "extract": False},
        {"header": "Absent", "name": "Absent", "extract": True},
    ]
    table = selector(
        "t",
        "Table",
        "table",
        multiple=True,
        columns=columns,
        tableHeaderRowSelector=header,
        tableDataRowSelector=data,
    )
    recipe, _ = convert(selector("title", "Text", "h1"), table)
    assert rows_on(f"<h1>T</h1><table>{body}</table>", recipe) == [
        ("T", "a", "5", None),
        ("T", "b", "6", None),
    ]


@pytest.mark.parametrize("outer", ["section", "main > *", "body main section:lt(9), aside"])
def test_nested_lists_give_a_row_for_each_inner_element_and_lose_no_outer_one(convert, outer):
    recipe, _ = convert(
        selector("group", "Element", outer, multiple=True),
        selector("heading", "Text", "h2", "group"),
        selector("item", "Element", "li", "group", multiple=True),
        selector("name", "Text", "_parent_", "item"),
    )
    groups = ("<h2>A</h2><ul><li>1<li>2</ul>", "<h2>B</h2>", "<ul><li>3</ul>")
    html = "<main>" + "".join(f"<section>{group}</section>" for group in groups)
    assert rows_on(html, recipe) == [("A", "1"), ("A", "2"), ("B", None), (None, "3")]


def test_a_single_element_narrows_what_is_under_it(convert):
    recipe, _ = convert(selector("box", "Element", "div"), selector("p", "Text", "p", "box", multiple=True))
    assert rows_on("<p>0</p><div><p>1<p>2</div><div><p>3</div>", recipe) == [("1",), ("2",)]


def test_scrolling_and_clicking_become_paging_and_steps(convert):
    name = selector("name", "Text", "b", "_root", "rows")
    scrolled, _ = convert(selector("rows", "ElementScroll", "li", multiple=True), name)
    assert (scrolled.next, scrolled.rows, len(scrolled.columns)) == (ScrollPaging(), "//li", 1)
    more = selector(
        "rows", "ElementClick", "li", multiple=True, clickElementSelector="#more", clickType="clickMore"
    )
    banner = selector("banner", "ElementClick", "body", clickElementSelector="#ok")
    clicked, notes = convert(more, name, banner)
    assert clicked.next == ClickPaging("//*[@id = 'more']")
    assert [step.xpath for step in clicked.steps] == ["//*[@id = 'ok']"]
    assert not notes


@pytest.mark.browser
def test_numbered_buttons_are_clicked_in_turn(convert, tmp_path):
    page = """<ul></ul><div id="pages"></div><script>function show(page) {
      document.querySelector("ul").innerHTML = `<li>${page}a<li>${page}b`;
      pages.innerHTML = [1, 2, 3].map(
        (n) => `<button class="${n == page ? "active" : ""}" onclick="show(${n})">${n}</button>`).join("");
    } show(1)</script>"""
    rows = selector("rows", "ElementClick", "li", multiple=True, clickElementSelector="#pages button")
    with Site({"/": page}) as site:
        recipe, _ = convert(rows, selector("name", "Text", "_parent_", "rows"), start=site.url("/"))
        assert crawled(recipe, tmp_path) == [(page + row,) for page in "123" for row in "ab"]


def test_whatever_is_not_converted_is_named(convert):
    recipe, notes = convert(
        selector("rows", "Element", "li", multiple=True),
        selector("kept", "Link", "a", "rows"),
        selector("detail", "Text", "h1", "kept"),
        selector("second link", "Link", "a.b", "rows"),
        selector("under it", "Text", "h1", "second link"),
        selector("second list", "Element", "div", multiple=True),
        selector("in it", "Text", "p", "second list"),
        selector("popup", "PopupLink", "a", "rows"),
        selector("no css", "Text", "", "rows"),
        selector("bad css", "Text", "p:visible", "rows"),
        selector("bad regex", "Text", "p", "rows", regex="("),
        selector("orphan", "Text", "p", "nobody"),
    )
    assert [column.name for column in recipe.all_columns] == ["kept", "kept-href", "detail"]
    assert [note.split('"')[1] for note in notes] == [
        *(
            "second link",
            "under it",
            "second list",
            "in it",
            "popup",
            "no css",
            "bad css",
            "bad regex",
            "orphan",
        )
    ]


def test_passwords_scripts_and_local_files_stay_behind(convert):
    setup = {"enabled": True, "actions": [{"type": "passwordInput", "selector": "#p", "value": "hunter2"}]}
    imported = convert(
        selector("title", "Text", "h1"),
        selector("script", "Script", "h1", script="steal()"),
        start=["http://ann:hunter2@127.0.0.1/a", "file:///notes.html", "INSERT_URL_HERE"],
        websiteStateSetup=setup,
    )
    assert imported.recipe.start == ("http://127.0.0.1/a",)
    assert "hunter2" not in repr(imported)
    assert "steal" not in repr(imported)
    assert len(imported.notes) == 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_read(tmp_path, encoding):
    path = write_sitemap(tmp_path, START, selector("NAME", "Text", "h1"))
    path.write_text(path.read_text().replace("NAME", "名称"), encoding)
    assert import_sitemap(path).recipe.columns[0].name == "名称"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not valid JSON"), ("[1]", "not a Web Scraper sitemap"), ('{"selectors": []}', "no selector")],
)
def test_a_bad_file_is_explained_and_no_recipe_is_written(tmp_path, capsys, text, cause):
    (tmp_path / "bad.json").write_text(text)
    assert main(["import", str(tmp_path / "bad.json"), "-o", str(tmp_path / "r.toml")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "r.toml").exists()


KINDS = ["Text", "Link", "Image", "Group", "Element", "ElementScroll", "ElementClick", "Pagination", "Table"]
SHAPES = st.tuples(
    st.sampled_from(KINDS),
    st.sampled_from(["p", "> a", "_parent_", "li:first, b", "div p", ""]),
    st.lists(st.sampled_from(["_root", "_root", *"01234"]), min_size=1, max_size=2),
    st.booleans(),
)


@given(shapes=st.lists(SHAPES, min_size=1, max_size=6))
def test_in_any_tree_each_value_gets_a_column_or_a_note(tmp_path_factory, shapes):
    selectors = [
        selector(str(n), kind, css, *parents, multiple=many, clickElementSelector="button")
        for n, (kind, css, parents, many) in enumerate(shapes)
    ]
    try:
        recipe, notes = import_sitemap(write_sitemap(tmp_path_factory.mktemp("any"), START, *selectors))
    except RecipeError as error:
        assert "no selector that gives a column" in str(error)
        return
    rows_on("<div><p><a>x</a></p></div>", recipe)
    named = {column.name[0] for column in recipe.all_columns} | {note[1] for note in notes}
    assert {str(n) for n, shape in enumerate(shapes) if shape[0] in ("Text", "Image", "Group")} <= named


def test_a_selector_with_no_type_is_named(convert):
    imported = convert(
        selector("name", "Text", "h1", "_root"), {**selector("odd", "Text", "p", "_root"), "type": ""}
    )
    assert imported.notes == ('"odd" is left out, because it has no type.',)
