import pytest

from pagepluck.core import Column
from pagepluck.core.export import RowPipeline, Table, surely_fails
from pagepluck.core.recipe.output_settings import Filter, Output

NUMBERS = "16,410.5", "900.25", "30,400 or 31,000", "30,886 in 2021, 2 towns", "n/a", ""
DATES = "23/04/2026", "13/01/2020", "week 7 or 8", "Q3 or Q4", "Call us", ""


@pytest.mark.parametrize(
    ("kind", "texts", "test", "value"),
    [
        ("number", NUMBERS, "at least", 15000),
        ("number", NUMBERS, "is", 16410.5),
        ("date", DATES, "at least", "2026-01-01"),
    ],
)
def test_a_figure_that_cannot_be_read_keeps_its_row_and_its_download(kind, texts, test, value):
    column, rule = Column("A", type=kind), Filter("A", test, value)
    pipeline = RowPipeline(
        Table([column], lambda: ((text or None,) for text in texts)), Output(filters=(rule,))
    )
    assert list(pipeline.saved_flags()) == [1, 0, 1, 1, 0, 0]
    assert [not surely_fails(rule, column, text, None) for text in texts] == [1, 0, 1, 1, 0, 0]
    assert pipeline.notes()[0] == "Rows kept because a filter could not read their number or date: 2."
    assert pipeline.notes()[-1] == "Rows left out by the filters: 3."
