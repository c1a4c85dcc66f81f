"""Further clicks, "not this one", and learning on top of a level that exists."""

import pytest

from pagepluck.core import Column, Pick, Recipe, learn, suggest
from pagepluck.core.errors import LearnError
from pagepluck.core.recipe.columns import Trim
from pagepluck.core.recipe.levels import Level
from sites.lists import NAMES, at, card, cards, column, page_of, priced, table, taught

LEAD = '<section><h2><a href="/tool/0">Anvil</a></h2><p>Our best.</p><b>£1.50</b></section>'


def refuse(page, name, text, number=0):
    return Pick(name, at(page, text, number), wanted=False)


@pytest.mark.parametrize(("name", "text"), [("Name", "Jigsaw"), ("Price", "£10.50")])
def test_refusing_a_row_removes_those_marked_like_it(name, text):
    partner = [card(n, classes="product partner") for n in (9, 8)]
    page = page_of(cards([0, 1]), partner[0], cards([2, 3]), partner[1])
    recipe = taught(page, refuse(page, name, text), Name="Anvil", Price="£1.50")
    assert table(recipe, page) == priced(range(4))
    assert table(recipe, page_of(card(5, classes="product partner"), card(6))) == priced([6])


def test_refusing_one_of_equal_looking_rows_removes_only_it():
    page = page_of(cards(range(5)))
    recipe = taught(page, refuse(page, "Name", "Chisel"), refuse(page, "Name", "Easel"), Name="Anvil")
    assert column(recipe, page, "Name") == ["Anvil", "Bellows", "Drill"]


def test_refusing_the_start_of_another_list_removes_that_list():
    page = page_of(
        f"<h2>Found</h2><div>{cards(range(4))}</div><h2>Others liked</h2><div>{cards([7, 8])}</div>"
    )
    assert column(taught(page, refuse(page, "Name", "Hammer"), Name="Anvil"), page, "Name") == NAMES[:4]


def test_refusing_a_wrong_cell_keeps_its_row():
    page = page_of(card(0), card(1, '<p class="price">Ask us</p>'), card(2))
    recipe = taught(page, refuse(page, "Price", "Ask us"), Name="Anvil", Price="£1.50")
    assert table(recipe, page) == [*priced([0]), ("Bellows", None), *priced([2])]


def test_clicking_the_right_value_overrules_a_wrong_one():
    notes = ["<p>a</p>", "<p>new</p><p>b</p>", "<p>c</p>", "<p>new</p><p>d</p>"]
    page = page_of(card(n, note) for n, note in enumerate(notes))
    assert column(taught(page, Pick("Note", at(page, "b")), Note="a"), page, "Note") == list("abcd")


def test_clicking_a_row_that_was_taken_for_an_advert_brings_it_back():
    page = page_of(cards(range(3)), card(3, classes="product promo"))
    assert column(taught(page, Pick("Name", at(page, "Drill")), Name="Anvil"), page, "Name") == NAMES[:4]


def test_the_later_word_on_a_value_counts():
    page = page_of(cards(range(3)))
    recipe = taught(page, refuse(page, "Name", "Chisel"), Pick("Name", at(page, "Chisel")), Name="Anvil")
    assert column(recipe, page, "Name") == NAMES[:3]


def test_clicks_that_cannot_be_satisfied_say_why():
    page = page_of(cards([0, 1, 1, 1, 2]))
    with pytest.raises(LearnError, match="Nothing in the page tells that row"):
        taught(page, Pick("Name", at(page, "Bellows")), refuse(page, "Name", "Bellows", 1), Name="Anvil")
    with pytest.raises(LearnError, match="only values that are not wanted"):
        learn(page, [refuse(page, "Name", "Anvil")])
    with pytest.raises(LearnError, match="not a part of this page"):
        learn(page, [Pick("Name", at(page_of(card(0)), "Anvil"))])
    with pytest.raises(LearnError, match="Nothing has been picked"):
        learn(page, [])


def test_two_values_of_one_card_cannot_be_one_column():
    page = page_of(cards(range(4)))
    with pytest.raises(LearnError, match="same row"):
        taught(page, Pick("Name", at(page, "£1.50")), Name="Anvil", Price="£2.50")


KEPT = Recipe(
    start=("https://shop.example/[1-3]",),
    rows="//div[@class='product']",
    next="//a[@rel='next']",
    columns=(Column("Name", "h3", cleanup=(Trim(prefix="The "),)), Column("Picture", "img/@src")),
    follow=Level(link="h3/a", columns=(Column("Weight", "//dd"),)),
)


def test_a_new_column_leaves_the_rest_of_a_level_alone():
    page = page_of(cards(range(3)))
    recipe = learn(page, [Pick("Price", at(page, "£2.50"))], keep=KEPT)
    assert recipe.but(columns=recipe.columns[:2]) == KEPT
    assert column(recipe, page, "Price") == ["£1.50", "£2.50", "£3.50"]


def test_a_column_that_is_picked_again_keeps_its_place_and_clean_up():
    page = page_of(cards(range(3)))
    recipe = learn(page, [Pick("Name", at(page, "£2.50"))], keep=KEPT)
    assert recipe.columns[0].cleanup == KEPT.columns[0].cleanup
    assert table(recipe, page)[0] == ("£1.50", "/0.jpg")


def test_rows_written_by_hand_survive_further_clicks():
    page = page_of(cards(range(5)))
    picks = [Pick("Name", at(page, "Anvil"))]
    edited = learn(page, picks).but(rows="//div[@class='product'][position()<3]")
    assert table(learn(page, [*picks, Pick("Price", at(page, "£1.50"))], keep=edited), page) == priced([0, 1])


def test_a_missed_row_joins_a_kept_level():
    page = page_of(LEAD, cards(range(1, 4)))
    recipe = learn(page, [Pick("Name", at(page, "Anvil"))], keep=KEPT)
    assert table(recipe, page) == [("Anvil", None), *((NAMES[n], f"/{n}.jpg") for n in range(1, 4))]
    assert recipe.follow == KEPT.follow


def test_a_suggestion_can_be_corrected():
    page = page_of(cards(range(5)))
    offered = suggest(page)[0]
    recipe = learn(page, [refuse(page, "Title", "Anvil")], keep=offered)
    assert recipe.columns == offered.columns
    assert table(recipe, page) == table(offered, page)[1:]


def test_kept_columns_and_the_link_move_with_the_rows():
    page = page_of(cards(range(3)), cards(range(3, 6)))
    whole = Level(rows="//div[@id='content']", columns=(Column("Shop", "h1"),), follow=Level(link="div/h3/a"))
    recipe = learn(page, [Pick("Name", at(page, name)) for name in NAMES[:2]], keep=whole)
    assert table(recipe, page) == [("Hand tools", name) for name in NAMES[:6]]
    assert [row.xpath(recipe.follow.link)[0].text for row in page.xpath(recipe.rows)] == NAMES[:6]


def test_a_refused_heading_is_never_given_in_silence():
    page = page_of(f"<h2>Forge</h2><div>{cards([0, 1])}</div><h2>Wood</h2><div>{cards([2, 3])}</div>")
    with pytest.raises(LearnError, match="leaves out the ones that you refused"):
        taught(page, refuse(page, "Kind", "Wood"), Name="Anvil", Kind="Forge")
