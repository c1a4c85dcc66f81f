"""Learns a regex that finds a highlighted part of a value in every row.

A candidate is what comes before the part, the part, and what comes after it. It must give every example back;
among those that do, the other rows decide.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from pagepluck.core.document import RegexBudget, compile_regex
from pagepluck.core.errors import LearnError, SelectorError
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.value_similarity import text_similarity
from pagepluck.core.infer.features.value_types import has_alnum
from pagepluck.core.infer.features.weights import weigh
from pagepluck.core.infer.regexes.ready_patterns import READY_PATTERNS, escape, flexible_pattern

WEIGHTS = {
    # Before the part
    "label": 0.30,
    "start": 0.16,
    "sign before": 0.14,
    "word before": 0.12,
    "counted from the start": 0.08,
    "last separator": 0.07,
    "anywhere": 0.04,
    # The part
    "up to a separator": 0.15,
    "rest of the line": 0.15,
    "number": 0.14,
    "known kind": 0.12,
    "any text": 0.08,
    "one word": 0.05,
    "same signs": 0.03,
    # After the part
    "nothing after": 0.05,
    "sign after": 0.06,
    "word after": 0.06,
    "end": 0.04,
    "separator or end": 0.04,
    "counted from the end": 0.0,
    # What it finds in each of the other rows
    "looks like the example": 1.0,
    "same thing before": 0.35,
    "same thing after": 0.25,
    "finds nothing": 0.6,
}
_BEST_FIND = WEIGHTS["looks like the example"] + WEIGHTS["same thing before"] + WEIGHTS["same thing after"]
LIMITS = {
    "other rows": 40,
    "characters of the other rows": 20_000,
    "separators counted": 12,
    "characters of context": 80,
    "tokens of a landmark before": 3,
    "tokens of a landmark after": 2,
}
_CONTEXT = LIMITS["characters of context"]

# A dash after a space separates; one inside a word does not.
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|\n| [-/]|\S")
_LABEL = re.compile(r"(?:[^\W\d][\w'’-]*\.? ?){1,3}[:：=]\s*$")
_SEPARATORS = frozenset(",;|/()[]·•–—-:：，、（）@&?\n")


class _Piece(NamedTuple):
    signal: str
    pattern: str


class _Split(NamedTuple):
    before: str
    part: str
    after: str


def learn_part(examples: Sequence[tuple[str, str]], others: Sequence[str]) -> str:
    """Learn the regex for a highlighted part.

    `examples` are whole texts, each with its wanted part; `others` are the texts of the other rows.
    """
    splits = [_split(text, part) for text, part in examples]
    known = {text for text, _ in examples}
    rest = [text for text in dict.fromkeys(others) if text and text not in known]
    length = sum(map(len, rest))
    skipped = max(len(rest) // LIMITS["other rows"], length // LIMITS["characters of the other rows"])
    rest = rest[:: skipped + 1]
    try:
        best = _best_pattern(splits, rest)
    except SelectorError:
        raise LearnError(
            tr("The value is too long to find a part in. Click a smaller element around the part.")
        ) from None
    if best is None:
        parts = ", ".join(f'"{split.part[:40]}"' for split in splits)
        raise LearnError(
            tr(
                "No one pattern finds all the highlighted parts ({}). "
                "Highlight the same part in each row, or make a column for each."
            ).format(parts)
        )
    return best


def _best_pattern(splits: list[_Split], rest: list[str]) -> str | None:
    best, best_score, budget = None, 0.0, RegexBudget()
    for prior, pattern in _candidates(splits):
        if prior + (_BEST_FIND if rest else 0) <= best_score:
            break
        if all(_gives(pattern, split, budget) for split in splits):
            evidence = [_evidence(_apply(pattern, text, budget), splits) for text in rest]
            if (score := prior + fmean(evidence or [0])) > best_score:
                best, best_score = pattern, score
    return best


def _split(text: str, part: str) -> _Split:
    """Split a text around the part, choosing a place where it is whole words if there is one."""
    found = list(re.finditer(r"\s*".join(map(re.escape, part.split())), text)) if part.strip() else []
    if not found:
        raise LearnError(
            tr('"{}" is not in the value "{}". Highlight a part of one value.').format(part[:40], text[:60])
        )
    return min((_Split(text[: m.start()], m[0], text[m.end() :]) for m in found), key=_cuts_a_word)


def _cuts_a_word(split: _Split) -> bool:
    joints = (split.before[-2:], split.part[:1]), (split.part[-1:], split.after[:2])
    return any(
        re.search(r"\d[.,]?\0[.,]?\d|[^\W\d_]\0[^\W\d_]", f"{left}\0{right}") for left, right in joints
    )


def _apply(pattern: str, text: str, budget: RegexBudget) -> _Split | None:
    match = budget.search(pattern, text)
    if match is None or not (part := match[1].strip()):
        return None
    start = text.index(part, match.start(1))
    return _Split(text[:start], part, text[start + len(part) :])


def _gives(pattern: str, example: _Split, budget: RegexBudget) -> bool:
    found = _apply(pattern, "".join(example), budget)
    return found is not None and found.part == example.part


def _evidence(found: _Split | None, examples: Sequence[_Split]) -> float:
    return WEIGHTS["finds nothing"] if found is None else max(_likeness(found, one) for one in examples)


def _likeness(found: _Split, example: _Split) -> float:
    label = _LABEL.search(example.before[-_CONTEXT:])
    if label and _tokens_before(found)[-2:] != _tokens_before(example)[-2:]:
        return 0.0
    if _cuts_a_word(found) and not _cuts_a_word(example):
        return 0.0
    signals = {
        "looks like the example": text_similarity(found.part, example.part),
        "same thing before": _same_token(_tokens_before(found)[-1:], _tokens_before(example)[-1:]),
        "same thing after": _same_token(_tokens_after(found)[:1], _tokens_after(example)[:1]),
    }
    return weigh(WEIGHTS, signals)


def _same_token(one: list[str], other: list[str]) -> bool:
    first, second = ("".join(tokens).strip("\n") for tokens in (one, other))
    return first == second or (first[:1].isdigit() and second[:1].isdigit())


def _tokens_before(split: _Split) -> list[str]:
    return _TOKEN.findall(split.before[-_CONTEXT:])


def _tokens_after(split: _Split) -> list[str]:
    return _TOKEN.findall(split.after[:_CONTEXT])


def _candidates(splits: Sequence[_Split]) -> list[tuple[float, str]]:
    """Return each pattern with its score before the other rows are seen, best first."""
    lefts, bodies, rights = (
        dict.fromkeys(piece for split in splits for piece in pieces(split))
        for pieces in (_lefts, _bodies, _rights)
    )
    priors: dict[str, float] = {}
    for left, body, right in product(lefts, bodies, rights):
        if _go_together(left, body, right):
            pattern = f"{left.pattern}({body.pattern}){right.pattern}"
            prior = WEIGHTS[left.signal] + WEIGHTS[body.signal] + WEIGHTS[right.signal]
            priors[pattern] = max(prior, priors.get(pattern, 0))
    return sorted(((prior, pattern) for pattern, prior in priors.items()), key=lambda c: (-c[0], len(c[1])))


def _go_together(left: _Piece, body: _Piece, right: _Piece) -> bool:
    if body.signal == "any text":
        return bool(left.pattern and right.pattern)
    if body.signal == "rest of the line":
        return bool(left.pattern) and not right.pattern
    if body.signal == "up to a separator":
        return not right.pattern if left.pattern else bool(right.pattern)
    return right.signal != "separator or end"


def _lefts(split: _Split) -> Iterator[_Piece]:
    yield _Piece("anywhere", "")
    before = split.before[-_CONTEXT:]
    tokens = list(_TOKEN.finditer(before))
    if not tokens:
        yield _Piece("start", "^")
        return
    if label := _LABEL.search(before):
        yield _Piece("label", _word_start(label[0]) + flexible_pattern(label[0].rstrip()) + r"\s*")
    for token in reversed(tokens[-LIMITS["tokens of a landmark before"] :]):
        text = before[token.start() :].rstrip()
        if text:
            signal = "word before" if has_alnum(text) else "sign before"
            yield _Piece(signal, _word_start(text) + _landmark(text) + r"\s*")
    separator = tokens[-1][0] if tokens[-1][0] in _SEPARATORS else before[-1]
    if separator in _SEPARATORS or separator == " ":
        sign, count = _sign(separator), split.before.count(separator)
        if count <= LIMITS["separators counted"]:
            yield _Piece("counted from the start", rf"^{_times(f'[^{sign}]*{sign}', count)}\s*")
        yield _Piece("last separator", rf"^[\s\S]*{sign}\s*")
    elif len(split.before) < _CONTEXT:
        yield _Piece("counted from the start", f"^.{{{len(split.before)}}}")


def _bodies(split: _Split) -> Iterator[_Piece]:
    part, following = split.part, "".join(_tokens_after(split)[:1])
    for ready in READY_PATTERNS:
        if compile_regex(ready.regex).fullmatch(part):
            yield _Piece("number" if ready.name in ("Number", "Year") else "known kind", ready.regex)
    anything = r"[\s\S]" if "\n" in part else "."
    yield _Piece("any text", anything + "+?")
    if following in ("", "\n"):
        yield _Piece("rest of the line", anything + "+")
    closing = following or "".join(_tokens_before(split)[-1:])
    if closing in _SEPARATORS and closing not in part and closing != "\n":
        yield _Piece("up to a separator", rf"[^{_sign(closing)}\n]+")
    if len(part.split()) == 1:
        yield _Piece("one word", r"\S+")
    if len(part) < _CONTEXT:
        yield _Piece("same signs", _signs(part))
        if _cuts_a_word(split):
            yield _Piece("same signs", f".{{{len(part)}}}")


def _rights(split: _Split) -> Iterator[_Piece]:
    yield _Piece("nothing after", "")
    after = split.after[:_CONTEXT]
    tokens = list(_TOKEN.finditer(after))
    if not tokens:
        yield _Piece("end", "$")
        return
    for token in tokens[: LIMITS["tokens of a landmark after"]]:
        if text := after[tokens[0].start() : token.end()].strip("\n"):
            signal = "word after" if has_alnum(text) else "sign after"
            start = _word_start(text) if after[0].isspace() else ""
            end = _word_start(text[-1])
            yield _Piece(signal, rf"\s*{start}{_landmark(text)}{end}")
    separator = tokens[0][0] if tokens[0][0] in _SEPARATORS else after[0]
    if tokens[0][0].startswith(" "):
        yield _Piece("separator or end", f"(?:{_landmark(tokens[0][0])}|$)")
    elif separator in _SEPARATORS or separator == " ":
        sign, count = _sign(separator), split.after.count(separator)
        yield _Piece("separator or end", rf"(?:\s*{sign}|$)")
        if count <= LIMITS["separators counted"]:
            yield _Piece("counted from the end", rf"\s*{_times(f'{sign}[^{sign}]*', count)}$")


def _signs(part: str) -> str:
    """Return a pattern for the part with any digits for its digits and any letters for its letters."""
    runs = re.findall(r"(\d+)|([^\W\d_]+)|(\s+)|(.)", part)
    return "".join(
        r"\d+" if digits else r"\p{L}+" if letters else r"\s+" if space else escape(sign)
        for digits, letters, space, sign in runs
    )


def _landmark(text: str) -> str:
    pattern = flexible_pattern(text.lstrip(), any_number=True)
    return rf"\s{pattern}" if text.startswith((" -", " /")) else pattern


def _word_start(text: str) -> str:
    """Return a word boundary to go before a text, unless its script is written without spaces."""
    return r"\b" if text[0].isalpha() and text[0] < "\u0e00" else ""


def _sign(separator: str) -> str:
    return r"\n" if separator == "\n" else escape(separator)


def _times(pattern: str, count: int) -> str:
    return pattern if count == 1 else f"(?:{pattern}){{{count}}}"
