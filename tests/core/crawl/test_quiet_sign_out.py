"""A site that ends the session and goes on with the guests' prices."""

from itertools import count

import pytest

from pagepluck.core.recipe.requests import Login
from sites.catalogue import QUICK
from sites.server import Reply
from sites.store import DETAILS, Store

FORM = "<form method=post><input name=u><input type=password name=p><button>OK</button></form>"


def members_store(site, member, guest, lasts=3):
    """Each session lasts for a few list pages, with the members' prices."""
    store, sessions, left = Store(site), count(1), {"s=0": lasts}

    def page(seen):
        cookie = seen.headers["Cookie"]
        left[cookie] = left.get(cookie, 0) - 1
        shown = store.list_page(seen).replace("<nav>", f"{member if left[cookie] >= 0 else guest}<nav>")
        return shown if left[cookie] >= 0 else shown.replace(".50", ".99")

    def door(seen):
        if seen.method == "GET":
            return FORM
        left[cookie := f"s={next(sessions)}"] = lasts
        return Reply("Tervetuloa", headers={"Set-Cookie": cookie})

    site.routes |= {"/list": page, "/ovi-sisaan": door}
    return store


@pytest.mark.parametrize(
    ("member", "guest"),
    [("<a href=/logout>Ulos</a>", ""), ("<a href=/ulos>Ulos</a>", "<a href=/ovi-sisaan>Sisään</a>")],
)
def test_a_login_is_renewed(site, crawl, monkeypatch, member, guest):
    monkeypatch.setenv("PAGEPLUCK_SECRET_PASSWORD", "sesame-4")
    monkeypatch.setenv("PAGEPLUCK_SECRET_PASSWORD_SITE", site.base)
    store = members_store(site, member, guest)
    rows, summary = crawl(store.recipe(fetch=QUICK.but(login=Login(site.url("/ovi-sisaan"), "aino"))))
    assert summary.complete and [price[-3:] for _, price in rows] == [".50"] * 100


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("member", ["<form action=/konto/abmelden></form>", '<a href="/toka">Toka</a>'])
def test_a_session_from_cookies_pauses_the_run(site, crawl, workers, member):
    store = members_store(site, member, '<a href="/ingia">Ingia</a>')
    rows, summary = crawl(store.recipe(fetch=QUICK.but(cookies="s=0")), workers=workers)
    assert summary.halt.block_kind == "login" and [price[-3:] for _, price in rows] == [".50"] * 30


def test_pages_that_never_show_the_marks_are_no_sign_out(site, crawl):
    store = members_store(site, "<a href=/logout>Out</a>", "", lasts=1000)
    assert crawl(store.recipe(follow=DETAILS, fetch=QUICK.but(cookies="s=0")))[1].complete
