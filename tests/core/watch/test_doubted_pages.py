"""A refresh that meets a wrong page, or a list that moves, calls no row gone or changed."""

from itertools import count

import pytest

from pagepluck.core.recipe.output_settings import Output
from pagepluck.core.recipe.watch_settings import Watch
from pagepluck.core.watch.refresh import Refresh
from sites.server import Site, redirect
from sites.store import DETAILS, Store, notice

BLOCK = notice("Limiti u arrit", "Provoni nesër.")


@pytest.mark.parametrize("trouble", ["list page", "back to page 1", "detail pages", "cut short", "shuffle"])
def test_no_row_is_falsely_gone(tmp_path, trouble):
    with Site() as site:
        store = Store(site, count=50, total="{low}–{high} / 50")
        recipe = store.recipe(follow=DETAILS, output=Output(key=("Name",)), watch=Watch(changes=True))
        Refresh(recipe, tmp_path / "o.xlsx").check()
        store.instead = {
            "list page": {5: BLOCK},
            "back to page 1": {5: redirect("/list?p=1")},
            "detail pages": {"/item/7": BLOCK, "/item/30": BLOCK},
        }.get(trouble, {})
        served = count()
        if trouble == "cut short":
            del store.items[44:]
        elif trouble == "shuffle":
            store.before_page = lambda number: next(served) == 2 and store.items.reverse()
        result = Refresh(recipe, tmp_path / "o.xlsx").check()
    assert (result.changes.gone, result.changes.changed, result.complete) == (0, 0, trouble == "shuffle")
