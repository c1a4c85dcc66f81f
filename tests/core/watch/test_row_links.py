import openpyxl
import pytest

from pagepluck.core import Column
from pagepluck.core.jobs.job_list import Job, save_job
from pagepluck.core.recipe.edits import with_row_key
from pagepluck.core.recipe.levels import Level
from pagepluck.core.watch.refresh import Refresh
from sites.catalogue import detail_recipe
from sites.server import Reply, Site
from sites.watched import sheet

TITLES = ("Oak", "Elm", "Ash", "Fir", "Yew", "Box")


class Blog:
    """Posts by their address, in a workbook with a note beside each row. No column holds the address."""

    def __init__(self, site, output):
        self.site, self.output = site, output
        self.posts = dict(enumerate(TITLES))
        self.recipe = detail_recipe(site, "/", next=None, rows="//li")
        site.routes["*"] = self._answer

    def refresh(self):
        return Refresh(self.recipe, self.output).check()

    def start(self):
        self.refresh()
        book = openpyxl.load_workbook(self.output)
        rows = book.worksheets[0]
        for number in range(1, rows.max_row + 1):
            rows.cell(number, 3, f"on {rows.cell(number, 1).value}" if number > 1 else "Note")
        book.save(self.output)

    def notes(self):
        return [(row["Name"], row["Note"]) for row in sheet(self.output, "Rows") if not row.get("Status")]

    def _answer(self, seen):
        if seen.path == "/":
            return "".join(f'<li><a href="/post/{at}">{title}</a>' for at, title in self.posts.items())
        return "<h1>A post</h1><p>Well said</p><p>I doubt it</p>"


@pytest.fixture
def blog(tmp_path):
    with Site({}) as site:
        yield Blog(site, tmp_path / "out.xlsx")


def test_a_retitled_post_keeps_its_note_even_if_a_new_one_takes_its_title(blog):
    blog.start()
    blog.posts |= {1: "Elm (corrected)", 9: "Elm"}
    assert blog.refresh().changes.counts_text == "1 new, 1 changed"
    assert {("Elm (corrected)", "on Elm"), ("Elm", None)} < set(blog.notes())
    assert list(sheet(blog.output, "Rows")[0]) == ["Name", "About", "Note"]


def test_a_retitled_post_is_known_though_its_page_fails(blog):
    blog.start()
    blog.posts[1] = "Elm (corrected)"
    blog.site.routes["/post/1"] = Reply("", 404)
    blog.refresh()
    assert blog.notes()[1] == ("Elm (corrected)", "on Elm")


def test_a_link_column_that_becomes_the_key_counts_at_once(blog):
    blog.start()
    recipe, key = with_row_key(blog.recipe)
    blog.recipe = recipe.but(output=recipe.output.but(key=key))
    blog.posts[1] = "Elm (corrected)"
    assert blog.refresh().changes.counts_text == "1 changed"


def test_the_comments_of_a_retitled_post_keep_their_notes(blog):
    blog.recipe = blog.recipe.but(follow=Level(link=".//a", rows="//p", columns=(Column("Comment", "."),)))
    blog.start()
    blog.posts[1] = "Elm (corrected)"
    assert blog.refresh().changes.counts_text == "2 changed"
    assert blog.notes()[2:4] == [("Elm (corrected)", "on Elm")] * 2


@pytest.mark.parametrize(
    "titles", [(*TITLES[:4], "Lime", *TITLES[4:]), ("Lime", "Pine", "Teak", "Plum", "Pear", "Bay")]
)
def test_links_that_name_a_place_in_the_list_move_no_note(blog, titles):
    blog.start()
    blog.posts = dict(enumerate(titles))
    assert blog.refresh().changes.changed == 0
    assert sorted(blog.notes()) == sorted((name, f"on {name}" if name in TITLES else None) for name in titles)


def test_new_comments_are_named_by_their_own_words_and_their_post(blog):
    blog.recipe = blog.recipe.but(follow=Level(link=".//a", rows="//p", columns=(Column("Comment", "."),)))
    blog.refresh()
    blog.site.routes["/post/1"] = "<h1>A post</h1><p>Well said</p><p>I doubt it</p><p>Yes</p><p>No</p>"
    assert blog.refresh().details[:2] == ["“Yes” under “Elm” is new", "“No” under “Elm” is new"]


@pytest.mark.parametrize(
    "row", ['<a href="/by/ann">Ann</a><a href="/{}"><b>{}</b></a>', '<a href="/{}"><b>{}</b> Read on</a>']
)
def test_a_listed_job_knows_a_row_by_the_link_on_its_title_though_it_is_not_followed(blog, row):
    blog.site.routes["/"] = lambda _: "".join(f"<li>{row.format(*post)}" for post in blog.posts.items())
    blog.recipe = blog.recipe.but(follow=None, columns=(Column("Name", ".//b"), Column("About", "'-'")))
    save_job(Job("", str(blog.output)))
    blog.start()
    blog.posts[1] = "Elm (corrected)"
    assert blog.refresh().changes.counts_text == "1 changed"
    assert blog.notes()[1] == ("Elm (corrected)", "on Elm")


def with_link_column(blog, unlinked):
    def show(at, title):
        return f"<li><b>{title}</b>" if at in unlinked else f'<li><b><a href="/{at}">{title}</a></b>'

    blog.site.routes["/"] = lambda _: "".join(show(*post) for post in blog.posts.items())
    blog.recipe = blog.recipe.but(
        follow=None, columns=(Column("Name", "b"), Column("Link", ".//a", take="link"))
    )
    blog.start()


def test_a_row_that_loses_its_link_and_gets_it_back_keeps_its_note(blog):
    with_link_column(blog, unlinked := set())
    for _ in range(2):
        unlinked ^= {1, 4}
        assert blog.refresh().changes.counts_text == "2 changed"
        assert blog.notes() == [(name, f"on {name}") for name in TITLES]


def test_a_row_without_a_link_is_not_taken_for_one_of_two_namesakes(blog):
    blog.posts[6] = "Elm"
    with_link_column(blog, unlinked := set())
    del blog.posts[6]
    unlinked.add(1)
    assert blog.refresh().changes.counts_text == "1 new, 2 gone"
