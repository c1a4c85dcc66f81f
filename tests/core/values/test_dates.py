from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from babel.dates import format_date
from hypothesis import given, strategies as st

from pagepluck.core.recipe.columns import Column
from pagepluck.core.values.convert import convert_rows

APRIL, MARCH = date(2026, 4, 3), date(2026, 3, 4)


def read(*texts, language=None, **pins):
    rows = convert_rows([Column("d", type="date", **pins)], [(text,) for text in texts], language)
    return [cell for (cell,) in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "2026-04-03": APRIL,
        "2026/4/3": APRIL,
        "2026年4月3日": APRIL,
        "[2026-04-03]": APRIL,
        "发布时间：2026-04-03": APRIL,
        "3rd of April, 2026": APRIL,
        "Fri, Apr. 3, 2026": APRIL,
        "03-Apr-26": APRIL,
        "Posted on April 3, 2026": APRIL,
        "April 3, 2026 at 12:05 a.m.": datetime(2026, 4, 3, 0, 5),
        "April 3, 2026, 11 p.m.": datetime(2026, 4, 3, 23),
        "April 3, 2026, noon": datetime(2026, 4, 3, 12),
        "Last Modified\n2026/04/03 at 9:30 am": datetime(2026, 4, 3, 9, 30),
        "April 3, 2026, midnight": datetime(2026, 4, 3),
        "April 3, 2026, 9-11 a.m.": "April 3, 2026, 9-11 a.m.",
        "April 3, 2026, 9am - 5pm": "April 3, 2026, 9am - 5pm",
        "23.04.2026 14:30:15": datetime(2026, 4, 23, 14, 30, 15),
        "2026-04-03T10:00:00Z": datetime(2026, 4, 3, 10, tzinfo=UTC),
        "Fri, 03 Apr 2026 10:00:00 +0200": datetime(2026, 4, 3, 10, tzinfo=timezone(timedelta(hours=2))),
        "3 Apr 2026 10:00 GMT": datetime(2026, 4, 3, 10, tzinfo=UTC),
    }.items(),
)
def test_a_date_is_read(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        *("April 2026", "April 3", "2 days ago", "31/02/2026", "2026-13-01", "3-5 April 2026", "1-2"),
        "9999-12-31T23:59:59-05:00",
        *(
            "3 Apr 2026 10:00 EST",
            "3 Apr 2026 10:00-11:00",
            "April 3 - May 2026",
            "2026-04-03 10:00-11:00",
            "3 Apr 2026 10:00am-11:00",
            "2026-04-03 -",
            "Mon-Fri 3 April 2026",
            "3 Apr 2026 15:00 am",
            "10:30",
            "3 Apr 2026 25:00",
        ),
    ],
)
def test_nothing_is_made_up_or_dropped(text):
    assert read(text) == [text]


def test_the_whole_column_decides_before_the_language():
    assert read("03/04/2026", "13/04/2026", language="en-US")[0] == APRIL
    assert read("03/04/2026", "04/13/2026", language="de")[0] == MARCH


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en-GB", APRIL),
        ("fr", APRIL),
        ("en-us", MARCH),
        *((n, "03/04/2026") for n in ("en", "ja", "??", None)),
    ],
)
def test_then_the_language_decides_or_it_stays_text(language, expected):
    assert read("03/04/2026", language=language) == [expected]


def test_a_column_in_both_orders_is_not_guessed_at():
    assert read("03/04/2026", "13/04/2026", "04/13/2026", language="de")[0] == "03/04/2026"


def test_a_pinned_order_wins():
    assert read("03/04/26", language="de", date_order="MDY") == [MARCH]


@given(
    st.dates(date(1950, 1, 1), date(2049, 1, 1)),
    st.sampled_from(
        ["en_US", "en_GB", "de", "fr", "es", "it", "pt", "nl", "ru", "pl", "cs", "zh", "ja", "ko", "tr"]
    ),
    st.sampled_from(["short", "medium", "long", "full"]),
)
def test_a_date_in_the_pages_language_comes_back(day, language, length):
    assert read(format_date(day, length, language), language=language) == [day]
