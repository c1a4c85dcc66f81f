import itertools

import pytest
from hypothesis import given, strategies as st

from pagepluck.core.errors import AddressError, FetchError
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.start_addresses import complete_address, count_starts, expand_starts, to_url


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" shop.example/books ", "https://shop.example/books"),
        ("HTTP://Shop.Example:80", "http://shop.example/"),
        ("https//shop.example", "https://shop.example/"),
        ("<https://shop.example/a b#top>", "https://shop.example/a%20b"),
        ("shop.example/#/books", "https://shop.example/#/books"),
        ("shop.example/page.html", "https://shop.example/page.html"),
        ("bücher.example/ü", "https://xn--bcher-kva.example/%C3%BC"),
        ("localhost:8000/a.html", "http://localhost:8000/a.html"),
        ("[::1]:8000", "http://[::1]:8000/"),
    ],
)
def test_addresses_as_people_type_them(typed, url):
    assert to_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    ["", "cheap books", "ftp://a.example/", "javascript:go()", "http://", "http://a b/", "http://a:x/"],
)
def test_a_bad_address_shows_a_good_one(typed):
    with pytest.raises(AddressError, match="An address looks like"):
        to_url(typed)


def test_a_password_in_an_address_is_refused_without_being_repeated():
    with pytest.raises(AddressError, match="Login") as caught:
        to_url("https://ann:hunter2@shop.example/")
    assert "hunter2" not in str(caught.value)


@given(st.text() | st.text("htps:/\\.[]-1@%#?~\0 a").map("http://{}".format))
def test_any_text_gives_a_lasting_address_or_a_clear_error(typed):
    try:
        url = to_url(typed)
    except AddressError:
        return
    assert to_url(url) == url


@pytest.mark.parametrize(
    ("pattern", "parts"),
    [
        ("[1-3]", "1 2 3"),
        ("[008-010]", "008 009 010"),
        ("[0-25:10]", "0 10 20"),
        ("[3-1]", "3 2 1"),
        ("[1-2]/[0-1]", "1/0 1/1 2/0 2/1"),
    ],
)
def test_ranges(pattern, parts):
    starts = [f"a.example/{pattern}"]
    assert list(expand_starts(starts)) == [f"https://a.example/{part}" for part in parts.split()]
    assert count_starts(starts) == len(parts.split())


def test_a_huge_range_is_lazy_and_refused():
    starts = ["a.example/[1-999999999999]/[1-999999999999]"]
    assert list(itertools.islice(expand_starts(starts), 2))[1] == "https://a.example/1/2"
    with pytest.raises(AddressError, match="at most 10,000,000"):
        count_starts(starts)


def test_a_folder_gives_its_pages_in_the_order_of_their_numbers(tmp_path):
    (tmp_path / "p 1_files").mkdir()
    for name in ("p 10.html", "p 2.HTM", "p 1.html", "p 1_files/advert.html", ".hidden.html", "notes.json"):
        (tmp_path / name).write_text(name)
    assert [open_page(url).data for url in expand_starts([str(tmp_path)])] == [
        b"p 1.html",
        b"p 2.HTM",
        b"p 10.html",
    ]


def test_a_file_may_have_any_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("50% of #1 [1-2].html", "shop.example", "书.html"):
        (tmp_path / name).write_text("found")
        assert open_page(name).data == b"found"


def test_a_missing_file_and_an_empty_folder(tmp_path):
    with pytest.raises(FetchError, match=r"gone\.html cannot be opened"):
        open_page(str(tmp_path / "gone.html"))
    with pytest.raises(AddressError, match="no saved pages"):
        open_page(str(tmp_path))


def test_a_windows_path_with_an_at_sign_holds_no_password():
    assert complete_address(r"C:\Users\ann@corp\page.html").endswith("page.html")


def test_a_name_that_starts_with_a_tilde_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AddressError, match="There is no file"):
        count_starts(["~old copy.html"])
    (tmp_path / "~old copy.html").touch()
    assert list(expand_starts(["~old copy.html"])) == [(tmp_path / "~old copy.html").as_uri()]
