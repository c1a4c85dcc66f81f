from datetime import date, datetime

import pytest

from pagepluck.core import Column, Page, Recipe, learn, pick
from pagepluck.core.extract import extract_rows
from pagepluck.core.values.relative_dates import is_relative_date

NOW = datetime(2026, 4, 10, 12, 30).timestamp()


def read(markup, language="en"):
    page = Page.from_bytes(f'<html lang="{language}"><p>{markup}</p>'.encode(), encoding="utf-8")
    return Recipe(columns=(Column("d", "//p", type="date"),)).extract(page.but(fetched=NOW))[0]["d"]


@pytest.mark.parametrize(
    ("markup", "language", "expected"),
    [
        ("3 days ago", "en", date(2026, 4, 7)),
        ("vor einem Tag", "de", date(2026, 4, 9)),
        ("il y a une heure", "fr", datetime(2026, 4, 10, 11, 30)),
        ('<abbr class="timeago" title="2026-04-02">la semana pasada</abbr>', "es", date(2026, 4, 2)),
        ("Posted an hour ago", "en", datetime(2026, 4, 10, 11, 30)),
        ("5m ago", "en", datetime(2026, 4, 10, 12, 25)),
        ("Yesterday at 1:05 PM", "en", datetime(2026, 4, 9, 13, 5)),
        ("昨天 23:01", "zh", datetime(2026, 4, 9, 23, 1)),
        ("3天前", "en", date(2026, 4, 7)),
        ("vor 2 Tagen", "de", date(2026, 4, 8)),
        ("5 дней назад", "ru", date(2026, 4, 5)),
        ('<span title="2026-04-10 11:25:00">65 min.</span>', "en", datetime(2026, 4, 10, 11, 25)),
        ("65 min.", "en", "65 min."),
        ("7 months ago", "en", "7 months ago"),
        ("il y a 2 semaines", "fr", "il y a 2 semaines"),
        ("2026-04-03 (cancelled)", "en", "2026-04-03 (cancelled)"),
        ('<time datetime="2026-04-01T08:00:00">last week</time>', "en", datetime(2026, 4, 1, 8)),
        ('<span title="Sep 3, 2025, 4:10 PM">7 months ago</span>', "en", datetime(2025, 9, 3, 16, 10)),
        ('<time datetime="2026-04-03">03/04/2026</time>', "en", date(2026, 4, 3)),
        ('<time datetime="2026-04-03T23:00:00-08:00">April 3, 2026</time>', "en", date(2026, 4, 3)),
        ('<span title="2026-04-03">Closed</span>', "en", "Closed"),
    ],
)
def test_a_date_is_the_exact_one_or_is_counted_from_the_fetch(markup, language, expected):
    assert read(markup, language) == expected


def test_a_click_makes_dates_of_them_and_their_drift_can_be_told():
    ages = ("2 hours ago", "3 days ago", "2 weeks ago", "7 months ago")
    rows = "".join(f"<li><h3>Post {age[2:]}</h3><span class=age>{age}</span>" for age in ages)
    page = Page.from_bytes(f"<ul>{rows}</ul>".encode()).but(fetched=NOW)
    recipe = learn(page, [pick(page, page.xpath("//span")[0], "Age")])
    assert [row["Age"] for row in recipe.extract(page)][1:3] == [date(2026, 4, 7), "2 weeks ago"]
    assert all(is_relative_date(age) for (age,) in extract_rows(page, recipe))
    assert tuple(row["Age"] for row in recipe.extract(page, raw=True)) == ages
