"""Turns each tag and text of a piece of source into a pattern. Marked values become lazy groups."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pagepluck.core.document import Span
from pagepluck.core.infer.features.stable_class_names import GENERATED, name_risk
from pagepluck.core.infer.features.value_types import has_letter
from pagepluck.core.infer.regexes.ready_patterns import escape, flexible_pattern

# Stands for a target while the snippet is taken apart.
TARGET = "\0"
_TOKENS = re.compile(r"""(<[a-zA-Z/](?:[^<>"']|"[^"]*"|'[^']*')*>|<!--[^\0]*?-->)""")
_TAG_NAME = re.compile(r"</?[^\s/>]+")
_ATTRIBUTE = re.compile(r"""([^\s=<>"']+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_NAMING = ("itemprop", "property", "data-testid", "class", "name", "id")
_LABEL_TAG = re.compile(r"<(?:th|dt|label)\b", re.IGNORECASE)
_JSON_TEXT = re.compile(r'(?<=":)\s*"[^"\0]*"')
_FIRST_WORD = re.compile(r"\s*(?:[^\w\s]+|\w+)?\s*")
_LAST_WORDS = re.compile(
    r"(?:(?:\b[^\W\d]+\W{1,2}){0,2}\b[^\W\d]+\W?[:：=]\W*|\s?\b\w+\s*[$£€#]?|\s?[^\w\s]+\s*|\s+)$"
)
# Optional white space before a word would let "by" match the end of "Ruby".
_WORD_EDGE = re.compile(r"\\s\*(?=[a-zA-Z])")
_GAP = "[^<]*?"
NEAR_TEXT = 40
"""How many characters before a target can be its landmark."""


def trim_span(text: str, span: Span) -> Span:
    marked = text[slice(*span)]
    start = span[0] + len(marked) - len(marked.lstrip())
    return start, start + len(marked.strip())


def translate_snippet(snippet: str, targets: Sequence[Span], exact: bool) -> tuple[list[str], list[str]]:
    """Return the snippet's tags and texts, and a pattern for each."""
    edges = [0, *(edge for span in targets for edge in span), len(snippet)]
    pieces = [snippet[start:end] for start, end in pairwise(edges)]
    text = TARGET.join(piece.replace(TARGET, "\ufffd") for piece in pieces[::2])
    tokens = [token.strip() for token in _TOKENS.split(text) if token.strip()]
    values = iter(pieces[1::2])
    patterns: list[str] = []
    for number, token in enumerate(tokens):
        marked = [next(values) for _ in range(token.count(TARGET))]
        if is_tag(token):
            # A target that runs up to this closing tag has taken it in already.
            is_taken = patterns and patterns[-1].endswith(f"{escape(token)})")
            patterns.append("" if is_taken else _tag(token, exact))
        elif marked:
            patterns.append(_marked_text(token, marked, "".join(tokens[number + 1 : number + 2]), exact))
        else:
            patterns.append(flexible_pattern(token) if exact or is_label(tokens, number) else "[^<]*")
    return tokens, patterns


def join_patterns(patterns: Sequence[str]) -> str:
    pattern = r"\s*".join(filter(None, patterns)).replace(r"\s*[^<]*\s*", "[^<]*")
    pattern = pattern.removeprefix(_GAP).removesuffix(_GAP)
    return f"(?s){pattern}" if ".*?" in pattern or ").)*?" in pattern else pattern


def _tag(tag: str, exact: bool) -> str:
    name = _TAG_NAME.match(tag)
    if tag.startswith("<!--") or name is None:
        return "<!--.*?-->"
    in_values = sum(found[2].count(TARGET) for found in _ATTRIBUTE.finditer(tag))
    if tag.startswith("</") or in_values < tag.count(TARGET):
        return flexible_pattern(tag).replace(TARGET, "(.*?)")
    told = {
        found: one for found in _ATTRIBUTE.finditer(tag) if (one := _attribute(found[1], found[2], exact))
    }
    # One name is enough to tell a tag by, and each further one is something that a row may lack.
    names = [] if exact else [found for found in told if TARGET not in found[2]]
    spare = sorted(names, key=lambda found: _NAMING.index(found[1].lower()))[1:]
    kept = [one for found, one in told.items() if found not in spare]
    if not kept:
        return escape(tag) if exact and tag == name[0] + ">" else escape(name[0]) + r"\b[^>]*>"
    # A lazy gap finds `src` before `data-src`, but at every tag `regex` then searches the rest of the page.
    gap = "[^>]*?" if in_values else "[^>]*"
    return escape(name[0]) + r"\s" + gap + gap.join(kept) + "[^>]*>"


def _attribute(name: str, value: str, exact: bool) -> str | None:
    """Return an attribute's pattern, or None for one that does not identify its tag."""
    quote = value[0] if value[0] in "\"'" else ""
    start = escape(name) + "="
    if TARGET in value:
        group = f"([^{quote}]*?)" if quote else r"([^\s>]*)"
        return start + flexible_pattern(value, any_number=not exact).replace(TARGET, group)
    if exact:
        return start + flexible_pattern(value)
    names = value.strip(quote).split()
    if name.lower() not in _NAMING or not names or name_risk(best := min(names, key=name_risk)) >= GENERATED:
        return None
    if name.lower() != "class" or not quote:
        return start + flexible_pattern(value, any_number=True)
    others = "" if names[0] == best else rf"[^{quote}]*\s"
    return rf"{start}{quote}{others}{escape(best)}[{quote}\s]"


def _marked_text(text: str, values: list[str], following: str, exact: bool) -> str:
    first, *between = text.split(TARGET)
    pattern, closing = _literal(first, exact, follows=False, precedes=True), ""
    for number, (value, after) in enumerate(zip(values, between, strict=True), 1):
        ends = number == len(values) and not after
        if ends and following.startswith("</") and following not in value:
            # Atomic, or a row that differs further on would stretch this group into the next row.
            group, closing = "(?>(.*?)", rf"\s*{escape(following)})"
        elif "<" in value:
            group = "(.*?)" if after or following else "(.*)"
        elif ends and not following:
            group = '([^<"]*)' if first.endswith('"') else "([^<]*)" if "\n" in value else r"([^<\n]*)"
        else:
            group = "([^<>]+?)" if (number == 1 and not first) or after.isspace() else "([^<]*?)"
        landmark = _literal(after, exact, follows=True, precedes=number < len(values))
        pattern += group + (r"\s+" if after.isspace() else landmark)
    return pattern + closing


def _literal(text: str, exact: bool, *, follows: bool, precedes: bool) -> str:
    """Return the pattern for text that `follows` or `precedes` a target, from the words next to it."""
    if exact or '":' in text:
        pieces = [text] if exact else _JSON_TEXT.split(text)
        return r'\s*"[^"]*"'.join(flexible_pattern(piece, any_number=not exact) for piece in pieces)
    head = found[0] if follows and (found := _FIRST_WORD.match(text)) else ""
    tail = found[0] if precedes and (found := _LAST_WORDS.search(text[-NEAR_TEXT:])) else ""
    pieces = [text] if len(head) + len(tail) >= len(text) else [head, tail]
    return _GAP.join(
        _WORD_EDGE.sub(r"\g<0>\\b", flexible_pattern(piece, any_number=True)) for piece in pieces
    )


def is_tag(token: str) -> bool:
    return _TOKENS.fullmatch(token) is not None


def is_named(token: str) -> bool:
    attributes = _ATTRIBUTE.finditer(token) if is_tag(token) else ()
    return any(TARGET not in one[2] and _attribute(one[1], one[2], False) for one in attributes)


def is_label(tokens: list[str], number: int) -> bool:
    text = tokens[number].partition(TARGET)[0].strip()
    if not text or is_tag(tokens[number]):
        return False
    marked = number > 0 and _LABEL_TAG.match(tokens[number - 1]) is not None
    colon = text.endswith(":") or "".join(tokens[number + 2 : number + 3]).startswith(":")
    return marked or colon or (TARGET in tokens[number] and has_letter(text))
