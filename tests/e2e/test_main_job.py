import openpyxl
from running import run_to

from pagepluck.core import demo
from pagepluck.core.demo.books import books


def test_three_clicks_and_run_give_every_book_in_order(user, tmp_path):
    with demo.serve() as shop:
        user.open(shop)
        for target in ("//h3/a", "//p[@class='price']", "//a[@rel='next']"):
            user.click(target)
        assert run_to(user, tmp_path / "books.xlsx").complete
    header, *rows = openpyxl.load_workbook(tmp_path / "books.xlsx").worksheets[0].values
    assert header == ("Title", "Price")
    assert rows == [(book.title, book.price and float(book.price)) for book in books()]
