"""Clicks on a product's page, whose reviews become the rows."""

import pytest

from pagepluck.core.document.page import Page
from pagepluck.core.extract.column_reader import page_only_row
from pagepluck.core.extract.level_rows import extract_rows
from pagepluck.core.infer.clicks.interpret import interpret_click
from pagepluck.core.infer.clicks.learn_context import Click, LearnContext, PickOptions, split_into_rows
from pagepluck.core.recipe.levels import Level

WORDS = ("Zero", "One", "Two", "Three", "Four", "Five")
DRAWINGS = {
    "word": lambda n: f'<p class="star-rating {WORDS[n]}">' + '<i class="icon-star"></i>' * 5 + "</p>",
    "number": lambda n: f'<i class="stars stars-{n}"></i>',
    "alt": lambda n: f'<img class=score src="/s{n}.png" alt="{n} out of 5 stars">',
    "label": lambda n: f'<span role=img aria-label="Rated {n} out of 5"></span>',
    "signs": lambda n: f"<span class=score>{'★' * n}{'☆' * (5 - n)}</span>",
}


def product(name, overall, marks, draw=DRAWINGS["number"]):
    reviews = "".join(
        f"<li class=review><h4>Reader {'ABCDE'[place]}</h4>{draw(mark)}"
        f"<p class=body>Words about it, number {mark}.</p>"
        for place, mark in enumerate(marks)
    )
    markup = f"<main><div class=summary><h1>{name}</h1>{draw(overall)}</div><ul>{reviews}"
    return Page.from_bytes(markup.encode(), f"https://shop.test/{name}")


class Clicker:
    def __init__(self, page, similar=()):
        self.lesson = LearnContext(page, Level(), similar=similar, detail=True)

    def click(self, xpath):
        return self.take(
            interpret_click(self.lesson, Click(self.lesson.page.xpath(xpath)[-1]), PickOptions())
        )

    def take(self, outcome):
        old, names = self.lesson, frozenset(column.name for column in outcome.level.columns)
        self.lesson = LearnContext(old.page, outcome.level, outcome.picks, old.similar, names, detail=True)
        return outcome


@pytest.mark.parametrize("drawing", DRAWINGS)
@pytest.mark.parametrize("product_first", [True, False])
def test_the_product_and_its_reviews_can_be_clicked_in_either_order(drawing, product_first):
    draw = DRAWINGS[drawing]
    user = Clicker(product("Kettle", 4, (5, 3, 3, 1), draw))
    own = ("//h1", "//h1/following-sibling::*[1]")
    for xpath in own if product_first else ():
        assert not user.click(xpath).repeats
    user.click("//li[2]/h4")
    offer = user.click("//li[2]/*[2]")
    assert offer.repeats
    user.take(split_into_rows(user.lesson, offer.column))
    for xpath in () if product_first else own:
        user.click(xpath)
    level, turn = user.lesson.level, 0 if product_first else 2
    rows = extract_rows(product("Toaster", 2, (4, 2), draw), level)
    assert [row[turn:] + row[:turn] for row in rows] == [
        ("Toaster", "2", "Reader A", "4"),
        ("Toaster", "2", "Reader B", "2"),
    ]
    lone = page_only_row(product("Whisk", 1, (), draw), level)
    assert lone[turn:] + lone[:turn] == ("Whisk", "1", None, None)


@pytest.mark.parametrize("value", ["{}", "<a href='/x'>{}</a>"])
def test_a_value_with_a_label_of_its_own_is_not_one_of_several(value):
    facts = {"Region": "North", "Population": "900", "Area": "3.5", "Founded": "1200", "Postcode": "00000"}
    rows = "".join(f"<tr><th>{label}<td>{value.format(text)}" for label, text in facts.items())
    notes = "".join(
        f"<li class=note><b>By:</b> <i>{name}</i><p>What {name} saw." for name in ("Al", "Bo", "Cy")
    )
    user = Clicker(
        Page.from_bytes(f"<h1>Wick</h1><table>{rows}</table><ul>{notes}".encode(), "https://a.test/")
    )
    assert not any(user.click(f"//*[text()='{text}']").repeats for text in ("900", "3.5", "00000"))
    assert user.click("//i").repeats
