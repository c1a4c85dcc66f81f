"""Learns a regex from one row's source, with a group for each marked value."""

from collections.abc import Sequence
from itertools import pairwise

from pagepluck.core.document import RegexBudget, Span
from pagepluck.core.errors import LearnError
from pagepluck.core.i18n import tr
from pagepluck.core.infer.regexes.markup_patterns import (
    TARGET,
    is_label,
    is_named,
    is_tag,
    join_patterns,
    translate_snippet,
    trim_span,
)
from pagepluck.core.infer.regexes.ready_patterns import escape

_LONGEST_SNIPPET = 20_000


def learn_snippet(snippet: str, targets: Sequence[Span], source: str = "", *, exact: bool = False) -> str:
    """Return a regex with a group for each target in a row's source.

    Unless `exact`, unmarked text and attributes may differ from row to row, but not labels or classes. Given
    the page's `source`, rows that lack a target or hold something more are matched too.
    """
    targets = _check_targets(snippet, targets)
    tokens, patterns = translate_snippet(snippet, targets, exact)
    strict = join_patterns(patterns)
    if not source or exact or not is_named(tokens[0]):
        return strict
    tolerant = _tolerant_pattern(tokens, patterns)
    before, after = ([m.groups() for m in RegexBudget().find_all(one, source)] for one in (strict, tolerant))
    # Rows that are all complete here may not be so on the next page.
    return tolerant if len(after) >= max(len(before), 2) and set(before) <= set(after) else strict


def _check_targets(snippet: str, targets: Sequence[Span]) -> list[Span]:
    if len(snippet) > _LONGEST_SNIPPET:
        raise LearnError(
            tr("The snippet has over {:,} characters. Paste the source of one row only.").format(
                _LONGEST_SNIPPET
            )
        )
    spans = sorted(trim_span(snippet, span) for span in targets)
    if not spans or any(start >= end for start, end in spans):
        raise LearnError(tr("No value is marked. Highlight a value in the snippet and mark it."))
    if any(first[1] >= second[0] for first, second in pairwise(spans)):
        raise LearnError(tr("Two marked values touch or overlap. Leave something unmarked between them."))
    return spans


def _tolerant_pattern(tokens: list[str], patterns: list[str]) -> str:
    """Match the row's first tag, then each target by its nearest tag, if that is before the next row."""
    stops = [patterns[0].replace("([^", "(?:[^")]
    closing = f"</{tokens[0][1:].split()[0]}>"
    if tokens[-1] == closing and tokens.count(closing) == 1 and closing not in ("</div>", "</span>"):
        stops.append(escape(closing))
    skip, pattern, done = f"(?:(?!{'|'.join(stops)}).)*?", patterns[0], 1
    for number, token in enumerate(tokens):
        if TARGET in token and number >= done:
            earlier = range(number, done - 1, -1)
            names = (n for n in earlier[:3] if is_named(tokens[n]) or (n < number and is_label(tokens, n)))
            start = next(names, next((n for n in earlier if is_tag(tokens[n])), done))
            end = number + (1 if is_tag(token) else 2)
            piece = join_patterns(patterns[start:end]).removeprefix("(?s)")
            pattern += f"(?:{skip}{piece})?" if is_tag(tokens[start]) or start < number else rf"\s*{piece}"
            done = end
    return join_patterns([pattern])
