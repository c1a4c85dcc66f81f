"""A column of tags has all of a row's tags and nothing else, on pages that it was not learned from."""

import random

import pytest

from pagepluck.core import Pick, learn, pick, suggest
from sites.lists import page_of

WORDS = ["python", "rust", "golang", "web design", "data", "linux"]
ITEMS = ['<a href="/tag/{0}">{0}</a>', '<span class="chip chip-{0[0]}">{0}</span>']
HOLDERS = [
    "<p>tags: {}</p>",
    "<span><b>Topics:</b> {}</span>",
    "<span class=meta><i class=icon-tag></i>{}</span>",
    "Tags: {} Year: <a href=/year/2001>2001</a>",
]
BEFORE = [
    "<p>Category: <a href=/category/{0}>{0}</a></p>",
    "<span class=meta><i class=icon-folder></i><a href=/category/{0}>{0}</a></span>",
    "Posted in <a href=/category/{0}>{0}</a> | ",
]


def posts(chance, item, holder, before):
    tags = [chance.sample(WORDS, 1 + n % 3) for n in range(9)]
    cards = (
        f"<article><h3><a href=/post/{n}>Story {'ABCDEFGHI'[n]}</a></h3><footer>"
        f"{before.format(chance.choice(['News', 'Howto']))}{holder.format(' '.join(map(item.format, own)))}"
        "</footer></article>"
        for n, own in enumerate(tags)
    )
    return page_of(*cards), tags


@pytest.mark.parametrize("before", BEFORE)
@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("item", ITEMS)
def test_a_click_on_any_tag_and_a_suggestion_take_every_tag(item, holder, before):
    chance = random.Random(item + holder + before)
    (page, tags), (later, wanted) = (posts(chance, item, holder, before) for _ in range(2))
    card, word = page.xpath("//article")[2], chance.choice(tags[2])
    clicked = next(each for each in card.iter() if each.text == word)
    recipe = learn(page, [Pick("Title", card.find("h3/a")), Pick("Tags", clicked, join=", ")])
    cells = list(map(", ".join, wanted))
    assert [row["Tags"] for row in recipe.extract(later, raw=True)] == cells
    rows = suggest(page)[0].extract(later, raw=True)
    assert cells in [[row[name] for row in rows] for name in rows[0]]


@pytest.mark.parametrize("holder", [*HOLDERS, "<nav><p>{}</p></nav>"])
def test_a_detail_page_with_one_tag_teaches_pages_with_several(holder):
    def post(*tags):
        links = ", ".join(map(ITEMS[0].format, tags))
        return page_of(f"<article><h1>Story</h1><div class=end>{holder.format(links)}</div></article>")

    page = post("rust")
    recipe = learn(page, [pick(page, page.xpath("//a[.='rust']")[0], "Tags")], single=True)
    assert recipe.extract(post(*WORDS), raw=True) == [{"Tags": ", ".join(WORDS)}]
