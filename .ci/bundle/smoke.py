"""Try a bundle with nothing on PATH: python smoke.py PROGRAM [WINDOW-PROGRAM]

The Python that runs this only serves pages, writes recipes and reads the results. It imports from tests/.
"""

import os
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from pagepluck.core import demo
from pagepluck.core.child_processes import command_for
from pagepluck.core.demo.book_data import books
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.output_settings import Output
from pagepluck.core.recipe.recipe import Recipe
from sites.saved import saved_rows
from sites.server import Reply, Site

PROGRAM, WINDOW = (Path(name).absolute() for name in (sys.argv[1], sys.argv[-1]))
TITLES = [book.title for book in books()]
SECONDS = 120


def practice_site(_: str) -> None:
    run("demo", "-o", "demo.xlsx")
    assert titles("demo.xlsx") == TITLES


def several_processes(url: str) -> None:
    recipe = demo.shop_recipe(url)
    recipe.but(fetch=recipe.fetch.but(delay=0.1)).save(Path("slow.toml"))
    program = start(PROGRAM, "run", "slow.toml", "-o", "slow.xlsx", "--workers", "3")
    workers = {pid for pid, line in children(program) if "executors.worker" in line}
    assert program.wait() == 0
    assert titles("slow.xlsx") == TITLES
    # A run does without workers that cannot start, but only after it has tried many more.
    assert len(workers) == 2, workers


def rendering(url: str) -> None:
    recipe = demo.shop_recipe(f"{url}scripted").but(render=True, next=None, follow=None)
    recipe.save(Path("scripted.toml"))
    run("run", "scripted.toml", "-o", "scripted.xlsx")
    assert titles("scripted.xlsx")[:10] == TITLES[:10]


def thumbnails(url: str) -> None:
    recipe = demo.shop_recipe(url).but(next=None, follow=None, output=Output(thumbnails=True))
    cover = Column("Cover", ".//img", take="image", download=True)
    recipe.but(columns=(*recipe.columns, cover)).save(Path("covers.toml"))
    run("run", "covers.toml", "-o", "covers.xlsx")
    with zipfile.ZipFile("covers.xlsx") as workbook:
        assert any(name.startswith("xl/media/") for name in workbook.namelist())


def databases(url: str) -> None:
    """No server listens there, but only a driver that has loaded can find that out."""
    demo.shop_recipe(url).save(Path("shop.toml"))
    for kind in ("postgresql", "mysql", "mongodb", "redis"):
        said = run("run", "shop.toml", "-o", f"{kind}://127.0.0.1:1/0?table=books", status=2)
        assert "127.0.0.1" in said and "Traceback" not in said, said


def scheduled_check(url: str) -> None:
    demo.shop_recipe(url).but(follow=None).save(Path("watched.toml"))
    run(*command_for("pagepluck.core.cli")[1:], "watch", "watched.toml", "-o", "watched.xlsx")
    assert Path("watched.xlsx").exists()


def office_proxy(_: str) -> None:
    """It takes the libraries that load late: proxy scripts, public suffixes, phone numbers and main text."""
    script = 'function FindProxyForURL() {{ return "PROXY 127.0.0.1:{}"; }}'
    text = "We have repaired clocks in this town for forty years, and we answer every letter within a week."
    page = f"<html lang=en-GB><h1>Clocks</h1><article><p>{text}</article><p>Phone: 020 7946 0123"
    columns = (Column("Phone", fact="phone"), Column("Text", take="main"))
    Recipe(start=("http://www.clocks.example/",), columns=columns).save(Path("office.toml"))
    with Site({"/": Reply(page, headers={"Set-Cookie": "a=1; Domain=clocks.example"})}) as proxy:
        proxy.routes["/proxy.pac"] = Reply(script.format(proxy.port), content_type="text/plain")
        # If the script is not followed, the request still stays on this computer.
        variables = {
            "auto_proxy": proxy.url("/proxy.pac"),
            "http_proxy": "http://127.0.0.1:1",
            "no_proxy": "",
        }
        run("run", "office.toml", "-o", "office.xlsx", **variables)
    [(phone, found)] = saved_rows(Path("office.xlsx"))
    assert phone == "+44 20 7946 0123" and text in found, (phone, found)


