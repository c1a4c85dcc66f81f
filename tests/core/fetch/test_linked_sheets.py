import openpyxl
import pytest

from pagepluck.core import Column, Fetch, Level, Recipe, run
from pagepluck.core.inputs.preview_client import PreviewClient
from sites.server import Reply, Site

FETCH = Fetch(delay=0)
PRICE = Column("Price", "//p[@class='price']", visible=True)
FILLER = "<div>More of the page</div>" * 1000


def css(text):
    return Reply(text, content_type="text/css")


def prices(site, tmp_path, pages=1, fetch=FETCH):
    starts = tuple(site.url(f"/shop/{number}") for number in range(pages))
    summary = run(Recipe(start=starts, columns=(PRICE,), fetch=fetch), tmp_path / "a.xlsx", workers=1)
    assert summary.complete
    return [cell for (cell,) in openpyxl.load_workbook(tmp_path / "a.xlsx").active.values][1:]


def test_run_and_preview_read_linked_and_imported_sheets_once(tmp_path):
    def page(seen):
        return f'<link rel=stylesheet href="../a.css"><h1>{seen.path}</h1><p class=price><b>9</b>10.00</p>'

    sheets = {"/a.css": css("@import 'css/b.css';"), "/css/b.css": css(".price b{display:none}")}
    with Site({"*": page, "/robots.txt": Reply(status=404), **sheets}) as site:
        assert prices(site, tmp_path, 3) == ["10.00"] * 3
        assert [seen.path for seen in site.log].count("/a.css") == 1
        opened = PreviewClient(FETCH, (site.url("/shop/0"),)).open(site.url("/shop/0"), Level(), 0)
        assert Recipe(columns=(PRICE,)).extract(opened.page) == [{"Price": "10.00"}]


@pytest.mark.parametrize(
    "markup",
    [
        "<style>h1 + p b{display:none}</style><h1>A</h1><p class=price><b>9</b>10.00</p>" + FILLER,
        f"<p class=price><b>9</b>10.00</p>{FILLER}<style>b{{display:none}}</style>",
        f"<body><p class=price><b>9</b>10.00</p>{FILLER}<link rel=stylesheet href=/a.css>",
        f"<p class=price hidden>9</p>{FILLER}<p class=price>10.00</p>",
    ],
    ids=["by a sibling", "by a late sheet", "by a late link", "the first match"],
)
def test_building_less_of_a_page_misses_nothing_that_is_hidden(tmp_path, markup):
    with Site({"/shop/0": markup, "/a.css": css("b{display:none}")}) as site:
        assert prices(site, tmp_path) == ["10.00"]


def test_a_page_waits_for_its_own_sheet_but_not_for_a_missing_or_forbidden_one(tmp_path):
    answers = iter([Reply(status=503), css("b{display:none}")])
    links = "".join(f'<link rel=stylesheet href="/{name}.css">' for name in ("late", "gone", "private"))
    routes = {
        "/shop/0": f"{links}<p class=price><b>9</b>10.00</p>",
        "/late.css": lambda seen: next(answers),
        "/robots.txt": Reply("User-agent: *\nDisallow: /private", content_type="text/plain"),
    }
    with Site(routes) as site:
        assert prices(site, tmp_path) == ["10.00"]
        assert "/private.css" not in [seen.path for seen in site.log]


def test_a_sheet_in_its_own_address_is_read_and_an_extensions_is_not_missed(tmp_path):
    addresses = ("data:text/css,b%7Bdisplay:none%7D", "chrome-extension://abc/a.css")
    links = "".join(f'<link rel=stylesheet href="{address}">' for address in addresses)
    with Site({"/shop/0": f"{links}<p class=price><b>9</b>1<i class=k>0</i>.00</p>"}) as site:
        assert prices(site, tmp_path) == ["10.00"]


@pytest.mark.browser
def test_a_rendered_page_has_its_sheets_too(tmp_path):
    markup = "<link rel=stylesheet href=/a.css><p class=price></p><script>document.querySelector('p')"
    markup += ".innerHTML = '<b>9</b>10.00'</script>"
    with Site({"/shop/0": markup, "/a.css": css("b{display:none}")}) as site:
        assert prices(site, tmp_path, fetch=FETCH.but(render=True)) == ["10.00"]


def test_the_summary_counts_the_hidden_rows_that_were_taken():
    with Site({"/": "<ul><li>a<li>b<li hidden>c<li hidden>a</ul>"}) as site:
        level = {"rows": "//li", "columns": (Column("Name", "."),), "hidden_rows": "distinct"}
        summary = run(Recipe(start=(site.url("/"),), fetch=FETCH, **level), None)
    assert summary.rows == 3
    assert any("folded away: 1." in remark for remark in summary.remarks)


def without_a_sheet(cell, answer, **changes):
    page = f"<link rel=stylesheet href=/a.css><link rel=stylesheet href=/b.css><p class=cost>{cell}</p>"
    with Site({"/": page, "/a.css": answer, "/b.css": css(".sign{color:red}")}) as site:
        columns = (PRICE.but(xpath="//p"),)
        return run(Recipe(start=(site.url("/"),), columns=columns, fetch=FETCH, **changes), None)


@pytest.mark.parametrize(
    "answer",
    [Reply(status=404), Reply(status=503, headers={"Retry-After": "0"}), "<h1>Oops", css("@import 'c.css';")],
)
def test_a_figure_that_a_missing_sheet_may_change_is_not_saved(answer):
    summary = without_a_sheet("$<b class=k>9</b>10.00", answer)
    assert (summary.rows, summary.complete) == (0, False)
    assert ".css did not arrive" in summary.failures[0].reason
    assert without_a_sheet("$<b class=k>9</b>10.00", answer, verify=False).complete


@pytest.mark.parametrize(
    ("cell", "saved", "is_remarked"),
    [
        ("$10.00", "$10.00", False),
        ("<i class=sign>$</i>10.00", "$10.00", False),
        ("$10<sup>50</sup>", "$10.50", False),
        ("<i class=sr-only>Price </i>$<b class='x d-none'>9</b>10.00", "$10.00", False),
        ("<i class='d-none d-md-inline'>Oak</i>", "Oak", False),
        ("Oak <i class=k>new</i>", "Oak new", True),
    ],
)
def test_a_missing_sheet_is_mentioned_only_where_it_may_matter(cell, saved, is_remarked):
    summary = without_a_sheet(cell, Reply(status=404))
    assert summary.complete and list(summary.table.rows()) == [(saved,)]
    assert any("“Price” may hold text" in note for note in summary.notes) == is_remarked


def test_a_saved_page_without_its_sheet_is_not_told_to_retry(tmp_path):
    link = "<link rel=stylesheet href=a_files/a.css>"
    (tmp_path / "a.html").write_text(f"{link}<p class=price>$1<i class=k>9</i>0.00</p>")
    summary = run(Recipe(start=(str(tmp_path / "a.html"),), columns=(PRICE,)), tmp_path / "a.xlsx")
    assert "Save the page again" in next(iter(summary.failures)).reason
