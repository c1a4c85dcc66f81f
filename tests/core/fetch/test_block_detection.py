import pytest

from pagepluck.core import Column, Page, Recipe, run
from pagepluck.core.fetch.block_detection import empty_page_error
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.requests import Fetch
from sites.server import Reply, Site

CHALLENGE = (
    "<title>Just a moment...</title><h1>Verify that you are human</h1><script src=/challenge.js></script>"
)
SHELL = "<title>Shop</title><div id=root></div><script src=/app.js></script>"
WORDS = "<p>A long review of the book goes here.</p>" * 30


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Reply("No", 403), "does not say why"),
        (Reply(CHALLENGE, 503), "check for robots"),
        (Reply("", 403, {"cf-mitigated": "challenge"}), "check for robots"),
        (CHALLENGE, "check for robots"),
        (SHELL, "JavaScript"),
        ("<form><input name=u><input type=password name=p></form>", "asks for a login"),
    ],
)
def test_a_block_is_told_in_plain_words_and_is_never_a_success(answer, words, tmp_path):
    with Site({"/": answer}) as site:
        recipe = Recipe(start=(site.url(),), columns=(Column("Title", "//h1"),), fetch=Fetch(delay=0))
        summary = run(recipe, tmp_path / "rows.csv")
    assert (summary.complete, summary.rows, site.hits("/")) == (False, 0, 1)
    assert words in repr(summary)


def test_an_ordinary_page_with_a_captcha_in_a_form_is_no_block():
    with Site({"/": f"<title>I, Robot</title>{WORDS}<div class=g-recaptcha></div><script></script>"}) as site:
        assert empty_page_error(open_page(site.url()).page()) is None


def test_a_search_with_no_results_is_no_block():
    assert empty_page_error(Page.from_bytes(b"<script src=a.js></script><p>No books found.")) is None


def test_a_malformed_address_in_a_form_does_not_spoil_a_page_that_a_redirect_led_to():
    form = '<form action="http://[site]/"><input type=hidden name=back value="http://[x"><button>Go</button></form>'
    with Site({"/": Reply(status=302, headers={"Location": "/books"}), "/books": form + WORDS}) as site:
        assert open_page(site.url("/")).url == site.url("/books")
