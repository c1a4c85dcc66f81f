import pytest
from hypothesis import HealthCheck, event, given, settings, strategies as st

from pagepluck.core.document.page import Page
from pagepluck.core.extract import tree_pruning
from pagepluck.core.extract.level_rows import extract_rows
from pagepluck.core.extract.paging_requests import next_request
from pagepluck.core.extract.reachable_nodes import reachable_selector
from pagepluck.core.extract.tree_pruning import TreeBuilder
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Request
from pagepluck.core.recipe.row_rules import SiblingRows, TableRows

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
ENDS += ["/following-sibling::text()[1]", "/following-sibling::*[1][self::p]", "/preceding-sibling::*[1]"]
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
        kinds = [TableRows("//tr" + rng.choice(TESTS)), SiblingRows(path(rng, ""))]
        rows = rng.choice([None, path(rng, ""), path(rng, ""), *kinds])
        xpath = path(rng, rng.choice([".", ".", ""])) + rng.choice(ENDS)
        take = rng.choice(["text", "link", "image", "html", "@class"])
        columns = [Column("value", xpath, take, join=rng.choice([None, "|"]))]
        if rows:
            columns.append(Column("row", ".", cell=2 if isinstance(rows, TableRows) else None))
        level = Level(rows=rows, columns=tuple(columns), next=rng.choice([None, path(rng, "")]))
        if reachable_selector(level):
            return level


def read(source, level, keep):
    page = Page.from_bytes(source.encode(), "http://127.0.0.1/")
    if keep:
        page = page.but(build_html=TreeBuilder(level).build)
    return extract_rows(page, level), level.next and next_request(page, level.next, Request(page.url))


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_pruned_and_whole_trees_give_equal_rows(rng):
    source = markup(rng) + markup(rng)
    for _ in range(10):
        level = provable_level(rng)
        whole = read(source, level, None)
        event(f"has values: {any(row[0] for row in whole[0])}")
        assert read(source, level, reachable_selector(level)) == whole, (source, level)


def style_rule(rng):
    def part():
        name = rng.choice([*TAGS, ".ab", ".c", "#c", "*", "p.ab"])
        tests = (
            ":first-child",
            ":nth-child(2n + 1)",
            ":empty",
            ":not(:last-child)",
            ":has(> a)",
            ":only-of-type",
        )
        return name + rng.choice([*tests, *[""] * 8, ":not(.ab:first-child *)"])

    selector = part() + "".join(
        rng.choice([" ", " ", ">", " + ", "~"]) + part() for _ in range(rng.randrange(3))
    )
    return selector + rng.choice(
        ["{display:none}", "{display:none}", "{display:block}", "::after{content:'%'}"]
    )


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_styles_that_look_at_siblings_give_equal_rows_too(rng):
    body = markup(rng) + markup(rng)
    for _ in range(10):
        source = f"<style>{style_rule(rng)}{style_rule(rng)}</style>{body}"
        level = Level(rows=f"//{rng.choice(TAGS)}{rng.choice(TESTS[:7])}", columns=(Column("value", "."),))
        assert read(source, level, True) == read(source, level, False), (source, level)


@pytest.mark.parametrize(("rule", "is_pruned"), [("b:first-child", True), ("li:first-child b", False)])
def test_only_a_style_that_looks_at_pruned_siblings_needs_the_whole_tree(rule, is_pruned):
    source = f"<style>{rule}{{display:none}}</style><h1>a</h1><ul><li>b<li class=row><b>c</b>d</ul>"
    root = TreeBuilder(Level(rows="//li[@class='row']", columns=(Column("a", "."),))).build(source)
    assert (root.find(".//h1") is None) == is_pruned


@pytest.mark.parametrize(
    "xpath",
    [
        "//dd[@class='sku']",
        "//th[.='ISBN']/following-sibling::td[1]",
        "//div[contains(concat(' ',@class,' '),' x ')]//h1 | //h2/text()",
        "//dt[normalize-space()='SKU']/following-sibling::*[1][self::dd]",
        "//strong[normalize-space()='Date']/following-sibling::text()[1]",
        "(//p[@id='a'])[1]/@title",
    ],
)
def test_usual_selectors_prune_the_rest(xpath):
    page = Page.from_bytes(b"<nav><a>Menu</a></nav><h1>Title</h1>")
    page = page.but(build_html=TreeBuilder(Level(columns=(Column("a", xpath),))).build)
    assert page.xpath("//nav") == []


@pytest.mark.parametrize(
    "level",
    [
        Level(columns=(Column("a", "//b/.."),)),
        Level(columns=(Column("a", "//*[.='x']"),)),
        Level(columns=(Column("a", "(//p[a])[1] = (head[a])[1]"),)),
        Level(columns=(Column("a", "json(//script)/a"),)),
        Level(columns=(Column("a", take="main"),)),
        Level(rows="//li", columns=(Column("a", "preceding::h2[1]"),)),
        Level(rows="//li", columns=(Column("a", regex="x"),)),
        Level(rows=SiblingRows("//dt"), columns=(Column("a", "following::dd"),)),
    ],
)
def test_other_selectors_leave_the_tree_whole(level):
    assert reachable_selector(level) is None


