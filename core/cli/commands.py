"""The entry point, with one function for each command. Each imports only what it needs, to start quickly."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from pagepluck.core.cli.arguments import COMMANDS, build_parser, with_fetch_options
from pagepluck.core.cli.terminal_output import BAD_INPUT, COMPLETE, INCOMPLETE, execute_run, save_recipe, say
from pagepluck.core.crawl import tune_process
from pagepluck.core.errors import LearnError, PageError, PluckError
from pagepluck.core.i18n import tr

if TYPE_CHECKING:
    from pagepluck.core.recipe import Recipe


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if not words or (len(words) == 1 and words[0] not in COMMANDS and not words[0].startswith("-")):
            return _window(words)
        options = build_parser().parse_args(words)
        if argv is None and getattr(options, "output", None):
            tune_process()
        return _version() if options.version else _ACTIONS[options.command](options)
    except PluckError as error:
        say(str(error))
        return _status_of(error)
    except KeyboardInterrupt:
        say(tr("Stopped."))
        return INCOMPLETE
    except BrokenPipeError:
        # The reader, such as `head`, has what it wants. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return COMPLETE


def _status_of(error: PluckError) -> int:
    from pagepluck.core.errors import AddressError, SecretError

    is_site_fault = isinstance(error, PageError | LearnError) and not isinstance(
        error, AddressError | SecretError
    )
    return INCOMPLETE if is_site_fault else BAD_INPUT


def _window(words: list[str]) -> int:
    # By name, because nothing in `core` may depend on the window.
    return int(import_module("pagepluck.gui.app").main(words) or 0)


def _version() -> int:
    from importlib.metadata import version

    print(f"PagePluck {version('pagepluck')}")
    return COMPLETE


def _run(options: Namespace) -> int:
    from pagepluck.core.crawl import spare_worker
    from pagepluck.core.recipe import Recipe

    recipe = Recipe.load(options.recipe)
    with spare_worker(recipe.fetch, options.workers):
        return _run_recipe(recipe, options)


def _run_recipe(recipe: Recipe, options: Namespace) -> int:
    from pagepluck.core.jobs import find_job
    from pagepluck.core.watch import Refresh

    keywords = tuple(options.keyword) or recipe.fetch.keywords
    fetch = with_fetch_options(recipe.fetch, options).but(keywords=keywords)
    recipe, starts = recipe.but(start=tuple(options.url) or recipe.start, fetch=fetch), None
    if options.urls or options.keywords or options.keep_columns:
        from pagepluck.core.cli.input_file_options import apply_input_files

        recipe, starts = apply_input_files(recipe, options)
    how = {name: getattr(options, name) for name in ("max_pages", "workers", "resume", "cluster", "accept")}
    status = execute_run(refresh := Refresh(recipe, options.output, starts=starts, **how), resumes=True)
    # Each change is found only once, so a job that the window lists must hear of it from here.
    if find_job(options.output):
        from pagepluck.core.cli.watch_command import record_and_announce

        limits_only = recipe.watch.notify == "limits"
        if not record_and_announce(options.output, refresh.result, limits_only=limits_only):
            return INCOMPLETE
    return status


def _auto(options: Namespace) -> int:
    from pagepluck.core.cli.auto_recipe import find_recipe
    from pagepluck.core.cli.input_file_options import find_list_recipe
    from pagepluck.core.crawl import Run
    from pagepluck.core.export import check_output
    from pagepluck.core.recipe import OTHER_LABELS, Fetch

    check_output(options.output)
    fetch = with_fetch_options(Fetch(), options)
    if bool(options.address) == bool(options.urls) or (options.keep_columns and not options.urls):
        raise PluckError(
            tr("Give either one address, or a file of them with --urls. --keep-columns needs the file.")
        )
    recipe = (
        find_list_recipe(fetch, options)
        if options.urls
        else find_recipe(options.address, fetch, options.max_pages)
    )
    say(
        tr("Columns: {}").format(
            ", ".join(column.name for column in recipe.columns if column.label != OTHER_LABELS)
        )
    )
    if options.recipe:
        save_recipe(recipe, options.recipe)
    return execute_run(
        Run(recipe, options.output, max_pages=options.max_pages, expect_all=True),
        resumes=bool(options.recipe),
    )


def _demo(options: Namespace) -> int:
    from pagepluck.core.demo import serve, shop_recipe

    with serve() as url:
        if options.output is None:
            return _window([url])
        from pagepluck.core.crawl import Run

        return execute_run(Run(shop_recipe(url), options.output), resumes=False)


def _links(options: Namespace) -> int:
    from pagepluck.core.extract import page_links
    from pagepluck.core.inputs import open_page

    for link in page_links(open_page(options.address).page(), same_site=options.same_site):
        print(link)
    sys.stdout.flush()
    return COMPLETE


def _secret(options: Namespace) -> int:
    from getpass import getpass

    from pagepluck.core.recipe import to_url
    from pagepluck.core.secrets import store_secret

    url = to_url(options.site)
    value = getpass(f"{options.name}: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    if not value:
        raise PluckError(
            tr("No secret was given, so nothing was kept. Type it, or pass it on standard input.")
        )
    if not store_secret(url, options.name, value):
        raise PluckError(tr("This computer has no keyring. Use a PAGEPLUCK_SECRET_* variable instead."))
    say(tr("The secret is in the system keyring."))
    return COMPLETE


def _trust(options: Namespace) -> int:
    from pagepluck.core.cli.trust_command import trust_site

    return trust_site(options.site, options.fingerprint, forget=options.forget)


def _watch(options: Namespace) -> int:
    from pagepluck.core.cli.watch_command import watch

    return watch(options)


def _undo(options: Namespace) -> int:
    from pagepluck.core.watch import undo_job

    for note in undo_job(options.output):
        say(note)
    say(tr("{} and its history are as they were before the last refresh.").format(options.output))
    return COMPLETE


def _import(options: Namespace) -> int:
    from pagepluck.core.cli.import_command import convert_sitemap

    return convert_sitemap(options.sitemap, options.output)


_ACTIONS = {
    "run": _run,
    "auto": _auto,
    "demo": _demo,
    "links": _links,
    "secret": _secret,
    "trust": _trust,
    "watch": _watch,
    "undo": _undo,
    "import": _import,
}
