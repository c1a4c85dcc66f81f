"""What users stored with a release must open whole in every later one. The files here are never edited."""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from pagepluck.core import Recipe
from pagepluck.core.crawl.store.history import past_runs, runs_folder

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
