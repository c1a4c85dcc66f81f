"""Secrets go only to their own site, and the user's files to none that the user did not choose."""

import json
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import keyring
import pytest
from keyring.backends import fail

from pagepluck.core import Column, Recipe, run
from pagepluck.core.errors import FetchError, SecretError
from pagepluck.core.extract.links import link_request
from pagepluck.core.extract.paging_requests import next_request
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import browsing_jar
from pagepluck.core.fetch.request_editor.credentials import forget_session, remember_session, save_proxy
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.paging_rules import CursorPaging
from pagepluck.core.recipe.requests import FORM, Fetch, Pair, Request, Send
from pagepluck.core.secrets.redact import redact_addresses
from pagepluck.core.secrets.vault import find_secret, store_secret
from sites.server import Reply, Site, redirect

TOKEN = "t0ken-Of/The+Site"
SIGNED = Fetch(headers=(Pair("X-Api-Key", "{secret:key}"),), cookies="{secret:cookies}", basic_user="ann")


@pytest.fixture
def home():
    with Site({"*": "<p>Home"}) as site:
        for name, value in (("key", TOKEN), ("cookies", "sid=c00kie"), ("password", "pässword")):
            store_secret(site.url(), name, value)
        yield site


@pytest.fixture(params=["127.0.0.2", "127.0.0.1"], ids=["another host", "another port"])
def other(request):
    with Site({"*": "<p>Other"}, host=request.param) as site:
        yield site


def credentials(seen):
    return [seen.headers[name] for name in ("X-Api-Key", "Cookie", "Authorization")]


def test_secrets_follow_a_redirect_within_the_site_and_no_further(home, other):
    home.routes |= {"/a": redirect("/b"), "/b": redirect(other.url("/c"))}
    open_page(home.url("/a"), SIGNED)
    assert credentials(home.log[1]) == [TOKEN, "sid=c00kie", "Basic YW5uOnDDpHNzd29yZA=="]
    assert credentials(other.log[0]) == [None] * 3


def test_a_link_to_another_site_and_a_second_start_get_no_secret(home, other):
    for starts in ([home.url()], [home.url(), other.url()]):
        Fetcher(SIGNED, starts).send(Request(other.url(), referer=home.url("/private?id=5")))
        assert credentials(other.log[-1]) == [None] * 3
        assert other.log[-1].headers["Referer"] == home.url("/")


def test_a_recipe_cannot_ask_for_another_sites_secret(home, other):
    with pytest.raises(SecretError, match=f"No secret .* is kept for {other.base}"):
        Fetcher(SIGNED, [other.url(), home.url()]).prepare()
    with pytest.raises(SecretError):
        open_page(other.url("/?k={secret:key}"))
    assert not other.log


def test_a_secret_belongs_to_a_site_with_or_without_www_and_never_goes_unencrypted():
    store_secret("https://www.shop.example/login", "key", "1")
    assert find_secret("https://shop.example:443/", "key") == "1"
    for url in ("http://shop.example/", "https://a.shop.example/", "https://shop.example.test/"):
        assert find_secret(url, "key") is None


def test_a_variable_must_name_its_site(monkeypatch):
    monkeypatch.setenv("PAGEPLUCK_SECRET_API_KEY", "1")
    with pytest.raises(SecretError, match=r"PAGEPLUCK_SECRET_API_KEY_SITE=https://shop\.example"):
        Fetcher(Fetch(), []).secrets.value("https://shop.example/", "api_key")
    monkeypatch.setenv("PAGEPLUCK_SECRET_API_KEY_SITE", "shop.example")
    assert find_secret("https://shop.example/", "api_key") == "1"
    assert find_secret("https://other.example/", "api_key") is None


def test_with_no_keyring_a_secret_lasts_until_exit():
    keyring.set_keyring(fail.Keyring())
    assert store_secret("https://shop.example/", "key", "1") is False
    assert find_secret("https://shop.example/", "key") == "1"


def test_a_recipes_proxy_gets_neither_secrets_nor_the_browsing_cookies(home, other):
    with pytest.raises(SecretError, match="could read it"):
        open_page(home.url(), SIGNED.but(proxy=other.base))
    home.routes["/in"] = Reply("", headers={"Set-Cookie": "sid=1"})
    open_page(home.url("/in"))
    open_page(home.url(), Fetch(proxy=other.base))
    assert [credentials(seen) for seen in other.log] == [[None] * 3]


