from running import run_to

from pagepluck.core.demo.book_data import books
from sites.saved import table_in


def test_three_clicks_and_run_give_every_book_in_order(user, practice_site, tmp_path):
    user.open(practice_site)
    for target in ("//h3/a", "//p[@class='price']", "//a[@rel='next']"):
        user.click(target)
    assert run_to(user, tmp_path / "books.xlsx").complete
    header, *rows = table_in(tmp_path / "books.xlsx")
    assert header == ("Title", "Price")
    assert rows == [(book.title, book.price and float(book.price)) for book in books()]
