import pytest
import regex
from hypothesis import assume, given, strategies as st

from pagepluck.core.errors import LearnError
from pagepluck.core.infer.regexes.from_highlight import learn_part
from pagepluck.core.infer.regexes.ready_patterns import READY_PATTERNS, split_flags, with_flags


def part_of(pattern, text):
    found = regex.search(pattern, text)
    return found and found[1].strip()


# The first row is highlighted; the others are only seen.
COLUMNS = [
    {"Alien (1979)": "1979", "2001: A Space Odyssey (1968)": "1968", "1917 (2019)": "2019", "Soon": None},
    {"Alien (1979)": "Alien", "The Third Man (1949)": "The Third Man", "Se7en (1995)": "Se7en"},
    {"In stock (22 available)": "22", "In stock (1,200 available)": "1,200", "Sold out": None},
    {"Was $30.00, now $24.50": "24.50", "Was $1,300.00, now $999": "999"},
    {"by Ann Lee on 3 May 2026": "Ann Lee", "by Don Juan Ramon on 12 June 2025": "Don Juan Ramon"},
    {"by Ann Lee on 3 May 2026": "3 May 2026", "by Bo on 12 September 2025": "12 September 2025"},
    {"Oslo, Viken, Norway": "Viken", "San José, Santa Clara, United States": "Santa Clara"},
    {
        "Oslo, Viken, Norway": "Norway",
        "Lyon, France": "France",
        "Leeds, North, United Kingdom": "United Kingdom",
    },
    {"Size: M\nColour: navy blue": "navy blue", "Colour: red\nSize: L": "red", "Size: S": None},
    {"3 beds · 2 baths · 90 m²": "2", "Studio · 1.5 baths": "1.5", "12 beds · 10 baths": "10"},
    {"https://a.example/p?id=17&ref=top": "17", "https://a.example/p?ref=9&id=2045": "2045"},
    {"star-rating Three": "Three", "star-rating One": "One"},
    {"价格：128元 销量：30": "128", "价格：9.5元 销量：1200": "9.5"},
    {"Write to ann@a.example today": "ann@a.example", "b.c@d.example (sales)": "b.c@d.example"},
    {"Acme - Lead Engineer": "Acme", "Rolls-Royce plc - Fitter": "Rolls-Royce plc"},
    {"Acme - Lead Engineer": "Lead Engineer", "Rolls-Royce plc - Co-pilot": "Co-pilot"},
    {"Low: 4 °C": "4", "Low: -12 °C": "-12"},
    {"Ann Lee": "Ann", "Jean-Luc Picard": "Jean-Luc", "Bo": "Bo"},
    {"1. Dune": "Dune", "12. Dr. No": "Dr. No"},
    {"Rated 4 out of 5": "4", "Rated 3.5 out of 5": "3.5"},
]


@pytest.mark.parametrize("column", COLUMNS)
def test_one_highlight_fits_all_rows(column):
    pattern = learn_part([next(iter(column.items()))], list(column))
    assert {text: part_of(pattern, text) for text in column} == column, pattern


def test_a_second_example_settles_what_one_leaves_open():
    rows = ["red, green", "blue, pink, grey", "tan, teal, plum, gold"]
    second = learn_part([(rows[0], "green"), (rows[1], "pink")], rows)
    last = learn_part([(rows[0], "green"), (rows[1], "grey")], rows)
    assert (part_of(second, rows[2]), part_of(last, rows[2])) == ("teal", "gold")


@given(st.text(" ab1.,(-\n$\\é价", min_size=1, max_size=24), st.integers(0, 23), st.integers(1, 12))
def test_any_highlight_is_given_back(text, start, length):
    part = text[start : start + length].strip()
    assume(part)
    assert part_of(learn_part([(text, part)], []), text).split() == part.split()


def test_impossible_examples_are_explained():
    with pytest.raises(LearnError, match="is not in the value"):
        learn_part([("Alien", "1979")], [])
    with pytest.raises(LearnError, match="No one pattern"):
        learn_part([("a b", "a"), ("a b", "b")], [])


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        *((ready.name, f"See {ready.example}, please.", ready.example) for ready in READY_PATTERNS),
        ("Number", "pages 10-20", "10"),
        ("Price", "3 for 1.234,50 € only", "1.234,50 €"),
        ("Date", "Room 12, July 4th, 2026", "July 4th, 2026"),
        ("Date", "am 3. März 2026", "3. März 2026"),
        ("Date", "发布于2026年3月4日", "2026年3月4日"),
        ("Phone", "Since 2026-03-04: (505) 266-0550", "(505) 266-0550"),
    ],
)
def test_ready_patterns(name, text, found):
    [pattern] = (ready.regex for ready in READY_PATTERNS if ready.name == name)
    assert regex.search(pattern, text)[0] == found


def test_flags_are_written_into_the_pattern():
    assert with_flags("(?s)a.b", "si") == "(?is)a.b"
    assert with_flags("(?is)a.b", "") == "a.b"
    assert split_flags("(?:a)") == ("", "(?:a)")
