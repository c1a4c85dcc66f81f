"""Learns a regex that finds a highlighted stretch of a page's source by what stands before it."""

import re
from collections.abc import Iterator, Sequence

from pagepluck.core.document import RegexBudget, Span
from pagepluck.core.errors import LearnError
from pagepluck.core.i18n import tr
from pagepluck.core.infer.regexes.markup_patterns import (
    NEAR_TEXT,
    is_label,
    is_named,
    join_patterns,
    translate_snippet,
    trim_span,
)

_TAGS_BACK = (1, 2, 3, 4, 6, 9, 14, 22)
_REACH = 1500
_REST_OF_TAG = re.compile(r"[^<>]*>")
_UP_TO_A_TAG = re.compile(rf"[^<]{{0,{NEAR_TEXT}}}\s*<[^<>]*>")
_ENDS_IN_A_KEY = re.compile(r"""["']\s*:\s*["']?$""")


def learn_source_regex(source: str, examples: Sequence[Span]) -> str:
    """Return a pattern for highlighted stretches of the source and all like them."""
    examples = [trim_span(source, span) for span in examples]
    fitting = []
    for named, pattern in patterns_around(source, examples[0], exact=False):
        if set(examples) <= {match.span(1) for match in RegexBudget().find_all(pattern, source)}:
            if named:
                return pattern
            fitting.append(pattern)
    if not fitting:
        raise LearnError(
            tr("No one pattern finds all the highlighted stretches. Highlight the same value in each row.")
        )
    return fitting[min(1, len(fitting) - 1)]


def patterns_around(source: str, target: Span, *, exact: bool) -> Iterator[tuple[bool, str]]:
    """Yield patterns with more and more of the text before the target, each with whether it names it."""
    start, end = trim_span(source, target)
    for opening, closing in _windows(source, start, end):
        tokens, patterns = translate_snippet(
            source[opening:closing], [(start - opening, end - opening)], exact
        )
        named = any(is_named(token) or is_label(tokens, n) for n, token in enumerate(tokens))
        yield named, join_patterns(patterns)


def _windows(source: str, start: int, end: int) -> list[Span]:
    floor = max(0, start - _REACH)
    before, after = source[floor:start], source[end : end + _REACH]
    in_tag = before.rfind("<") > before.rfind(">")
    run = before[before.rfind(">") + 1 :].strip()
    starts = [tag.start() for tag in re.finditer("<[a-zA-Z]", before)]
    closing = (_REST_OF_TAG if in_tag else _UP_TO_A_TAG).match(after)
    if not starts or not (in_tag or (len(run) <= NEAR_TEXT and not _ENDS_IN_A_KEY.search(run))):
        # In a script or a long text, the words before the target are all there is to go by.
        starts = [word.start() for word in re.finditer(r"[\"']?\b[^\W\d]\w*", before)] or [0]
        closing = re.match(r"\s*<[^<>]*>", after)
    stop = end + (closing.end() if closing else len(after) - len(after.lstrip()) + 1)
    return list(dict.fromkeys((floor + starts[-min(back, len(starts))], stop) for back in _TAGS_BACK))
