import csv
import os
import signal
import subprocess
import sys

import openpyxl
import pytest

from pagepluck.core.cli import main
from pagepluck.core.demo.book_data import books
from sites.catalogue import all_rows, catalogue, detail_recipe
from sites.command import PAGEPLUCK
from sites.saved import saved_rows
from sites.server import Reply, Site


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Site(catalogue(3)) as site:
        detail_recipe(site).save("shop.toml")
        yield site


def pagepluck(line):
    return main(line.split())


def test_run_saves_the_rows_and_says_so_on_standard_error(site, tmp_path, capsys):
    assert pagepluck("run shop.toml -o out.jsonl") == 0
    assert saved_rows(tmp_path / "out.jsonl") == all_rows(3)
    out, err = capsys.readouterr()
    assert out == ""
    assert "9 rows from 12 pages" in err


def test_url_and_urls_replace_the_start(site, tmp_path):
    (tmp_path / "urls.txt").write_text(f"Address\n\n {site.url('/list/3')}\n{site.url('/list/3')}\n")
    assert pagepluck("run shop.toml -o out.jsonl --urls urls.txt") == 0
    assert saved_rows(tmp_path / "out.jsonl") == all_rows(3)[6:]
    assert pagepluck(f"run shop.toml -o out.jsonl --url {site.url('/list/2')} --max-pages 1") == 0
    assert saved_rows(tmp_path / "out.jsonl") == all_rows(3)[3:6]


def test_a_failed_page_gives_status_1_and_resume_mends_it(site, capsys):
    site.routes["/item/n2x0"] = Reply("", 403)
    assert pagepluck("run shop.toml -o out.csv") == 1
    assert f"403 Forbidden for {site.url('/item/n2x0')}" in capsys.readouterr().err
    site.routes |= catalogue(3)
    assert pagepluck("run shop.toml -o out.csv --resume") == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run lost.toml -o out.csv", "lost.toml cannot be opened"),
        ("run shop.toml -o out.doc", "which kind of file"),
        ("run shop.toml -o lost/out.csv", "does not exist"),
        ("run shop.toml -o out.csv --url nonsense", "not a web address"),
        ("run shop.toml -o out.csv --url http://127.0.0.1/[1-99999999]", "at most 10,000,000"),
        ("run shop.toml -o out.csv --urls lost.txt", "lost.txt"),
        ("auto lost.html -o out.csv", "lost.html"),
        ("links nonsense", "not a web address"),
    ],
)
def test_bad_input_gives_status_2_and_the_cause(site, capsys, line, cause):
    assert pagepluck(line) == 2
    assert cause in capsys.readouterr().err


def test_demo_saves_every_book(tmp_path):
    assert main(["demo", "-o", str(tmp_path / "books.xlsx")]) == 0
    titles = [row[0] for row in openpyxl.load_workbook(tmp_path / "books.xlsx").active.values]
    assert titles[1:] == [book.title for book in books()]


def test_auto_finds_the_list_and_its_paging_and_its_recipe_gives_the_same(site, tmp_path):
    site.routes |= catalogue(3, 8)
    assert pagepluck(f"auto {site.url('/list/1')} -o auto.csv --recipe auto.toml") == 0
    assert pagepluck("run auto.toml -o again.csv") == 0
    text = (tmp_path / "auto.csv").read_text(encoding="utf-8-sig")
    assert [row[0] for row in csv.reader(text.splitlines())][1:] == [name for name, _ in all_rows(3, 8)]
    assert text == (tmp_path / "again.csv").read_text(encoding="utf-8-sig")


def test_links_prints_each_address_once(site, capsys):
    site.routes["/"] = (
        '<a href="a#x"></a><a href="/a"></a><a href="mailto:a@b.example"></a><a href="//b.example">'
    )
    assert pagepluck(f"links {site.url()}") == pagepluck(f"links {site.url()} --same-site") == 0
    assert capsys.readouterr().out.split() == [site.url("/a"), "http://b.example/", site.url("/a")]


def test_a_run_imports_no_qt(site):
    script = "import sys; from pagepluck.core.cli import main; exit(main() or 'PySide6' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", script, "run", "shop.toml", "-o", "out.xlsx"]).returncode == 0
    )


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and signals")
def test_a_terminal_shows_a_bar_and_ctrl_c_saves_what_was_collected(site, tmp_path):
    import termios

    site.routes["/list/3"] = lambda _: site.closing.wait() and ""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    with subprocess.Popen([*PAGEPLUCK, "run", "shop.toml", "-o", "out.jsonl"], stderr=theirs) as process:
        shown = b""
        while b"| 8 pages, 6 rows" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 1
    assert b"--resume" in os.read(ours, 65536)
    assert saved_rows(tmp_path / "out.jsonl") == all_rows(2)
    os.close(ours)
    os.close(theirs)


@pytest.mark.browser
def test_a_refusal_names_the_option_that_tries_the_browser(site, tmp_path, capsys):
    page = site.routes["/list/1"]
    site.routes["/list/1"] = lambda seen: page if "Sec-Fetch-Mode" in seen.headers else Reply("", 403)
    line = f"auto {site.url('/list/1')} -o out.jsonl --max-pages 1"
    assert pagepluck(line) == 1 and "--render" in capsys.readouterr().err
    pagepluck(f"{line} --render")
    assert len(saved_rows(tmp_path / "out.jsonl")) == 3
