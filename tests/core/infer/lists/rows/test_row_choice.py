import pytest

from pagepluck.core import Page, Pick, learn
from pagepluck.core.infer.lists.rows import row_choice as row_search

SHAPES = {
    "cards": '<div class="col"><div class="tile"><h2><a href="/{0}">Lamp {0}</a></h2><b>£{0}</b></div></div>',
    "table": '<tr><td><a href="/{0}">Lamp {0}</a><td><b>£{0}</b><td>In stock',
    "siblings": '<h3><a href="/{0}">Lamp {0}</a></h3><p>Costs <b>£{0}</b></p>',
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("second", [3, 290])
def test_a_long_list_gives_the_same_recipe_when_judged_near_the_clicks(shape, second, monkeypatch):
    rows = "".join(SHAPES[shape].format(number) for number in range(300))

    def learned():
        page = Page.from_bytes((f"<table>{rows}</table>" if shape == "table" else rows).encode())
        recipe = learn(page, [Pick("name", page.xpath("//a")[3]), Pick("price", page.xpath("//b")[second])])
        return recipe, len(recipe.extract(page))

    whole = learned()
    monkeypatch.setattr(row_search, "_NEAR", 200)
    monkeypatch.setattr(row_search, "_LONG_LIST", 20)
    assert learned() == whole == (whole[0], 300)
