import pytest
from hypothesis import given, strategies as st

from pagepluck.core.fetch.http.cookies import CookieJar


def after(url, *headers):
    jar = CookieJar()
    jar.receive(url, list(headers))
    return jar


@pytest.mark.parametrize(
    ("attributes", "url"),
    [
        ("Domain=.jobs.ch", "https://api.jobs.ch/"),
        ("Domain=", "https://www.jobs.ch/app/b"),
        ("Max-Age=", "https://www.jobs.ch/app/b"),
        ("Path=app", "https://www.jobs.ch/app/b"),
        ("expires=Mo, 05 Mai 2031 10:00:00 GMT", "https://www.jobs.ch/app"),
        ("Max-Age=60; Expires=Thu, 01-Jan-1970 00:00:01 GMT", "https://www.jobs.ch/app/"),
    ],
)
def test_an_odd_attribute_costs_no_cookie(attributes, url):
    path = "; Path=/" if "api" in url else ""
    assert after("https://www.jobs.ch/app/a", f"a=1; {attributes}{path}").header(url) == "a=1"


@pytest.mark.parametrize(
    ("header", "url"),
    [
        ("a=1; Domain=co.uk", "https://other.co.uk/"),
        ("a=1; Domain=other.co.uk", "https://other.co.uk/"),
        ("a=1", "https://sub.shop.co.uk/"),
        ("a=1; Secure", "http://shop.co.uk/"),
        ("a=1; Path=/app", "https://shop.co.uk/apple"),
        ("a=1; Expires=Thu, 01-Jan-1970 00:00:01 GMT", "https://shop.co.uk/"),
    ],
)
def test_a_cookie_goes_only_where_it_belongs(header, url):
    assert after("https://shop.co.uk/", header).header(url) is None


def test_a_host_with_no_dot_keeps_its_own_name():
    jar = after("http://intranet/", "a=1", "b=2; Domain=intranet")
    assert [cookie.domain for cookie in jar.of_site("http://intranet/")] == ["intranet", "intranet"]
    assert jar.header("http://intranet/") == "a=1; b=2"


def test_a_cookie_is_replaced_and_removed():
    jar = after("http://shop.example/", "a=1", "b=2", "a=3", "b=; Max-Age=0")
    assert [cookie[:2] for cookie in jar.snapshot()] == [("a", "3")]


@given(
    st.lists(st.sampled_from([*"=; -.9\r", "a", "Expires", "Max-Age", "Domain", "1 Jan 99999 1:1"])).map(
        "".join
    )
)
def test_no_header_raises_or_costs_another_cookie(header):
    sent = after("http://shop.example/", header, "z=1").header("http://shop.example/")
    assert "z=1" in sent and "\r" not in sent
