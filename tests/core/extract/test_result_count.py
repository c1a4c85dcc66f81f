import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.extract.result_count import stated_total, total_in
from pagepluck.core.infer.stated_total import learn_total


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("4,312 results", 4312),
        ("Showing 1-20 of 4 results", 4),
        ("Results 1 to 50 of 4.312 (0.25 seconds)", 4312),
        ("Page 1 of 216, 20 per page: 7 firms", 7),
        ("4\u202f312 résultats pour « 99999 »", 4312),
        ("3 results for 90210 within 25 miles, as of 2026-01-05", 3),
        ("12 firms listed in 2026", 12),
        ("2019 results", 2019),
        ("共4312条记录 第1/216页", 4312),
        ("共12条记录 第1/20页 每页20条", 12),
        ("1,23,456 records", 123456),
        ("No results for 90210", None),
    ],
)
def test_the_total_is_told_from_the_numbers_around_it(text, total):
    assert total_in(text, ("90210",)) == total


@given(st.integers(1, 10**9), st.sampled_from(["", ",", ".", "\xa0", "'"]))
def test_any_total_is_read_with_any_separator(total, sign):
    written = f"{total:,}".replace(",", sign)
    assert total_in(f"Showing 1–20 of {written} results") == total


@pytest.mark.parametrize(
    "markup",
    ["<p>Hello<p>{}<b>{}</b> results", "<div id=top><i>x</i><i>{}{}</i></div>", "<p class=n>{}{} firms"],
)
def test_a_clicked_total_is_found_on_the_pages_of_other_searches(markup):
    first, other = (
        Page.from_bytes(markup.format(*two).encode(), "http://a.example/")
        for two in (("1-9 of ", 43), ("", 2))
    )
    [clicked] = first.xpath("//*[text()[contains(., '43')]]")
    xpath = learn_total(first, clicked)
    assert (stated_total(first, xpath), stated_total(other, xpath)) == (43, 2)
