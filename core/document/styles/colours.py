"""Telling whether words cannot be seen for their colour: it is transparent, or that of their background.

Colour rules are many and seldom matter, so they are kept apart from the cascade and parsed on first need.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.css_selectors import names_of
from pagepluck.core.document.styles.sheets import StyleRule, parse_colour_rules, winning_values

_Colour = tuple[int, int, int] | str
"""Red, green and blue, or else the colour's name."""

_CLEAR, _WHITE = "transparent", (255, 255, 255)
_NAMED: dict[str, _Colour] = {"white": _WHITE, "black": (0, 0, 0), "none": _CLEAR}
_INHERITS = ("inherit", "unset", "currentcolor")
_HEX = re.compile(r"#((?:[0-9a-f]{3}){1,2}|(?:[0-9a-f]{4}){1,2})")
_RGB = re.compile(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})\s*(?:[,/]\s*(\d*\.?\d+%?)\s*)?\)")
_DRAWS_ANYWAY = ("text-shadow", "-webkit-text-stroke", "-webkit-text-fill-color", "animation", "box-shadow")
_PICTURES = ("img", "picture", "video", "svg", "canvas")
_LEAST_CONTRAST = 8
"""In any of red, green and blue, of 255."""
_MOST_CACHED = 5000


class Colours:
    """The colour rules of a page's sheets. `is_complete`: these are all the sheets that the page has."""

    def __init__(self, sheets: Sequence[str], *, is_complete: bool) -> None:
        self._sheets, self._is_complete = sheets, is_complete
        self._sets_colour: dict[object, bool] = {}
        self._verdicts: dict[object, bool] = {}

    def hides(self, element: Element) -> bool:
        """Whether an element's words vanish among others that show. In doubt, they do not.

        Words that stand alone are never judged, as they may lie over a picture.
        """
        if len(element) or not element.text or (parent := element.getparent()) is None:
            return False
        if len(parent) == 1 and not f"{parent.text or ''}{element.tail or ''}".strip():
            return False
        if len(self._verdicts) + len(self._sets_colour) > _MOST_CACHED:
            self._sets_colour, self._verdicts = {}, {}
        if (is_coloured := self._sets_colour.get(key := self._style_key(element))) is None:
            is_coloured = self._sets_colour[key] = self._may_set_colour(element)
        if not is_coloured:
            return False
        path = (key, *map(self._style_key, element.iterancestors()))
        if (vanishes := self._verdicts.get(path)) is None:
            vanishes = self._verdicts[path] = self._vanishes(element, parent)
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

    def _may_set_colour(self, element: Element) -> bool:
        is_inline = element.get("color") or "color" in element.get("style", "").lower()
        return bool(is_inline) or any("color" in rule.declarations for rule in self._candidates(element))

    def _values(self, element: Element) -> dict[str, str]:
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

    def _vanishes(self, element: Element, parent: Element) -> bool:
        own, *above = map(self._values, (element, parent, *parent.iterancestors()))
        colour = _parse_colour(own.get("color", "inherit"))
        if colour is None or any(own.get(name, "none") != "none" for name in _DRAWS_ANYWAY):
            return False
        inherited = (value for each in above if (value := each.get("color", "inherit")) not in _INHERITS)
        around = _parse_colour(next(inherited, "black"))
        if _look_alike(colour, around):
            return False
        if colour == _CLEAR:
            # Transparent letters may be a stencil for a background.
            return _own_background(own) == _CLEAR and _own_background(above[0]) is not None
        # A sheet that is not here may put any background between these.
        for values in (own, *above) if self._is_complete else (own,):
            if (background := _own_background(values)) != _CLEAR:
                return _look_alike(colour, background)
            if values.get("position") in ("absolute", "fixed"):
                return False
        is_dark = isinstance(around, tuple) and sum(around) < sum(_WHITE) * 2 / 3
        return self._is_complete and is_dark and _look_alike(colour, _WHITE)


def _own_background(values: dict[str, str]) -> _Colour | None:
    """Return the plain colour behind an element's words; None for a picture, a gradient or a variable."""
    if values.get("background-image", "none") != "none":
        return None
    return _parse_colour(values.get("background-color", _CLEAR))


@lru_cache(1024)
def _parse_colour(text: str) -> _Colour | None:
    """Return a colour that is opaque or wholly transparent; otherwise None."""
    if found := _HEX.fullmatch(text):
        digits = found[1] if len(found[1]) > 4 else "".join(digit * 2 for digit in found[1])
        red, green, blue, *alpha = bytes.fromhex(digits)
        opacity = alpha[0] / 255 if alpha else 1
    elif found := _RGB.fullmatch(text):
        red, green, blue = map(int, found.groups()[:3])
        opacity = float((found[4] or "1").replace("%", "e-2"))
    else:
        return _NAMED.get(text, text) if text.isalpha() and text not in (*_INHERITS, "initial") else None
    return _CLEAR if opacity == 0 else (red, green, blue) if opacity >= 1 else None


def _look_alike(one: _Colour, other: _Colour | None) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(one, other, strict=True))
    return one == other
