"""Finds names for a value in its markup: tooltips, icons, and the words of its classes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import Element, Page, cache_per_page, is_element
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.page_index import PageIndex, index_page, sample_evenly
from pagepluck.core.infer.features.stable_class_names import (
    CSS_MODULE,
    GENERATED,
    STATE,
    is_layout_class,
    name_risk,
    words_in,
)
from pagepluck.core.infer.features.value_types import has_digit
from pagepluck.core.infer.lists.columns.field_name_vocabulary import field_named, fields_named_in, fits
from pagepluck.core.infer.selectors.xpath_steps import is_naming_attribute

_LIMITS = {
    "cousins": 12,
    "elements of an icon": 4,
    "ancestors": 8,
    "words of a hint": 3,
    "letters of a hint": 24,
}
_SHARE_WITH_A_HINT = 0.15
_NAMING_ATTRIBUTES = ("class", "id", "rel")
_HINTS = ("aria-label", "title", "data-original-title", "data-tooltip")
# Words that say how something looks or where it is, and not what it is.
_PRESENTATION = frozenset(
    "action active add all alt and app area arrow aside back badge bar base big black block "  # noqa: SIM905
    "blue body bold border bottom box btn button caption card cell center col color column compare "
    "container content copy custom dark data default desktop detail details display element "
    "entry extra field first fixed flex font footer for from full general gray green grey "
    "grid group has head header hidden highlight holder hover icon image img info inline "
    "inner item items label large last layout left light line link links list listing main "
    "medium menu meta middle mobile module more muted nav new normal not now num number off "
    "one only open other out outer over page panel part photo picture pill plain post "
    "preview primary product read red regular result results right row screen search second "
    "secondary section select short show side single site slide small span standard strong "
    "style sub table text the tile top two use value view white wide widget with wrap "
    "wrapper".split()
)


def known_fields(line: list[Element], text: str) -> list[str]:
    """Return the fields that the names of an element and its wrappers stand for, and that a value fits."""
    names = [name for element in line for name in _own_names(element)]
    return [field for field in map(field_named, names) if field and fits(field, text)]


def further_names(page: Page, line: list[Element], text: str) -> Iterator[str]:
    """Yield names from weaker signs: a tooltip, an icon, a word inside a class, a word that the page uses."""
    index = index_page(page)
    icons = list(_icons_beside(index, line))
    yield from filter(None, (_hint(index, element) for element in (*line, *icons)))
    shared = {
        word
        for above in islice(line[-1].iterancestors(), _LIMITS["ancestors"])
        for name in _own_names(above)
        for word in words_in(name)
    }
    own = [
        [word for word in words_in(name) if word not in shared]
        for element in line
        for name in _own_names(element)
    ]
    drawn = [
        list(words_in(name))
        for icon in icons
        for name in (*icon.get("class", "").split(), icon.get("href", ""))
    ]
    for words in (*own, *drawn):
        yield from (
            tr(field) for field in fields_named_in(words, is_icon=words in drawn) if fits(field, text)
        )
    for words in own:
        telling = [word for word in words if word not in _PRESENTATION and len(word) > 2]
        if 0 < len(telling) <= 2 and not any(
            field_named(word) and not fits(field_named(word), text) for word in telling
        ):
            spelled = [_as_shown(page, word) for word in telling]
            if all(spelled):
                yield " ".join(filter(None, spelled))


def _own_names(element: Element) -> list[str]:
    """Return an element's classes and like names, less those for layout and the build's part of each."""
    keys = [key for key in element.attrib if key.startswith("data-") and is_naming_attribute(key)]
    names = (name for key in (*keys, *_NAMING_ATTRIBUTES) for name in element.get(key, "").split())
    stems = (
        module[1] if (module := CSS_MODULE.fullmatch(name)) else name
        for name in names
        if name_risk(name) != STATE and (not is_layout_class(name) or "_" in name)
    )
    return [name for name in stems if name_risk(name) != GENERATED or "-" in name or "_" in name]


def _icons_beside(index: PageIndex, line: list[Element]) -> Iterator[Element]:
    """Yield the elements of the icons in a value, and just before it."""
    for each in (*line[0].findall("*")[:1], *(element.getprevious() for element in line)):
        if each is not None and is_element(each) and not index.text(each):
            yield from islice(each.iter("*"), _LIMITS["elements of an icon"])


def _hint(index: PageIndex, element: Element) -> str:
    """Return an element's tooltip, less any figure, if others like it have the same one."""
    cousins = sample_evenly(index.cousins(element), _LIMITS["cousins"])
    own = _tooltip_words(element)
    is_short = 2 < len(own) <= _LIMITS["letters of a hint"] and len(own.split()) <= _LIMITS["words of a hint"]
    if not is_short or (
        own.casefold() in index.text(element).casefold() and not has_digit(index.text(element))
    ):
        return ""
    uses = Counter(map(_tooltip_words, cousins))[own]
    # Each row may have a few like icons, but pictures that each say something else are values.
    is_usual = uses >= max(2, _SHARE_WITH_A_HINT * len(cousins))
    return own if is_usual and len(set(map(_tooltip_words, cousins))) * 3 <= len(cousins) + 1 else ""


def _tooltip_words(element: Element) -> str:
    said = (
        next(filter(None, map(element.get, (*_HINTS, "alt"))), element.text if element.tag == "title" else "")
        or ""
    )
    is_date_or_score = len(re.findall(r"\d[\d.,]*", said)) > 1
    return "" if is_date_or_score else re.sub(r"\S*\d\S*", "", said).strip(" :：")


def _as_shown(page: Page, word: str) -> str | None:
    """Return a word as the page spells it, or None: a programmer's "sitestr" is no name."""
    text, lowered = _shown_text(page)
    whole = re.finditer(rf"{word}(?![a-z])(?<![a-z]{word})".encode(), lowered)
    spellings = {text[found.start() : found.end()].decode() for found in whole}
    is_acronym = word.upper() in spellings and spellings.isdisjoint((word, word.title()))
    return word.upper() if is_acronym else word if spellings else None


@cache_per_page
def _shown_text(page: Page) -> tuple[bytes, bytes]:
    """Return the body's text as it is and in lower case. As bytes, the two are of one length."""
    body = page.root.find("body")
    nodes = [] if body is None else list(body.iter())
    texts = [
        node.text for node in nodes if isinstance(tag := node.tag, str) and tag not in ("script", "style")
    ]
    text = " ".join(filter(None, texts + [node.tail for node in nodes[1:]])).encode()
    return text, text.lower()
