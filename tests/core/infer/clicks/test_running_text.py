"""A click on a paragraph takes all of the text that it is a part of."""

import pytest

from pagepluck.core import Column, Recipe, learn, pick, suggest
from pagepluck.core.infer.clicks.interpret import interpret_click
from pagepluck.core.infer.clicks.learn_context import Click, LearnContext, PickOptions
from pagepluck.core.recipe.levels import Level
from sites.lists import page_of

NAMES = ["Ann Lee", "Bo Chen", "Cy Diaz", "Di Novak", "Eli Berg"]
SHORT = [f"<p>It came on day {n}, as promised.</p>" for n in range(5)]
LONG = "<p>First, the good news.</p><ul><li>Light</li><li>Cheap</li></ul><p>Then it broke.</p>"
LONG_TEXT = "First, the good news.\nLight\nCheap\nThen it broke."


def comments(bodies, box="comment-content", name=lambda name: name):
    items = (
        f"<li class=comment><div><div class=who>{name(who)}</div></div><div><div class=when>"
        f"<time><a href=#c{n}>2024-03-1{n}</a></time></div></div><div class={box}>{body}</div></li>"
        for n, (who, body) in enumerate(zip(NAMES, bodies, strict=True))
    )
    return page_of("<ol>", *items, "</ol>")


def clicked(page, xpath, **options):
    picks = [
        pick(page, page.xpath(each)[0], name) for name, each in (("Who", "//*[@class='who']"), ("It", xpath))
    ]
    return learn(page, picks, **options)


@pytest.mark.parametrize("box", ["comment-content", "x"])
@pytest.mark.parametrize("single", [False, True])
def test_a_lone_paragraph_stands_for_a_longer_text_on_a_later_page(box, single):
    recipe = clicked(comments(SHORT, box), "//li//p", single=single)
    assert recipe.extract(comments([LONG, *SHORT[1:]], box), raw=True)[0]["It"] == LONG_TEXT


def test_a_suggestion_and_a_click_on_one_of_several_paragraphs_take_them_all():
    later = comments([LONG, *SHORT[1:]])
    assert LONG_TEXT in suggest(comments(SHORT))[0].extract(later, raw=True)[0].values()
    assert clicked(later, "//li//p[2]").extract(later, raw=True)[0]["It"] == LONG_TEXT


def test_paragraphs_that_are_fields_stay_apart():
    page = comments([f"<p>Shelf {'ABCDE'[n]}</p><p>£{n + 3}.00</p>" for n in range(5)])
    assert clicked(page, "//li//p").extract(page, raw=True)[1]["It"] == "Shelf B"


def test_a_dates_link_is_not_mistaken_for_a_link_that_later_rows_have_before_it():
    page = comments([f"{body}<a href=#reply>Reply</a>" for body in SHORT])
    later = comments(SHORT, name=lambda name: f"<a href=/home>{name}</a>")
    assert clicked(page, "//time/a").extract(later, raw=True)[0]["It"] == "2024-03-10"


def test_a_checklist_keeps_the_items_that_are_not_done():
    item = "<li class=task-list-item><input type=checkbox disabled {}>{}</li>"
    later = comments([f"<ul>{item.format('checked', 'Wash')}{item.format('', 'Dry')}</ul>", *SHORT[1:]])
    assert clicked(comments(SHORT), "//li//p").extract(later, raw=True)[0]["It"] == "Wash\nDry"


def test_the_paragraphs_under_a_heading_are_one_value():
    def product(text):
        return page_of(
            f"<article><h1>Lamp</h1><div class=head><h2>Description</h2></div>{text}"
            "<div class=head><h2>Reviews</h2></div><p>Nobody has reviewed it yet.</p></article>"
        )

    page, *others = map(product, SHORT)
    recipe = learn(page, [pick(page, page.xpath("//article/p")[0], "It")], single=True, similar=others)
    assert recipe.extract(product(LONG), raw=True) == [{"It": LONG_TEXT}]


def test_the_main_text_of_a_short_post_is_without_its_surroundings():
    page = page_of(
        f"<h1>Lamp</h1><div class=entry-content>{LONG}</div><div><p>Posted by Ann Lee in News</p></div>",
        "<div id=comments><p>What a fine lamp that was, and how sad that it broke.</p></div>",
    )
    assert Recipe(columns=(Column("It", "//body", "main"),)).extract(page) == [{"It": LONG_TEXT}]


@pytest.mark.parametrize(("xpath", "name"), [("//article/p", "About this item"), ("//input", "Active")])
def test_a_details_column_is_named_by_its_heading_or_its_label(xpath, name):
    page = page_of(
        f"<article><h1>Lamp</h1><h2>About this item</h2>{SHORT[0]}"
        "<div><input type=checkbox id=on checked><label for=on>Active</label></div></article>"
    )
    context = LearnContext(page, Level(), detail=True)
    outcome = interpret_click(context, Click(page.xpath(xpath)[0]), PickOptions())
    assert (outcome.column, outcome.joined) == (name, False)