def alert(_: str) -> None:
    with Site({"/hook": "Thanks"}) as site:
        Recipe(start=(site.url(),), rows="//li", columns=(Column("Name", "."),)).save(Path("news.toml"))
        for page in ("<li>Tea<li>Jam", "<li>Tea<li>Jam<li>Ink"):
            site.routes["/"] = page
            run("watch", "news.toml", "-o", "news.xlsx", "--alert", f"json://127.0.0.1:{site.port}/hook")
        assert [b"Ink" in seen.body for seen in site.log if seen.path == "/hook"] == [True]


def notices(_: str) -> None:
    bundle = PROGRAM.parents[sys.platform == "darwin"]
    names = {path.stem.split()[0] for path in bundle.rglob("resources/licences/*.txt")}
    assert {"Qt", "LGPL-3.0", "Icons", "Python", "lxml", "apprise", "PyPAC", "pagepluck"} <= names, names


def manual(_: str) -> None:
    bundle = PROGRAM.parents[sys.platform == "darwin"]
    assert any(bundle.rglob("pagepluck/docs/guide/first-scrape.md")) and any(
        bundle.rglob("docs/guide/images/*.png")
    )


def icons(_: str) -> None:
    """Without its plugin for SVG, Qt draws every icon blank and says nothing."""
    bundle = PROGRAM.parents[sys.platform == "darwin"]
    assert any(bundle.rglob("resources/window/icons/*.svg")) and any(bundle.rglob("imageformats/*qsvg.*"))


def window(url: str) -> None:
    """It has opened a page once it has a browser to show it and a process to learn from it."""
    program = start(WINDOW, url, QT_QPA_PLATFORM="offscreen")
    awaited = {"QtWebEngineProcess", "--multiprocessing-fork"}
    for _, line in children(program):
        if not (awaited := {word for word in awaited if word not in line}):
            break
    assert not awaited, awaited
    with suppress(subprocess.TimeoutExpired):
        program.wait(10)
    assert program.poll() is None
    program.kill()
    program.wait()
    assert not Path("data/errors.log").exists(), Path("data/errors.log").read_text(encoding="utf-8")


def start(*command: str | Path, stderr: int | None = None, **variables: str) -> subprocess.Popen[bytes]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LD_"))}
    own = {"PATH": "", "PAGEPLUCK_DATA_DIR": "data"}
    return subprocess.Popen(command, stderr=stderr, env=kept | own | variables)


def run(*words: str, status: int = 0, **variables: str) -> str:
    program = start(PROGRAM, *words, stderr=subprocess.PIPE, **variables)
    said = program.communicate(timeout=SECONDS)[1].decode(errors="replace")
    assert program.returncode == status, said
    return said


def children(program: subprocess.Popen[bytes]) -> Iterator[tuple[int, str]]:
    """Their command lines, again and again until the program ends."""
    deadline = time.monotonic() + SECONDS
    while program.poll() is None:
        if time.monotonic() > deadline:
            program.kill()
        with suppress(psutil.Error):
            for child in psutil.Process(program.pid).children(recursive=True):
                yield child.pid, " ".join(child.cmdline())
        time.sleep(0.05)


def titles(workbook: str) -> list[object]:
    return [row[0] for row in saved_rows(Path(workbook))]


CHECKS = (
    practice_site,
    several_processes,
    rendering,
    thumbnails,
    databases,
    scheduled_check,
    office_proxy,
    alert,
    notices,
    manual,
    icons,
    window,
)
with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder), demo.serve() as address:
    for check in CHECKS:
        check(address)
        print(f"{check.__name__}: passed", flush=True)
