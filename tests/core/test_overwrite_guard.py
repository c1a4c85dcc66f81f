"""No write loses a file of the user's, or the last complete result."""

import os
import subprocess
import sys

import pytest

from pagepluck.core import Recipe, run
from pagepluck.core.atomic_write import atomic_write, create_draft
from pagepluck.core.cli import main
from pagepluck.core.export.exporter import save
from pagepluck.core.overwrite_guard import approve_replacing
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.output_settings import Output
from sites.catalogue import QUICK, next_link
from sites.saved import saved_rows
from sites.server import Reply, Site
from sites.tables import table_of


def write(path, text, options=Output(), **more):  # noqa: B008
    return " ".join(save(table_of({"A": "text"}, list(zip(text)), **more), path, options).notes)


def contents(folder):
    return {path.name: "".join(path.read_text("utf-8-sig").split()) for path in folder.iterdir()}


def test_pagepluck_replaces_its_own_file_and_keeps_every_other(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("unrelated")
    assert "kept as a (kept).csv" in write(path, "x")
    assert write(path, "y") == ""
    path.write_text("edited")
    assert "kept as a (kept) 2.csv" in write(path, "z")
    assert contents(tmp_path) == {"a.csv": "Az", "a (kept).csv": "unrelated", "a (kept) 2.csv": "edited"}


def test_each_file_of_a_split_output_is_guarded(tmp_path):
    (tmp_path / "a-2.csv").write_text("unrelated")
    assert "a-2 (kept).csv" in write(tmp_path / "a.csv", "xy", Output(split_rows=1))
    assert contents(tmp_path) == {"a.csv": "Ax", "a-2.csv": "Ay", "a-2 (kept).csv": "unrelated"}


def test_one_copy_of_the_last_complete_result_is_kept_unless_it_was_edited(tmp_path):
    path = tmp_path / "a.csv"
    for text, complete in (("abc", True), ("a", False), ("xyz", True), ("x", False), ("y", False)):
        write(path, text, complete=complete)
    assert contents(tmp_path) == {"a.csv": "Ay", "a (last complete).csv": "Axyz"}
    (tmp_path / "a (last complete).csv").write_text("edited")
    write(path, "pqr")
    assert "a (last complete) 2.csv" in write(path, "p", complete=False)
    assert contents(tmp_path)["a (last complete).csv"] == "edited"


def test_a_confirmed_replace_makes_no_copy_of_that_version_only(tmp_path):
    path = tmp_path / "a.csv"
    for later in ("", "later"):
        path.write_text("mine")
        approve_replacing(path)
        if later:
            path.write_text(later)
        write(path, "x")
    assert contents(tmp_path) == {"a.csv": "Ax", "a (kept).csv": "later"}


@pytest.fixture
def site():
    rows = "".join(f"<li><a href='/item/{n}'>Oak table {n}</a> <b>£{n}.50</b>" for n in range(6))
    pages = {"/": f"<ul>{rows}</ul>{next_link('/2')}", "/2": f"<ul>{rows.replace('Oak', 'Ash')}</ul>"}
    with Site(pages) as served:
        yield served


def names_recipe(site):
    columns = (Column("Name", "./a"),)
    return Recipe(start=(site.url(),), rows="//li", next="//a[@rel='next']", columns=columns, fetch=QUICK)


def test_a_run_with_a_failed_page_keeps_the_complete_workbook(site, tmp_path):
    run(names_recipe(site), tmp_path / "a.xlsx")
    site.routes["/2"] = Reply("", 404)
    assert "a (last complete).xlsx" in " ".join(run(names_recipe(site), tmp_path / "a.xlsx").remarks)
    assert [len(saved_rows(tmp_path / name)) for name in ("a.xlsx", "a (last complete).xlsx")] == [6, 12]


def test_commands_keep_a_list_of_addresses_and_a_recipe_that_they_write_over(site, tmp_path, capsys):
    recipe, addresses = tmp_path / "r.toml", tmp_path / "a.csv"
    names_recipe(site).save(recipe)
    mine = recipe.read_text()
    addresses.write_text(site.url())
    assert main(["run", str(recipe), "--urls", str(addresses), "-o", str(addresses)]) == 0
    main(["auto", site.url(), "--max-pages", "1", "-o", str(tmp_path / "b.csv"), "--recipe", str(recipe)])
    assert (tmp_path / "a (kept).csv").read_text() == site.url()
    assert (tmp_path / "r (kept).toml").read_text() == mine
    assert capsys.readouterr().err.count("(kept)") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="There a draft must first lie idle for a minute.")
def test_drafts_left_by_a_crash_are_removed_but_not_those_in_use(site, tmp_path):
    (files := tmp_path / "a_files").mkdir()
    crash = (
        "import os, sys, pathlib; from pagepluck.core.atomic_write import create_draft\n"
        "with create_draft(pathlib.Path(sys.argv[1]), '.csv'), create_draft(pathlib.Path(sys.argv[2])):\n"
        "    os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", crash, tmp_path, files], check=False)
    assert len(list(tmp_path.rglob(".*.part*"))) == 2
    (tmp_path / "film.part").touch()
    with create_draft(tmp_path) as in_use:
        run(names_recipe(site), tmp_path / "a.csv")
        assert set(tmp_path.rglob("*.part*")) == {in_use, tmp_path / "film.part"}


def test_a_rename_that_a_virus_scanner_blocks_is_tried_again(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError(), PermissionError()]

    def busy(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", busy)
    with atomic_write(tmp_path / "a") as draft:
        draft.write_text("new")
    assert contents(tmp_path) == {"a": "new"}
