"""Counts such as "31 points". Unlike days or kilograms, their unit is the same on every page."""

import re

_WORDS = "point vote comment answer view review rating like post topic thread photo follower member download"
_PLURALS = {word: f"{word}s" for word in _WORDS.split()} | {"reply": "replies"}
_TALLY = re.compile(r"\(?\d[\d.,]*[km]? ([a-z]+)\)?")


def count_word(text: str) -> str:
    """What a text counts, in the plural, or nothing: "replies" for "1 reply"."""
    word = found[1] if (found := _TALLY.fullmatch(text.lower())) else ""
    return word if word in _PLURALS.values() else _PLURALS.get(word, "")
