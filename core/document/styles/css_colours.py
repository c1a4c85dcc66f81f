"""Parsing and comparing CSS colours."""

import re
from functools import lru_cache

Colour = tuple[int, int, int] | str
"""Red, green and blue, or else the colour's name."""

CLEAR, WHITE = "transparent", (255, 255, 255)
INHERITS = ("inherit", "unset", "currentcolor")
_NAMED: dict[str, Colour] = {"white": WHITE, "black": (0, 0, 0), "none": CLEAR}
_HEX = re.compile(r"#((?:[0-9a-f]{3}){1,2}|(?:[0-9a-f]{4}){1,2})")
_RGB = re.compile(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})\s*(?:[,/]\s*(\d*\.?\d+%?)\s*)?\)")
_LEAST_CONTRAST = 8
"""In any of red, green and blue, of 255."""


@lru_cache(1024)
def parse_colour(text: str) -> Colour | None:
    """Return a colour that is opaque or wholly transparent; otherwise None."""
    if found := _HEX.fullmatch(text := text.strip().lower()):
        digits = found[1] if len(found[1]) > 4 else "".join(digit * 2 for digit in found[1])
        red, green, blue, *alpha = bytes.fromhex(digits)
        opacity = alpha[0] / 255 if alpha else 1
    elif found := _RGB.fullmatch(text):
        red, green, blue = map(int, found.groups()[:3])
        opacity = float((found[4] or "1").replace("%", "e-2"))
    else:
        return _NAMED.get(text, text) if text.isalpha() and text not in (*INHERITS, "initial") else None
    return CLEAR if opacity == 0 else (red, green, blue) if opacity >= 1 else None


def look_alike(one: Colour, other: Colour | None) -> bool:
    """Whether a reader cannot tell two colours apart."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(one, other, strict=True))
    return one == other
