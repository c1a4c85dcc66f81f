import pytest

from pagepluck.core import Page, find_next, learn_next
from pagepluck.core.extract.paging_requests import next_request
from pagepluck.core.infer.pagination.second_page_check import check_next
from pagepluck.core.recipe.paging_rules import ClickPaging, CounterPaging, FormPaging
from pagepluck.core.recipe.requests import Request

SITE = "https://shop.example"
LAST = 23


def page_of(body, path="/list"):
    return Page.from_bytes(f"<!doctype html><meta charset=utf-8>{body}".encode(), url=SITE + path)


def opaque(number):
    """An address that says nothing of the order of pages."""
    return "/list/" + "".join(chr(97 + number * k * 7 % 26) for k in (1, 2, 3))


def link(number, text, attributes=""):
    return f'<a href="{opaque(number)}" {attributes}>{text}</a>' if 1 <= number <= LAST else ""


def window(n):
    return range(max(1, n - 2), min(LAST, n + 2) + 1)


def block(n):
    first = (n - 1) // 10 * 10 + 1
    return range(first, min(LAST, first + 9) + 1)


def numbers(n, shown, current="<b>{}</b>", item="{}", text="{}"):
    return " ".join(item.format(current.format(k) if k == n else link(k, text.format(k))) for k in shown)


def blocks(n, back, on):
    return link(block(n)[0] - 1, back) + numbers(n, block(n)) + link(block(n)[-1] + 1, on)


def items(n, mark):
    return "".join(f"<li {mark if k == n else ''}>{link(k, k)}</li>" for k in window(n))


PAGERS = {
    "previous takes its place": lambda n: f"<p>{link(n - 1, 'Previous')}{link(n + 1, 'Next')}</p>",
    "one class for both": lambda n: (
        link(n - 1, "‹", "class=prevnext") + link(n + 1, "Next", "class=prevnext")
    ),
    "arrows": lambda n: (
        f"<p class=pager>{link(1, '«')}{link(n - 1, '‹')}{link(n + 1, '›')}{link(LAST, '»')}</p>"
    ),
    "pictures": lambda n: (
        "<p class=pages>"
        + link(n - 1, "<img src=/i/btn_prev.gif>")
        + link(n + 1, "<img src=/i/btn_next.gif>")
    ),
    "alt text": lambda n: (
        link(n - 1, "<img src=a.gif alt=Zurück>") + link(n + 1, "<img src=b.gif alt=Weiter>")
    ),
    "icons": lambda n: (
        "<nav class=pagination>"
        + link(n - 1, "<i class='fa fa-angle-left'></i>")
        + numbers(n, window(n))
        + link(n + 1, "<i class='fa fa-angle-right'></i>")
    ),
    "aria label": lambda n: link(n + 1, "<svg></svg>", f"aria-label='Go to next page, page {n + 1}'"),
    "a count in the text": lambda n: (
        link(n - 1, "Previous 20") + link(n + 1, f"Next {min(20, 45 - 2 * n)} results")
    ),
    "older": lambda n: link(n + 1, "« Older posts") + link(n - 1, "Newer posts »"),
    "bold number": lambda n: f"<p>{numbers(n, window(n))}</p>",
    "bare number": lambda n: f"<p>Page {n} of {LAST}: {numbers(n, window(n), '[{}]', text='[{}]')}</p>",
    "number in a span": lambda n: f"<div><span>Pages</span>{numbers(n, window(n), '<span>{}</span>')}</div>",
    "active item": lambda n: f"<ul>{items(n, 'class=active')}</ul>",
    "aria current": lambda n: f"<ul>{items(n, 'aria-current=page')}</ul>",
    "unlinked item": lambda n: f"<ul class=pages>{numbers(n, window(n), '{}', '<li>{}</li>')}</ul>",
    "cells": lambda n: f"<table><tr>{numbers(n, window(n), '<font>{}</font>', '<td>{}</td>')}</table>",
    "with both ends": lambda n: f"<p>{numbers(n, sorted({1, *window(n), LAST}))}</p>",
    "show all": lambda n: f"<p class=pages>{numbers(n, window(n))} <a href=/all>Show all</a></p>",
    "blocks with dots": lambda n: f"<div>{blocks(n, '...', '...')}</div>",
    "next skips a block": lambda n: f"<div class=paging>{blocks(n, '이전', '다음')}</div>",
    "next block outside the numbers": lambda n: (
        f"<div class=paging><span>{numbers(n, block(n))}</span>"
        + link(block(n)[-1] + 1, "<img src=btn_next10.gif>")
    ),
    "above and below": lambda n: f"<p class=pages>{numbers(n, window(n))}</p>" * 2,
}
CLUTTER = (
    "<div class=carousel><a class=next href=#slides>Next</a></div><a href=/post/2>Next post</a>"
    "<a href=/deals>Next day delivery</a><a href=https://ads.example/>Next</a>"
)


def listing(pager, n):
    rows = "".join(f"<p>Item {n}-{k}</p>" for k in range(3 if n == LAST else 5))
    return page_of(f"<main>{rows}{pager(n)}</main><footer><a href=/about>About</a></footer>", opaque(n))


