"""One history for a job: its key, rows that stay, a lower level's sheet, undo and kills."""

import os
import signal
import sys

import pytest

from pagepluck.core.cli import main
from pagepluck.core.errors import OutputError
from pagepluck.core.export.table_types import RowOrigin
from pagepluck.core.jobs.commit_and_undo import can_undo, undo_refresh
from pagepluck.core.jobs.key_mismatch_check import KeyMismatch
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.output_settings import Filter
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.recipe.watch_settings import Watch
from sites.catalogue import QUICK
from sites.jobs import GOODS, HandFedJob, goods
from sites.saved import saved_rows, sheets_in
from sites.server import Reply, Site

ISSUES = (Column("Title", "./a"), Column("Comments", "./b"), Column("Day", "./i", type="date"))


@pytest.fixture
def issues(tmp_path):
    made = HandFedJob(tmp_path / "a.jsonl", ISSUES)
    made.set(add_new=True)
    made.refresh([("Crash", "1 comment", "23/04/2026"), ("Slow", "2 comments", "03/04/2026")])
    return made


def test_a_changed_row_is_updated_and_a_new_date_format_changes_nothing(issues):
    said = issues.refresh([("Typo", None, "2026-04-25"), ("Crash", "2 comments", "2026-04-23")])
    assert saved_rows(issues.path) == [
        ("Crash", "2 comments", "2026-04-23"),
        ("Slow", "2 comments", "2026-04-03"),
        ("Typo", None, "2026-04-25"),
    ]
    assert (issues.saved.added, issues.changes.counts_text) == (1, "1 new, 1 changed")
    assert "Rows updated: 1." in said
    issues.set(key=("Title", "Day"))
    issues.refresh([("Slow", "2 comments", "3 April 2026")])
    assert (issues.saved.rows, issues.changes.counts_text) == (3, "no changes")


@pytest.mark.parametrize(
    ("language", "ago"), [("en", "{} hours ago"), ("es", "hace {} horas"), ("fr", "il y a {} heures")]
)
def test_a_time_counted_from_now_is_never_the_key(tmp_path, language, ago):
    job = HandFedJob(tmp_path / "a.jsonl", (Column("When", "./i"), Column("Title", "./a")))
    job.set(add_new=True)
    for hours in (2, 3):
        rows = [(ago.format(hours + n), title) for n, title in enumerate(("Oak", "Ash", "Elm", "Fir"))]
        job.refresh(rows, language=language)
    assert [title for _, title in saved_rows(job.path)] == ["Oak", "Ash", "Elm", "Fir"]
    assert job.changes.counts_text == "no changes"


def test_a_numbered_key_is_not_doubted_when_one_new_row_has_an_old_rows_words(tmp_path):
    job = HandFedJob(tmp_path / "a.jsonl", (Column("Lot", "./i"), Column("Title", "./a")))
    job.set(add_new=True, key=("Lot",))
    job.refresh([(f"Auction lot {n}", title) for n, title in enumerate(("Oak", "Ash", "Elm"), 11)])
    job.refresh([(f"Auction lot {n}", title) for n, title in enumerate(("Fir", "Oak", "Yew"), 14)])
    assert job.saved.rows == 6


def test_a_column_added_later_is_filled_even_as_the_new_key(issues):
    issues.recipe = issues.recipe.but(columns=(*ISSUES, Column("Code", "./u")))
    issues.set(key=("Code",))
    for title in ("Crash", "Crash at start"):
        issues.refresh([(title, "1 comment", "23/04/2026", "A-1")])
    assert [(row[0], row[3]) for row in saved_rows(issues.path)] == [
        ("Crash at start", "A-1"),
        ("Slow", None),
    ]


def test_a_key_of_every_column_is_questioned_once(issues):
    issues.set(key=("Title", "Comments", "Day"))
    before = issues.path.read_bytes()
    with pytest.raises(KeyMismatch, match="Make Title the key") as raised:
        issues.refresh([("Crash", "2 comments", "23/04/2026"), ("Slow", "2 comments", "03/04/2026")])
    assert (raised.value.other_key, issues.path.read_bytes()) == (("Title",), before)
    issues.refresh([("Crash", "2 comments", "23/04/2026")], accept=True)
    issues.refresh([("Slow", "3 comments", "03/04/2026")])
    assert issues.saved.rows == 4


def test_links_that_all_changed_are_questioned_only_where_it_matters(job):
    def moved(host):
        return [
            (name, price, link.replace("shop", host))
            for name, price, link in goods("oak 5", "ash 7", "elm 3")
        ]

    job.set(key=("Link",))
    job.refresh(moved("second"))
    with job.editing() as sheet:
        sheet["D2"] = "buy"
    with pytest.raises(KeyMismatch):
        job.refresh(moved("third"))
    job.set(key=("Name",))
    job.refresh(moved("third"))
    assert saved_rows(job.path)[0] == ("oak", 5, "http://third.example/oak", "buy")


