import pytest
from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st

from pagepluck.core.documents.page import Page
from pagepluck.core.extract.paging import next_request
from pagepluck.core.extract.prune import reach
from pagepluck.core.extract.table import extract_rows
from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level
from pagepluck.core.model.requests import Request
from pagepluck.core.model.rows import SiblingRows, TableRows

TAGS = ["div", "p", "a", "li", "td", "tr"]
ODD_TAGS = ["table", "template", "svg", "x@y", "o:p", "del", "base", "img"]
ATTRIBUTES = ["", ' class="ab"', ' class="c ab"', ' class="a\x01b"', ' id="c"', " hidden", ' href="/{}/"']
TESTS = [
    *("", "", "", "[@class='ab']", "[contains(@class,'ab')]", "[@id]", "[not(@id='c') and @class]", "[1]"),
    *(
        "[contains(concat(' ', normalize-space(@class), ' '), ' c ')]",
        "[starts-with(@id,'c')][2]",
        "[last()]",
    ),
    *("[@id='c' or @class='ab']", "[2][@class='ab']", "[a]", "[not(.//p)]", "[contains(., '1')]", "[../a]"),
    *("[following-sibling::p]", "[@id and//li]", "[count(//a) > 2]", "[not(@class='ab')]", "[@id!='c']"),
]
AXES = [
    "/",
    "//",
    "//",
    "/following-sibling::",
    "/preceding-sibling::",
    "/ancestor::",
    "/../",
    "/following::",
]
ENDS = ["", "", "", "", "/text()", "/@href", "/following-sibling::text()", " = //p", " | //li", " or .."]
ENDS += ["//text()/following-sibling::*[1]", "/text()[contains(.,'1')]/preceding-sibling::a"]


def markup(rng, depth=0):
    pieces = []
    for _ in range(rng.randint(1, 4)):
        tag, number = rng.choice(TAGS * 3 + ODD_TAGS), rng.randrange(100)
        inside = markup(rng, depth + 1) if depth < 3 and rng.random() < 0.8 else ""
        element = f"<{tag}{rng.choice(ATTRIBUTES).format(number)}>{number}{inside}</{tag}>t{number}"
        pieces.append(f"<table>{element}</table>" if tag in ("td", "tr") else element)
    return "".join(pieces)


def path(rng, start):
    axes = ["//" if start == "" else rng.choice(AXES), *rng.choices(AXES, k=rng.choice([0, 0, 1, 1, 2]))]
    steps = start + "".join(axis + rng.choice([*TAGS, "*"]) + rng.choice(TESTS) for axis in axes)
    return f"({steps})[2]" if rng.random() < 0.1 else steps


def provable_level(rng):
    while True:
        rows = rng.choice([None, path(rng, ""), path(rng, ""), TableRows("//tr" + rng.choice(TESTS))])
        xpath = path(rng, rng.choice([".", ".", ""])) + rng.choice(ENDS)
        take = rng.choice(["text", "link", "image", "html", "@class"])
        columns = [Column("value", xpath, take, join=rng.choice([None, "|"]))]
        if rows:
            columns.append(Column("row", ".", cell=2 if isinstance(rows, TableRows) else None))
        level = Level(rows=rows, columns=tuple(columns), next=rng.choice([None, path(rng, "")]))
        if reach(level):
            return level


def read(source, level, keep):
    page = Page.from_bytes(source.encode(), "http://127.0.0.1/")
    if keep:
        page.keep_only(keep)
    return extract_rows(page, level), level.next and next_request(page, level.next, Request(page.url))


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_pruned_and_whole_trees_give_equal_rows(rng):
    source = markup(rng) + markup(rng)
    for _ in range(10):
        level = provable_level(rng)
        whole = read(source, level, None)
        event(f"has values: {any(row[0] for row in whole[0])}")
        assert read(source, level, reach(level)) == whole, (source, level)


@pytest.mark.parametrize(
    "xpath",
    [
        "//dd[@class='sku']",
        "//th[.='ISBN']/following-sibling::td[1]",
        "//div[contains(concat(' ',@class,' '),' x ')]//h1 | //h2/text()",
        "(//p[@id='a'])[1]/@title",
    ],
)
def test_usual_selectors_prune_the_rest(xpath):
    page = Page.from_bytes(b"<nav><a>Menu</a></nav><h1>Title</h1>")
    page.keep_only(reach(Level(columns=(Column("a", xpath),))))
    assert page.xpath("//nav") == []


@pytest.mark.parametrize(
    "level",
    [
        Level(columns=(Column("a", "//b/.."),)),
        Level(columns=(Column("a", "//*[.='x']"),)),
        Level(columns=(Column("a", "json(//script)/a"),)),
        Level(columns=(Column("a", take="main"),)),
        Level(rows="//li", columns=(Column("a", "preceding::h2[1]"),)),
        Level(rows="//li", columns=(Column("a", regex="x"),)),
        Level(rows=SiblingRows("//dt"), columns=(Column("a", "."),)),
    ],
)
def test_other_selectors_leave_the_tree_whole(level):
    assert reach(level) is None


def test_a_pruned_image_keeps_the_sources_of_its_picture():
    level = Level(columns=(Column("Photo", "//img", take="image"),))
    page = Page.from_bytes(b"<picture><source srcset=/a.png><img src=data:x></picture>", "http://shop.test/")
    page.keep_only(reach(level))
    assert extract_rows(page, level) == [("http://shop.test/a.png",)]
