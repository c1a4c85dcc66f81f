"""Evaluating a media query for a desktop screen."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache

_SIZES = {"width": 1280.0, "device-width": 1280.0, "height": 800.0, "device-height": 800.0}
_FEATURES = {
    "orientation": "landscape",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "forced-colors": "none",
}
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
_INNERMOST = re.compile(r"\(([^()]*)\)")
_LENGTH = re.compile(r"(-?\d*\.?\d+)(px|r?em|)")
_PIXELS_AN_EM = 16


@lru_cache(1024)
def matches_desktop(queries: str) -> bool:
    """Whether a list of media queries holds on a screen of 1280 by 800 pixels. An unknown test fails."""
    text = re.sub(r"calc\(\s*([\d.]+[a-z]+)[^()]*\)", r"\1", queries[:1000].lower())
    found = 1
    while found:
        text, found = _INNERMOST.subn(
            lambda test: " all " if _evaluate_test(test[1].strip()) else " none ", text
        )
    return not text.strip() or any(map(_evaluate_words, text.split(",")))


def pixels(length: str) -> float | None:
    """A CSS length in pixels; None if it is in another unit than px or em."""
    found = _LENGTH.fullmatch(length.strip())
    return found and float(found[1]) * (_PIXELS_AN_EM if found[2].endswith("em") else 1)


def _evaluate_words(query: str) -> bool:
    words = [word for word in query.split() if word not in ("only", "and")]
    values = [word in ("all", "screen") for word in words if word not in ("not", "or")]
    return (any(values) if "or" in words else bool(values) and all(values)) != (words[:1] == ["not"])


def _evaluate_test(test: str) -> bool:
    name, colon, value = (part.strip() for part in test.partition(":"))
    if colon and name[4:] in _SIZES and name[:4] in ("min-", "max-"):
        return _evaluate_test(f"{name[4:]} {'>=' if name.startswith('min') else '<='} {value}")
    if colon:
        return _FEATURES.get(name) == value
    parts = [part.strip() for part in re.split(r"([<>]=?|=)", test)]
    if len(parts) == 1:
        return test in ("hover", "pointer") or _evaluate_words(test)
    sizes = [size for part in parts[::2] if (size := _SIZES.get(part, pixels(part))) is not None]
    steps = zip(sizes, parts[1::2], sizes[1:], strict=False)
    return len(sizes) == len(parts[::2]) and all(_COMPARISONS[sign](a, b) for a, sign, b in steps)
