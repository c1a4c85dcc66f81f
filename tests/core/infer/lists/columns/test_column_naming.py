import pytest

from pagepluck.core.infer.lists.columns.column_naming import name_column
from sites.lists import at, page_of


@pytest.mark.parametrize(
    ("markup", "text", "name"),
    [
        ("<table><tr><th>Tool<th>Made in<tr><td>Anvil<td><b>Hull</b></table>", "Hull", "Made in"),
        ("<table><tr><th>ISBN<td>978-1<tr><th>Cost<td>£2</table>", "978-1", "ISBN"),
        ("<dl><dt>Maker<dd>Acme</dl>", "Acme", "Maker"),
        ("<p>Sold by: <a href=/acme>Acme</a></p>", "Acme", "Sold by"),
        ("<span itemprop=datePublished>May 1990</span>", "May 1990", "Date published"),
        ("<p class='card__author mt-2'>Ann Lee</p>", "Ann Lee", "Author"),
        ("<p class='css-1x9f2k'>£4.50</p>", "£4.50", "Price"),
        ("<del>£4.50</del>", "£4.50", "Old price"),
        ("<h3><a href=/1>Anvil</a></h3>", "Anvil", "Title"),
        ("<i>12 replies</i>", "12 replies", "Replies"),
        ("<i class=score>1 point</i>", "1 point", "Points"),
        ("<i class=contact-number>ann@shop.example</i>", "ann@shop.example", "Email"),
        ("<i>www.shop.example</i>", "www.shop.example", "Website"),
        ("<i>(020) 555-0100</i>", "(020) 555-0100", "Phone"),
        ("<i>3:00 p.m.</i>", "3:00 p.m.", "Time"),
        ("<p>Started by <a href=/7>Ann</a> in the spring</p>", "Ann", "Author"),
        ("<a rel=category href=/7>Tools</a>", "Tools", "Category"),
        ("<p class=ViewsBox><i class=StatsNumber>12</i>.</p>", "12", "Views"),
        ("<i>2026-03-04</i>", "2026-03-04", "Date"),
    ],
)
def test_a_column_is_named_as_the_page_names_it(markup, text, name):
    page = page_of(f"<div>{markup}</div>")
    assert name_column(page, at(page, text), "text", ()) == name


def test_a_name_is_never_one_that_is_taken():
    page = page_of("<p class=author><a href=/ann data-user-id=7>Ann</a></p>")
    node = at(page, "Ann")
    assert name_column(page, node, "link", ["Link"]) == "Author link"
    assert name_column(page, node, "link", ["link", "Author link", "Link 2"]) == "Link 3"
    assert name_column(page, node, "@data-user-id", ()) == "User id"


@pytest.mark.parametrize(
    ("item", "first"),
    [
        ("<li>{0}<a class='greylink' href='/t/{1}'>Tool {2}</a>", "<b>Important:</b>"),
        ("<li><a class='views-field solt' href='/t/{1}'>{0}Tool {2}</a>", "Sale: "),
    ],
)
def test_one_rows_words_and_a_cryptic_class_make_no_name(item, first):
    page = page_of("<ol>", (item.format(first * (n == 0), n, "ABCDEF"[n]) for n in range(6)), "</ol>")
    assert name_column(page, page.xpath("//ol//a")[0], "text", ()) == "Title"


def test_a_forums_second_user_is_that_of_the_last_post():
    page = page_of("<dd class=lastpost><a class=username href=/7>Ann</a> wrote yesterday</dd>")
    assert name_column(page, at(page, "Ann"), "text", ["User"]) == "User (last post)"
