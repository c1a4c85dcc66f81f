import threading
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from pagepluck.core import Column, Recipe, run
from pagepluck.core.crawl.engine import scheduler
from pagepluck.core.crawl.runner import Run
from pagepluck.core.crawl.store import past_runs
from pagepluck.core.errors import OutputError, PluckError
from pagepluck.core.recipe.paging_rules import ScrollPaging
from pagepluck.core.recipe.whole_site_settings import WholeSite
from sites.catalogue import QUICK, all_names, all_rows, catalogue, detail_recipe, list_recipe, listing
from sites.saved import saved_rows
from sites.server import Reply, Site, redirect


def test_rows_are_in_the_sites_order_when_the_first_page_finishes_last(site, crawl):
    last_was_asked = threading.Event()
    site.routes |= catalogue(3)
    site.routes["/item/n1x0"] = lambda _: last_was_asked.wait(60) and "<h1>About n1x0"
    site.routes["/item/n3x2"] = lambda _: last_was_asked.set() or "<h1>About n3x2"
    assert crawl(detail_recipe(site))[0] == all_rows(3)


def test_a_workbook_lists_failures_on_a_sheet_of_their_own(site, tmp_path):
    site.routes |= catalogue(1) | {"/item/n1x2": Reply("No", 403)}
    run(detail_recipe(site), tmp_path / "out.xlsx")
    rows, *_, failures = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert list(rows.values) == [("Name", "About"), *all_rows(1)[:2], ("n1x2", None)]
    assert site.url("/item/n1x2") in list(failures.values)[1]


def test_more_starts_than_are_held_in_memory_come_out_in_order(site, crawl, monkeypatch):
    monkeypatch.setattr(scheduler, "WINDOW", 6)
    monkeypatch.setattr(scheduler, "_STARTS_AT_ONCE", 4)
    site.routes |= catalogue(20)
    assert crawl(detail_recipe(site, "/list/[1-20]", next=None))[0] == all_rows(20)


@pytest.mark.parametrize(("start", "paging"), [("/list/1", "//a[@rel]"), ("/list/[1-9]", None)])
def test_max_pages_takes_the_first_list_pages_with_all_their_details(site, crawl, start, paging):
    site.routes |= catalogue(9)
    rows, summary = crawl(detail_recipe(site, start, next=paging), max_pages=2)
    assert rows == all_rows(2)
    assert summary.complete
    assert len(site.log) == 8


def test_no_rows_leave_an_existing_output_alone(site, output):
    site.routes["/list/1"] = "<h1>Something else</h1>"
    output.write_text("old")
    for recipe in (list_recipe(site), list_recipe(site, rows=None)):
        summary = run(recipe, output)
        assert (summary.rows, summary.complete, output.read_text()) == (0, False, "old")


def test_a_shell_for_scripts_is_a_failure_with_a_reason(site, crawl):
    site.routes["/list/1"] = '<div id="root"></div><script src="/app.js"></script>'
    assert "JavaScript" in crawl(list_recipe(site))[1].failures[0].reason


def test_the_summary_names_empty_and_garbled_columns(site, crawl):
    site.routes["/list/1"] = listing(["Café crème".encode().decode("cp1252")])
    _, summary = crawl(list_recipe(site, columns=(Column("Name", ".//a"), Column("Price", ".//b"))))
    assert summary.empty_columns == ("Price",)
    assert any("garbled in: Name" in remark for remark in summary.remarks)


def test_bad_input_is_refused_before_any_request(site, tmp_path):
    with pytest.raises(OutputError):
        run(list_recipe(site), tmp_path / "missing/out.csv")
    with pytest.raises(PluckError, match="no start address"):
        run(list_recipe(site).but(start=()), tmp_path / "out.csv")
    assert (site.log, past_runs.past_runs()) == ([], [])


def test_rows_that_cannot_be_saved_are_kept_for_a_resume(site, output):
    site.routes["/list/1"] = lambda _: output.mkdir() or listing("ab")
    with pytest.raises(OutputError, match="rows are kept"):
        run(list_recipe(site), output)
    output.rmdir()
    assert run(list_recipe(site), output, resume=True).complete
    assert (saved_rows(output), len(site.log)) == ([("a",), ("b",)], 1)


