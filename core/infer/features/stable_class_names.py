"""Judges classes and ids: their words, and whether they will hold on a site's other pages."""

import re
from functools import lru_cache

from pagepluck.core.document import Element

# How likely a class or id is to be different on the next page, or after the site's next release.
MEANINGFUL, LAYOUT, NUMBERED, GENERATED, STATE = 0.0, 0.8, 1.5, 3.5, 5.0

_STATE = re.compile(
    r"(?:^|[-_])(?:odd|even|alt|alternate|first|last|active|current|selected|hover|focus|open|closed|visited"
    r"|unread|loaded|lazyloaded|(?:in|out[-_]?of)[-_]?stock|sticky|featured|sort|sorted)\d?$"
    r"|^(?:is|has|no|not|ng)-|^(?:odd|even)"
    r"|^(?:zero|one|two|three|four|five)$|(?:stars?|rating|rated)[-_]?\d"
    r"|^(?:category|tag|author|status|product_cat|product_tag)-(?!name|link|list|title|item|product|label)",
    re.IGNORECASE,
)
_GENERATED = re.compile(
    r"^(?:css|sc|jsx|svelte|emotion|jss|astro)-|\d{3}|\d[a-zA-Z]+\d|[a-zA-Z]\d+[a-zA-Z]{2}|^_\w{4,}$|^:"
    r"|^(?=[a-zA-Z]{5,8}$)(?:[a-z]*[A-Z][a-z]?(?![a-z])){2}|^[a-z]?(?=.*\d)[0-9a-f]{6,}$"
)
_LAYOUT = re.compile(
    r"[:\[/]|^(?:col|cols|span|grid|flex|text|font|bg|border|rounded|shadow|pull|float|align|justify|items"
    r"|transition|duration|cursor|opacity|object|aspect|ring|min|max|shrink|grow|whitespace|line|Mui[A-Za-z]+"
    r"|gap|space|hidden|visible|small|medium|large|leading|tracking|overflow|[mp][trblxyse]?|[dwhz]|f[swlr])"
    r"(?:-|\d)|^(?:size|inset|top|left|right|bottom)-\d\d?$"
    r"|^(?:clearfix|clear|cf|row|col|left|right|center|flex|grid|block|inline|relative|absolute|bold"
    r"|small|container|wrapper|inner|border|rounded|shadow|truncate|nowrap|group|f[lr])$"
)
# CSS modules write Card_title__3xYz1: the start is the author's, the end is the build's.
CSS_MODULE = re.compile(r"([A-Za-z][\w-]{3,}?__)(?=[\w-]*[A-Z\d])(?![a-z]+(?:[A-Z][a-z]{2,})*\d?$)[\w-]{5,8}")


@lru_cache(16384)
def name_risk(name: str) -> float:
    """Rate how unsafe a class or an id is to rely on, from `MEANINGFUL` to `STATE`."""
    if _STATE.search(name):
        return STATE
    if _GENERATED.search(name) or CSS_MODULE.fullmatch(name):
        return GENERATED
    if _LAYOUT.search(name):
        return LAYOUT
    return NUMBERED if any(map(str.isdigit, name)) else MEANINGFUL


def is_layout_class(name: str) -> bool:
    """Tell whether a class only styles an element, as `mt-4` and `duration-300` do."""
    return _LAYOUT.search(name) is not None


def is_stable(name: str) -> bool:
    """Tell whether a class or an id is neither generated (`css-1x9f2k`) nor a state (`odd`)."""
    return name_risk(name) < GENERATED


def stable_classes(element: Element) -> list[str]:
    """Return the element's stable classes, the most telling first."""
    return sorted(filter(is_stable, element.get("class", "").split()), key=name_risk)


def stable_id(element: Element) -> str | None:
    name = element.get("id")
    return name if name and is_stable(name) else None


@lru_cache(8192)
def words_in(name: str) -> tuple[str, ...]:
    """Split a class or an id into words: `productCard__old-price` has four."""
    return tuple(word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))


def class_words(element: Element) -> str:
    """Return the words of an element's classes and id."""
    return _join_words(f"{element.get('class', '')} {element.get('id', '')}")


@lru_cache(8192)
def _join_words(names: str) -> str:
    # "has-sidebar" and "no-ads" describe what is around an element, not the element.
    kept = (
        words
        for name in names.split()
        if name_risk(name) != GENERATED or "-" in name or "_" in name
        if not {"has", "with", "no"} & {*(words := words_in(name))}
    )
    return " ".join(word for words in kept for word in words)
