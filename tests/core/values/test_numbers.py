import pickle
from decimal import Decimal

import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import given, strategies as st

from pagepluck.core.recipe.columns import Column
from pagepluck.core.values import numbers
from pagepluck.core.values.cells import display_text
from pagepluck.core.values.convert import convert_rows
from pagepluck.core.values.number_syntax import find_figure

NUMBERS = {
    "£1,234.50": "1234.50",
    "1.234,50 €": "1234.50",
    "1 234,5": "1234.5",
    "1\u202f234\xa0zł": "1234",
    "CHF 1'299.90": "1299.90",
    "₹1,23,456.70": "123456.70",
    "Rs. 2,500": "2500",
    "Rs.250": "250",
    "12%": "0.12",
    "-3,5 %": "-0.035",
    "(45.00)": "-45.00",
    "($1,200)": "-1200",
    "(12 reviews)": "12",
    "−7": "-7",
    "-$5.10": "-5.10",
    "$-5.10": "-5.10",
    "+4.2": "4.2",
    "1.2万": "12000",
    "3亿元": "300000000",
    "$1.5M": "1500000",
    "2.4k": "2400",
    "€3 million": "3000000",
    "5 m": "5",
    "5m": "5",
    "10kg": "10",
    "80 m²": "80",
    "1.5e3": "1500",
    "１，２００円": "1200",
    "١٢٫٥": "12.5",
    "$.75": "0.75",
    "0.125": "0.125",
    "1.234": "1234",
    "1234.567": "1234.567",
    "1.499,-": "1499",
    "19€99": "19.99",
    "$19⁹⁹": "19.99",
    "$24. 50": "24.50",
    "$30.00 $20.00": "30.00",
    "12,50 - 14,50 €": "12.50",
    "10-20 €": "10",
    "Save 20%: $15": "15",
    "2 boxes for 7,50 EUR": "7.50",
    "4.5 out of 5": "4.5",
    "$ 5 .99": "5.99",
    "$1,299 99": "1299.99",
    "12\n99 €": "12.99",
    "12·50": "12.50",
    "No. 5 £30": "30",
    "20 M€": "20000000",
    "1,299 1,099": "1299",
    "Free": "0",
}
NOT_NUMBERS = ["Sold out", "00123", "1-2", "+1 555 123 4567", "(555) 123-4567", "10:30", "1.2.3", "3/4", "1½"]
NOT_NUMBERS += ["2026-04-03", "03.04.2026", "1万2000", "B12", "12,34,5", "Free shipping", "NaN", "9" * 5000]
NOT_NUMBERS += ["50p", "99¢", "1-2 million €", "10⁶", "1.5×10³", "100-"]


def read(*texts, **pins):
    return [cell for (cell,) in convert_rows([Column("n", type="number", **pins)], [(t,) for t in texts])]


@pytest.mark.parametrize(("text", "number"), NUMBERS.items())
def test_a_number_is_read_exactly(text, number):
    (cell,) = read(text)
    assert (isinstance(cell, Decimal), str(cell)) == (True, number)


@pytest.mark.parametrize("text", NOT_NUMBERS, ids=lambda text: text[:20])
def test_what_is_no_number_is_kept(text):
    assert read(text) == [text]


@pytest.mark.parametrize(
    ("other", "expected"),
    [("7", "1234"), ("2.5", "1.234"), ("0.125", "1.234"), ("2,5", "1234"), ("1,000,000", "1.234")],
)
def test_the_column_decides_what_three_digits_mean(other, expected):
    assert read("1.234", other)[0] == Decimal(expected)


def test_a_date_among_numbers_says_nothing_of_their_separator():
    assert read("1.234", "Back on 12.05.2026")[0] == 1234


def test_a_pinned_separator_is_obeyed_and_never_misread():
    assert read("1,234", "1.234", "1.5", decimal=",") == [Decimal("1.234"), 1234, "1.5"]


def test_brackets_round_every_whole_number_are_not_debts():
    assert read("(12)", "(1,300)") == [12, 1300]
    assert read("(12)", "1,300") == [-12, 1300]


def test_the_currency_is_remembered_also_in_another_process():
    cells = pickle.loads(pickle.dumps(read("£1234.50", "-3,50 €", "12.5%", "7", None)))
    assert list(map(display_text, cells)) == ["£1,234.50", "-3.50 €", "12.5%", "7", ""]


@given(
    st.lists(st.decimals(-(10**9), 10**9, places=2), min_size=1, max_size=5),
    st.sampled_from(
        ["en_US", "en_IN", "de_DE", "de_CH", "fr_FR", "pt_BR", "nl_NL", "sv_SE", "ru_RU", "tr_TR"]
    ),
    st.sampled_from(["USD", "EUR", "GBP", "PLN", "CHF", "SEK", None]),
)
def test_a_column_written_in_any_locale_comes_back(numbers, locale, currency):
    texts = [
        format_currency(n, currency, locale=locale) if currency else format_decimal(n, locale=locale)
        for n in numbers
    ]
    assert read(*texts) == numbers


@given(st.text("0123456789.,-+ e%$€(k)万²½'٣x"))
def test_any_text_gives_a_number_or_itself(text):
    (cell,) = read(text)
    assert cell.is_finite() if isinstance(cell, Decimal) else cell == (text or None)


@given(st.lists(st.sampled_from([*"0012759..,, -()%€$²½１万ke", "EUR", "free", " to ", "345"]), max_size=12))
def test_a_number_read_by_its_shape_is_the_same_number(pieces):
    text = "".join(pieces)
    assert numbers._figure(text) == find_figure(text)
