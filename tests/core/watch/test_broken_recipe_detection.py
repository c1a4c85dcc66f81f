import pytest

from sites.server import Reply
from sites.watched import sheet


@pytest.mark.parametrize(
    ("redesign", "sign"),
    [
        ({"row": "<div><a>{}</a><b>{}</b></div>"}, "No rows were found, where the last check had 15"),
        ({"row": "<li><span>{}</span><i>{}</i>"}, "No rows were found"),
        ({"goods": [("item-a", "£1.50")]}, "Most rows have vanished"),
        ({"next_link": '<a href="{}">Next</a>'.format}, "The next page is no longer found"),
        ({"row": "<li><a>{}</a><i>{}</i>"}, '"Price" was full, and is now empty in 15 of 15 rows'),
        (
            {"row": "<li><a>{}</a><b>Buy now</b>{}"},
            'such as "£1.50", and now has another kind, such as "Buy now"',
        ),
        ({"row": "<li><a>{}</a><b>4.5</b>{}"}, 'another kind, such as "4.5"'),
        ({"row": "<li><a>{1}</a><b>{1}</b>"}, '"Name" held values such as "item-a"'),
    ],
)
def test_a_broken_check_leaves_the_workbook_and_the_history_alone(shop, redesign, sign):
    shop.check()
    good, design = shop.output.read_bytes(), {name: getattr(shop, name) for name in redesign}
    vars(shop).update(redesign)
    for _ in range(2):
        outcome = shop.check()
        assert sign in outcome.breakage[0]
        assert (outcome.complete, shop.output.read_bytes()) == (False, good)
    vars(shop).update(design)
    assert not shop.check().changes.total
    assert len(sheet(shop.output, "Over time")) == 2


def test_a_list_that_really_shrank_can_be_accepted(shop):
    shop.check()
    del shop.goods[2:]
    assert shop.check(accept=True).changes.gone == 13
    assert shop.check().complete


def test_a_few_empty_or_odd_values_are_changes(shop):
    shop.check()
    shop.goods[:6] = [(name, "" if n % 2 else "Sold out") for n, (name, _) in enumerate(shop.goods[:6])]
    assert shop.check().changes.changed == 6


def test_failed_pages_are_not_taken_for_a_redesign(shop):
    shop.with_details()
    shop.check()
    shop.overrides = {f"/item/{name}": Reply("", 404) for name, _ in shop.goods}
    outcome = shop.check()
    assert (outcome.breakage, outcome.changes.total, len(outcome.failures)) == ((), 0, 15)
    shop.overrides = {"/list/1": Reply("", 404)}
    assert shop.check().headline == "Nothing was saved. The pages failed."
    shop.overrides = {f"/item/{name}": f"<h1>{name}</h1>" for name, _ in shop.goods}
    assert '"Stock" was full' in shop.check().breakage[0]
