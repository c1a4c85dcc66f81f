"""The extractor for each `Take`: the one place that chooses between HTML and data."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pagepluck.core.document import Element, Page, is_data, is_element, tidy
from pagepluck.core.extract.extractors import json_xml_values
from pagepluck.core.extract.extractors.form_controls import extract_yes_no
from pagepluck.core.extract.extractors.images import extract_image
from pagepluck.core.extract.extractors.links import extract_link
from pagepluck.core.extract.extractors.text import extract_html, extract_main, extract_text
from pagepluck.core.extract.menu_paths import path_of
from pagepluck.core.recipe import Column, Take, inputs_of

FromElement = Callable[[Page, Element], str | None]
_OF_COMMENTS_TOO = frozenset((Take.TEXT, Take.HTML, Take.MAIN))


class Extractor(NamedTuple):
    """How one kind of value is read from each kind of match."""

    from_html: FromElement = extract_text
    from_data: FromElement = json_xml_values.extract_text
    from_string: Callable[[Page, str], str | None] = lambda page, text: text
    """For an attribute, a text node, or what an XPath or a regex computes."""
    from_request: Callable[[Page, Column], str | None] | None = None
    """For a value that needs no match."""
    also_reads: tuple[str, ...] | None = ()
    """CSS for what it reads besides the match and its ancestors; None if that may be anything."""


def extract_value(page: Page, match: object, take: str) -> str | None:
    """The value that `take` reads from one match; None if the match has nothing of that kind."""
    extractor = extractor_for(take)
    if not isinstance(match, Element):
        text = scalar_text(match)
        return (text and extractor.from_string(page, text)) or None
    if take not in _OF_COMMENTS_TOO and not is_element(match):
        return None  # A comment has only its words.
    return (extractor.from_data if is_data(match) else extractor.from_html)(page, match) or None


@lru_cache(256)
def extractor_for(take: str) -> Extractor:
    """The extractor for a `Take`, its name, or an `@attribute`."""
    if not take.startswith("@"):
        return _EXTRACTORS[Take(take)]
    name = take[1:]
    return Extractor(
        lambda page, element: (element.get(name) or element.get(name.lower()) or "").strip(),
        lambda page, element: json_xml_values.attribute_value(element, name),
    )


def scalar_text(result: object) -> str:
    """A string, number or boolean, written as XPath writes it."""
    if isinstance(result, bool):
        return str(result).lower()
    if isinstance(result, float):
        return "" if math.isnan(result) else str(int(result) if result.is_integer() else result)
    return tidy(str(result))


def _extract_stars(page: Page, element: Element) -> str | None:
    from pagepluck.core.extract.extractors.star_ratings import is_stated_on_page, stars_of

    return stars_of(element, stated=is_stated_on_page(page, element))


def _extract_rating(page: Page, element: Element) -> str | None:
    from pagepluck.core.extract.extractors.star_ratings import stars_of

    return stars_of(element, stated=True)


def _keyword(page: Page, column: Column) -> str | None:
    return next(iter(inputs_of(page.keyword)[column.input - 1 :]), None)


_EXTRACTORS = {
    Take.TEXT: Extractor(),
    Take.LINK: Extractor(extract_link, json_xml_values.extract_address, Page.absolute),
    Take.IMAGE: Extractor(
        extract_image, json_xml_values.extract_address, Page.absolute, also_reads=("picture",)
    ),
    Take.HTML: Extractor(extract_html, json_xml_values.extract_markup),
    Take.MAIN: Extractor(extract_main, json_xml_values.extract_main),
    Take.STARS: Extractor(_extract_stars),
    Take.RATING: Extractor(_extract_rating),
    Take.YES_NO: Extractor(extract_yes_no),
    # An entry of a menu is read together with the entries above it.
    Take.PATH: Extractor(lambda page, element: path_of(element), also_reads=None),
    Take.KEYWORD: Extractor(from_request=_keyword),
    Take.ADDRESS: Extractor(from_request=lambda page, column: page.url),
}