def test_a_proxys_password_is_kept_out_of_the_recipe(home, other):
    fetch = save_proxy(Fetch(), other.base.replace("//", "//ann:p%40ss@"))
    assert fetch.proxy == other.base.replace("//", "//ann@")
    open_page(home.url(), fetch)
    assert other.log[0].headers["Proxy-Authorization"] == "Basic YW5uOnBAc3M="


def test_a_body_is_not_sent_on_to_another_site(home, other):
    home.routes["/"] = redirect(other.url(), 307)
    with pytest.raises(SecretError):
        Fetcher(Fetch(), []).send(Request(home.url(), "POST", b"password=1", FORM))
    assert not other.log


def test_a_redirect_does_not_carry_a_token_to_another_site(home, other):
    home.routes["/out"] = lambda seen: redirect(other.url("/?" + seen.target.partition("?")[2]))
    with pytest.raises(SecretError) as caught:
        open_page(home.url("/out?k={secret:key}"))
    assert not other.log and "t0ken" not in str(caught.value)


def test_a_recipe_cannot_readdress_its_secrets_with_a_host_header(home):
    with pytest.raises(FetchError, match="Host"):
        open_page(home.url(), SIGNED.but(headers=(Pair("host", "other.example"),)))
    assert not home.log


def test_each_address_keeps_its_own_token(home):
    typed = [home.url(f"/?token={token}&key=chair") for token in ("hush-1", "hush-2", "hush-1")]
    kept = redact_addresses(typed)
    assert "hush" not in "".join(kept) and "key=chair" in kept[0]
    for address in kept:
        open_page(address)
    assert [home.url(seen.target) for seen in home.log] == typed
    signed = tuple(home.url(f"/?token={number}") for number in range(50))
    assert redact_addresses(signed) == signed


@pytest.mark.parametrize(
    "typed",
    [
        [f"http://127.0.0.1:{8000 + n}/?token=hush-{n}" for n in range(30)],
        [f"http://127.0.0.1/?api_key=hush-{n}" for n in range(30)],
        [*(f"http://127.0.0.1/{n}" for n in range(2000)), "http://127.0.0.1/?a=1&token=hush"],
    ],
    ids=["one for each site", "many keys", "late in the list"],
)
def test_a_users_keys_are_found_in_any_list(typed):
    kept = redact_addresses(typed)
    assert len(kept) == len(typed) and "hush" not in "".join(kept)
    assert redact_addresses(kept) == kept


def test_a_typed_address_gets_its_own_key_and_nothing_of_the_recipes(home, other):
    [typed] = redact_addresses([other.url("/?api_key=hush")])
    open_page(typed, Fetch(headers=(Pair("X-Api-Key", "spelled out"),)), [home.url()])
    assert other.log[0].query == {"api_key": "hush"} and not any(credentials(other.log[0]))


def test_a_pages_link_cannot_call_up_a_secret(home):
    Fetcher(SIGNED, [home.url()]).send(Request(home.url("/?say={secret:password}"), referer=home.url()))
    assert home.log[0].query == {"say": "{secret:password}"}


def test_an_echoed_token_pages_on_and_reaches_no_file(home, tmp_path, data_folder):
    def listing(seen):
        assert seen.query["key"] == TOKEN
        page = int(seen.query["page"])
        following = seen.target.replace(f"page={page}", f"page={page + 1}")
        return f'<p>Row {page}</p><a href="{following}">Next</a>' if page < 3 else Reply("", 404)

    home.routes["/list"] = listing
    columns = (Column("Row", "//p"), Column("Link", "//a", take="link"))
    start = (home.url("/list?key={secret:key}&page=1"),)
    summary = run(
        Recipe(start=start, columns=columns, next="//a", fetch=Fetch(delay=0)), tmp_path / "rows.csv"
    )
    assert summary.rows == 2
    files = [path for folder in (tmp_path, data_folder) for path in folder.rglob("*") if path.is_file()]
    assert len(files) > 1
    assert not any(b"t0ken" in path.read_bytes() for path in files)
    assert "t0ken" not in repr(summary)


