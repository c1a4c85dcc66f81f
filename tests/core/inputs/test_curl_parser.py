"""From a pasted command or block, through the recipe, to what the site receives."""

import json
import shlex

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Recipe
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.request_editor.recipe_conversion import apply_draft, draft_of, script_draft
from pagepluck.core.fetch.request_editor.request_draft import parse_pasted_fields, parse_pasted_headers
from pagepluck.core.inputs.curl_parser import read_curl
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.requests import Fetch, Request
from pagepluck.core.recipe.toml_file import recipe_text
from pagepluck.core.secrets.form_fields import RequestField, query_of, with_query
from sites.server import Site

BASH = r"""curl 'https://a.example/s?q=1%202' \
  -H 'accept: */*' -H 'Accept-Encoding: gzip' \
  -H 'content-type: application/json' \
  -b 'sid=1; b=2' \
  --data-raw $'{"q":"it\'s \u00fc & 100%"}' --compressed"""
WINDOWS = """curl ^"https://a.example/s?q=1^%^202^" ^\r
  -H ^"accept: */*^" ^\r
  -H ^"content-type: application/json^" ^\r
  -b ^"sid=1; b=2^" ^\r
  --data-raw ^"^{^\\^"q^\\^":^\\^"it's ü ^& 100^%^\\^"^}^\""""


def sent(draft, site):
    address, fetch = apply_draft(draft, Fetch())
    open_page(address, fetch)
    assert apply_draft(draft_of(address, fetch), fetch) == (address, fetch)
    return site.log[-1], recipe_text(Recipe(start=(address,), fetch=fetch))


@pytest.fixture
def site():
    with Site({"*": "<p>Fine"}) as served:
        yield served


@pytest.mark.parametrize("command", [BASH, WINDOWS], ids=["bash", "windows"])
def test_a_browsers_command(command):
    draft = read_curl(command)
    assert (draft.method, draft.address) == ("POST", "https://a.example/s?q=1%202")
    assert draft.headers == (RequestField("accept", "*/*"), RequestField("Cookie", "sid=1; b=2", secret=True))
    assert (json.loads(draft.body), draft.content_type) == ({"q": "it's ü & 100%"}, "application/json")


def test_a_typed_command():
    draft = read_curl("curl -sSLG -uann:pw --url a.example -d a=1 --data-urlencode 'b=x y' -o out.html -m 5")
    assert (draft.method, draft.address, draft.basic) == ("GET", "a.example?a=1&b=x+y", ("ann", "pw"))


@given(st.text())
def test_any_quoted_text_comes_through(text):
    assert (
        read_curl(f"curl a.example -H content-type:text/plain --data-raw {shlex.quote(text)} -s").body == text
    )


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("", "not a cURL"),
        ("curl -s", "no address"),
        ("curl 'a.example", "cut short"),
        ("curl a.example -d @notes.txt", "from the file"),
        ("curl -X DELETE a.example", "DELETE"),
    ],
)
def test_what_cannot_be_used(command, words):
    with pytest.raises(FetchError, match=words):
        read_curl(command)


def test_secrets_reach_the_site_and_not_the_recipe(site):
    command = f"""curl '{site.url("/?api_key=hush1&author=Ann&pageToken=2")}' -H 'Authorization: Bearer hush2'
      -H 'X-Shop: hush3' -b sid=hush4 -A Mine/1 -d 'q=%D6%D0&password=hush%265'"""
    seen, recipe = sent(read_curl(command, "gbk"), site)
    assert seen.target == "/?api_key=hush1&author=Ann&pageToken=2"
    assert seen.body == b"q=%D6%D0&password=hush%265"
    names = ("Authorization", "X-Shop", "Cookie", "User-Agent")
    assert [seen.headers[name] for name in names] == ["Bearer hush2", "hush3", "sid=hush4", "Mine/1"]
    assert "hush" not in recipe and "author=Ann&pageToken=2" in recipe and "中" in recipe


def test_a_token_in_json_from_a_pages_script(site):
    body = json.dumps({"page": 1, "auth": {"token": 'hush "ü"'}}).encode()
    draft = script_draft(Request(site.url(), "POST", body, "application/json"), {"X-Key": "hush"}, Fetch())
    address, fetch = apply_draft(draft, Fetch())
    open_page(address, fetch)
    assert (site.log[0].body, site.log[0].headers["X-Key"], fetch.send.repeat) == (body, "hush", True)
    assert "hush" not in repr(fetch)


def test_an_upload_needs_the_user_to_choose_its_file(site, tmp_path):
    (path := tmp_path / "list.csv").write_text("a,b")
    draft = read_curl(f"curl {site.url()} -F kind=books -F data=@{path}")
    with pytest.raises(FetchError, match="No file is chosen"):
        apply_draft(draft, Fetch())
    seen, recipe = sent(draft.but(files=(RequestField("data", str(path)),)), site)
    assert (
        b'name="kind"\r\n\r\nbooks' in seen.body
        and b'filename="list.csv"' in seen.body
        and b"a,b" in seen.body
    )
    assert "list.csv" not in recipe


@pytest.mark.parametrize(
    "text",
    ["q=green+tea&url=a%3Ab", "?q=green%20tea\nurl=a:b", "q: green tea\nurl: a:b", "q\ngreen tea\nurl\na:b"],
)
def test_a_pasted_block_of_fields(text):
    assert parse_pasted_fields(text) == (RequestField("q", "green tea"), RequestField("url", "a:b"))


@pytest.mark.parametrize(
    "text",
    [
        "GET / HTTP/1.1\nHost: a.example\nReferer: https://a.example/\nX-Key: 1",
        ":authority:\na.example\nReferer:\nhttps://a.example/\nX-Key:\n1",
        ":authority\na.example\nReferer\nhttps://a.example/\nX-Key\n1",
    ],
)
def test_a_pasted_block_of_headers(text):
    assert parse_pasted_headers(text) == (
        RequestField("Referer", "https://a.example/"),
        RequestField("X-Key", "1", secret=True),
    )


def test_editing_one_part_of_a_query_leaves_the_others_as_they_were():
    address = "https://a.example/?flag&a=%7e&page=1"
    *kept, _ = query_of(address, "utf-8")
    assert with_query(address, [*kept, RequestField("page", "[1-5]")], "utf-8") == address[:-1] + "[1-5]"
