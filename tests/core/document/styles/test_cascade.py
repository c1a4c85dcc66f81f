import pytest

from pagepluck.core import Page
from pagepluck.core.document.element_text import is_omitted_from_text, visible_text
from pagepluck.core.document.styles.media_queries import matches_desktop
from pagepluck.core.document.styles.page_sheets import linked_addresses
from pagepluck.core.extract.extractors.registry import extract_value

SR_ONLY = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)"


def text(css, markup):
    page = Page.from_bytes(f"<style>{css}</style><main id=m><div id=it>{markup}</div></main>".encode())
    return extract_value(page, page.xpath("//*[@id='it']")[0], "text")


@pytest.mark.parametrize(
    "css",
    [
        ".k{display:none}",
        "/* } */ B.k { DISPLAY: NONE }",
        "main b{visibility:hidden}",
        "html body main div b{display:none}",
        "#m > div > b:first-child{display:none}",
        "[data-x='a{b']{display:none}",
        r".md\:k{display:none}",
        ".k{display:none!important} #it .k{display:inline}",
        ".k{display:inline} .k{display:none}",
        "@media (min-width:768px){.k{display:none}}",
        ".k{display:none} @media print, (max-width:47.9em){.k{display:inline}}",
        ".k{display:none} @layer base{#it .k{display:inline}}",
        "@layer b, a; @layer a{.k{display:none}} @layer b{.k{display:inline}}",
        "@supports (display:grid){main{& .k{@media (width >= 48rem){display:none}}}}",
        ".k{display:none} div:hover .k, .k:focus-visible{display:inline}",
        f".k:not(:focus){{{SR_ONLY}}}",
        "b{position:absolute} .k{left:-9999px}",
        ".k{font-size:0}",
        ".k{opacity:0}",
        ".k{max-height:0;overflow:hidden}",
        ":root{--d: none} .k{display:var(--d)}",
        ".k{visibility:var(--unset, hidden)}",
        ".k{display:inline-block;width:0;overflow:hidden}",
        "b{font-size:2em} .k{font:0/0 a}",
        "@font-face{font-family:x} ::unknown{color:red} :is(.k, .j){display:none}",
    ],
)
def test_what_a_sheet_hides_is_left_out(css):
    assert text(css, """<b class="k md:k" data-x="a{b">9</b>10.00""") == "10.00"


@pytest.mark.parametrize(
    "css",
    [
        ".k{display:none} main .k{display:inline}",
        ".k{opacity:0} main .k{opacity:1}",
        "div{opacity:0}",
        ".k{max-height:0;overflow:hidden} main .k{max-height:9em}",
        ":root{--d:none} main{--d:inline} .k{display:var(--d, none)}",
        "nav{--d:none} .k{display:var(--d)}",
        "@media (max-width:600px){.k{display:none}}",
        "@media print{.k{display:none}}",
        "nav .k, i + .k, .k.j, .k:hover{display:none}",
        "body div main b{display:none}",
        ".k::before{display:none}",
        ".k{left:-9999px}",
        ".k{font-size:0.8em}",
        ".k{font-size:0px} @media (min-width:768px){.k{font:bold 14px serif}}",
        "#it{font-size:0} .k{font-size:14px}",
        "@keyframes k{to{visibility:hidden}} .k{{{{",
    ],
)
def test_what_a_desktop_shows_stays(css):
    assert text(css, '<b class="k">9</b>10.00') == "910.00"


@pytest.mark.parametrize(
    ("css", "markup", "expected"),
    [
        ('b::before{content:"-"}', "<b>0.8%</b>", "-0.8%"),
        (r'b:before{content:"\2212"}', "<b>8</b>", "−8"),
        ('div::before{content:"$"} div::after{content:attr(id)}', "5", "$5it"),
        ('b::after{content:"Sold out"}', "<b></b>", "Sold out"),
        ('b::before{content:"- "}', "<b>5 kg</b>", "5 kg"),
        ('b+b::before{content:"-"}', "<b>a </b><b>5</b>", "a 5"),
        (r'b::before{content:"\f005"} i::after{content:"5";font-family:Icons}', "<b></b><i></i>a", "a"),
        ("b::after{content:attr(title);position:absolute}", '<b title="Tip"></b>a', "a"),
        ("b{display:block}", "<b>1</b><b>220</b>", "1\n220"),
        (f"b{{{SR_ONLY}}}", "<i></i><b>In stock</b>", "In stock"),
        (".was{text-decoration:line-through}", '<b class="was">$9.00</b>', "$9.00"),
        (".a{text-decoration:line-through}", '<b class="a">$9.00</b> <b>$7.00</b>', "$7.00"),
        ("b{display:inline}", "<b hidden>a</b><i hidden>b</i>", "a"),
    ],
)
def test_the_text_is_what_a_reader_takes(css, markup, expected):
    assert text(css, markup) == expected


def test_a_rule_that_hides_the_content_until_a_script_runs_is_ignored():
    cards = '<li><div class="reveal">A long description of a thing</div>' * 5
    source = (
        f"<style>.reveal,.badge{{visibility:hidden}}</style><h1>Shop</h1><b class=badge>New</b><ul>{cards}"
    )
    page = Page.from_bytes(source.encode())
    assert [is_omitted_from_text(page.xpath(path)[0]) for path in ("//div", "//b")] == [False, True]


