"""Importing a Web Scraper sitemap as a recipe, with a note on each thing that could not be carried over."""

import re
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from pagepluck.core.convert.sitemap_file import ROOT, SitemapSelector, WebScraperSitemap, read_sitemap
from pagepluck.core.convert.sitemap_levels import LevelBuilder, SelectorTree
from pagepluck.core.document import WEB
from pagepluck.core.errors import PluckError, RecipeError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, complete_address

_LOGIN = re.compile(r"^(\s*(?:\w+://)?)[^/?#\s]*@")


class ImportedRecipe(NamedTuple):
    """A converted recipe, with notes on where it differs from its sitemap."""

    recipe: Recipe
    notes: tuple[str, ...]


def import_sitemap(path: Path) -> ImportedRecipe:
    sitemap = read_sitemap(path)
    tree = SelectorTree(sitemap.selectors)
    top = LevelBuilder(tree).make(ROOT)
    lost = [_why_lost(selector, tree) for selector in sitemap.selectors if _is_lost(selector, tree)]
    if not top.all_columns:
        reasons = " ".join(lost[:10]) or tr("Add a selector that takes a value, and export it again.")
        raise RecipeError(tr("The sitemap {} has no selector that gives a column. {}").format(path, reasons))
    starts, notes = _convert_starts(sitemap)
    recipe = Recipe(**asdict(top), start=starts)
    recipe.check()
    return ImportedRecipe(recipe, (*notes, *lost, *tree.remarks))


def _is_lost(selector: SitemapSelector, tree: SelectorTree) -> bool:
    return selector in tree.left_out or selector not in tree.met


def _why_lost(selector: SitemapSelector, tree: SelectorTree) -> str:
    parents = ", ".join(f'"{name}"' for name in selector.parent_selectors) or tr("no other selector")
    reason = tree.left_out.get(selector, tr("it is under {}, which the recipe does not open").format(parents))
    return tr('"{}" is left out, because {}.').format(selector.id, reason)


def _convert_starts(sitemap: WebScraperSitemap) -> tuple[tuple[str, ...], list[str]]:
    typed = [sitemap.start_url] if isinstance(sitemap.start_url, str) else sitemap.start_url
    bare = [_LOGIN.sub(r"\1", start) for start in typed]
    addresses = {start: _web_address(start) for start in bare}
    notes = [
        tr('The start "{}" is left out, because it is not a web address.').format(start[:80])
        for start, address in addresses.items()
        if address is None
    ]
    if bare != typed:
        notes.append(tr("A user name and password are left out of a start address. Set them under Login."))
    if sitemap.website_state_setup.get("actions"):
        notes.append(
            tr(
                "The website state setup is left out, with any password in it. Sign in or record "
                "those steps in Browse mode."
            )
        )
    if not (starts := tuple(filter(None, addresses.values()))):
        notes.append(
            tr("The recipe has no start address. Open the page in the window, or run it with --url.")
        )
    return starts, notes


def _web_address(start: str) -> str | None:
    """Return a start as a web address, or None: a sitemap may not point a run at this computer's files."""
    try:
        return address if (address := complete_address(start)).startswith(WEB) else None
    except PluckError:
        return None
