from random import Random

import pytest

from pagepluck.core import Page, Pick, learn, suggest

WORDS = ("oak", "steel", "linen", "compact", "classic", "modern", "travel", "kitchen", "garden", "lamp")
BUILDS = [
    ("table", "tr", "td", "tr", "th"),
    ("div class=sheet", "div class=line", "div", "div class=head", "div"),
    ("div role=table", "div role=row", "div role=cell", "div role=row", "div role=columnheader"),
]


def tag(opening, inside):
    return f"<{opening}>{inside}</{opening.split()[0]}>" if opening else inside


def column_of(markup, text):
    page = Page.from_bytes(f"<title>Data</title><main><h1>Data</h1>{markup}</main>".encode())
    recipe = learn(page, [Pick("Value", page.xpath(f"//*[text()='{text}']")[0], "text")])
    return [row["Value"] for row in recipe.extract(page)]


@pytest.mark.parametrize("seed", range(45))
def test_a_click_in_a_table_of_any_build_and_width_takes_its_column(seed):
    rng = Random(seed)
    table, line, cell, head, heading = BUILDS[seed % len(BUILDS)]
    width, wrapper = rng.choice([3, 8, 16, 40]), rng.choice(["", "span", "div"])
    name = rng.choice(["class=cell", "class=c{}"])
    rows = [[f"{rng.choice(WORDS)} {r} of {c}" for c in range(width)] for r in range(rng.choice([3, 6, 20]))]
    lines = (
        tag(line, "".join(tag(f"{cell} {name.format(c)}", tag(wrapper, text)) for c, text in enumerate(row)))
        for row in rows
    )
    header = tag(head, "".join(tag(heading, f"Fact {c}") for c in range(width)))
    wanted = [row[seed % width] for row in rows]
    assert column_of(tag(table, header + "".join(lines)), rng.choice(wanted)) == wanted


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("is_headed", [True, False])
def test_a_suggestion_has_every_column_of_a_wide_table(build, is_headed):
    table, line, cell, head, heading = build
    rng, names = Random(1), [f"Fact {c}" for c in range(30)]
    rows = [[" ".join(rng.sample(WORDS, 3)) for _ in names] for _ in range(5)]
    lines = (tag(line, "".join(tag(f"{cell} class=c{c}", text) for c, text in enumerate(r))) for r in rows)
    header = tag(head, "".join(tag(heading, name) for name in names)) * is_headed
    page = Page.from_bytes(tag(table, header + "".join(lines)).encode())
    found = suggest(page)[0].extract(page)
    assert [list(row.values()) for row in found] == rows
    assert (list(found[0]) == names) == is_headed


def test_a_grid_of_like_items_with_no_header_is_still_one_list():
    names = [f"{word} {other}" for word in WORDS[:4] for other in WORDS[4:8]]
    items = [tag("div class=item", tag("a href=/x", name)) for name in names]
    lines = (tag("div class=line", "".join(items[at : at + 8])) for at in (0, 8))
    assert column_of(tag("div", "".join(lines)), names[5]) == names