def walk(pager, rule):
    visited = [1]
    while len(visited) <= LAST:
        page = listing(pager, visited[-1])
        request = next_request(page, rule, Request(page.url))
        if request is None:
            break
        visited.append(next((n for n in range(1, LAST + 1) if request.url == SITE + opaque(n)), request.url))
    return visited


@pytest.mark.parametrize("learned_on", [1, 7])
@pytest.mark.parametrize("style", PAGERS)
def test_a_rule_visits_every_page_once_in_order(style, learned_on):
    rule = learn_next(listing(PAGERS[style], learned_on))
    assert rule is not None
    assert walk(PAGERS[style], rule) == list(range(1, LAST + 1)), rule


@pytest.mark.parametrize("style", PAGERS)
def test_the_last_page_has_no_next(style):
    assert find_next(listing(PAGERS[style], LAST)) is None


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Next »",
            "Nächste Seite",
            "Page suivante",
            "Siguiente",
            "Próxima página",
            "Successiva",
            "Volgende",
        ),
        *("Następna", "Další", "Sonraki", "Следующая →", "Далі", "Επόμενη", "التالي", "הבא", "अगला", "ถัดไป"),
        *(
            "Trang sau",
            "Berikutnya",
            "下一页",
            "下一頁",
            "次へ",
            "次のページ",
            "次の20件",
            "다음",
            "Seuraava",
        ),
    ],
)
def test_languages(text):
    assert find_next(page_of(f"{CLUTTER}<a href=/a>Home</a><a href=/b>{text}</a>")) == SITE + "/b"


@pytest.mark.parametrize(
    "body",
    [
        CLUTTER,
        "<p class=pager><a href=/a>Previous</a> <a>Next</a> <span class=next>Next</span></p>",
        "<nav>" + "<a href=/a>Shop</a>" * 4 + "<a href=/more>Load more</a></nav>",
        "<li class=disabled><a href=/x>Next</a></li>",
        "<a href=/list>Next</a>",
        "<a href=/a>Home</a> <a href=/b>»</a>",
        "<p>Show <b>10</b> <a href=?n=20>20</a> <a href=?n=50>50</a></p>",
        "".join(
            f"<p>Topic <span><a href=/t{k}>1</a> <a href=/t{k}?page=2>2</a></span></p>" for k in range(4)
        ),
        "<p>Topic <span class=pagenav><a href=/t>1</a> <a href=/t?page=2>2</a></span></p>",
        "<table class=calendar><tr><td>1<td><a href=/day/2>2</a><td><a href=/day/3>3</a></table>",
        "<p>As Ann says,<sup><a href=#n1>1</a></sup><sup><a href=#n2>2</a></sup></p>",
    ],
)
def test_what_is_no_next_link(body):
    assert learn_next(page_of(body)) is None


def test_a_next_that_leads_to_newer_posts_is_backwards():
    body = "<a href=/blog/page/4>« Previous Entries</a> <a href=/blog/page/2>Next Entries »</a>"
    assert find_next(page_of(body, "/blog/page/3")) == SITE + "/blog/page/4"


@pytest.mark.parametrize("text", ["2", "3"])
def test_a_click_on_any_number_means_every_page(text):
    page = listing(PAGERS["bold number"], 1)
    rule = learn_next(page, page.xpath(f"//a[.='{text}']/text()")[0])
    assert walk(PAGERS["bold number"], rule) == list(range(1, LAST + 1))


def test_a_click_teaches_words_that_are_not_known():
    def pager(n):
        return f"<p>{link(n - 1, 'Blaenorol')}{link(n + 1, '<b>Nesaf</b>')}</p>"

    page = listing(pager, 1)
    assert walk(pager, learn_next(page, page.xpath("//b")[0])) == list(range(1, LAST + 1))


def test_numbers_that_all_look_alike_are_counted():
    page = page_of("<p class=pages>" + "".join(f"<a href=?page={n}>{n}</a>" for n in (1, 2, 3)))
    assert learn_next(page) == CounterPaging("page")


@pytest.mark.parametrize(
    ("control", "kind"),
    [
        ("<button name=page value=2>Next</button>", FormPaging),
        ("<input type=submit name=go value='Next >'>", FormPaging),
        ("<a href=\"javascript:__doPostBack('grid','Page$Next')\">Next</a>", FormPaging),
        ("<button type=button>Load more</button>", ClickPaging),
        ("<a href='#' onclick='more()'>Next</a>", ClickPaging),
        ("<a>Next ›</a>", ClickPaging),
        ("<div class=load-more>Load more</div>", ClickPaging),
        ("<span onclick='more()'>Next</span>", ClickPaging),
    ],
)
def test_a_click_on_a_button(control, kind):
    page = page_of(f"<form method=post class=pager><input type=hidden name=state value=1>{control}</form>")
    [button] = page.xpath("//form/*[last()]")
    rule = learn_next(page, button)
    assert isinstance(rule, kind)
    assert page.xpath(rule.xpath) == [button]
    assert learn_next(page) == rule
    assert find_next(page) is None


