"""Reading a Web Scraper sitemap's JSON file."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from pagepluck.core.errors import RecipeError, translate_os_errors
from pagepluck.core.i18n import tr

ROOT = "_root"
PARENT = "_parent_"
LARGEST = 20 * 2**20
MOST_SELECTORS = 2000


class SitemapTableColumn(msgspec.Struct, frozen=True):
    """One column of a sitemap's Table selector."""

    header: str
    name: str = ""
    extract: bool = True


class SitemapSelector(msgspec.Struct, eq=False, rename="camel"):
    """One selector, with the fields that Web Scraper exports."""

    id: str
    type: str
    parent_selectors: list[str]
    selector: str = ""
    multiple: bool = False
    regex: str = ""
    extract_attribute: str = ""
    download_image: bool = False
    link_type: str = "linkFromHref"
    pagination_type: str = "auto"
    scroll: bool = False
    element_limit: int | str = 0
    click_element_selector: str = ""
    click_type: str = "clickOnce"
    discard_initial_elements: bool | str = False
    table_header_row_selector: str = ""
    table_data_row_selector: str = ""
    columns: tuple[SitemapTableColumn, ...] = ()

    @property
    def kind(self) -> str:
        return self.type.removeprefix("Selector")

    @property
    def is_element(self) -> bool:
        return self.kind in ("Element", "ElementScroll", "ElementClick")


class WebScraperSitemap(msgspec.Struct, rename="camel"):
    """A sitemap's start addresses and selectors."""

    selectors: list[SitemapSelector]
    start_url: str | list[str] = []
    website_state_setup: dict[str, Any] = {}


def is_sitemap(path: Path) -> bool:
    """Tell whether a file is meant as a sitemap, even a damaged one, and is not a page of data."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= LARGEST:
            data = path.read_bytes()
            text = data.decode(json.detect_encoding(data), "replace")
            return text.lstrip().startswith("{") and '"startUrl"' in text and '"selectors"' in text
    return False


def read_sitemap(path: Path) -> WebScraperSitemap:
    table = _read_json(path)
    try:
        sitemap = msgspec.convert(table, WebScraperSitemap, strict=False)
    except msgspec.ValidationError as error:
        raise RecipeError(
            tr("{} is not a Web Scraper sitemap: {}. {}").format(path, error, _export_advice())
        ) from error
    if len(sitemap.selectors) > MOST_SELECTORS:
        raise RecipeError(
            tr("{} has over {:,} selectors. Split it into several sitemaps.").format(path, MOST_SELECTORS)
        )
    return sitemap


def _read_json(path: Path) -> object:
    unopened = tr("The sitemap {} cannot be opened: {}. Check its path.")
    with translate_os_errors(RecipeError, unopened, path), path.open("rb") as file:
        data = file.read(LARGEST + 1)
    if len(data) > LARGEST:
        too_large = tr("{} is over {} MB, too large for a sitemap. {}")
        raise RecipeError(too_large.format(path, LARGEST >> 20, _export_advice()))
    try:
        return json.loads(data, object_hook=_without_nulls)
    except UnicodeDecodeError as error:
        raise RecipeError(
            tr("The sitemap {} is not UTF-8 text. Save it again as UTF-8.").format(path)
        ) from error
    except (ValueError, RecursionError) as error:
        raise RecipeError(
            tr("The sitemap {} is not valid JSON: {}. {}").format(path, error, _export_advice())
        ) from error


def _without_nulls(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def _export_advice() -> str:
    return tr('In Web Scraper, choose "Export Sitemap" and save all of its text in a file.')
