"""The commands and their options."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from pagepluck.core.i18n import QT_TR_NOOP, tr

if TYPE_CHECKING:
    from pagepluck.core.recipe import Fetch

COMMANDS = ("run", "auto", "demo", "links", "secret", "trust", "watch", "undo", "import")
OUTPUT = QT_TR_NOOP("where to save: a .xlsx, .csv, .json, .jsonl or .sqlite file, or a database's address")
ACCEPT = QT_TR_NOOP("take the rows even if the recipe looks broken, or another key knows them")


def build_parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="pagepluck",
        usage="%(prog)s [ADDRESS | FILE | RECIPE]\n       %(prog)s COMMAND ...",
        description=tr("Turn web pages into an Excel workbook. With no command, the window opens."),
        epilog=tr("Exit status: 0 complete; 1 failed pages, no rows or stopped; 2 bad input."),
    )
    top.add_argument("--version", action="store_true", help=tr("print the version"))
    commands = top.add_subparsers(dest="command", metavar="COMMAND", prog="pagepluck")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=purpose, description=tr("{}.").format(purpose[0].upper() + purpose[1:])
        )

    _add_run_options(command("run", tr("run a recipe")))
    auto = command("auto", tr("find a page's list and its next link, and collect them"))
    auto.add_argument("address", metavar="URL_OR_FILE", nargs="?")
    _add_crawl_options(auto)
    _add_list_options(auto)
    auto.add_argument("--recipe", metavar="PATH", help=tr("also save the recipe that was found"))
    demo = command("demo", tr("open the practice site, or with -o collect its books"))
    demo.add_argument("-o", "--output", metavar="OUT", help=tr(OUTPUT))
    links = command("links", tr("print a page's links, one a line"))
    links.add_argument("address", metavar="URL_OR_FILE")
    links.add_argument("--same-site", action="store_true", help=tr("leave out links to other sites"))
    secret = command("secret", tr("keep a site's password or token in the system keyring"))
    secret.add_argument("site", metavar="SITE")
    secret.add_argument("name", metavar="NAME", help=tr("as in the recipe, such as password"))
    trust = command("trust", tr("show what is wrong with a site's certificate, or trust that one"))
    trust.add_argument("site", metavar="SITE")
    trust.add_argument(
        "fingerprint", metavar="FINGERPRINT", nargs="?", help=tr("of the certificate to trust")
    )
    trust.add_argument("--forget", action="store_true", help=tr("stop trusting it"))
    _add_watch_options(command("watch", tr("run a recipe, and report what changed since the last time")))
    undo = command("undo", tr("bring back a file and its history from before the last refresh"))
    undo.add_argument("output", metavar="OUT")
    sitemap = command("import", tr("convert a sitemap of the Web Scraper extension to a recipe"))
    sitemap.add_argument("sitemap", metavar="SITEMAP")
    sitemap.add_argument(
        "-o", "--output", metavar="RECIPE", required=True, help=tr("the .toml file to write")
    )
    return top


def with_fetch_options(fetch: Fetch, options: argparse.Namespace) -> Fetch:
    """Apply `--ignore-robots` and `--render` to a recipe's settings."""
    return fetch.but(robots=fetch.robots and not options.ignore_robots, render=fetch.render or options.render)


def _add_run_options(run: argparse.ArgumentParser) -> None:
    run.add_argument("recipe", metavar="RECIPE")
    _add_crawl_options(run)
    run.add_argument("--url", action="append", default=[], help=tr("start here instead; may be repeated"))
    _add_list_options(run)
    run.add_argument("--keyword", action="append", default=[], help=tr("search for this; may be repeated"))
    run.add_argument("--keywords", metavar="FILE", help=tr("search for each keyword in a file"))
    run.add_argument(
        "--workers", metavar="N", type=_positive, help=tr("processes to use (default: as needed)")
    )
    run.add_argument("--cluster", metavar="ADDRESS", help=tr("fetch on the workers of this Dask scheduler"))
    run.add_argument(
        "--resume", action="store_true", help=tr("finish the last run, and retry its failed pages")
    )
    run.add_argument("--accept", action="store_true", help=tr(ACCEPT))


def _add_watch_options(watch: argparse.ArgumentParser) -> None:
    watch.add_argument("recipe", metavar="RECIPE")
    _add_crawl_options(watch)
    watch.add_argument(
        "--key", metavar="COLUMN", action="append", default=[], help=tr("tells rows apart; may be repeated")
    )
    watch.add_argument(
        "--number", metavar="COLUMN", help=tr("the number to chart, and to hold against limits")
    )
    watch.add_argument("--below", metavar="N", type=float, help=tr("say when the number falls below this"))
    watch.add_argument("--above", metavar="N", type=float, help=tr("say when the number rises above this"))
    watch.add_argument("--every", metavar="TIME", help=tr("keep checking: 30m, 6h, 1d or 1w (default: once)"))
    watch.add_argument(
        "--alert",
        metavar="URL",
        action="append",
        default=[],
        help=tr("tell this Apprise address of changes and trouble; may be repeated"),
    )
    watch.add_argument("--accept", action="store_true", help=tr(ACCEPT))


def _add_list_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--urls", metavar="FILE", help=tr("start at the addresses in a .txt, .csv or .xlsx file")
    )
    command.add_argument(
        "--column", metavar="HEADING", help=tr("the file's column to read, if that is unclear")
    )
    command.add_argument(
        "--keep-columns", action="store_true", help=tr("put the file's other columns first in each row")
    )


def _add_crawl_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("-o", "--output", metavar="OUT", required=True, help=tr(OUTPUT))
    command.add_argument(
        "--max-pages",
        metavar="N",
        type=_positive,
        help=tr("only the first N pages, with all their detail pages"),
    )
    command.add_argument("--ignore-robots", action="store_true", help=tr("also open what robots.txt forbids"))
    command.add_argument(
        "--render", action="store_true", help=tr("read the pages in PagePluck's own browser")
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(tr('"{}" is not a whole number of 1 or more').format(text))
    return int(text)
