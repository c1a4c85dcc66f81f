"""Searches through a form: sessions, totals, and the challenges and logins that halt a run."""

import itertools
import threading

import openpyxl
import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.crawl.runner import Run
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.http.cookies import browsing_jar
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch, Pair, Search
from sites.server import Reply, Site, redirect

FORM = """<form method=post action=/find><input name=q><input type=checkbox name=new value=1 checked>
<select name=in><option value=0>All<option value=k>Kent<option value=a1>Ash<option value=a2>Ash</select>
<input type=submit name=do value=Clear><input type=submit name=do value=Find></form>"""
CHECK = Reply("<title>One moment</title>Are you a robot?", 403)
LOGIN = "<form method=post><input name=u><input type=password name=p></form>"
PAGES = 3


class Directory:
    """It keeps each session's search, and gives `instead` for the results pages that `barred` counts."""

    def __init__(self):
        self.searches, self.sessions, self.served = {}, itertools.count(), itertools.count(1)
        self.barred, self.instead = (), CHECK
        self.site = Site({"/": self.form, "/find": self.find, "/list": self.results, "/login": LOGIN})

    def form(self, seen):
        known = seen.headers["Cookie"]
        return Reply(FORM, headers={} if known else {"Set-Cookie": f"s={next(self.sessions)}"})

    def find(self, seen):
        self.searches[seen.headers["Cookie"]] = seen.form["q"]
        return redirect("/list")

    def results(self, seen):
        if next(self.served) in self.barred:
            return self.instead
        words, page = self.searches.get(seen.headers["Cookie"]), int(seen.query.get("p", 1))
        if words in (None, "none"):
            return f"{FORM}<script src=/recaptcha.js></script>Nothing."
        total = f"<p id=n>{PAGES + len(words) - 1} hits</p>"
        return f"{total}<li>{words}{page}</li>" + (
            f"<a href='?p={page + 1}'>Next</a>" if page < PAGES else ""
        )

    def recipe(self, *keywords, search=Search("q"), **fetch):  # noqa: B008
        return Recipe(
            start=(self.site.url(),),
            rows="//li",
            next="//a",
            total="//p[@id='n']",
            columns=(Column("Q", take="keyword"), Column("Hit", ".")),
            fetch=Fetch(delay=0, connections=8, retries=0, keywords=keywords, search=search, **fetch),
        )


@pytest.fixture
def directory():
    made = Directory()
    with made.site:
        yield made
    browsing_jar().clear()


def hits(*keywords):
    return [(words, f"{words}{page}") for words in keywords for page in range(1, PAGES + 1)]


def rows(summary):
    return list(summary.table.rows())


@pytest.mark.parametrize("workers", [None, 2])
def test_searches_that_live_in_the_session_take_turns(directory, tmp_path, workers):
    summary = Run(directory.recipe(*"abcdefgh"), tmp_path / "o.csv", workers=workers).execute()
    assert summary.complete and rows(summary) == hits(*"abcdefgh")


def test_the_window_sends_no_search_while_a_run_uses_its_session(directory):
    recipe = directory.recipe(*"ab")

    def look(progress):
        with pytest.raises(FetchError, match="A run is searching"):
            open_page(recipe.start[0], recipe.fetch, recipe.start)

    assert rows(Run(recipe, None).execute(look)) == hits(*"ab")
    assert b"a1" in open_page(recipe.start[0], recipe.fetch, recipe.start).data


def test_searches_that_name_themselves_in_the_address_run_together(tmp_path):
    together = threading.Barrier(2, timeout=30)

    def results(seen):
        if seen.query["q"] != "aa":
            together.wait()
        return (
            "<li>last" if "p" in seen.query else f"<li>first</li><a href='?q={seen.query['q']}&p=2'>Next</a>"
        )

    with Site({"/": results}) as site:
        fetch = Fetch(delay=0.001, keywords=("aa", "bb", "cc"), connections=4)
        recipe = Recipe(start=(site.url("/?q={keyword}"),), rows="//li", next="//a", fetch=fetch)
        summary = Run(recipe.but(columns=(Column("Hit", "."),)), tmp_path / "o.csv").execute()
    assert summary.complete and summary.rows == 6