def test_linked_sheets_count_only_when_the_page_has_them():
    source = b"""<link rel=Stylesheet href="a.css?x=1&amp;y"><link rel=stylesheet media=print href=p.css>
    <style>@import url("b.css") screen;</style><p><b>1</b><i>2</i>3 spreadsheets"""
    assert linked_addresses(source) == ["a.css?x=1&y", "b.css"]
    page = Page.from_bytes(source)
    styled = page.but(style_sheets={"a.css?x=1&y": "b{display:none}", "b.css": "i{display:none}"})
    assert [visible_text(each.xpath("//p")[0])[:3] for each in (page, styled)] == ["123", "3 s"]


@pytest.mark.parametrize(
    ("query", "holds"),
    {
        "only screen and (min-width: 992px) and (max-width: 1399.98px)": True,
        "not all and (min-width: 640px)": False,
        "(600px <= width < 900px)": False,
        "((max-width: 100px) or (hover: hover))": True,
        "(prefers-color-scheme: dark)": False,
        "not print": True,
    }.items(),
)
def test_media_queries_are_those_of_a_desktop(query, holds):
    assert matches_desktop(query) == holds


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('Oak <span class="tip">From managed forests</span>', "Oak"),
        ("Oak<dialog>Sure?</dialog><div popover>Tip</div>", "Oak"),
        ("<details><summary>Oak</summary>Hard<p>wood</p></details>", "Oak"),
        ("<details open><summary>Oak</summary>Hard</details><dialog open>wood</dialog>", "Oak\nHard\nwood"),
    ],
)
def test_what_is_yet_to_be_opened_is_left_out(markup, expected):
    assert text(".tip{position:absolute;opacity:0}", markup) == expected


@pytest.mark.parametrize(
    ("css", "is_hidden"),
    [
        (".k{color:transparent}", True),
        (".k{color:rgba(0,0,0,0)}", True),
        (".k{color:#FFF}", True),
        ("main b{color:#fefefe} body{background:white;color:#333}", True),
        ("main{background:#123;color:#eee} .k{color:rgb(17 34 51)}", True),
        (".k{color:teal;background-color:teal}", True),
        (".k{color:#fff} #it .k{color:red}", False),
        (".k{color:#fff;background:red}", False),
        (".k{color:#fff} main{background:url(a.png) #fff}", False),
        (".k{color:#fff} main{background:url(a.png);background-color:#fff}", False),
        (".k{color:#fff} main{background:var(--brand)}", False),
        (".k{color:#fff} main{color:#eee}", False),
        (".k{color:#fff} div{position:absolute}", False),
        (".k{color:#fff} .k::before{background:red}", False),
        (".k{color:#fff} div:nth-child(odd){background:red}", False),
        (".k{color:#fff;text-shadow:0 0 2px #000}", False),
        (".k{color:transparent;background-image:linear-gradient(red,blue)}", False),
        ("*{color:transparent}", False),
    ],
)
def test_words_in_the_colour_of_their_background_are_left_out(css, is_hidden):
    assert text(css, '$<b class="k">9</b>10.00') == ("$10.00" if is_hidden else "$910.00")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('Oak <span style="color:white">cheap oak</span>', "Oak"),
        ('<table bgcolor="#eeeeee"><tr><td>1<font color="#EEE">7</font>2</table>', "12"),
        ('<span style="color:white">Oak</span>', "Oak"),
        ('<img src=a.png><span style="color:white">New</span> Oak', "New Oak"),
        ('<link rel=stylesheet href=a.css>Oak <span style="color:white">new</span>', "Oak new"),
    ],
)
def test_a_colour_in_the_markup_hides_only_where_the_background_is_known(markup, expected):
    assert text("", markup) == expected


def test_pages_that_share_a_sheet_and_classes_are_told_apart_by_their_other_names():
    css = ".k i, .k [data-x], .k [9x], #n {display:none}"
    for hidden in ("", "<i>9</i>", "<b data-x>9</b>", "<b id=n>9</b>", "<b hidden>9</b>", ""):
        assert text(css, f"<p class=k>{hidden}10</p>") == "10"
    assert text(css, "<p class=k><b style='color:red'>9</b>10</p>") == "910"
    assert text(css, "<p class=k><b style='display:none'>9</b>10</p>") == "10"


@pytest.mark.parametrize(
    ("css", "markup", "read"),
    [
        ("b{display:block}", "<b>Ann Lee</b><i>Editor</i>", "Ann Lee\nEditor"),
        ("i{display:block}", "Ann Lee<i>Editor</i>", "Ann Lee\nEditor"),
        ("#it{display:flex}", "<b>Ann Lee</b><i>Editor</i>", "Ann Lee Editor"),
        ("#it{display:flex}", "Ham<mark>mer</mark>", "Hammer"),
        ("b{display:block;float:left}", "<b>O</b>nce", "Once"),
        ("b{display:inline-block}", "<b>Ham</b><i>mer</i>", "Hammer"),
    ],
)
def test_words_that_a_style_sets_apart_do_not_run_together(css, markup, read):
    assert text(css, markup) == read
