import pickle
import random
from decimal import Decimal
from unittest.mock import patch

import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import given, strategies as st

from pagepluck.core.recipe.columns import Column
from pagepluck.core.values import numbers
from pagepluck.core.values.cell_types import display_text
from pagepluck.core.values.convert import convert_rows
from pagepluck.core.values.number_syntax import first_number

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
    "−7": "-7",
    "-$5.10": "-5.10",
    "$-5.10": "-5.10",
    "+4.2": "4.2",
    "1.2万": "12000",
    "3亿元": "300000000",
    "$1.5M": "1500000",
    "2.4k": "2400",
    "€3 million": "3000000",
    "1.5e3": "1500",
    "１，２００円": "1200",
    "١٢٫٥": "12.5",
    "$.75": "0.75",
    "0.125": "0.125",
    "1234.567": "1234.567",
    "1.499,-": "1499",
    "19€99": "19.99",
    "$19⁹⁹": "19.99",
    "$24. 50": "24.50",
    "$ 5 .99": "5.99",
    "$1,299 99": "1299.99",
    "12\n99 €": "12.99",
    "12·50": "12.50",
    "20 M€": "20000000",
    "Free": "0",
    "$(30.00)": "-30.00",
    "$ (40.00)": "-40.00",
    "(2.5)%": "-0.025",
    "\u061c-٣٫٥": "-3.5",
    "₹2 Cr": "20000000",
    "From: $14.97": "14.97",
    "Běžná cena 9 800 Kč": "9800",
    "34,50 € *": "34.50",
    "£25.00 (incl. 20% VAT)": "25.00",
    "€6.56 + VAT": "6.56",
    "£94.50 GBP": "94.50",
    "Rp 31.500": "31500",
}
NOT_NUMBERS = ["Sold out", "00123", "1-2", "+1 555 123 4567", "(555) 123-4567", "10:30", "1.2.3", "3/4", "1½"]
NOT_NUMBERS += ["2026-04-03", "03.04.2026", "1万2000", "B12", "12,34,5", "Free shipping", "NaN", "9" * 5000]
NOT_NUMBERS += ["50p", "99¢", "1-2 million €", "10⁶", "1.5×10³", "100-"]
NOT_NUMBERS += ["SK-1000", "RM-1000", "KR-1000", "SK1000", "12E3", "+4930123456", "1\n220", "12, 34", "1.234"]
NOT_NUMBERS += ["$20.00 CR", "$20.00 Cr", "CR $20.00", "$20.00-", "▼0.8%", "Down $5", "Price - $5", "$3 mil"]
NOT_NUMBERS += [
    "2 kg",
    "3.5 km²",
    "<0.5",
    "Under $50",
    "$900 - $1,200",
    "$30.00 $20.00",
    "$200 per week",
    "5+",
]
NOT_NUMBERS += [
    "Call 555 0100",
    "1 lb 4 oz",
    "$5 €",
    "(5",
    "Tax (5)",
    "~5",
    "Fr. –.80",
    "CHF -.50",
    "-.50 Fr.",
]
NOT_NUMBERS += ["tot € 50,00", "até 30,00 €", "减¥20", "Perte 12,50 €"]


def read(*texts, language=None, **pins):
    rows = convert_rows([Column("n", type="number", **pins)], [(text,) for text in texts], language)
    return [cell for (cell,) in rows]


@pytest.mark.parametrize(("text", "number"), NUMBERS.items())
def test_a_number_is_read_exactly(text, number):
    (cell,) = read(text)
    assert (isinstance(cell, Decimal), str(cell)) == (True, number)


@pytest.mark.parametrize("text", NOT_NUMBERS, ids=lambda text: text[:20])
def test_what_is_no_number_is_kept(text):
    assert read(text) == [text]


@pytest.mark.parametrize(
    ("other", "expected"),
    [("2.5", "1.234"), ("0.125", "1.234"), ("2,5", "1234"), ("1,000,000", "1.234")],
)
def test_the_column_decides_what_three_digits_mean(other, expected):
    assert read("1.234", other)[0] == Decimal(expected)


