"""From a stretch of source with its targets marked to a regex with a lazy group for each target."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pagepluck.core.documents.patterns import Budget
from pagepluck.core.errors import LearnError
from pagepluck.core.infer.regexes.ready_patterns import escape, flexible
from pagepluck.core.infer.survey.names import GENERATED, risk_of
from pagepluck.core.words import tr

Span = tuple[int, int]

LONGEST_SNIPPET = 20_000

# Stands for a target while the snippet is taken apart.
_TARGET = "\0"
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
_TAGS_BACK = (1, 2, 3, 4, 6, 9, 14, 22)
_REACH = 1500
_NEAR_TEXT = 40
_REST_OF_TAG = re.compile(r"[^<>]*>")
_UP_TO_A_TAG = re.compile(rf"[^<]{{0,{_NEAR_TEXT}}}\s*<[^<>]*>")
_ENDS_IN_A_KEY = re.compile(r"""["']\s*:\s*["']?$""")


def learn_snippet(snippet: str, targets: Sequence[Span], source: str = "", *, exact: bool = False) -> str:
    """Unless `exact`, unmarked text and attributes may differ from row to row, but not labels or classes.

    Given the page's `source`, rows that lack a target or hold something more are matched too.
    """
    targets = _checked(snippet, targets)
    tokens, patterns = _translate(snippet, targets, exact)
    strict = _joined(patterns)
    if not source or exact or not _is_named(tokens[0]):
        return strict
    tolerant = _tolerant(tokens, patterns)
    before, after = ([m.groups() for m in Budget().find_all(one, source)] for one in (strict, tolerant))
    # Rows that are all complete here may not be so on the next page.
    return tolerant if len(after) >= max(len(before), 2) and set(before) <= set(after) else strict


def learn_stretch(source: str, examples: Sequence[Span]) -> str:
    """A pattern for highlighted stretches of the source and all like them."""
    examples = [_trimmed(source, span) for span in examples]
    fitting = []
    for named, pattern in patterns_around(source, examples[0], exact=False):
        if set(examples) <= {match.span(1) for match in Budget().find_all(pattern, source)}:
            if named:
                return pattern
            fitting.append(pattern)
    if not fitting:
        raise LearnError(
            tr("No one pattern finds all the highlighted stretches. Highlight the same value in each row.")
        )
    return fitting[min(1, len(fitting) - 1)]


def patterns_around(source: str, target: Span, *, exact: bool) -> Iterator[tuple[bool, str]]:
    """Patterns with more and more of what stands before the target; each with whether that names it."""
    start, end = _trimmed(source, target)
    for opening, closing in _windows(source, start, end):
        tokens, patterns = _translate(source[opening:closing], [(start - opening, end - opening)], exact)
        named = any(_is_named(token) or _is_label(tokens, n) for n, token in enumerate(tokens))
        yield named, _joined(patterns)


def _windows(source: str, start: int, end: int) -> list[Span]:
    floor = max(0, start - _REACH)
    before, after = source[floor:start], source[end : end + _REACH]
    in_tag = before.rfind("<") > before.rfind(">")
    run = before[before.rfind(">") + 1 :].strip()
    starts = [tag.start() for tag in re.finditer("<[a-zA-Z]", before)]
    closing = (_REST_OF_TAG if in_tag else _UP_TO_A_TAG).match(after)
    if not starts or not (in_tag or (len(run) <= _NEAR_TEXT and not _ENDS_IN_A_KEY.search(run))):
        # In a script or a long text, the words before the target are all there is to go by.
        starts = [word.start() for word in re.finditer(r"[\"']?\b[^\W\d]\w*", before)] or [0]
        closing = re.match(r"\s*<[^<>]*>", after)
    stop = end + (closing.end() if closing else len(after) - len(after.lstrip()) + 1)
    return list(dict.fromkeys((floor + starts[-min(back, len(starts))], stop) for back in _TAGS_BACK))


def _checked(snippet: str, targets: Sequence[Span]) -> list[Span]:
    if len(snippet) > LONGEST_SNIPPET:
        raise LearnError(
            tr("The snippet has over {:,} characters. Paste the source of one row only.").format(
                LONGEST_SNIPPET
            )
        )
    spans = sorted(_trimmed(snippet, span) for span in targets)
    if not spans or any(start >= end for start, end in spans):
        raise LearnError(tr("No value is marked. Highlight a value in the snippet and mark it."))
    if any(first[1] >= second[0] for first, second in pairwise(spans)):
        raise LearnError(tr("Two marked values touch or overlap. Leave something unmarked between them."))
    return spans


def _trimmed(text: str, span: Span) -> Span:
    marked = text[slice(*span)]
    start = span[0] + len(marked) - len(marked.lstrip())
    return start, start + len(marked.strip())


def _translate(snippet: str, targets: Sequence[Span], exact: bool) -> tuple[list[str], list[str]]:
    """The snippet's tags and texts, and a pattern for each."""
    edges = [0, *(edge for span in targets for edge in span), len(snippet)]
    pieces = [snippet[start:end] for start, end in pairwise(edges)]
    text = _TARGET.join(piece.replace(_TARGET, "\ufffd") for piece in pieces[::2])
    tokens = [token.strip() for token in _TOKENS.split(text) if token.strip()]
    values = iter(pieces[1::2])
    patterns: list[str] = []
    for number, token in enumerate(tokens):
        marked = [next(values) for _ in range(token.count(_TARGET))]
        if _is_tag(token):
            # A target that runs up to this closing tag has taken it in already.
            patterns.append(
                "" if patterns and patterns[-1].endswith(f"{escape(token)})") else _tag(token, exact)
            )
        elif marked:
            patterns.append(_marked_text(token, marked, "".join(tokens[number + 1 : number + 2]), exact))
        else:
            patterns.append(flexible(token) if exact or _is_label(tokens, number) else "[^<]*")
    return tokens, patterns


def _joined(patterns: Sequence[str]) -> str:
    pattern = r"\s*".join(filter(None, patterns)).replace(r"\s*[^<]*\s*", "[^<]*")
    pattern = pattern.removeprefix(_GAP).removesuffix(_GAP)
    return f"(?s){pattern}" if ".*?" in pattern or ").)*?" in pattern else pattern


def _tolerant(tokens: list[str], patterns: list[str]) -> str:
    """The row's first tag, then each target by its nearest tag, if it comes before the next row."""
    stops = [patterns[0].replace("([^", "(?:[^")]
    closing = f"</{tokens[0][1:].split()[0]}>"
    if tokens[-1] == closing and tokens.count(closing) == 1 and closing not in ("</div>", "</span>"):
        stops.append(escape(closing))
    skip, pattern, done = f"(?:(?!{'|'.join(stops)}).)*?", patterns[0], 1
    for number, token in enumerate(tokens):
        if _TARGET in token and number >= done:
            earlier = range(number, done - 1, -1)
            names = (n for n in earlier[:3] if _is_named(tokens[n]) or (n < number and _is_label(tokens, n)))
            start = next(names, next((n for n in earlier if _is_tag(tokens[n])), done))
            end = number + (1 if _is_tag(token) else 2)
            piece = _joined(patterns[start:end]).removeprefix("(?s)")
            pattern += f"(?:{skip}{piece})?" if _is_tag(tokens[start]) or start < number else rf"\s*{piece}"
            done = end
    return _joined([pattern])


def _tag(tag: str, exact: bool) -> str:
    name = _TAG_NAME.match(tag)
    if tag.startswith("<!--") or name is None:
        return "<!--.*?-->"
    in_values = sum(found[2].count(_TARGET) for found in _ATTRIBUTE.finditer(tag))
    if tag.startswith("</") or in_values < tag.count(_TARGET):
        return flexible(tag).replace(_TARGET, "(.*?)")
    told = {
        found: one for found in _ATTRIBUTE.finditer(tag) if (one := _attribute(found[1], found[2], exact))
    }
    # One name is enough to tell a tag by, and each further one is something that a row may lack.
    names = [] if exact else [found for found in told if _TARGET not in found[2]]
    spare = sorted(names, key=lambda found: _NAMING.index(found[1].lower()))[1:]
    kept = [one for found, one in told.items() if found not in spare]
    if not kept:
        return escape(tag) if exact and tag == name[0] + ">" else escape(name[0]) + r"\b[^>]*>"
    # A lazy gap finds `src` before `data-src`, but at every tag `regex` then searches the rest of the page.
    gap = "[^>]*?" if in_values else "[^>]*"
    return escape(name[0]) + r"\s" + gap + gap.join(kept) + "[^>]*>"


def _attribute(name: str, value: str, exact: bool) -> str | None:
    """None for an attribute that tells nothing."""
    quote = value[0] if value[0] in "\"'" else ""
    start = escape(name) + "="
    if _TARGET in value:
        group = f"([^{quote}]*?)" if quote else r"([^\s>]*)"
        return start + flexible(value, any_number=not exact).replace(_TARGET, group)
    if exact:
        return start + flexible(value)
    names = value.strip(quote).split()
    if name.lower() not in _NAMING or not names or risk_of(best := min(names, key=risk_of)) >= GENERATED:
        return None
    if name.lower() != "class" or not quote:
        return start + flexible(value, any_number=True)
    others = "" if names[0] == best else rf"[^{quote}]*\s"
    return rf"{start}{quote}{others}{escape(best)}[{quote}\s]"


def _marked_text(text: str, values: list[str], following: str, exact: bool) -> str:
    first, *between = text.split(_TARGET)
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
        pattern += group + (
            r"\s+" if after.isspace() else _literal(after, exact, follows=True, precedes=number < len(values))
        )
    return pattern + closing


def _literal(text: str, exact: bool, *, follows: bool, precedes: bool) -> str:
    """Text that `follows` a target or `precedes` one. Only the words next to a target are its landmark."""
    if exact or '":' in text:
        pieces = [text] if exact else _JSON_TEXT.split(text)
        return r'\s*"[^"]*"'.join(flexible(piece, any_number=not exact) for piece in pieces)
    head = found[0] if follows and (found := _FIRST_WORD.match(text)) else ""
    tail = found[0] if precedes and (found := _LAST_WORDS.search(text[-_NEAR_TEXT:])) else ""
    pieces = [text] if len(head) + len(tail) >= len(text) else [head, tail]
    return _GAP.join(_WORD_EDGE.sub(r"\g<0>\\b", flexible(piece, any_number=True)) for piece in pieces)


def _is_tag(token: str) -> bool:
    return _TOKENS.fullmatch(token) is not None


def _is_named(token: str) -> bool:
    attributes = _ATTRIBUTE.finditer(token) if _is_tag(token) else ()
    return any(_TARGET not in one[2] and _attribute(one[1], one[2], False) for one in attributes)


def _is_label(tokens: list[str], number: int) -> bool:
    text = tokens[number].partition(_TARGET)[0].strip()
    if not text or _is_tag(tokens[number]):
        return False
    marked = number > 0 and _LABEL_TAG.match(tokens[number - 1]) is not None
    colon = text.endswith(":") or "".join(tokens[number + 2 : number + 3]).startswith(":")
    return marked or colon or (_TARGET in tokens[number] and any(map(str.isalpha, text)))
