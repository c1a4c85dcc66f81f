import json

import pytest

from pagepluck.core import Page, PluckError
from pagepluck.core.extract.paging_requests import next_request
from pagepluck.core.recipe.paging_rules import CounterPaging, CursorPaging, FormPaging
from pagepluck.core.recipe.requests import FORM, Request

SITE = "https://shop.example"
HERE = Request(f"{SITE}/list")


def after(html, rule, request=HERE):
    return next_request(Page.from_bytes(html.encode(), request.url), rule, request)


def test_a_link_keeps_the_keyword_and_names_its_page():
    found = after("<a href='?p=2#top'>", "//a", HERE.but(keyword="tea"))
    assert found == Request(f"{SITE}/list?p=2", referer=HERE.url, keyword="tea")


def test_a_scripted_pages_route_is_kept():
    assert after("<a href='#/page/2'>", "//a").url == f"{SITE}/list#/page/2"


@pytest.mark.parametrize(
    "html", ["", "<a>", "<a href='#!'>", "<a href='#'>", "<a href='javascript:void(0)'>"]
)
def test_a_dead_link_ends_paging(html):
    assert after(html, "//a") is None


@pytest.mark.parametrize(
    ("rule", "now", "then"),
    [
        (CounterPaging("page"), "/list", "/list?page=2"),
        (CounterPaging("page"), "/list?q=%D6%D0&page=09&subpage=1", "/list?q=%D6%D0&page=10&subpage=1"),
        (CounterPaging("from", 0, 20), "/list?a", "/list?a&from=20"),
        (CounterPaging("/page/{}/"), "/blog/?a=1", "/blog/page/2/?a=1"),
        (CounterPaging("/page/{}/"), "/blog/page/9", "/blog/page/10"),
        (CounterPaging("list_{}.html"), "/2020/index.html", "/2020/list_2.html"),
    ],
)
def test_a_counter_in_the_address(rule, now, then):
    assert after("", rule, Request(SITE + now)).url == SITE + then


def test_a_counter_in_a_form_or_in_json():
    form = Request(HERE.url, "POST", b"q=%D6&page=1", FORM, once=True)
    assert after("", CounterPaging("page"), form) == form.but(
        body=b"q=%D6&page=2", referer=HERE.url, once=False
    )
    nested = Request(HERE.url, "POST", b'{"variables": {"page": 1, "size": "5"}}', "application/json")
    for name, variables in (("page", {"page": 2, "size": "5"}), ("size", {"page": 1, "size": "6"})):
        assert (
            json.loads(after("", CounterPaging(f"variables.{name}"), nested).body)["variables"] == variables
        )


def test_a_counter_that_is_no_number():
    with pytest.raises(PluckError, match="not a number"):
        after("", CounterPaging("page"), Request(f"{SITE}/?page=about"))


def test_a_cursor_goes_on_until_it_is_empty_or_stands_still():
    rule = CursorPaging("//next", "after")
    second = after('{"next": "a+b="}', rule)
    assert second.url == f"{SITE}/list?after=a%2Bb%3D"
    assert after('{"next": "a+b="}', rule, second) is None
    assert after('{"next": null}', rule, second) is None


def test_a_button_submits_its_form_as_a_browser_does():
    html = """<form id=f method=POST action=go>
    <input type=hidden name=page value=2><input name=off disabled>
    <input type=checkbox name=no><input type=checkbox name=yes checked>
    <input type=radio name=r value=b checked>
    <select name=s><option>a<option selected value=v>b</select>
    <textarea name=t>1\n2</textarea>
    <button name=move value=back>Back</button><button name=move value=on><b>Next</b></button></form>
    <input form=f name=outside value=ü>"""
    found = after(html, FormPaging("//b"))
    assert (found.method, found.url, found.content_type) == ("POST", f"{SITE}/go", FORM)
    assert found.body == b"page=2&yes=on&r=b&s=v&t=1%0D%0A2&move=on&outside=%C3%BC"


def test_a_form_between_a_tables_rows_keeps_its_fields():
    html = """<table><form action='/go?old=1'>
    <tr><td><input name=p value=2><input type=image name=n></form></table>"""
    assert after(html, FormPaging("//input[@name='n']")).url == f"{SITE}/go?p=2&n.x=1&n.y=1"


def test_an_asp_net_postback():
    html = """<form method=post><input type=hidden name=__EVENTTARGET>
    <input type=hidden name=__VIEWSTATE value=a/=>
    <a href="javascript:__doPostBack(&#39;grid&#39;,&#39;Page$2&#39;)">2</a>
    <input type=submit name=find></form>"""
    assert (
        after(html, FormPaging("//a")).body
        == b"__EVENTTARGET=grid&__VIEWSTATE=a%2F%3D&__EVENTARGUMENT=Page%242"
    )


def test_a_disabled_button_ends_paging():
    assert after("<form><button disabled>Next</button></form>", FormPaging("//button")) is None
