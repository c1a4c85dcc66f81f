import pytest
from hypothesis import given, strategies as st

from pagepluck.core.document.page import Page
from pagepluck.core.extract.extractors.star_ratings import stars_around, stars_of


def clicked(markup):
    """The rating that a click on the last, innermost element gives."""
    page = Page.from_bytes(f"<div>Ann wrote: {markup}</div>".encode(), "https://shop.test/")
    stars = stars_around(page.xpath("//div//*")[-1])
    return None if stars is None else stars_of(stars)


@pytest.mark.parametrize(
    ("markup", "stars"),
    [
        ('<p class="star-rating Three">' + '<i class="icon-star"></i>' * 5, "3"),
        ('<span class="stars stars-4"></span>', "4"),
        ('<span class="rating rating-45"></span>', "4.5"),
        ('<span class="allstar50 rating"></span>', "5"),
        ('<span class="rating 2-stars col-3"></span>', "2"),
        ('<i class="a-icon a-star-3-5"><span>3.5 out of 5 stars</span></i>', "3.5"),
        ('<span class="rating" style="width:100%"><span style="width: 73%"></span></span>', "3.65"),
        ('<span class="rating-result"><span style="width:80%"><span>80%</span></span></span>', "4"),
        ('<span class="Stars" style="--rating: 2.3;"></span>', "2.3"),
        ('<img src="/a.png" alt="4 stars">', "4"),
        ('<img src="/img/stars-4.5.svg">', "4.5"),
        ('<span role="img" aria-label="Rated 4.50 out of 5"></span>', "4.5"),
        ('<span aria-label="4,5 von 5 Sternen"></span>', "4.5"),
        ('<span aria-label="5つ星のうち4.3"></span>', "4.3"),
        ('<span data-rating="2"></span>', "2"),
        ("<span>★★★★☆</span>", "4"),
        (
            '<b><i class="fa fa-star"></i><i class="fa fa-star-half-o"></i><i class="fa fa-star-o"></i></b>',
            "1.5",
        ),
        ('<b class="rating"><i class="on">★</i><i class="on">★</i><i>★</i></b>', "2"),
        ('<b><img src="star_on.gif"><img src="star_off.gif"></b>', "1"),
        (
            "<b>"
            + "".join(f'<i class="star {"full" * (n < 3)}" title="{n} stars"></i>' for n in range(1, 6)),
            "2",
        ),
        ('<span class="stars stars-0"></span>', "0"),
    ],
)
def test_one_click_reads_stars_however_they_are_drawn(markup, stars):
    assert clicked(markup) == stars


@pytest.mark.parametrize(
    "markup",
    [
        '<img src="/covers/2.jpg" alt="A Star Is Born 2">',
        '<span class="rating" style="width:10%">PG-13</span>',
        '<span class="rating">4.5</span>',
        '<span class="start-2"></span>',
        '<b><span class="stars stars-4"></span><img src="/face.png"></b>',
    ],
)
def test_other_things_are_not_stars(markup):
    assert clicked(markup) is None


@given(
    st.integers(0, 5),
    st.sampled_from([("star full", "star"), ("fas fa-star", "far fa-star"), ("star", "star empty")]),
)
def test_lit_icons_are_counted(lit, looks):
    icons = "".join(f'<i class="{looks[place >= lit]}"></i>' for place in range(5))
    # Five plain icons with no lit one beside them look the same as five lit ones.
    assert clicked(f"<b>{icons}</b>") == str(lit) or (lit, looks[1]) == (0, "star")
