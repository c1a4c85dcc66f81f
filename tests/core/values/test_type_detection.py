from datetime import date
from decimal import Decimal

import pytest

from pagepluck.core.recipe.columns import Column
from pagepluck.core.values.convert import Converter
from pagepluck.core.values.type_detection import guess_type, question_for

COLUMN = Column("Value", ".")


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("number", ["£1,234.50", "£9.00", None, "Sold out"]),
        ("number", ["1.234,50 €", "1 234,5"]),
        ("number", ["12%", "7.5%"]),
        ("number", ["(45.00)", "12.00"]),
        ("number", ["1.2万", "980"]),
        ("number", ["1,234", "987"]),
        ("number", ["$1,299"]),
        ("number", ["From 9,90 zł", "From 12,00 zł"]),
        ("number", ["1999", "2004"]),
        ("number", ["1,412,000,000", "331,000,000"]),
        ("number", [*["$5.00"] * 9, "$7.00 $6.00"]),
        ("date", ["2026-04-03", "soon"]),
        ("date", ["3 April 2026", "12 May 2026"]),
        ("link", ["https://shop.example/a", "http://shop.example/b"]),
        ("text", ["00123", "10456"]),
        ("text", ["110105199003074518", "11"]),
        ("text", ["9780141036144"]),
        ("text", ["555 123 456", "555 987 654"]),
        ("text", ["+44 20 7946 0958"]),
        ("text", ["+447946095812"]),
        ("text", ["555-0100"]),
        ("text", ["1-2", "3"]),
        ("text", ["1.2.10", "2.11.12"]),
        ("text", ["192.168.100.200", "10.100.200.100"]),
        ("text", ["3 days", "2 weeks"]),
        ("text", ["$5 a month", "$9 a month"]),
        ("number", ["475.000 €", "349.500 €"]),
        ("text", ["SK-1000", "SK-1001"]),
        ("text", ["RM1000", "RM1001"]),
        ("text", ["1\n220", "2\n175"]),
        ("number", ["3.5 km²", "4 km²"]),
        ("number", ["3.5 km2", "4 km2"]),
        ("number", ["12 kg", "0.5 kg", "n/a"]),
        ("text", ["12 kg", "5 kg", "750 g"]),
        ("text", ["12 kg", "5 kg", "7"]),
        ("text", ["5m", "7m"]),
        ("text", ["4G", "5G"]),
        ("text", ["12B", "4K"]),
        ("text", ["3.9", "3.10", "3.11"]),
        ("text", [*["$60,000"] * 9, "$25/hr"]),
        ("text", ["1402/05/12", "۱۴۰۲/۰۶/۳۰"]),
        ("text", ["13/05/2567"]),
        ("text", ["1984", "Emma", "Dune", "Ulysses"]),
        ("text", ["In stock (22 available)"]),
        ("text", ["Opens 3 April 2026", "Closes 4 May 2026"]),
        ("text", [None, None]),
    ],
)
def test_the_type_comes_from_the_values(kind, texts):
    assert guess_type(COLUMN, texts, None).type == kind
    assert question_for(COLUMN, texts, None) is None


def test_a_name_can_say_that_digits_are_a_code():
    assert guess_type(COLUMN.but(name="Zip code"), ["90210", "10001"]).type == "text"
    assert guess_type(COLUMN.but(name="Bids"), ["90210", "10001"]).type == "number"


@pytest.mark.parametrize(
    ("first", "later", "kind"),
    [
        (["1", "2"], ["260"], "number"),
        (["1", "2"], ["007"], "text"),
        (["1", "2"], ["12e3"], "text"),
        (["1", "2"], ["12345678901234567"], "text"),
        (["1.10", "1.25"], [], "text"),
    ],
)
def test_ids_are_numbers_only_if_all_are_serial_numbers(first, later, kind):
    converter = Converter([guess_type(Column("Order ID", "."), first, "en")], "en")
    converter.survey([(text,) for text in (*first, *later)])
    assert converter.columns[0].type == kind


def test_a_value_in_another_unit_is_never_a_number_of_the_columns_unit():
    converter = Converter([guess_type(COLUMN, ["2 kg", "3 kg"], "en")], "en")
    rows = [("2 kg",), ("3 kg",), ("750 g",)]
    converter.survey(rows)
    assert converter.convert(rows) == [(2,), (3,), ("750 g",)]


def test_the_day_order_that_a_page_shows_is_kept():
    assert guess_type(COLUMN, ["03/04/2026", "23/04/2026"], "en-US").date_order == "DMY"


@pytest.mark.parametrize(
    ("texts", "meanings"),
    [
        (["05/05/2026", "03/04/2026"], [date(2026, 4, 3), date(2026, 3, 4)]),
        (["1.859", "1.799"], [Decimal("1.859"), 1859]),
    ],
)
def test_what_has_two_meanings_stays_text_and_is_asked(texts, meanings):
    assert guess_type(COLUMN, texts, "en") == COLUMN.but(guessed="text")
    assert [cell for cell, _ in question_for(COLUMN, texts, "en").answers] == meanings
    assert guess_type(COLUMN, texts, "de").type != "text"
    assert question_for(COLUMN, texts, "de") is None


@pytest.mark.parametrize(
    ("name", "texts", "kind"),
    [
        ("Replies", ["1 reply", "1,204 replies", "discuss"], "number"),
        ("Views 2", ["1.2k views", "31 Views"], "number"),
        ("Case quantity", ["Case Quantity: 192", "Case Quantity: 24"], "number"),
        ("Score", ["31 points", "2 points"], "text"),
        ("Points", ["31 points", "2 votes"], "text"),
        ("Days", ["3 days", "5 days"], "text"),
        ("Weight", ["Weight: 2 kg", "Weight: 5 kg"], "text"),
        ("Product code", ["Product code: 650197"], "text"),
    ],
)
def test_words_beside_a_number_go_only_if_the_name_keeps_them(name, texts, kind):
    assert guess_type(Column(name, "."), texts, "en").type == kind


@pytest.mark.parametrize(
    ("first", "later", "kind"),
    [
        (["10115", "80331"], [*["20095"] * 3000, "01067"], "text"),
        (["98475324"], ["+4930123456"], "text"),
        (["1", "2"], ["3a", "4-b", "A5"], "text"),
        (["$9.50", "$12.00"], ["$20.00 CR"], "number"),
        (["n/a", None], ["$9.50"] * 3000, "number"),
        (["1.859", "1.799"], [*["1.859"] * 3000, "2.5"], "number"),
        (["03/04/2026"], [*["05/04/2026"] * 3000, "23/04/2026"], "date"),
        (["03/04/2026"], ["05/04/2026"], "text"),
        (["3.5 km²"], ["9.8 km²", "12 km²"], "number"),
        (["2 kg", "3 kg"], ["750 g", "80 g"], "text"),
        (["Emma"], ["1984", "Dune", "Ulysses", "Ivanhoe"], "text"),
    ],
)
def test_a_guessed_type_is_decided_again_from_all_of_the_rows(first, later, kind):
    converter = Converter([guess_type(COLUMN, first, "en")], "en")
    rows = [(text,) for text in (*first, *later)]
    for start in range(0, len(rows), 70):
        converter.survey(rows[start : start + 70])
    assert converter.columns[0].type == kind
    assert any(isinstance(cell, Decimal | date) for (cell,) in converter.convert(rows)) == (kind != "text")


def test_a_type_that_was_changed_by_hand_is_no_guess():
    converter = Converter([guess_type(COLUMN, ["5"]).but(type="text")], None)
    converter.survey([("5",)])
    assert converter.convert([("5",)]) == [("5",)]