def test_a_date_among_numbers_says_nothing_of_their_separator():
    assert read("1.234", "Back on 12.05.2026", language="de")[0] == 1234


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
    by_shape = [(repr(cell), display_text(cell)) for cell in read(text, text)]
    with patch.object(numbers, "_shape_of", str):
        assert [(repr(cell), display_text(cell)) for cell in read(text, text)] == by_shape


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("$1.859", "en", Decimal("1.859")),
        ("$1.859", None, "$1.859"),
        ("1.859", "de", 1859),
        ("1,859 €", "de", Decimal("1.859")),
        ("$1,859", "de", 1859),
        ("1.859 €", "en", "1.859 €"),
        ("2 Billion €", "de", "2 Billion €"),
    ],
)
def test_the_language_decides_what_the_column_leaves_open(text, language, expected):
    assert read(text, language=language) == [expected]


@pytest.mark.parametrize(
    ("texts", "shown"),
    [
        (["3.5 km²", "12 km²", "8 ha"], ["3.5 km²", "12 km²", "8 ha"]),
        (["5m", "7m"], ["5m", "7m"]),
        (["1 day", "3 days"], ["1", "3"]),
        (["(12 reviews)", "(1 review)"], ["12", "1"]),
        (["4.5 out of 5", "3 out of 5"], ["4.5", "3"]),
        (["Rank: 4", "Rank: 5"], ["4", "5"]),
        (["$5/mo", "$9/mo"], ["$5/mo", "$9/mo"]),
    ],
)
def test_a_label_or_unit_that_the_column_shares_is_understood(texts, shown):
    cells = read(*texts)
    assert [isinstance(cell, Decimal) for cell in cells] == [text != "8 ha" for text in texts]
    assert list(map(display_text, cells)) == shown


def test_a_unit_that_only_some_cells_have_is_not_dropped():
    assert read("951", "901", "851", "2 kg", "3 kg")[2:] == [851, "2 kg", "3 kg"]


@pytest.mark.parametrize(
    ("form", "language"),
    [
        *(
            (form, None)
            for form in ("${} CR", "{} DR", "minus {}", "Up to {}", "{} mil", "{} miljoen", "{}p")
        ),
        *((form, None) for form in ("{} тис.", "{}兆", "{}°S", "${} xyz", "SK-{}", "▼{}", "{} BC")),
        ("{} elfu", "sw"),
    ],
)
def test_a_shared_word_that_may_change_the_sign_or_the_size_is_no_label(form, language):
    texts = [form.format(number) for number in (12, 30, 45)]
    assert read(*texts, language=language) == texts


def test_no_text_with_an_unexplained_character_becomes_a_number():
    chance = random.Random(14)
    plain = ["951", "1,234.50", "$950.00", "-7.25", "9.5%", "12,50 €", "(45.00)", "1.2k"]
    # Every sign that is no digit, space, separator, bracket, plus, minus, percent, currency or asterisk.
    signs = [*'!"#&/;<=>?@[\\]^_`{|}~±×÷≈≤≥▲▼△↑↓†‡§°²½…•→★✓‰']
    for _ in range(4000):
        text = chance.choice(plain)
        place = chance.randint(0, len(text))
        stray = chance.choice(signs)
        if chance.random() < 0.3 and any(map(str.isdigit, text[:place])):
            stray = chance.choice(("q", "x", " zq", "ж", "个"))  # An amount may have a label before it.
        spoilt = text[:place] + stray + text[place:]
        assert read(spoilt, *plain, language="en")[0] == spoilt


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "$30.00 $20.00": "30.00",
        "2 boxes for 7,50 EUR": "7.50",
        "Save 20%: $15": "15",
        "In stock (22 available)": "22",
        "about -3.5 °C": "-3.5",
        "SK-1000": "1000",
        "over 1.2k views": "1200",
        "raised $3 million in 2020": "3000000",
    }.items(),
)
def test_the_first_number_of_a_text_can_be_asked_for(text, number):
    assert read(first_number(text)) == [Decimal(number)]


def test_a_number_in_a_quoted_title_is_not_the_first_number():
    assert first_number("One response to “Copper outlook 49”") is None
    assert first_number("“Copper outlook 49” has 2 responses") == "2"