def test_a_label_inside_an_element_that_xml_forbids_keeps_its_neighbours():
    level = Level(columns=(Column("a", "//b/following-sibling::*[1]"),))
    assert read("<p><x@y><b>Label</b></x@y><i>value</i>", level, reachable_selector(level))[0] == [("value",)]


def test_a_pruned_image_keeps_the_sources_of_its_picture():
    level = Level(columns=(Column("Photo", "//img", take="image"),))
    page = Page.from_bytes(b"<picture><source srcset=/a.png><img src=data:x></picture>", "http://shop.test/")
    page = page.but(build_html=TreeBuilder(level).build)
    assert extract_rows(page, level) == [("http://shop.test/a.png",)]


SOUP = [*TAGS, *ODD_TAGS, "b", "b", "a", "font", "span", "table", "select", "option", "form", "button"]
SOUP += ["script", "title", "picture", "selectedcontent", "textarea", "noscript", "math", "caption", "nobr"]
SOUP += ["colgroup", "body", "html", "frameset", "head", "h1"]


def soup(rng):
    """Tags that open and close at random, so that the parser has much to move."""
    names = [*TAGS * 2, *rng.sample(SOUP, 8)]
    pieces = [rng.choice(["", "<!doctype html>", "<div>" * rng.choice([0, 0, 0, 505])])]
    for number in range(rng.randint(10, 60)):
        name = rng.choice(names)
        opening = f"<{name}{rng.choice(ATTRIBUTES).format(number)}>"
        pieces.append(
            rng.choice([opening] * 4 + [f"</{name}>"] * 3 + [f"t{number}"] * 3 + ["<!--<p>-->", " "])
        )
    return "".join(pieces)


def lone_level(rng):
    while True:
        xpath = path(rng, "") + rng.choice(ENDS) if rng.random() < 0.5 else "//" + rng.choice(SOUP[:20])
        if rng.random() < 0.2:
            xpath = f"//{rng.choice(SOUP)}{rng.choice(['/', '//'])}{rng.choice(TAGS)}"
        level = Level(
            columns=(Column("value", xpath, rng.choice(["text", "link", "image", "html", "@class"])),)
        )
        if reachable_selector(level):
            return level


def read_lean(source, level):
    page = Page.from_bytes(source.encode(), "http://127.0.0.1/", "text/html; charset=utf-8")
    page = page.but(build_html=TreeBuilder(level).build)
    return extract_rows(page, level), page.language


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_a_parse_that_ends_early_gives_the_rows_of_the_whole_page(monkeypatch, rng):
    source = "<html>" + rng.choice([soup, soup, markup])(rng) + soup(rng)
    for _ in range(10):
        level = lone_level(rng)
        whole = read(source, level, None)[0], None
        for length in rng.sample(range(len(source)), 5):
            monkeypatch.setattr(tree_pruning, "_FIRST_LENGTH", length)
            assert read_lean(source, level) == whole, (source, length, level)


FILLER = "<div>more</div>" * 2000


@pytest.mark.parametrize(
    ("start", "end", "xpath", "value"),
    [
        ("<p>first</p><div>", "", "//p", "first"),
        ("<p>one ", " two", "//p[not(div)]", "one"),
        ("<li>one ", "<b>two</b>", "//li/b", "two"),
        ("<table><tr><td><p>in</p>", "</td><p>before</p>", "//p", "before"),
        ("<b><span><div><p>moved</p>", "</b><span><p>stays</p>", "//span//p", "stays"),
        ("<a href=x>link</a>", "<BASE href=/far/>", "//a", "http://127.0.0.1/far/x"),
        ("<a href=x>link</a><b><base href=/far/>", "", "//a", "http://127.0.0.1/far/x"),
        ("<html id=all>text", "", "//*[@id='all']/body/text()", "text"),
        ("<p>first</p>", "<p>last</p>", "(//p)[last()]", "last"),
    ],
)
def test_what_comes_late_in_a_long_page_still_counts(start, end, xpath, value):
    level = Level(columns=(Column("a", xpath, "link" if "href" in start else "text"),))
    assert read_lean(f"<html>{start}{FILLER}{end}", level)[0] == [(value,)]


def test_parsing_ends_after_the_values_once_it_is_known_where_they_are():
    trees = TreeBuilder(Level(columns=(Column("a", "//p"),)))
    source = f"{FILLER[:12000]}<p>first</p>{FILLER}<p>second</p>"
    assert [len(trees.build(source).findall(".//p")) for _ in range(7)] == [2] * 5 + [1, 1]