def test_signing_in_while_picking_signs_in_the_run_and_can_be_remembered(home):
    home.routes["/in"] = Reply("", headers={"Set-Cookie": "sid=42; HttpOnly"})
    open_page(home.url("/in"))

    def cookie(fetch):
        Fetcher(fetch, [home.url()]).send(Request(home.url()))
        return home.log[-1].headers["Cookie"]

    assert cookie(Fetch()) == "sid=42"
    fetch = remember_session(Fetch(), home.url())
    browsing_jar().clear()
    assert (cookie(Fetch()), cookie(fetch), fetch.cookies) == (None, "sid=42", "{secret:browsing_session}")
    assert forget_session(fetch, home.url()) == Fetch()
    assert find_secret(home.url(), "browsing_session") is None


class TestLocalFiles:
    @pytest.fixture
    def saved(self, tmp_path):
        (tmp_path / "site").mkdir()
        for name in ("private.html", "site/1.html", "site/2.html", "site/notes.txt"):
            (tmp_path / name).write_text(f"<p>{name}</p>")
        return tmp_path / "site" / "1.html"

    def test_a_web_page_reads_none_by_link_or_redirect(self, home, saved):
        home.routes["/a"] = redirect(saved.as_uri())
        client = Fetcher(Fetch(), [home.url(), str(saved)])
        link = link_request(client.send(Request(home.url())).page(), saved.as_uri())
        for request in (link, Request(home.url("/a"))):
            with pytest.raises(FetchError, match=r"not read|not a web address"):
                client.send(request)

    def test_a_saved_page_leads_only_to_the_pages_beside_it(self, saved):
        client = Fetcher(Fetch(), [str(saved)])
        page = client.send(Request(saved.as_uri())).page()
        assert client.send(link_request(page, page.absolute("2.html"))).data == b"<p>site/2.html</p>"
        for address in ("../private.html", "%2e%2e/private.html", "notes.txt"):
            with pytest.raises(FetchError, match="not read"):
                client.send(link_request(page, page.absolute(address)))

    def test_a_selector_cannot_send_a_files_text_away(self, home, saved, tmp_path):
        saved.write_text(f'<p>private</p><a href="{home.url("/written")}">Shop</a>')
        for link, paths in ((f"concat('{home.url()}?', //p)", []), ("//a", ["/written"])):
            below = Level(link=link, columns=(Column("Far", "//p"),))
            recipe = Recipe(start=(str(saved),), follow=below, fetch=Fetch(robots=False))
            run(recipe, tmp_path / "rows.csv")
            assert [seen.target for seen in home.log] == paths
        assert "Referer" not in home.log[0].headers

    def test_a_recipe_cannot_choose_the_file_to_upload(self, home, saved):
        with pytest.raises(SecretError):
            open_page(home.url(), Fetch(send=Send(files=(Pair("photo", str(saved)),))))
        assert not home.log


@pytest.mark.parametrize(
    ("kind", "body", "read"),
    [
        ("text/xml", "<key>{secret:key}</key>", lambda sent: ElementTree.fromstring(sent).text),
        ("application/json", '["{secret:key}"]', lambda sent: json.loads(sent)[0]),
        (FORM, "key={secret:key}", lambda sent: parse_qsl(sent.decode())[0][1]),
        ("text/plain", "{secret:key}", bytes.decode),
    ],
)
def test_a_secret_arrives_whole_in_each_kind_of_body(home, kind, body, read):
    store_secret(home.url(), "key", value := 'R&D <"ü"> *+')
    open_page(home.url(), Fetch(send=Send(body=body, content_type=kind)))
    assert read(home.log[-1].body) == value


def test_a_selector_cannot_send_a_signed_in_pages_text_away(home, other):
    client = Fetcher(SIGNED, [home.url()])
    page = client.send(Request(home.url())).page()
    by_link = next_request(page, f"concat('{other.url()}?', //p)", Request(home.url()))
    by_cursor = next_request(page, CursorPaging("//p", "text"), Request(other.url()))
    for request in (by_link, by_cursor):
        with pytest.raises(SecretError, match="made up"):
            client.send(request)
    assert not other.log
    assert Fetcher(Fetch(), [home.url()]).send(by_link).status == 200
