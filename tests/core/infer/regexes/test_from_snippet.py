import pytest
import regex
from hypothesis import assume, given, strategies as st

from pagepluck.core import Page, Recipe
from pagepluck.core.errors import LearnError
from pagepluck.core.infer.regex_table import group_table
from pagepluck.core.infer.regexes.from_snippet import learn_snippet
from pagepluck.core.infer.regexes.from_source import learn_source_regex

FIRST = """<li class="book odd" id="b1">
  <a href="/b/1" title="Dune">Dune</a> <i>In stock</i>
  <span class="price">£9.50 (net)</span>
</li>"""
SOURCE = f"""<ul><li><a href="/">Home</a></li></ul><ul>{FIRST}
<li class="book" id="b2"><a href="/b/2">Q &amp; <b>A</b></a><i>Sold out</i></li>
<li class="book odd" id="b3"><a href="/b/3">Emma</a><em>New!</em><i>Few</i>
<span class="price sale">£4.00 (net)</span></li>
</ul><script>var stock = [{{"sku": "a1", "left": 12}}, {{"sku": "b2", "left": 7}}];</script>"""


def spans(text, *values):
    return [(text.rindex(value), text.rindex(value) + len(value)) for value in values]


def test_marked_values_become_rows_and_columns():
    pattern = learn_snippet(FIRST, spans(FIRST, "/b/1", "Dune", "£9.50"), SOURCE)
    page = Page.from_bytes(SOURCE.encode(), url="https://shop.example/")
    table = group_table(page, pattern)
    assert table.shown == [
        ("https://shop.example/b/1", "Dune", "£9.50"),
        ("https://shop.example/b/2", "Q & A", None),
        ("https://shop.example/b/3", "Emma", "£4.00"),
    ]
    rows = Recipe(rows=table.rows, columns=table.columns).extract(page, raw=True)
    assert [tuple(row.values()) for row in rows] == table.shown
    assert table.columns[2].type == "number"


def test_a_row_that_differs_never_lends_its_value_to_the_next():
    pattern = learn_snippet(FIRST, spans(FIRST, "Dune", "£9.50"))
    assert regex.findall(pattern, SOURCE) == [("Dune", "£9.50")]


def test_a_pattern_from_complete_rows_keeps_incomplete_ones_on_later_pages():
    pattern = learn_snippet(FIRST, spans(FIRST, "Dune", "£9.50"), FIRST * 2)
    later = '<li class="book"><a href="/b/9">Emma</a></li><aside><span class="price">£1 (net)</span></aside>'
    assert regex.findall(pattern, later) == [("Emma", "")]


def test_white_space_is_flexible_and_signs_are_escaped():
    snippet = "<p>Total (net):   5 $</p>"
    assert regex.findall(learn_snippet(snippet, spans(snippet, "5")), "<p>\nTotal (net):\n17.5 $\n</p>") == [
        "17.5"
    ]


def test_only_the_words_next_to_a_value_must_recur():
    snippet = "<p>Oak stool by Ann on Monday</p>"
    pattern = learn_snippet(snippet, spans(snippet, "Ann"))
    assert regex.findall(pattern, "<p>Ruby lamp by Don Juan on Friday</p>") == ["Don Juan"]


def test_exact_keeps_unmarked_text():
    source = "<td>ISBN</td><td>123</td><td>Pages</td><td>88</td>"
    snippet = source[:25]
    assert regex.findall(learn_snippet(snippet, spans(snippet, "123")), source) == ["123", "88"]
    assert regex.findall(learn_snippet(snippet, spans(snippet, "123"), exact=True), source) == ["123"]


def test_named_groups_name_their_columns():
    table = group_table(Page.from_bytes(SOURCE.encode()), r'"sku": "(?P<Code>\w+)", "left": (?P<Left>\d+)')
    assert [column.name for column in table.columns] == ["Code", "Left"]
    assert table.shown == [("a1", "12"), ("b2", "7")]


@pytest.mark.parametrize(
    ("value", "found"),
    [
        ("£9.50", ["£9.50", "£4.00"]),
        ("/b/1", ["/b/1", "/b/2", "/b/3"]),
        ("12", ["12", "7"]),
        ("a1", ["a1", "b2"]),
    ],
)
def test_a_highlighted_stretch_finds_those_like_it(value, found):
    assert regex.findall(learn_source_regex(SOURCE, spans(SOURCE, value)), SOURCE) == found


def test_a_second_stretch_widens_the_pattern():
    source = '<p class="new"><b>One</b></p><p class="old"><b>Two</b></p>'
    assert regex.findall(learn_source_regex(source, spans(source, "One")), source) == ["One"]
    assert regex.findall(learn_source_regex(source, spans(source, "One", "Two")), source) == ["One", "Two"]


@given(st.integers(0, len(SOURCE) - 1), st.integers(1, 60))
def test_any_stretch_gives_a_pattern_for_it_or_a_reason(start, length):
    stretch = SOURCE[start : start + length].strip()
    assume(stretch)
    try:
        pattern = learn_source_regex(SOURCE, [(start, start + length)])
    except LearnError as error:
        assert "Highlight" in str(error)
    else:
        assert stretch in regex.findall(pattern, SOURCE)


@pytest.mark.parametrize(("targets", "reason"), [([], "No value is marked"), ([(3, 6), (5, 9)], "overlap")])
def test_bad_marks_are_explained(targets, reason):
    with pytest.raises(LearnError, match=reason):
        learn_snippet("<p>abcdefgh</p>", targets)
