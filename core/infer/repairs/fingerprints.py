"""Describes a value or a column by weighted tokens that can outlast a redesign, and compares them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log2

from pagepluck.core.infer.features.value_types import value_type
from pagepluck.core.infer.repairs.weights import ONE_SIDED

TokenWeights = dict[str, float]
Fingerprint = dict[str, TokenWeights]
"""For each signal, its tokens, with the share of the nodes that have each."""

COMPARED_LENGTH = 160
"""How many characters of a text are compared."""
_WORD = re.compile(r"[\u2e80-\uffff]|[^\W\d_]+|\d+")
_DIGIT = re.compile(r"\d")
_RUN = re.compile(r"(a)a+|(9999)9+")
_LABELLED = re.compile(r"[^\W\d_]+(?: [^\W\d_]+){0,2} ?[:：](?!//).{0,30}$")


def fingerprint_value(value: str) -> Fingerprint:
    """Return the fingerprint of a text alone."""
    size = log2(len(value) + 1)
    return {
        "same values": token_set([value] if value else []),
        "words": token_set(word_tokens(value[:COMPARED_LENGTH])),
        "pattern": token_set(_pattern_of(value)),
        "kind": token_set([value_type(value) + ":" * bool(_LABELLED.match(value))]),
        "length": token_set([f"a{int(size)}", f"b{int(size + 0.5)}", f"c{int(size / 2)}"]),
    }


def merge_fingerprints(fingerprints: Sequence[Fingerprint]) -> Fingerprint:
    """Return the mean of several fingerprints."""
    total: dict[str, Counter[str]] = {}
    for fingerprint in fingerprints:
        for signal, tokens in fingerprint.items():
            total.setdefault(signal, Counter()).update(tokens)
    return {
        signal: {token: count / len(fingerprints) for token, count in tokens.items()}
        for signal, tokens in total.items()
    }


def compare_fingerprints(weights: Mapping[str, float], one: Fingerprint, other: Fingerprint) -> float:
    """Return the weighted mean of each signal's overlap. A signal that neither has does not count.

    Equal values only ever add, since the records may be other ones.
    """
    total = possible = 0.0
    for signal, weight in weights.items():
        first, second = one.get(signal, {}), other.get(signal, {})
        if size := sum(first.values()) + sum(second.values()):
            shared = sum(min(first[token], second[token]) for token in first.keys() & second.keys())
            weight *= min(size / 2, 1) * (1 if first and second else ONE_SIDED.get(signal, 1))
            total += weight * 2 * shared / size
            possible += weight * (signal != "same values")
    return total / possible if possible else 0.0


def token_set(tokens: Iterable[str]) -> TokenWeights:
    return dict.fromkeys(tokens, 1.0)


def word_tokens(text: str) -> Iterator[str]:
    return (mask_digits(word) for word in _WORD.findall(text.casefold()))


def mask_digits(text: str) -> str:
    """Replace every digit with 9, since figures differ from record to record."""
    return _DIGIT.sub("9", text)


def _pattern_of(text: str) -> Iterator[str]:
    """Yield the trigrams of a text with its letters and digits masked: `£12.50` has `^£9`, `£99`, `99.`."""
    signs = ("9" if s.isdigit() else "A" if s.isupper() else "a" if s.isalpha() else s for s in text[:60])
    form = "^" + _RUN.sub(r"\1\2", "".join(signs)) + "$"
    return (form[at : at + 3] for at in range(len(form) - 2))
