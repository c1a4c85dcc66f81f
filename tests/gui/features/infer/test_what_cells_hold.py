from sites.lists import FRAME, card, cards
from sites.server import Reply, Site

SHEET = Reply(".off{display:none}", content_type="text/css")


def shop(markup):
    return Site({"/": '<link rel="stylesheet" href="/a.css">' + FRAME.format(markup), "/a.css": SHEET})


def test_a_click_takes_all_the_tags_and_one_more_keeps_the_first(user):
    tags = '<p><a href="/tag/oak">oak<b class="off">9</b></a> <a href="/tag/ash">ash</a></p>'
    with shop("".join(card(number, tags) for number in range(4))) as site:
        user.open(site.url("/"))
        user.click("//h3/a")
        user.click("//a[@href='/tag/ash']")
        assert list(user.table()[1]) == ["Bellows", "oak, ash"]
        user.press("Keep only the first")
        user.settle()
        assert list(user.table()[1]) == ["Bellows", "oak"]


def test_hidden_rows_are_counted_and_can_be_left_out(user):
    with shop(cards(range(6)) + f'<div class="off">{cards((6, 7))}</div>') as site:
        user.open(site.url("/"))
        user.click("//h3/a")
        assert (len(user.table()), user.notice("hidden rows")[-7:]) == (8, "2 rows.")
        user.press("Leave them out")
        user.settle()
        assert len(user.table()) == 6


def test_clicks_in_a_file_listing_give_each_lines_values(user):
    lines = "".join(f'<a href="{n}.csv">{n}.csv</a>     0{n}-Feb-2021 09:00     {n}40\n' for n in range(1, 6))
    with Site({"/": f"<h1>Files</h1><pre>{lines}</pre>"}) as site:
        user.open(site.url("/"))
        user.click("//a")
        user.click("//pre", on="01-Feb")
        assert user.names() == ["Name", "Date", "Number"]
        assert list(user.table()[2]) == ["3.csv", "2021-02-03 09:00:00", "340"]
