"""What users stored with a release must open whole in every later one. The files here are never edited."""

import hashlib
import json
import shutil
import sqlite3
import tomllib
import zlib
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.crawl.runner import Run
from pagepluck.core.crawl.store.past_runs import past_runs, runs_folder
from sites.jobs import HandFedJob
from sites.server import Site
from sites.watched import changes_in, sheet

HERE = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.toml")), ids=lambda path: path.stem)
def test_a_stored_recipe_keeps_every_key(path):
    written = tomllib.loads(path.read_text("utf-8"))
    del written["format"]
    assert json.loads(msgspec.json.encode(Recipe.load(path))) == json.loads(msgspec.json.encode(written))


@pytest.mark.parametrize("path", sorted(HERE.glob("*/run.sql")), ids=lambda path: path.parent.name)
def test_a_stored_run_gives_its_rows_and_failures(path):
    runs_folder().mkdir()
    with closing(sqlite3.connect(runs_folder() / "1-job.run")) as database:
        database.executescript(path.read_text("utf-8"))
    [run] = past_runs()
    rows = list(run.table().rows())
    assert (len(rows), rows[0], rows[1]) == (
        6,
        ("Oak stool", "£12.50", "F-07"),
        ("Pine shelf", "£30.00", None),
    )
    assert [failure.address.rpartition("/item")[2] for failure in run.table().failures] == ["/1"]


def test_an_unfinished_run_with_packed_starts_resumes_with_all_of_them(tmp_path):
    """The store is format 1's own, with its queue emptied and its starts replaced."""
    with Site({"*": lambda seen: f"<li><a>{seen.path[1:]}</a>"}) as site:
        packed = b64encode(
            zlib.compress("\n".join(site.url(f"/{n}") for n in range(1, 13)).encode())
        ).decode()
        starts = [site.url("/0"), f"{site.url('/1')}#pagepluck-pack=12:{packed}", site.url("/[13-14]")]
        runs_folder().mkdir()
        with closing(sqlite3.connect(runs_folder() / "1-job.run")) as database, database:
            database.executescript((HERE / "format-1/run.sql").read_text("utf-8"))
            database.executescript("DELETE FROM batches; DELETE FROM requests; DELETE FROM marks")
            [(recipe,)] = database.execute("SELECT value FROM facts WHERE name = 'recipe'")
            recipe = json.loads(recipe) | {"start": starts, "follow": None, "fetch": {"delay": 0}}
            facts = {"recipe": json.dumps(recipe).encode(), "seeded": 0, "finished": 0}
            database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", facts.items())
        [past] = past_runs()
        summary = Run(past.recipe, tmp_path / "out.csv", resume=past.path).execute()
    assert [row[0] for row in summary.table.rows()] == [str(n) for n in range(15)]
    assert "pagepluck-pack" not in str(past_runs()[0].recipe)


GOODS = (Column("Name", "./a"), Column("Price", "./b", type="number"), Column("Day", "./i", type="date"))
NEXT_DAY = [
    ("Oak stool", "£1,100.00", "23/04/2026"),
    ("Elm desk", "Sold out", None),
    ("Yew box", "£5.00", None),
]


def restore(dump, path):
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript((HERE / "format-1" / dump).read_text("utf-8"))


@pytest.mark.parametrize("stores", [{"table"}, {"watch"}, {"table", "watch"}], ids=str)
def test_a_stored_table_and_a_stored_watch_become_one_job(tmp_path, data_folder, stores):
    """Both saw the same two days. The table, whose key was every column, has the stool twice."""
    job = HandFedJob(tmp_path / "table.xlsx", GOODS)
    if "table" in stores:
        name = hashlib.sha256(bytes(job.path.resolve())).hexdigest()[:20]
        restore("table.sql", data_folder / "tables" / f"{name}.sqlite")
        shutil.copy(HERE / "format-1" / "table.xlsx", job.path)
        job.set(add_new=True)
    if "watch" in stores:
        name = hashlib.blake2b(msgspec.msgpack.encode((str(job.path),)), digest_size=16).hexdigest()[:20]
        restore("watch.sql", data_folder / "watches" / name / "history.sqlite")
    job.refresh(NEXT_DAY)
    assert job.files() == ["table.xlsx"]
    if "table" in stores:
        assert job.cells("Name", "Price") == [
            ("Oak stool", 1212.5),
            ("Pine shelf", 30),
            ("Elm desk", "Sold out"),
            ("Oak stool", 1100),
            ("Ash bench", 45),
            ("Yew box", 5),
        ]
    if "watch" in stores:
        assert [change[:2] + change[3:] for change in changes_in(job.path, "Name")] == [
            ("gone", "Ash bench", 45, None),
            ("changed", "Oak stool", 1200, 1100),
            ("new", "Yew box", None, 5),
        ]
        assert len(changes_in(job.path, "Name", "Earlier changes")) == 3
        assert [row["Oak stool"] for row in sheet(job.path, "Over time")] == [1212.5, 1200, 1100]
