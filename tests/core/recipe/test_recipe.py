from decimal import Decimal

import pytest

from pagepluck import core
from pagepluck.core import Column, Page, Recipe
from pagepluck.core.document import timed_regex
from pagepluck.core.errors import SelectorError
from pagepluck.core.recipe.row_rules import RegexRows, SiblingRows

URL = "http://127.0.0.1/shop/"


def values(markup, rows=None, **column):
    recipe = Recipe(rows=rows, columns=(Column("It", **column),))
    return [row["It"] for row in recipe.extract(Page.from_bytes(markup.encode(), URL))]


def test_the_public_names_all_exist():
    assert all(callable(getattr(core, name)) for name in core.__all__)


@pytest.mark.parametrize(
    ("markup", "column", "value"),
    [
        ("<a href='../x'><b>t</b></a>", {"xpath": "//b", "take": "link"}, "http://127.0.0.1/x"),
        ("<base href='/b/'><a href=x>t</a>", {"xpath": "//a/@href", "take": "link"}, "http://127.0.0.1/b/x"),
        ("<img src=blank.gif data-src=a.jpg>", {"xpath": "//img", "take": "image"}, URL + "a.jpg"),
        ("<img srcset='s.jpg 200w, l.jpg 1000w'>", {"xpath": "//img", "take": "image"}, URL + "l.jpg"),
        ("<p title='id 42'>", {"xpath": "//p", "take": "@title", "regex": r"\d+"}, "42"),
        ("<p><b>a</b><b>b</b>", {"xpath": "//b", "join": "; "}, "a; b"),
        ("<p><b>a</b><b>b</b>", {"xpath": "count(//b)"}, "2"),
        ("<p>£1,234.50</p>", {"xpath": "//p", "type": "number"}, Decimal("1234.50")),
        ("<p>R&amp;D <b>unit</b></p>", {"regex": "<p>(.*?)</p>"}, "R&D unit"),
        ("<p> </p>", {"xpath": "//p"}, None),
    ],
)
def test_what_a_column_takes(markup, column, value):
    assert values(markup, **column) == [value]


def test_a_run_of_siblings_never_borrows_the_next_records_value():
    markup = "<dl><dt>a<dd>1<dt>b<dt>c<dd>3</dl>"
    assert values(markup, SiblingRows("//dt"), xpath="following-sibling::dd[1]") == ["1", None, "3"]


def test_a_regex_column_reads_its_own_rows_source():
    assert values("<li data-n=1><li><li data-n=3>", "//li", regex=r"n=(\d)") == ["1", None, "3"]


def test_a_regex_can_define_the_rows():
    assert values("a=1 b=2", RegexRows(r"(\w)=(\d)"), group=2) == ["1", "2"]


def test_a_runaway_regex_is_stopped_and_its_column_named(monkeypatch):
    monkeypatch.setattr(timed_regex, "SECONDS_A_PAGE", 0.1)
    with pytest.raises(SelectorError, match=r'Column "It".*took over'):
        values(f"<p>{'a' * 60}!</p>", xpath="//p", regex=r"^(a|aa)+$")
