"""Carries over a selector that rests on a label's words, which outlast a redesign's classes and tags."""

import re
from collections.abc import Iterator

_LITERAL = r"""(?:'[^']*'|"[^"]*")"""
_TEXT = r"(?:\.|normalize-space\(\))"
_WORDS_TEST = rf"(?:(?:contains|starts-with)\({_TEXT},{_LITERAL}\)|{_TEXT}={_LITERAL})"
_CLASS_TEST = r"\[contains\((?:concat\(' ',)?@class,[^\]]*\]"
_BY_WORDS = re.compile(rf"\.//\w+(?:{_CLASS_TEST})*\[({_WORDS_TEST})\](.*)")


def selectors_by_words(xpath: str) -> Iterator[str]:
    """Yield an XPath that starts at a label's words, and then the same for any tag and class."""
    if match := _BY_WORDS.fullmatch(xpath):
        test, rest = match.groups()
        yield xpath
        yield f".//*[{test}][not(*[{test}])]{rest}"
        if rest.startswith("/") and "::" not in rest:
            yield f".//*[{test}][not(*[{test}])]/{rest}"
