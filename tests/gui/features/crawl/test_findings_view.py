"""What the window makes of a run's checks."""

import pytest
from running import ending, run_to

from pagepluck.core import Column
from sites.server import Site
from sites.store import DETAILS, Store, name_of


@pytest.fixture
def store():
    with Site() as site:
        yield Store(site, count=20)


def load(user, recipe):
    user.open(recipe.start[0])
    user.state.edit("Set up", recipe)
    user.settle()


def test_a_finding_after_a_run_opens_its_example_and_is_fixed_by_a_button(user, store, tmp_path):
    for n in range(12, 20):
        store.instead[f"/item/{n}"] = store.item(n, facts=f"<tr><th>Maker</th><td>Firm {n}</td></tr>")
    weight = Column("Weight", "//th[.='Weight']/following-sibling::td")
    load(user, store.recipe(follow=DETAILS.but(columns=(weight,))))
    run_to(user, tmp_path / "o.xlsx")
    user.press("To check (1)…")
    user.press("Add the column", user.dialog())
    user.press("Show an example", user.dialog())
    user.wait(lambda: user.state.depth == 1 and user.state.preview.rows)
    assert user.state.page.title in map(name_of, range(12, 20))
    assert user.state.preview.rows[0].raw[1].startswith("Firm")


def test_the_preview_points_out_a_column_that_is_the_same_in_every_row(user, store):
    recipe = store.recipe()
    load(user, recipe.but(columns=(*recipe.columns, Column("Sign", "substring(.//p, 1, 1)"))))
    user.wait(lambda: "“Sign” is the same in all 10 rows" in (user.notice("finding") or ""))
    user.press("Delete the column", user.shell.notices)
    assert user.state.recipe.columns == recipe.columns


def test_a_short_list_can_be_read_again(user, store, tmp_path):
    store.total = "{low}–{high} of 30"
    load(user, store.recipe())
    assert run_to(user, tmp_path / "o.xlsx").headline.startswith("Incomplete")
    store.items = list(range(30))
    with ending(user):
        user.press("Read the list again")
    assert user.window.runner.summary.complete


def test_the_preview_s_finding_is_not_urged_and_gives_way_to_the_run_s(user, store, tmp_path):
    recipe = store.recipe()
    load(user, recipe.but(columns=(*recipe.columns, Column("Sign", "substring(.//p, 1, 1)"))))
    user.notice("finding")
    assert not user.notices()["finding"].buttons["Delete the column"].property("role")
    assert run_to(user, tmp_path / "o.xlsx").findings
    user.settle()
    assert "finding" not in user.notices()
