import pytest

from pagepluck.core import Page, Recipe, run
from pagepluck.core.extract.facts.finder import find_fact
from pagepluck.core.inputs.preview_client import PreviewClient
from pagepluck.core.recipe.fact_columns import fact_column
from pagepluck.core.recipe.fact_names import CONTACT_FACTS
from sites.catalogue import QUICK
from sites.saved import saved_rows
from sites.server import Site
from sites.things import json_ld, open_page

COLUMNS = tuple(map(fact_column, CONTACT_FACTS))


def fact(markup, name, url="https://www.firm.example/"):
    found = find_fact(open_page(markup, url), name)
    return found and found.value


@pytest.mark.parametrize(
    ("markup", "email"),
    [
        ("<a href='mailto:Ann@firm.example?subject=Hi'>Write</a>", "Ann@firm.example"),
        (
            "<p>Site by bo@agency.example<p>privacy@firm.example<p>Write to info@firm.example.",
            "info@firm.example",
        ),
        ("<p>sales [at] firm [dot] example", "sales@firm.example"),
        ("<p>logo@2x.png, you@example.com", None),
    ],
)
def test_the_email_is_the_sites_own_general_one(markup, email):
    assert fact(markup, "email") == email


@pytest.mark.parametrize(
    ("markup", "host", "phone"),
    [
        ("<a href=tel:+442079460958>Call</a>", "firm.example", "+44 20 7946 0958"),
        ("<p>Fax: 030 23125 111<p>Tel.: 030 23125 222", "firm.de", "+49 30 23125222"),
        ("<html lang=en-GB><dl><dt>Phone<dd>020 7946 0958</dl>", "firm.example", "+44 20 7946 0958"),
        ("<p>(202) 555-0143", "firm.com", "+1 202-555-0143"),
        ("<p>Phone: 123 456 7890<p>Order 2025550143 of 2024-01-05", "firm.com", None),
    ],
)
def test_a_phone_number_must_be_valid_for_the_sites_country(markup, host, phone):
    assert fact(markup, "phone", f"https://{host}/") == phone


@pytest.mark.parametrize(
    ("markup", "address"),
    [
        ("<p>Firm GmbH<br>Lindenstraße 12<br>10969 Berlin<br>Tel. 1", "Lindenstraße 12, 10969 Berlin"),
        (
            "<footer>© Firm | 14 Mill Lane, Bracken, AB1 2CD | Terms</footer>",
            "14 Mill Lane, Bracken, AB1 2CD",
        ),
        (
            "<address>1200 Oak St<br>Suite 4<br>Salem, OR 97301</address>",
            "1200 Oak St, Suite 4, Salem, OR 97301",
        ),
        (
            json_ld(
                **{"@type": "Dentist", "address": {"streetAddress": "1 High Row", "addressLocality": "Wick"}}
            ),
            "1 High Row, Wick",
        ),
        ("<p>We have 12 Wall Street traders", None),
    ],
)
def test_an_address_is_one_line(markup, address):
    assert fact(markup, "address") == address


def test_social_profiles_are_the_sites_own_and_no_share_buttons():
    links = (
        "facebook.com/sharer/sharer.php?u=1",
        "x.com/intent/tweet",
        "x.com/firm",
        "linkedin.com/company/firm/",
    )
    markup = "<article><a href=https://x.com/poet>Poet</a></article>" + "".join(
        f"<a href=https://{a}></a>" for a in links
    )
    assert fact(markup, "social") == "https://linkedin.com/company/firm/\nhttps://x.com/firm"


def firm(**others):
    home = "<h1>Firm</h1><a href=/k>Contact us</a> <a href=/i>Impressum</a> <a href=/about>About</a>"
    return Site({"/": home, "/k": "<p>info@firm.example", "/i": "<p>Tel. +44 20 7946 0958"} | others)


def test_a_run_and_a_preview_look_at_the_contact_and_imprint_pages(tmp_path):
    with firm() as site:
        recipe = Recipe(start=(site.url("/"),), columns=COLUMNS, fetch=QUICK)
        assert run(recipe, tmp_path / "out.jsonl").complete
        shown = PreviewClient(QUICK, recipe.start).open(site.url("/"), recipe, 0).page
    assert saved_rows(tmp_path / "out.jsonl") == [("info@firm.example", "+44 20 7946 0958", None, None)]
    assert find_fact(shown, "phone")[:2] == ("+44 20 7946 0958", "contact page")


def test_no_more_pages_are_opened_than_are_needed_or_allowed(tmp_path):
    with firm(**{"/robots.txt": "User-agent: *\nDisallow: /k", "/i": "<p>hello@firm.example"}) as site:
        run(
            Recipe(start=(site.url("/"),), columns=COLUMNS[:1], fetch=QUICK.but(robots=True)),
            tmp_path / "out.jsonl",
        )
    assert saved_rows(tmp_path / "out.jsonl") == [("hello@firm.example",)]
    assert {"/k", "/about"}.isdisjoint(seen.path for seen in site.log)


def test_an_address_in_a_sentence_of_the_small_print_is_another_firms():
    words = "If we cannot agree you may take your complaint to the ombudsman at"
    assert (
        find_fact(open_page(f"<p>{words} 12 High Street, Leeds LS1 4AB", "https://a.example/"), "address")
        is None
    )


@pytest.mark.parametrize(
    ("language", "shown", "phone"),
    [
        ("zh-Hans", "010-6552 9988", "+86 10 6552 9988"),
        ("zh-Hant", "02 2345 6789", "+886 2 2345 6789"),
        ("zh-Hant-HK", "2123 4567", "+852 2123 4567"),
    ],
)
def test_a_language_with_a_script_still_tells_a_numbers_country(language, shown, phone):
    markup = f"<html lang={language}><p>Tel: {shown}"
    page = Page.from_bytes(markup.encode(), "https://firm.example/")
    assert find_fact(page, "phone").value == phone
