"""Optional fields: where one is absent, its cell is empty and no neighbour slides in."""

import random

import pytest

from pagepluck.core import Pick, learn
from sites.lists import NAMES, at, card, cards, column, page_of, priced, table, taught

FACTS = {"rooms": "{}", "living": "{}0 m²", "plot": "{}00 m²"}
LAYOUTS = {
    "label after": "<li><div>{value}</div><div>{label}</div></li>",
    "label before": "<li><span>{label}</span><span>{value}</span></li>",
    "colon, no wrapper": "<b>{label}:</b> <span>{value}</span>",
    "drawn icon": '<li><svg><use href="#{label}"/></svg><span>{value}</span></li>',
    "tooltip": '<li title="{label}"><span>{value}</span></li>',
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(4))
def test_each_fact_stays_in_its_column_whichever_row_is_clicked(layout, seed):
    rng = random.Random(seed)
    rows = [{k: form.format(n + 11) for k, form in FACTS.items() if rng.random() < 0.7} for n in range(10)]
    facts = ("".join(LAYOUTS[layout].format(label=k, value=v) for k, v in row.items()) for row in rows)
    page = page_of(card(n, f"<ul>{inside}</ul>") for n, inside in enumerate(facts))
    for fact in FACTS:
        values = [row.get(fact) for row in rows]
        recipe = taught(page, Name="Anvil", Fact=rng.choice([value for value in values if value]))
        assert column(recipe, page, "Fact") == values


def test_a_view_count_does_not_become_the_date():
    dates = [None if n % 3 == 1 else f"2026-03-0{n + 1}" for n in range(7)]
    spans = (f"<span>{date}</span>" * bool(date) + f"<span>{n}4</span>" for n, date in enumerate(dates))
    page = page_of(card(n, f"<p>{inside}</p>") for n, inside in enumerate(spans))
    recipe = taught(page, Name="Anvil", Date=dates[0], Views="04")
    assert column(recipe, page, "Date") == dates
    assert column(recipe, page, "Views") == [f"{n}4" for n in range(7)]


def test_a_links_own_words_say_which_file_it_is():
    kinds = [["Word", "Print", "Sheet"], ["Word", "Sheet", "Print"], ["Sheet"], ["Print", "Word"]] * 2
    links = ("".join(f'<a href="/get?{n}{kind}">{kind}</a>' for kind in row) for n, row in enumerate(kinds))
    page = page_of(card(n, f"<p>{inside}</p>") for n, inside in enumerate(links))
    recipe = learn(page, [Pick("Name", at(page, "Anvil")), Pick("File", at(page, "Print"), take="link")])
    found = [link and link.rpartition("?")[2] for link in column(recipe, page, "File")]
    assert found == [f"{n}Print" if "Print" in row else None for n, row in enumerate(kinds)]


def test_a_lone_price_is_not_the_old_price_though_it_has_its_class():
    lone, sale = (
        '<span class="a b">£{}0</span>',
        '<span class="a c">£{0}</span><span class="a b">£1{0}</span>',
    )
    page = page_of(card(n, f"<p>{(lone if n % 2 else sale).format(n + 20)}</p>") for n in range(6))
    recipe = taught(page, Name="Anvil", Price="£20", Old="£120")
    assert column(recipe, page, "Price") == ["£20", "£210", "£22", "£230", "£24", "£250"]
    assert column(recipe, page, "Old") == ["£120", None, "£122", None, "£124", None]


def test_a_rule_never_quotes_a_value_of_the_clicked_row():
    side = '<div class="side{}"><div class="who">{}</div><div class="goals">{}</div></div>'
    games = [
        side.format(" won" * (n % 2), NAMES[n], n)
        + side.format(" won" * (1 - n % 2), NAMES[(n + 3) % 10], n + 10)
        for n in range(10)
    ]
    page = page_of(
        f'<div class="game"><h3>Game {n}</h3><div>{game}</div></div>' for n, game in enumerate(games)
    )
    recipe = taught(page, Game="Game 0", Home="0", Away="10")
    assert table(recipe, page) == [(f"Game {n}", str(n), str(n + 10)) for n in range(10)]
    assert not any(name in each.xpath for name in NAMES for each in recipe.columns)


def test_a_test_id_is_preferred_to_a_class_that_only_styles():
    inside = '<p class="text-sm" data-test-id="town">Town {0}</p><p class="mt-2">Note {0}</p>'
    page = page_of(card(n, inside.format(n)) for n in range(4))
    assert "@data-test-id='town'" in taught(page, Town="Town 0").columns[0].xpath


def test_a_correction_holds_where_nothing_but_the_row_tells_two_values_apart():
    page = page_of(card(n, f"<p><i>Left {NAMES[n]}</i><i>Left {NAMES[n + 1]}s</i></p>") for n in range(5))
    more = [Pick("Side", at(page, text)) for text in ("Left Chisels", "Left Drill", "Left Files")]
    recipe = taught(page, *more, Name="Anvil", Side="Left Anvil")
    sides = column(recipe, page, "Side")
    assert [sides[n] for n in (0, 1, 3, 4)] == ["Left Anvil", "Left Chisels", "Left Drill", "Left Files"]


def test_a_placeholder_with_a_records_class_gets_no_row():
    teaser = '<div class="product"><img src="/x.jpg"><p class="tip"><a href="/tip">Our guide</a></p></div>'
    page = page_of(cards([0, 1]), teaser, cards([2, 3, 4]))
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced(range(5))


def test_a_list_that_a_closed_tab_ranks_again_is_taken_once():
    def tab(numbers, style):
        lines = (f'<tr><td>{rank}<td><a href="/{n}">{NAMES[n]}</a>' for rank, n in enumerate(numbers))
        return f'<div style="{style}"><table><tr><th>Rank<th>Tool{"".join(lines)}</table></div>'

    page = page_of(tab(range(6), ""), tab([4, 2, 0], "display:none"), tab([5, 1, 3], "display:none"))
    assert column(taught(page, Name="Anvil"), page, "Name") == NAMES[:6]
