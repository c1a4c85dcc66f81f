"""Telling whether words cannot be seen for their colour: it is transparent, or that of their background.

Colour rules are many and seldom matter. The cascade has only the few that may hide text, and the rest are
parsed when an element matches one of those.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.css_colours import (
    CLEAR,
    INHERITS,
    WHITE,
    Colour,
    look_alike,
    parse_colour,
)
from pagepluck.core.document.styles.css_selectors import names_of
from pagepluck.core.document.styles.sheets import StyleRule, parse_colour_rules, winning_values

_DRAWS_ANYWAY = ("text-shadow", "-webkit-text-stroke", "-webkit-text-fill-color", "animation", "box-shadow")
_PICTURES = ("img", "picture", "video", "svg", "canvas")
_MOST_CACHED = 5000


class Colours:
    """The colour rules of a page's sheets. `is_complete`: these are all the sheets that the page has."""

    def __init__(self, sheets: Sequence[str], *, is_complete: bool) -> None:
        self._sheets, self._is_complete = sheets, is_complete
        self._values_by_path: dict[object, dict[str, str]] = {}
        self._verdicts: dict[object, bool] = {}

    def hides(self, element: Element) -> bool:
        """Whether an element's words vanish among others that show. In doubt, they do not.

        Words that stand alone are never judged, as they may lie over a picture.
        """
        if (parent := element.getparent()) is None:
            return False
        if len(parent) == 1 and not f"{parent.text or ''}{element.tail or ''}".strip():
            return False
        if len(self._values_by_path) > _MOST_CACHED:
            self._values_by_path, self._verdicts = {}, {}
        line = [element, *element.iterancestors()]
        path = tuple(map(self._style_key, line))
        if (vanishes := self._verdicts.get(path)) is None:
            values = [self._values(each, path[place:]) for place, each in enumerate(line)]
            vanishes = self._verdicts[path] = self._vanishes(*values)
        return vanishes and self._has_other_words_beside(element, parent)

    @cached_property
    def _indexes(self) -> list[dict[str, list[StyleRule]]]:
        return list(map(parse_colour_rules, self._sheets))

    @cached_property
    def _ids(self) -> set[str]:
        rules = (rule for index in self._indexes for found in index.values() for rule in found)
        return {name[1:] for rule in rules for name in rule.selector.needed_names if name[0] == "#"}

    def _style_key(self, element: Element) -> object:
        """Return what decides an element's own colours. Most ids are in no rule, and would spoil a cache."""
        get = element.get
        named = (identifier := get("id")) in self._ids and identifier
        return element.tag, get("class"), named, get("style"), get("color") or get("bgcolor")

    def _has_other_words_beside(self, element: Element, parent: Element) -> bool:
        """Whether words of another style stand beside an element, and no picture that it may lie over."""
        key = self._style_key(element)
        unlike = (other for other in parent.iterchildren("*") if self._style_key(other) != key)
        texts = chain(
            [parent.text], (child.tail for child in parent), *(other.itertext() for other in unlike)
        )
        return any(text and text.strip() for text in texts) and next(parent.iter(*_PICTURES), None) is None

    def _candidates(self, element: Element) -> Iterator[StyleRule]:
        names = names_of(element)
        for index in self._indexes:
            found = (rule for name in ("", *names) for rule in index.get(name, ()))
            yield from sorted((r for r in found if r.selector.own_names <= names), key=lambda r: r.order)

    def _values(self, element: Element, path: object) -> dict[str, str]:
        if (values := self._values_by_path.get(path)) is None:
            values = self._values_by_path[path] = self._compute_values(element)
        return values

    def _compute_values(self, element: Element) -> dict[str, str]:
        above = set[str]().union(*map(names_of, element.iterancestors()))
        possible = [rule for rule in self._candidates(element) if rule.selector.ancestors_names <= above]
        # A pruned tree cannot answer for siblings, and a pseudo-element may be drawn behind the words.
        unsure = [r for r in possible if r.selector.is_structural or r.selector.pseudo_element]
        rules = [rule for rule in possible if rule not in unsure and rule.selector.matches(element)]
        attributes = {"color": "color", "background-color": "bgcolor", "background-image": "background"}
        values = {name: value.lower() for name, own in attributes.items() if (value := element.get(own))}
        values |= winning_values(rules, "", element)
        if any(name.startswith("background") for rule in unsure for name in rule.declarations):
            values["background-image"] = "unknown"
        return values

    def _vanishes(self, own: dict[str, str], *above: dict[str, str]) -> bool:
        colour = parse_colour(own.get("color", "inherit"))
        if colour is None or any(own.get(name, "none") != "none" for name in _DRAWS_ANYWAY):
            return False
        inherited = (value for each in above if (value := each.get("color", "inherit")) not in INHERITS)
        around = parse_colour(next(inherited, "black"))
        if look_alike(colour, around):
            return False
        if colour == CLEAR:
            # Transparent letters may be a stencil for a background.
            return _own_background(own) == CLEAR and _own_background(above[0]) is not None
        # A sheet that is not here may put any background between these.
        for values in (own, *above) if self._is_complete else (own,):
            if (background := _own_background(values)) != CLEAR:
                return look_alike(colour, background)
            if values.get("position") in ("absolute", "fixed"):
                return False
        is_dark = isinstance(around, tuple) and sum(around) < sum(WHITE) * 2 / 3
        return self._is_complete and is_dark and look_alike(colour, WHITE)


def _own_background(values: dict[str, str]) -> Colour | None:
    """Return the plain colour behind an element's words; None for a picture, a gradient or a variable."""
    if values.get("background-image", "none") != "none":
        return None
    return parse_colour(values.get("background-color", CLEAR))
