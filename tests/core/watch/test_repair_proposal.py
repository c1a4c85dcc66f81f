from pagepluck.core import Column, Page, Recipe
from pagepluck.core.recipe.levels import Level
from pagepluck.core.watch.conditional_request_cache import PagePair
from pagepluck.core.watch.reference_pages import check_against_reference, load_reference_page
from pagepluck.core.watch.repair_proposal import propose_repair
from sites.redesigns import as_cards, as_detail, as_table, cards_recipe, framed, records

URL = "https://shop.example/"
ROWS = records(0)
DETAIL = Level(link="./h3/a", columns=(Column("List price", "//th[.='List price']/following-sibling::td"),))
RECIPE = cards_recipe(URL).but(follow=DETAIL)


def page(source, path=""):
    return Page.from_bytes(source.encode(), URL + path.lstrip("/"))


def redesigned():
    return PagePair(page(as_cards(ROWS)), page(as_table(ROWS)))


def test_a_level_that_was_not_reached_is_fetched_by_the_repaired_link():
    asked, record = [], ROWS[3]

    def fetch(depth, request):
        asked.append((depth, request.url))
        return page(as_detail(record, modern=True), record["link"])

    old = page(as_detail(record), record["link"])
    proposal = propose_repair(RECIPE, [redesigned(), PagePair(old, None)], fetch)
    assert asked == [(1, old.url)]
    assert proposal.parts[-1] == ("List price", "found", (record["was"],), (record["was"],))


def test_a_level_with_no_kept_page_is_named_as_not_checked():
    proposal = propose_repair(RECIPE, [redesigned()], None)
    assert (proposal.parts[-1].status, proposal.recipe.follow.columns) == ("unchecked", DETAIL.columns)


def test_nothing_is_proposed_for_a_list_that_is_gone():
    proposal = propose_repair(cards_recipe(URL), [PagePair(page(as_cards(ROWS)), page(framed("")))], None)
    assert ({part.status for part in proposal.parts}, proposal.has_repairs) == ({"lost"}, False)


def test_a_proposal_is_written_once_and_never_over_an_edited_one(tmp_path):
    proposal, path = propose_repair(cards_recipe(URL), [redesigned()], None), tmp_path / "shop.toml"
    first = proposal.save_beside(path)
    assert (proposal.save_beside(path), Recipe.load(first)) == (
        tmp_path / "shop.repaired.toml",
        proposal.recipe,
    )
    first.write_text("mine")
    assert (proposal.save_beside(path).name, first.read_text()) == ("shop.repaired-2.toml", "mine")


def test_an_example_outlasts_a_redesign_and_pages_of_other_addresses(tmp_path):
    path, recipe = tmp_path / "shop.toml", cards_recipe(URL)
    assert check_against_reference(path, 0, recipe, page(as_cards(ROWS))) is None
    assert check_against_reference(path, 0, recipe, page(framed(""), "about")) is None
    sign = check_against_reference(path, 0, recipe, page(as_cards(ROWS).replace('"maker"', '"brand"')))
    assert '"Maker" was full' in sign
    assert load_reference_page(path, 0).source == as_cards(ROWS)


def test_a_next_link_that_moved_is_a_sign_but_a_last_page_is_not(tmp_path):
    path, recipe = tmp_path / "shop.toml", cards_recipe(URL).but(next="//a[@class='next']")
    check_against_reference(path, 0, recipe, page(as_cards(ROWS)))
    assert "next page" in check_against_reference(
        path, 0, recipe, page(as_cards(ROWS).replace('"next"', '"on"'))
    )
    assert (
        check_against_reference(path, 0, recipe, page(as_cards(ROWS).partition('<a class="next"')[0])) is None
    )
