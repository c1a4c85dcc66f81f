"""What users stored with a release must open whole in every later one. The files here are never edited."""

import json
import sqlite3
import tomllib
import zlib
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from pagepluck.core import Recipe
from pagepluck.core.crawl.runner import Run
from pagepluck.core.crawl.store.history import past_runs, runs_folder
from sites.server import Site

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