def test_searches_that_found_nothing_or_too_little_are_listed(directory, tmp_path):
    summary = Run(directory.recipe("a", "none", "long"), tmp_path / "o.xlsx").execute()
    book = openpyxl.load_workbook(tmp_path / "o.xlsx")
    assert not summary.complete and summary.headline.startswith("Incomplete") and not summary.failures
    assert [row[0] for row in book["Found nothing"].values] == ["Q", "none"]
    assert list(book["Incomplete"].values)[1:] == [("long", directory.site.url("/list"), 6, 3)]


def test_a_trial_is_not_short_of_its_total(directory):
    assert Run(directory.recipe("a", "b"), None, max_pages=4).execute().list_counts.short == ()


def test_the_form_gets_options_by_their_words_and_the_button_after_its_fields(directory):
    search = Search(("q", "in"), (Pair("new", "no"),))
    recipe = directory.recipe(("a", "KENT"), ("b", ""), ("c", "Kant"), search=search).but(next=None)
    [failure] = Run(recipe, None).execute().failures
    sent = [seen.form for seen in directory.site.log if seen.method == "POST"]
    assert sent == [{"q": "a", "in": "k", "do": "Find"}, {"q": "b", "in": "0", "do": "Find"}]
    assert "“c, Kant”" in failure.reason and "such as: Kent" in failure.reason


def test_every_option_is_searched_with_every_keyword(directory):
    recipe = directory.recipe("a", "b", search=Search("q", each=("in",))).but(next=None)
    summary = Run(
        recipe.but(columns=(Column("In", take="keyword", input=2), *recipe.columns)), None
    ).execute()
    assert [row[:2] for row in rows(summary)] == [
        (i, q) for q in "ab" for i in ("Kent", "Ash (a1)", "Ash (a2)")
    ]


@pytest.mark.parametrize("at", [1, 4, 5, 9])
@pytest.mark.parametrize(
    ("instead", "block_kind"),
    [
        (CHECK, "challenge"),
        (FORM.replace("</form>", "<div class=g-recaptcha></div></form>"), "challenge"),
        (redirect("/login"), "login"),
        (LOGIN, "login"),
        (Reply(LOGIN, 401), "login"),
    ],
)
def test_a_block_halts_the_run_and_a_new_session_loses_no_row(directory, tmp_path, at, instead, block_kind):
    directory.barred, directory.instead = {at}, instead
    recipe = directory.recipe(*"abc")
    halted = Run(recipe, tmp_path / "o.csv").execute()
    assert halted.halt.block_kind == block_kind and rows(halted) == hits(*"abc")[: at - 1]
    summary = Run(recipe, tmp_path / "o.csv", resume=True).execute()
    assert summary.complete and rows(summary) == hits(*"abc")


def test_a_search_that_is_halted_again_goes_on_in_the_users_session(directory):
    directory.barred = range(2, 100, 2)
    summary = Run(recipe := directory.recipe(*"ab"), None, pause_mode="ask").execute()
    for _ in range(10):
        if summary.halt:
            summary = Run(recipe, None, resume=summary.path, pause_mode="passed").execute()
    assert summary.complete and rows(summary) == hits(*"ab")


def test_a_retried_page_never_takes_the_rows_of_another_search(directory, tmp_path):
    directory.barred, directory.instead = {2}, Reply("", 500)
    recipe = directory.recipe(*"ab")
    assert len(Run(recipe, tmp_path / "o.csv").execute().failures) == 1
    assert rows(Run(recipe, tmp_path / "o.csv", resume=True).execute()) == hits(*"ab")


def test_a_page_halts_a_run_once_and_another_site_never(tmp_path):
    with Site({"*": CHECK}, host="127.0.0.2") as other, Site({"/a": CHECK, "/b": "<h1>B"}) as site:
        site.routes["/"] = f"<a href=/a></a><a href={other.url()}></a><a href=/b></a>"
        below = Level(link=".", columns=(Column("Title", "//h1"),))
        recipe = Recipe(start=(site.url(),), rows="//a", follow=below, fetch=Fetch(delay=0))
        assert Run(recipe, tmp_path / "o.csv").execute().halt.request.url == site.url("/a")
        summary = Run(recipe, tmp_path / "o.csv", resume=True).execute()
    assert not summary.stopped and len(summary.failures) == 2 and ("B",) in rows(summary)
