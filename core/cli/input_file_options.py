"""The options that take a file of addresses or searches: `--urls`, `--keywords` and `--keep-columns`."""

from argparse import Namespace
from itertools import chain

from pagepluck.core.cli.terminal_output import say
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import (
    StartList,
    iter_addresses,
    keywords_in,
    read_address_table,
    read_searches,
    with_address_table,
    with_input_table,
    with_search_table,
)
from pagepluck.core.recipe import Fetch, Recipe, input_headings
from pagepluck.core.secrets import redact_addresses, redact_inline_secrets


def apply_input_files(recipe: Recipe, options: Namespace) -> tuple[Recipe, StartList | None]:
    """Return the recipe with the command's searches, and the start addresses to use in place of its own."""
    if options.keep_columns and bool(options.urls) == bool(options.keywords):
        raise AddressError(tr("--keep-columns needs one table. Give it with either --urls or --keywords."))
    starts = None
    recipe = recipe.but(input_table=None)
    if options.keywords:
        table = read_searches(
            options.keywords, input_headings(recipe), None if options.urls else options.column
        )
        if any(table.headings) and len(table.places) == 1 and not options.column:
            say(tr("Searches are read from: {}").format(", ".join(map(table.title, table.places))))
        if options.keep_columns:
            recipe = with_search_table(recipe, table)
        keywords = dict.fromkeys((*options.keyword, *keywords_in(table)))
        recipe = recipe.but(fetch=recipe.fetch.but(keywords=tuple(keywords)))
    elif options.keep_columns:
        recipe = with_address_file(recipe, options)
        recipe = recipe.but(start=(*options.url, *recipe.start))
    if options.urls and not options.keep_columns:
        listed = with_address_file(recipe, options).start if options.column else iter_addresses(options.urls)
        starts = StartList.of(chain(options.url, listed))
    return recipe, starts


def find_list_recipe(fetch: Fetch, options: Namespace) -> Recipe:
    """Return the recipe for `auto --urls`, from a sample of the addresses."""
    from pagepluck.core.cli.auto_recipe import find_recipe
    from pagepluck.core.preview import choose_columns, sample_addresses

    recipe = Recipe(fetch=fetch.but(render_if_needed=True))
    recipe = with_address_file(recipe, options, is_saved=bool(options.recipe))
    samples = sample_addresses(recipe)
    recipe = choose_columns(recipe, samples)
    start, page = next((start, page) for start, page in samples.items() if not isinstance(page, str))
    if recipe.rows is None or page.is_table_file:
        return recipe
    # They are lists of one site, so each is followed to its end.
    listed = find_recipe(start, fetch, options.max_pages).but(start=recipe.start)
    return with_input_table(listed, recipe.input_table) if recipe.input_table else listed


def with_address_file(recipe: Recipe, options: Namespace, *, is_saved: bool = False) -> Recipe:
    """Return a recipe that gives one result for each row of `--urls`. `is_saved`: it goes to a file."""
    table = read_address_table(options.urls, options.column)
    if len(table.choices) > 1 and not options.column:
        text = tr('Addresses are read from "{}". To use another column, name it with --column.')
        say(text.format(table.cells.title(table.choices[0])))
    redact = redact_addresses if is_saved else lambda starts: redact_inline_secrets(starts, Fetch())[0]
    kept = table.for_recipe(redact, keep_columns=options.keep_columns)
    in_turn = options.max_pages is None and (options.keep_columns or options.command == "auto")
    return with_address_table(recipe, kept, in_turn=in_turn)
