import pytest

from pagepluck.core import Pick, learn
from pagepluck.core.infer.learn_recipe import is_in_list
from pagepluck.core.infer.lists.rows import row_choice
from pagepluck.core.infer.selectors.candidate import rate
from pagepluck.core.infer.show_candidates import main
from sites.lists import at, cards, page_of


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "list.html").write_text(page_of(cards(range(6))).source, encoding="utf-8")
    return str(tmp_path / "list.html")


def test_the_winners_are_printed_first_with_their_signals(saved, capsys):
    main([saved, "//p[@class='price']", "--top", "1"])
    lines = capsys.readouterr().out.splitlines()
    page = page_of(cards(range(6)))
    recipe = learn(page, [Pick("Price", at(page, "£1.50"))])
    assert '6 like <div class="product">' in lines[1]
    assert "doublings of rows +" in lines[2]
    assert lines[4].endswith(recipe.rows)
    assert lines[7].endswith(recipe.columns[0].xpath)


@pytest.mark.parametrize(("clicks", "title"), [([], "The main list"), (["//h1"], "Value //h1, in no list")])
def test_no_click_ranks_the_lists_and_a_lone_value_its_paths(saved, capsys, clicks, title):
    main([saved, *clicks])
    assert capsys.readouterr().out.splitlines()[0] == title


def test_a_click_on_nothing_is_named(saved):
    with pytest.raises(SystemExit, match="//video matches no node"):
        main([saved, "//video"])


def test_a_candidates_score_is_the_sum_of_its_signals():
    weights = {"named": 2.0, "each step": -0.5}
    path = rate("//p", weights, "named").then(rate("/b/i", weights, ("each step", 2))).scaled(2)
    assert (path.xpath, path.score, path.explain()) == ("//p/b/i", 2.0, "named +4.00, each step -2.00")


def test_a_click_searches_for_its_rows_once(monkeypatch):
    searches, search = [], row_choice._row_sets
    monkeypatch.setattr(row_choice, "_row_sets", lambda *args: searches.append(args) or search(*args))
    page = page_of(cards(range(6)))
    assert is_in_list(page, at(page, "Anvil"))
    learn(page, [Pick("Link", at(page, "Anvil"), take="link")])
    assert len(searches) == 1