def test_a_title_that_comes_again_under_a_new_link_is_a_new_row(job):
    job.set(add_new=True)
    job.refresh([("oak", "£9.00", "http://shop.example/other"), *goods("ash 7", "elm 3")])
    assert job.cells("Name", "Price") == [("oak", 5), ("ash", 7), ("elm", 3), ("oak", 9)]


def test_a_proposed_key_that_rows_turn_out_to_share_overwrites_none(tmp_path):
    quakes = HandFedJob(tmp_path / "a.jsonl", (Column("Region", "./a"), Column("Size", "./b", type="number")))
    quakes.set(add_new=True)
    days = [[("Chile", "4.1"), ("Japan", "5.2")], [("Chile", "3.3"), ("Japan", "6.0"), ("Chile", "2.9")]]
    for rows in (*days, [("Japan", "4.4")]):
        quakes.refresh(rows)
    assert quakes.saved.rows == 6


def test_a_note_does_not_pass_to_another_row_with_the_same_key(tmp_path):
    job = HandFedJob(tmp_path / "a.xlsx", GOODS[:2])
    job.refresh([("oak", "1"), ("oak", "2"), ("oak", "3")])
    with job.editing() as sheet:
        sheet["C1"], sheet["C2"] = "Note", "the cheapest"
    job.refresh([("oak", "2.5"), ("oak", "3.5")])
    assert [row for row in job.cells("Price", "Note", "Status") if row[1]] == [(1, "the cheapest", "gone")]


def test_a_label_that_comes_is_not_taken_for_one_that_went(tmp_path):
    job = HandFedJob(tmp_path / "a.jsonl")
    job.set(add_new=True)
    for name, label in (("oak", "Colour"), ("ash", "Weight")):
        job.recipe = job.recipe.but(columns=(GOODS[0], Column(label)))
        job.refresh([(name, f"its {label}")])
    assert saved_rows(job.path) == [("oak", None, "its Colour"), ("ash", "its Weight", None)]


def test_an_address_that_fails_keeps_its_row_its_values_and_its_note(tmp_path):
    recipe, addresses, book = (tmp_path / name for name in ("r.toml", "list.csv", "a.xlsx"))
    with Site({"/oak": "<h1>Oak</h1>", "/ash": "<h1>Ash</h1>"}) as site:
        Recipe(start=(site.url("/oak"),), columns=(Column("Name", "//h1"),), fetch=QUICK).save(recipe)
        addresses.write_text(f"Shelf,URL\ntop,{site.url('/oak')}\nlow,{site.url('/ash')}\n")
        command = ["run", str(recipe), "--urls", str(addresses), "--keep-columns", "-o", str(book)]
        assert main(command) == 0
        with (job := HandFedJob(book)).editing() as sheet:
            sheet["E1"], sheet["E3"] = "Note", "buy"
        site.routes["/ash"] = Reply("", 404)
        assert main(command) == 1
    assert job.cells("Shelf", "Name", "Note") == [("top", "Oak", None), ("low", "Ash", "buy")]
    assert "404" in job.cells("Problem")[1][0]
    assert (main(["undo", str(book)]), main(["undo", str(book)])) == (0, 2)
    assert job.cells("Problem") == [(None,), (None,)]


def test_a_plain_run_does_not_forget_the_rows_that_were_kept(job):
    for stays, entry in ((True, "fir 1"), (False, "yew 2"), (True, "box 4")):
        job.set(add_new=stays)
        job.refresh(goods(entry))
    assert [name for (name,) in job.cells("Name")] == ["oak", "ash", "elm", "fir", "yew", "box"]


@pytest.fixture
def reviews(tmp_path):
    made = HandFedJob(tmp_path / "a.xlsx")
    below = Level(link="./a", rows="//p", columns=(Column("Author", "./b"), Column("Review", "./i")))
    made.recipe = made.recipe.but(follow=below)
    made.set(child_sheet="Reviews")
    made.give = lambda *entries, **more: made.refresh(
        [(*goods(good)[0], author, text) for good, author, text in entries],
        row_start=3,
        level_starts=(3,),
        **more,
    )
    return made


