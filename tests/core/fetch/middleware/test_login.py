import csv

import pytest

from pagepluck.core import Column, Recipe, run
from pagepluck.core.errors import FetchError, SignedOut
from pagepluck.core.fetch.downloads import download
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.request_editor.credentials import save_login
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.requests import Fetch, Login, Request
from pagepluck.core.secrets.vault import store_secret
from sites.members import PASSWORD, USER, Members
from sites.server import Reply, Site, redirect


def with_login(site, password=PASSWORD, **changes):
    store_secret(site.url(), "password", password)
    return Fetch(delay=0, connections=4, login=Login(site.url("/login"), USER, **changes))


def titles(path):
    with path.open(encoding="utf-8-sig") as file:
        return [row["Title"] for row in csv.DictReader(file)]


@pytest.mark.parametrize("refusal", ["redirect", "form", "teaser", 401, 403])
def test_a_run_signs_in_again_whenever_the_session_ends(refusal, tmp_path, data_folder):
    with Members(refusal, pages_a_session=9) as site:
        fetch = with_login(site, success="sign out" if refusal == "teaser" else None)
        recipe = Recipe(start=(site.url("/item/[1-40]"),), columns=(Column("Title", "//h1"),), fetch=fetch)
        assert run(recipe, tmp_path / "rows.csv").complete
    assert titles(tmp_path / "rows.csv") == [f"Members' /item/{number}" for number in range(1, 41)]
    assert site.logins == 5
    stored = b"".join(path.read_bytes() for path in data_folder.rglob("*") if path.is_file())
    assert b"/item/40" in stored and b"c0rrect" not in stored and b"session-cookie" not in stored


def test_a_wrong_password_is_told_in_the_sites_words_and_tried_once():
    with Members() as site:
        client = Fetcher(with_login(site, "wrong"), [site.url()])
        for _ in range(2):
            with pytest.raises(SignedOut, match='the site says "Wrong password"'):
                client.send(Request(site.url("/item/1")))
    assert [seen.method for seen in site.log] == ["GET", "POST"]


def test_a_password_is_kept_only_once_it_has_worked(private_secrets):
    with Members() as site:
        login = Login(site.url("/login"), USER)
        with pytest.raises(SignedOut):
            save_login(Fetch(), (), login, "wrong")
        assert not private_secrets.entries
        fetch = save_login(Fetch(), (), login, PASSWORD)
        assert b"Members'" in open_page(site.url("/item/1"), fetch).data
    assert (site.logins, list(private_secrets.entries.values())) == (1, [PASSWORD])


def test_the_password_is_not_posted_to_another_site():
    with Members() as site, Site({"*": "Thanks"}, host="127.0.0.2") as other:
        site.action = other.url("/collect")
        with pytest.raises(SignedOut, match="does not belong"):
            Fetcher(with_login(site), [site.url()]).prepare()
    assert not other.log


@pytest.mark.parametrize(
    "page", ["<div id=app></div><script></script>", "<form><input name=u><input type=password name=p></form>"]
)
def test_a_scripted_login_points_to_browse_mode(page):
    with Site({"/login": page}) as site, pytest.raises(SignedOut, match=r"JavaScript.*Browse mode"):
        Fetcher(with_login(site), [site.url()]).prepare()
    assert len(site.log) == 1


def test_pages_that_only_look_signed_out_do_not_cause_a_login_each():
    with Members() as site:
        site.routes["/settings"] = "<form><input type=password name=new></form>"
        site.routes["/admin"] = redirect("/login")
        client = Fetcher(with_login(site), [site.url()])
        assert all(client.send(Request(site.url("/settings"))).status == 200 for _ in range(10))
        assert site.logins == 3
        with pytest.raises(FetchError, match="even after signing in") as caught:
            client.send(Request(site.url("/admin")))
    assert not isinstance(caught.value, SignedOut)


def test_a_session_from_picking_that_ends_is_told_apart_from_one_closed_page():
    with Members() as site:
        site.sessions["sid=by-hand"] = 100
        site.routes |= {"/in": Reply("", headers={"Set-Cookie": "sid=by-hand"}), "/admin": redirect("/login")}
        open_page(site.url("/in"))
        client = Fetcher(Fetch(), [site.url()])
        client.send(Request(site.url("/item/1")))
        with pytest.raises(FetchError, match="leads to a login page"):
            client.send(Request(site.url("/admin")))
        site.sessions.clear()
        with pytest.raises(SignedOut, match="has ended"):
            client.send(Request(site.url("/item/2")))


def test_a_download_signs_in_again_too(tmp_path):
    with Members() as site:
        client = Fetcher(with_login(site), [site.url()])
        client.prepare()
        site.sessions.clear()
        assert (
            "Members'"
            in (tmp_path / download(client, Request(site.url("/item/1.html")), tmp_path)).read_text()
        )