def test_postback_numbers_follow_the_marked_one():
    def grid(n):
        cell = "<a href=\"javascript:__doPostBack('grid','Page${0}')\">{0}</a>"
        cells = "".join(f"<td>{f'<span>{k}</span>' if k == n else cell.format(k)}</td>" for k in (1, 2, 3))
        return page_of(f"<form method=post><table><tr>{cells}</table></form>")

    rule = learn_next(grid(1))
    assert isinstance(rule, FormPaging)
    assert b"Page%243" in next_request(grid(2), rule, Request(SITE)).body
    assert next_request(grid(3), rule, Request(SITE)) is None


def test_a_rule_that_turns_back_on_page_two_is_mended():
    pager = PAGERS["previous takes its place"]
    mended = check_next(listing(pager, 1), listing(pager, 2), "//main/p[last()]/a[1]")
    assert walk(pager, mended) == list(range(1, LAST + 1))


def test_a_first_page_with_a_link_of_its_own_is_mended():
    def pager(n):
        return link(2, "All events") if n == 1 else link(n + 1, "Next")

    mended = check_next(listing(pager, 1), listing(pager, 2), "//a[.='All events']")
    assert walk(pager, mended) == list(range(1, LAST + 1))


def test_a_good_rule_is_kept_also_when_page_two_is_the_last():
    pager = PAGERS["previous takes its place"]
    for n in (1, LAST - 1):
        assert check_next(listing(pager, n), listing(pager, n + 1), "//a[.='Next']") == "//a[.='Next']"


def test_a_circle_and_a_way_back_are_refused():
    assert check_next(page_of("<a href=/b>B</a>", "/a"), page_of("<a href=/a>A</a>", "/b"), "//a") is None
    third, second = (page_of(f"<a href=?page={n - 1}>Back</a>", f"/?page={n}") for n in (3, 2))
    assert check_next(third, second, "//a") is None


@pytest.mark.parametrize(
    "control",
    [
        """<form method=post><a href="javascript:__doPostBack('grid$next','')">Next</a></form>""",
        "<form method=post><input type=hidden name=p value=2><input type=submit value=Next></form>",
        """<button onclick="location.href='?page=2'">Next</button>""",
        "<a href='javascript:go(2)'>下一页</a><script>function go(n){location.href='/list?page='+n}</script>",
    ],
)
def test_a_lone_next_without_a_plain_address_is_found(control):
    page = page_of(control)
    request = next_request(page, learn_next(page), Request(page.url))
    assert request.method == "POST" or request.url == f"{SITE}/list?page=2"


def test_the_next_of_a_form_that_asks_something_is_no_paging():
    assert learn_next(page_of("<form method=post><input name=street><button>Next</button></form>")) is None


def test_a_postback_in_each_of_many_rows_does_not_hide_next():
    row = """<li><input type=hidden name=id><a href="javascript:__doPostBack('row','')">More</a>"""
    page = page_of(f"<form method=post>{row * 3000}</form><a href='?page=2'>Next</a>")
    assert find_next(page) == f"{SITE}/list?page=2"


@pytest.mark.parametrize(
    "pager",
    [
        lambda n, link: "".join(link(to, to) for to in (1, 2, 3) if to != n),
        lambda n, link: "".join(
            f"<span>{text}</span>" if to == n else link(to, text)
            for to, text in enumerate(("1-50", "51-100", "101-120"), 1)
        ),
        lambda n, link: (
            "".join(f"<b>{to}</b>" if to == n else link(to, to) for to in (1, 2, 3))
            + "<button class=next>Next</button>"
        ),
    ],
    ids=["the shown number is left out", "ranges of rows", "a scripted Next beside links"],
)
def test_numbers_whose_links_add_a_parameter_lead_through_every_page(pager):
    def page(number):
        links = pager(number, lambda to, text: f"<a href='?page={to}&amp;sort=name'>{text}</a> ")
        url = "http://shop.example/" + (f"?page={number}&sort=name" if number > 1 else "")
        return Page.from_bytes(f"<div class=paging>{links}</div>".encode(), url)

    rule = learn_next(page(1))
    assert [[link.get("href") for link in page(number).xpath(rule)] for number in (1, 2, 3)] == [
        ["?page=2&sort=name"],
        ["?page=3&sort=name"],
        [],
    ]


def test_a_list_of_two_pages_keeps_its_link_and_gets_no_counter():
    first = page_of("<p class=pager><b>1</b> <a href=?page=2>2</a> <a href=?page=2>Next</a></p>")
    last = page_of("<p class=pager><a href=/list>1</a> <b>2</b></p>", "/list?page=2")
    assert check_next(first, last, "//a[.='Next']") == "//a[.='Next']"


def test_the_rows_own_read_more_links_are_no_next_page():
    posts = "".join(f"<div><h2>Post</h2><a href=/p{n}.html>Read more ...</a></div>" for n in (4, 3, 2, 1))
    assert learn_next(page_of(posts, "/blog.html")) is None