def test_a_lower_levels_rows_go_on_their_own_sheet_and_keep_their_notes(reviews):
    reviews.give(("oak 5", "Ann", "Good"), ("oak 5", "Bo", "Bad"), ("ash 7", None, None))
    oak, ash = "http://shop.example/oak", "http://shop.example/ash"
    assert sheets_in(reviews.path) == {
        "Rows": [("Name", "Price", "Link"), ("oak", 5, oak), ("ash", 7, ash)],
        "Reviews": [("Link", "Author", "Review"), (oak, "Ann", "Good"), (oak, "Bo", "Bad")],
    }
    with reviews.editing() as sheet:
        sheet["D2"], sheet.parent["Reviews"]["D3"] = "buy", "reply"
    reviews.give(("ash 7", "Cy", "Fine"), ("oak 6", "Bo", "Bad"))
    assert [rows[1:] for rows in sheets_in(reviews.path).values()] == [
        [("ash", 7, ash, None), ("oak", 6, oak, "buy")],
        [(ash, "Cy", "Fine", None), (oak, "Bo", "Bad", "reply")],
    ]


def test_a_note_stays_when_the_lower_rows_get_or_lose_their_sheet(reviews):
    entries = ("oak 5", "Ann", "Good"), ("oak 5", "Bo", "Bad")
    reviews.set(child_sheet=None)
    reviews.give(*entries)
    with reviews.editing() as sheet:
        sheet["F1"], sheet["F3"] = "Note", "buy"
    reviews.set(child_sheet="Reviews")
    reviews.give(*entries)
    assert (reviews.cells("Name", "Note"), reviews.cells("Author", sheet=1)) == (
        [("oak", "buy")],
        [("Ann",), ("Bo",)],
    )
    reviews.set(child_sheet=None)
    reviews.give(*entries)
    assert (reviews.cells("Author", "Note"), len(sheets_in(reviews.path))) == (
        [("Ann", "buy"), ("Bo", None)],
        1,
    )


def test_a_parents_key_loses_none_of_its_rows_in_a_table_that_grows(reviews):
    reviews.path = reviews.path.with_suffix(".jsonl")
    reviews.set(add_new=True, key=("Link",), filters=(Filter("Author", "is not", "Spam"),))
    reviews.give(("oak 5", "Ann", "Good"), ("ash 7", "Spam", "Buy"), ("elm 3", "Di", "Big"))
    reviews.give(("oak 6", "Bo", "Bad"))
    unread = [RowOrigin("http://shop.example/", 1, 0, (3, 4))]
    reviews.give(("oak 6", None, None), origins=lambda: iter(unread))
    assert sorted(row[:2] for row in saved_rows(reviews.path)) == [("elm", 3), ("oak", 6)]
    assert [row[1] for row in saved_rows(reviews.path.with_stem("a-Reviews"))] == ["Ann", "Di", "Bo"]


def test_undo_brings_back_the_file_and_the_history(job):
    assert not can_undo(job.path)
    job.recipe = job.recipe.but(watch=Watch(changes=True))
    with job.editing() as sheet:
        sheet["D2"] = "buy"
    mine = job.path.read_bytes()
    job.refresh(goods("oak 6", "fir 1"))
    news = job.changes
    assert (undo_refresh(job.path), job.path.read_bytes(), can_undo(job.path)) == ([], mine, False)
    with pytest.raises(OutputError, match="no refresh"):
        undo_refresh(job.path)
    job.refresh(goods("oak 6", "fir 1"))
    assert (job.changes, saved_rows(job.path)[0][3], job.files()) == (news, "buy", ["a.xlsx"])
    with job.editing() as sheet:
        sheet["D3"] = "since the refresh"
    assert "a (kept).xlsx" in undo_refresh(job.path)[0]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks, to be killed at each step.")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("act", ["refresh", "undo"])
def test_a_kill_at_any_step_leaves_a_file_and_a_history_that_agree(tmp_path, act):
    steps = {"os.rename", "os.remove", "os.rmdir", "os.mkdir", "shutil.copyfile"}
    seen = set()
    for step in range(1, 200):
        (tmp_path / str(step)).mkdir()
        job = HandFedJob(tmp_path / str(step) / "a.xlsx", GOODS[:2])
        job.refresh([("oak", "4")])
        with job.editing() as sheet:
            sheet["C2"] = "buy"
        job.refresh([("oak", "5")])
        if not (child := os.fork()):
            left = [step]

            def die(event, details, left=left):
                if event in steps and ("pagepluck-" not in str(details[0])):
                    left[0] -= 1
                    if not left[0]:
                        os.kill(os.getpid(), signal.SIGKILL)

            try:
                sys.addaudithook(die)
                job.refresh([("oak", "6")]) if act == "refresh" else undo_refresh(job.path)
            finally:
                os._exit(0)
        was_killed = os.waitpid(child, 0)[1]
        [(_, price, _)] = saved_rows(job.path)
        seen.add(price)
        job.refresh([("oak", "9")])
        assert [str(change) for change in job.changes.examples] == [f"oak: Price went from {price} to 9"]
        assert (saved_rows(job.path), job.files()) == ([("oak", 9, "buy")], ["a.xlsx"])
        if not was_killed:
            break
    assert seen == {5, 6 if act == "refresh" else 4}
