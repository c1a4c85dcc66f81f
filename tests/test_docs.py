"""The manual's commands, recipes and scripts are run on the practice site, and its links are followed."""

import re
import shlex
import tomllib
from pathlib import Path

import msgspec
import pytest
from lxml import etree
from msgspec import inspect

from pagepluck.core import Recipe, run
from pagepluck.core.cli import main
from pagepluck.core.cli.arguments import build_parser
from sites.saved import saved_rows

TOP = Path(__file__).parents[1]
PAGES = [TOP / "README.md", *sorted((TOP / "docs").rglob("*.md"))]
TASK_PAGES = [page for page in PAGES if page.parent.name == "guide" and page.stem != "install"]


def blocks(language, pages=PAGES):
    return [
        pytest.param(code, id=f"{page.stem}-{place}")
        for page in pages
        for place, code in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8")))
    ]


def first_block(language, name):
    return blocks(language, [TOP / "docs" / "guide" / "reference" / name])[0].values[0]


@pytest.fixture(scope="module")
def source_files():
    return [path.as_posix() for top in ("core", "gui", "tests", ".ci") for path in (TOP / top).rglob("*.py")]


@pytest.fixture(scope="module")
def window_texts():
    """Each text that is marked for translation, whole and up to its first placeholder or colon."""
    catalogue = etree.parse(TOP / "resources" / "translations" / "zh_CN.ts")
    texts = {" ".join(re.sub(r"&(?=\w)", "", text).split()) for text in catalogue.xpath("//source/text()")}
    return texts | {re.split(r" ?[({:“]", text)[0] for text in texts}


@pytest.fixture
def on_shop(practice_site, tmp_path, monkeypatch):
    """Points an example at the practice site."""
    monkeypatch.chdir(tmp_path)
    return lambda text: text.replace("https://shop.example/", practice_site)


@pytest.mark.parametrize("code", blocks("toml"))
def test_every_piece_of_a_recipe_has_real_keys(code):
    table = tomllib.loads(code)
    table.pop("format", None)
    assert msgspec.convert(table, Recipe) != Recipe()


@pytest.mark.parametrize("code", blocks("sh"))
def test_every_command_has_real_options(code):
    for line in code.splitlines():
        words = shlex.split(line, comments=True)
        if words[:1] == ["pagepluck"] and words[1:]:
            assert build_parser().parse_args(words[1:]).command == words[1]


def test_the_reference_recipe_reads_the_shop(on_shop):
    Path("books.toml").write_text(on_shop(first_block("toml", "recipe.md")))
    assert run(Recipe.load("books.toml"), "books.xlsx").complete
    assert len(saved_rows(Path("books.xlsx"))) == 100


def test_the_example_commands_read_the_shop(on_shop):
    for line in on_shop(first_block("sh", "commands.md")).splitlines():
        assert main(shlex.split(line)[1:]) == 0
    assert len(saved_rows(Path("books.xlsx"))) == 100


def test_the_example_script_reads_the_shop(on_shop):
    exec(on_shop(first_block("python", "api.md")), {})
    assert len(saved_rows(Path("books.xlsx"))) == 100


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, _, part in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if part:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert part in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(TOP).as_posix()})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_source_files_that_are_named_exist(page, source_files):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    names = re.findall(r"[\w./-]*\w\.py\b", " ".join(re.findall(r"`([^`\n]+)`", prose)))
    assert [name for name in names if not any(path.endswith(f"/{name}") for path in source_files)] == []


@pytest.mark.parametrize("page", TASK_PAGES, ids=lambda page: page.stem)
def test_bold_words_of_a_task_are_the_windows_own(page, window_texts):
    paths = re.findall(r"\*\*(.+?)\*\*", page.read_text("utf-8"))
    assert [label for path in paths for label in path.split(" > ") if label not in window_texts] == []


def keys_of(kind, seen):
    if isinstance(kind, inspect.StructType) and kind.cls not in seen:
        seen.add(kind.cls)
        for field in kind.fields:
            yield field.name
            yield from keys_of(field.type, seen)
    for inner in (*getattr(kind, "types", ()), getattr(kind, "item_type", None)):
        if inner is not None:
            yield from keys_of(inner, seen)


def test_every_key_of_a_recipe_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    keys = set(keys_of(inspect.type_info(Recipe), set()))
    assert sorted(key for key in keys if not re.search(rf"[`.\[]{key}[`.\] ]|\b{key} =", manual)) == []
