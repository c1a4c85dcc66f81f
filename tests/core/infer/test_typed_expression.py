import pytest

from pagepluck.core import Page, Recipe
from pagepluck.core.infer.typed_expression import column_from_expression
from sites import small

PAGE = Page.from_bytes(small.listing(range(3)).encode(), "http://127.0.0.1/")


@pytest.mark.parametrize(
    ("rows", "language", "expression", "expected"),
    [
        (None, "xpath", "//h1", ["Furniture"]),
        (None, "xpath", "//a/@href", ["/item/0", "/item/1", "/item/2"]),
        (None, "regex", r"in (\d+)", ["1999", "2004", "2011"]),
        ("//li", "css", "ul span.price", ["£12.50", "£30.00", None]),
        ("//li", "xpath", "/html/body/ul/li/span[contains(., '/') or true()]", ["£12.50", "£30.00", None]),
        ("//li", "xpath", "//h1", ["Furniture"] * 3),
        ("//li", "regex", r"by (\w+)", ["Arden", "Brook", "Corin"]),
    ],
)
def test_a_page_wide_expression_gives_each_row_its_own_value(rows, language, expression, expected):
    rows, column = column_from_expression(PAGE, Recipe(rows=rows), language, expression)
    table = Recipe(rows=rows, columns=(column,)).extract(PAGE, raw=True)
    assert [row[column.name] for row in table] == expected
