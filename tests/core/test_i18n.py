import os
import subprocess
import sys

import openpyxl
import pytest

from pagepluck.core import Column, Recipe, i18n
from pagepluck.core.child_processes import command_for
from pagepluck.core.recipe.output_settings import Filter, Output
from pagepluck.core.watch.system_schedule import set_system_schedule
from sites import small
from sites.server import Site

VARIABLES = ("PAGEPLUCK_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture
def system(monkeypatch):
    """Sets these variables, and no other that names a language."""

    def set_up(**variables):
        for name in VARIABLES:
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_up


def pagepluck(*arguments, language="zh_CN"):
    environment = {**os.environ, "PAGEPLUCK_LANGUAGE": language, "PYTHONUTF8": "1"}
    command = [*command_for("pagepluck.core.cli"), *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows names its language in no variable")
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh_CN"),
        ({"LANG": "zh_SG.GBK"}, "zh_CN"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LANGUAGE": "de:zh_CN:en"}, "zh_CN"),
        ({"LANGUAGE": "en_GB:zh_CN"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "PAGEPLUCK_LANGUAGE": "en"}, "en"),
        ({"PAGEPLUCK_LANGUAGE": "zh-Hans-CN"}, "zh_CN"),
        ({"PAGEPLUCK_LANGUAGE": "../zh_CN"}, "en"),
    ],
)
def test_the_language_is_the_first_wanted_one_that_there_is(system, variables, expected):
    system(**variables)
    assert i18n.language() == expected


@pytest.mark.parametrize(("language", "loaded"), [("en", "[]"), ("zh_CN", "['xml']")])
def test_no_language_needs_qt_and_english_reads_no_catalogue(system, language, loaded):
    system(PAGEPLUCK_LANGUAGE=language)
    code = (
        "import sys; from pagepluck.core.i18n import tr; tr('Stopped.');"
        "print([name for name in ('xml', 'PySide6') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == loaded


def test_no_text_is_looked_up_before_the_window_has_chosen_its_language():
    code = (
        "from pagepluck.core import i18n; early = []; i18n.tr = early.append;"
        "import pagepluck.core.cli, pagepluck.core.demo, pagepluck.gui.app;"
        "pagepluck.core.demo.serve().__enter__(); print(early)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_cron_is_told_the_language(system, crontab):
    system(PAGEPLUCK_LANGUAGE="zh_CN")
    set_system_schedule(True)
    assert " zh_CN " in crontab.read_text()


def test_a_command_tells_its_error_in_chinese(tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text('strat = "page.html"')
    ended = pagepluck("run", recipe, "-o", tmp_path / "rows.xlsx")
    assert ended.returncode == 2
    assert ended.stderr.strip() == f"方案 {recipe} 含有未知的键“strat”。最接近的有效键是“start”。"


def test_a_recipe_made_in_chinese_keeps_its_names_in_english(tmp_path):
    recipe = tmp_path / "recipe.toml"
    with Site(small.routes()) as site:
        pagepluck("auto", site.url("/"), "-o", tmp_path / "first.csv", "--recipe", recipe, "--max-pages", 1)
        pagepluck("run", recipe, "-o", tmp_path / "again.csv", "--max-pages", 1, language="en")
    assert {"链接", "价格"} <= {column.name for column in Recipe.load(recipe).columns}
    assert (tmp_path / "first.csv").read_bytes() == (tmp_path / "again.csv").read_bytes()


def test_a_workbook_is_headed_in_chinese_while_filters_and_other_formats_keep_their_names(tmp_path):
    recipe = tmp_path / "recipe.toml"
    with Site({"/": "<ul><li>Oak<li>Elm</ul>"}) as site:
        Recipe(
            start=(site.url("/"), site.url("/gone")),
            rows="//li",
            columns=(Column("Name", "."),),
            output=Output(extra=("page",), filters=(Filter("Page number", "at least", 1),)),
        ).save(recipe)
        for name in ("rows.xlsx", "rows.csv"):
            pagepluck("run", recipe, "-o", tmp_path / name)
    book = openpyxl.load_workbook(tmp_path / "rows.xlsx")
    assert book.sheetnames == ["数据行", "失败的页面"]
    assert list(book["数据行"].values) == [("Name", "页码"), ("Oak", 1), ("Elm", 1)]
    assert (tmp_path / "rows.csv").read_text(encoding="utf-8-sig").startswith("Name,Page number")
