import os
import pickle
import sqlite3
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from pagepluck.core.crawl.runner import Run
from pagepluck.core.crawl.store import past_runs
from pagepluck.core.crawl.store.run_lock import RunInUse, lock_run
from pagepluck.core.crawl.store.run_store import RunStore, sqlite_uri
from pagepluck.core.errors import OutputError
from sites.catalogue import all_rows, catalogue, detail_recipe


@pytest.fixture
def recipe(site):
    site.routes |= catalogue(2)
    return detail_recipe(site)


def stopped(recipe, output):
    job = Run(recipe, output)
    job.stop()
    return job.execute().path


def test_a_past_run_gives_its_rows_again_without_fetching(site, recipe, crawl, output):
    crawl(recipe)
    site.log.clear()
    [past] = past_runs.past_runs()
    assert (past.recipe, past.output, past.rows, past.finished) == (recipe, str(output), 6, True)
    assert list(past.table().rows()) == all_rows(2)
    assert list(past.table().origins())[-1][:2] == (site.url("/item/n2x2"), 2)
    assert site.log == []
    past.delete()
    assert list(past_runs.runs_folder().iterdir()) == []


def test_starting_afresh_keeps_an_unfinished_run_and_says_so(recipe, crawl, output):
    path = stopped(recipe, output)
    assert "unfinished run" in crawl(recipe)[1].notes[0]
    assert [run.path for run in past_runs.unfinished_runs()] == [path]


def test_a_recipe_is_the_same_job_after_a_pipe_or_a_file(recipe, output, tmp_path):
    piped = pickle.loads(pickle.dumps(recipe))
    piped.save(saved := tmp_path / "recipe.toml")
    assert len({past_runs.job_id(each, output) for each in (recipe, piped, recipe.load(saved))}) == 1
    assert '"text"' not in saved.read_text()


def test_resume_needs_the_same_recipe_and_output(recipe, crawl, output):
    others = {stopped(recipe, output.with_name("other.csv")), stopped(recipe.but(next=None), output)}
    _, summary = crawl(recipe, resume=True)
    assert summary.path not in others
    assert "afresh" in summary.notes[0]


def test_a_run_that_is_going_on_cannot_be_resumed_or_deleted(recipe, crawl, output):
    with lock_run(stopped(recipe, output)):
        assert past_runs.unfinished_runs() == []
        for act in (lambda: crawl(recipe, resume=True), past_runs.past_runs()[0].delete):
            with pytest.raises(RunInUse):
                act()


@pytest.mark.parametrize("limit", ["KEPT_RUNS", "KEPT_BYTES", "age"])
def test_old_runs_are_deleted_but_not_an_unfinished_one(recipe, crawl, output, monkeypatch, limit):
    unfinished = stopped(recipe, output.with_name("other.csv"))
    for path in (unfinished, crawl(recipe)[1].path) if limit == "age" else ():
        os.utime(path, (0, time.time() - (past_runs.KEPT_DAYS + 1) * 86_400))
    if limit != "age":
        crawl(recipe)
        monkeypatch.setattr(past_runs, limit, 1)
    newest = crawl(recipe)[1].path
    assert [run.path for run in past_runs.past_runs()] == [newest, unfinished]


def test_damaged_and_newer_stores_are_left_out_and_explained(recipe, crawl):
    damaged, newer = crawl(recipe)[1].path, crawl(recipe)[1].path
    damaged.write_bytes(b"x" * 5000)
    with closing(sqlite3.connect(newer)) as db:
        db.execute("PRAGMA user_version = 99")
    assert past_runs.past_runs() == []
    with pytest.raises(OutputError, match="newer PagePluck"):
        past_runs.open_run(newer)


def test_a_store_may_be_on_a_network_share_or_in_an_odd_folder(tmp_path):
    assert sqlite_uri(PureWindowsPath(r"\\server\home\run.db")) == "file:////server/home/run.db"
    assert sqlite_uri(PureWindowsPath(r"C:\a b\run.db")) == "file:///C:/a%20b/run.db"
    (folder := tmp_path / "50% #1 é").mkdir()
    RunStore(folder / "run.db", create=True).close()
    assert (folder / "run.db").exists()