def test_stop_does_not_wait_for_a_silent_site_and_keeps_the_rows(site, output, crawl):
    site.routes |= catalogue(3) | {"/list/3": lambda _: site.closing.wait() and ""}
    job = Run(list_recipe(site, fetch=QUICK.but(timeout=3600)), output)
    summary = job.execute(lambda _: site.hits("/list/3") and job.stop())
    assert (summary.stopped, summary.failures) == (True, [])
    assert [name for (name,) in saved_rows(output)] == all_names(2)
    site.routes |= catalogue(3)
    assert [name for (name,) in crawl(job.recipe, resume=True)[0]] == all_names(3)
    assert site.hits("/list/2") == 1


def test_pause_starts_no_request_until_the_run_proceeds(site, output):
    site.routes |= catalogue(2)
    job, paused = Run(detail_recipe(site), output), threading.Semaphore(0)
    job.pause()
    with ThreadPoolExecutor() as pool:
        ending = pool.submit(job.execute, lambda progress: progress.phase == "paused" and paused.release())
        assert all(paused.acquire(timeout=60) for _ in range(3))
        assert site.log == []
        job.proceed()
        assert ending.result().rows == 6


def test_live_rows_are_whole_and_in_order(site, output):
    site.routes |= catalogue(4)
    live = []
    job = Run(detail_recipe(site, fetch=QUICK.but(delay=0.02)), output, live_rows=True)
    job.execute(lambda progress: live.extend(progress.new_rows))
    assert live == all_rows(4)


def test_downloads_go_beside_the_output_and_each_cell_names_its_own(site, crawl, output):
    site.routes["/list/1"] = "".join(f'<li><a href="/{name}/a.pdf">x</a>' for name in ("one", "two", "lost"))
    site.routes |= {
        f"/{name}/a.pdf": Reply(f"%PDF-{name}", content_type="application/pdf") for name in ("one", "two")
    }
    rows, summary = crawl(list_recipe(site, columns=(Column("File", ".//a", "link", download=True),)))
    assert [(output.parent / name).read_text() for (name,) in rows[:2]] == ["%PDF-one", "%PDF-two"]
    assert rows[2] == (site.url("/lost/a.pdf"),) == (summary.failures[0].address,)


@pytest.mark.browser
def test_an_endless_scroll_that_is_replayed_repeats_no_row(site, output, crawl):
    site.routes["/list/1"] = """<ul id="list"></ul><script>
        let n = 0;
        const more = () => { for (let i = 0; i < 5 && n < 20; i++)
            list.insertAdjacentHTML("beforeend", `<li style="height:600px"><a>${n++}</a>`); };
        more(); onscroll = () => innerHeight + scrollY >= document.body.scrollHeight - 50 && more();
    </script>"""
    recipe = list_recipe(site, next=ScrollPaging(), fetch=QUICK.but(delay=0.2))
    job = Run(recipe, output)
    assert job.execute(lambda progress: progress.rows and job.stop()).stopped
    assert crawl(recipe, resume=True)[0] == [(str(n),) for n in range(20)]


def whole_site(site, **options):
    return Recipe(
        start=(site.url(),), columns=(Column("Title", "//h1"),), fetch=QUICK, site=WholeSite(**options)
    )


def page(title, *links):
    return f"<h1>{title}</h1>" + "".join(f'<a href="{link}">link</a>' for link in links)


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        ({"depth": 0}, "home"),
        ({"depth": 2}, "home a b a1 b1"),
        ({"depth": 9}, "home a b a1 b1 deep"),
        ({"depth": 9, "exclude": ("/a/",)}, "home a b b1"),
        ({"depth": 9, "include": ("/a", "d*p?x=")}, "home a a1 deep"),
    ],
)
def test_a_whole_site_by_depth_and_patterns(site, crawl, options, titles):
    with Site({"*": page("other")}) as other:
        site.routes |= {
            "/": page("home", "/a", "/b#top", "/file", "/out", other.url("/x"), "mailto:a@example.org"),
            "/a": page("a", "/a/1", "/", "/b", "/old-home"),
            "/b": page("b", "/b/1", "/a/1"),
            "/a/1": page("a1", "/deep?x=1"),
            "/b/1": page("b1"),
            "/deep": page("deep"),
            "/file": Reply(b"%PDF-1.4", content_type="application/pdf"),
            "/out": redirect(other.url()),
            "/old-home": redirect("/"),
        }
        rows, summary = crawl(whole_site(site, **options))
    assert [title for (title,) in rows] == titles.split()
    assert summary.complete
    assert not other.hits("/x")
