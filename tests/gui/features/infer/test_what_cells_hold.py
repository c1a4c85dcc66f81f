from PySide6.QtWidgets import QLabel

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
        assert user.window.node_bar.findChild(QLabel).text() == "In the column “Tag”"
        assert set(user.state.page.xpath("//p/a[contains(@href, '/tag/')]")) < set(user.marked("column"))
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


def test_the_offer_of_all_pages_stays_in_front_of_one_to_refine_a_column(user):
    tags = '<p><a href="/tag/oak">oak</a> <a href="/tag/ash">ash</a></p>'
    with shop("".join(card(n, tags) for n in range(4)) + '<a rel="next" href="/?page=2">Next</a>') as site:
        user.open(site.url("/"))
        user.click("//h3/a")
        user.click("//a[@href='/tag/ash']")
        assert "joined" in user.notices()
        assert user.shell.notices.front.objectName() == "next"


def test_a_canvas_says_why_it_is_blank_unless_the_page_hides_it(user):
    with shop('<canvas width="600" height="200"></canvas><canvas class="off"></canvas>') as site:
        user.open(site.url("/"))
        first, second = (f"document.querySelectorAll('canvas')[{place}]" for place in (0, 1))
        assert "no text to pick" in user.script(f"getComputedStyle({first}, '::before').content")
        assert user.script(f"{first}.offsetHeight") == 200
        user.wait(lambda: user.script(f"{second}.offsetHeight") == 0)
