"""Measures how much two values look alike, whatever they say."""

import re
from functools import lru_cache

from pagepluck.core.infer.features.weights import weigh

_WORDS = re.compile(r"[^\W\d_]+(?:[ '’.&-]+[^\W\d_]+)*")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_READ = 200

WEIGHTS = {"same kinds of sign": 0.4, "same start": 0.2, "same share of digits": 0.2, "same length": 0.2}
_POWER_OF_THE_LENGTH_RATIO = 0.5


@lru_cache(4096)
def _character_pattern(text: str) -> str:
    """Reduce a text to its kinds of character: `$1,200 a month` is `$9a`."""
    return _DIGITS.sub("9", _WORDS.sub("a", text[:_READ])).replace(" ", "")


@lru_cache(4096)
def text_similarity(one: str, other: str) -> float:
    """Rate from 0 to 1 how much two texts look like values of one field."""
    if not one or not other:
        return 0.0
    first, second = _character_pattern(one), _character_pattern(other)
    signals = {
        "same kinds of sign": len(set(first) & set(second)) / (len(set(first + second)) or 1),
        "same start": first[:1] == second[:1],
        "same share of digits": 1 - abs(_digit_share(one) - _digit_share(other)),
        "same length": (min(len(one), len(other)) / max(len(one), len(other))) ** _POWER_OF_THE_LENGTH_RATIO,
    }
    return weigh(WEIGHTS, signals)


def _digit_share(text: str) -> float:
    return sum(map(str.isdigit, text[:_READ])) / len(text[:_READ])
