"""Fit the weights of the ranked facts to labelled pages, and print scores cross-validated by site.

    python tests/benchmarks/fit_facts.py LABELLED [--unlabelled FOLDER] [--write] [-v]

A folder has gzipped pages and a `cases.json`: a list of {"page", "url", "values": {fact: [accepted, ...]}}.
A product page is used twice, the second time with its structured data hidden, so that the weights also suit
shops that have none. An unlabelled product page is used only in that way, with that data as its label.
Articles and lists teach when to leave a product's facts empty.
"""

import argparse
import gzip
import json
import re
import zlib
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pagepluck.core.document.page import Page
from pagepluck.core.document.urls import site_of
from pagepluck.core.extract.facts import weights
from pagepluck.core.extract.facts.finder import CANDIDATE_FINDERS
from pagepluck.core.extract.facts.main_entity import main_entity_of

FOLDS = 5
PULL = 2.0
"""How strongly a weight is held near the one that was set by judgement."""
OF_PRODUCTS = ("price", "sku", "brand")
NO_PRODUCT = {fact: [] for fact in OF_PRODUCTS}
DECLARED = {"in JSON-LD", "in microdata", "declared as the SKU"}
STRUCTURED = re.compile(
    r"(?is)<script[^>]*ld\+json.*?</script>|<meta[^>]*(?:itemprop|product:|og:price|og:brand)[^>]*>"
    r"""|\s(?:itemprop|itemtype|typeof)=(?:"[^"]*"|'[^']*'|[^\s>]+)|\sitemscope(?:="[^"]*")?"""
)


class Example(NamedTuple):
    name: str
    site: str
    kind: str
    accepted: list[str]
    values: list[str]
    signals: np.ndarray
    right: np.ndarray
    """Whether each value is right, and last whether an empty cell is."""


def is_same(fact, value, accepted):
    if fact == "price":
        return Decimal(value) == Decimal(accepted)
    return re.findall(r"\w+", value.casefold()) == re.findall(r"\w+", accepted.casefold())


def read_pages(folder):
    for case in json.loads((folder / "cases.json").read_bytes()):
        if case.get("kind") in (None, "product", "list"):
            yield case, gzip.decompress((folder / case["page"]).read_bytes()).decode(errors="replace")


def open_page(case, source):
    return Page.from_bytes(source.encode(), case["url"], "text/html; charset=utf-8")


def add_examples(examples, case, page, labels, kind):
    for fact in labels.keys() & CANDIDATE_FINDERS.keys():
        candidates = CANDIDATE_FINDERS[fact](main_entity_of(page))
        values = [candidate.fact.value for candidate in candidates]
        rows = [
            [(m.signals | {"any value": 1}).get(name, 0) for name in weights.PRIOR_AND_FITTED[fact]]
            for m in candidates
        ]
        right = [any(is_same(fact, value, each) for each in labels[fact]) for value in values]
        signals = np.array([*rows, [0] * len(weights.PRIOR_AND_FITTED[fact])], float)
        # One firm's shops in several countries share a template.
        site = re.sub(r"(?:\.(?:com?|org|net))?\.\w+$", "", site_of(case["url"])).rpartition(".")[2]
        example = Example(
            case["page"], site, kind, labels[fact], values, signals, np.array([*right, not any(right)])
        )
        examples.setdefault(fact, []).append(example)


def gather(labelled, unlabelled):
    examples = {}
    for case, source in read_pages(labelled):
        page = open_page(case, source)
        add_examples(examples, case, page, case["values"], "labelled")
        if "author" in case["values"]:
            add_examples(examples, case, page, NO_PRODUCT, "no product")
        if "price" in case["values"] and (bare := STRUCTURED.sub("", source)) != source:
            add_examples(examples, case, open_page(case, bare), case["values"], "labelled, data hidden")
    for case, source in read_pages(unlabelled) if unlabelled else ():
        page = open_page(case, source)
        if case["kind"] == "list":
            add_examples(examples, case, page, NO_PRODUCT, "no product")
            continue
        declared = {
            fact: [
                m.fact.value
                for m in CANDIDATE_FINDERS[fact](main_entity_of(page))
                if DECLARED.intersection(m.signals)
            ]
            for fact in OF_PRODUCTS
        }
        labels = {fact: values for fact, values in declared.items() if values}
        add_examples(
            examples, case, open_page(case, STRUCTURED.sub("", source)), labels, "unlabelled, data hidden"
        )
    return examples


def fit(fact, examples):
    """Maximise the chance of a right choice among each page's values and the empty cell."""
    # Where the label is none of the values, the label or the list of values is at fault, and no weight.
    examples = [e for e in examples if not (e.accepted and e.right[-1])]
    # A shop with many pages says little more than a shop with one.
    pages_of = Counter((e.site, e.kind) for e in examples)
    share = np.array([pages_of[e.site, e.kind] ** -0.5 for e in examples])
    prior = np.array([first for first, _ in weights.PRIOR_AND_FITTED[fact].values()])
    signals, right = np.vstack([e.signals for e in examples]), np.concatenate([e.right for e in examples])
    page = np.repeat(np.arange(len(examples)), [len(e.right) for e in examples])
    fitted, step = prior.copy(), np.full(len(prior), 1e-8)
    for _ in range(300):
        odds = np.exp(signals @ fitted)
        wanted = odds * right
        error = odds / np.bincount(page, odds)[page] - wanted / np.bincount(page, wanted)[page]
        gradient = (error * share[page]) @ signals + PULL * (fitted - prior)
        step += gradient**2
        fitted -= 0.5 * gradient / np.sqrt(step)
    return fitted


def report(fact, examples, verbose):
    def fold_of(example):
        return zlib.crc32(example.site.encode()) % FOLDS

    fitted = [fit(fact, [e for e in examples if fold_of(e) != fold]) for fold in range(FOLDS)]
    for kind in dict.fromkeys(example.kind for example in examples):
        right = given = wanted = 0
        chosen = [example for example in examples if example.kind == kind]
        for example in chosen:
            scores = example.signals @ fitted[fold_of(example)]
            best = int(scores.argmax())
            value = example.values[best] if scores[best] > 0 else None
            is_right = value is not None and example.right[best]
            right, given, wanted = (
                right + is_right,
                given + (value is not None),
                wanted + bool(example.accepted),
            )
            if verbose and not is_right and (value or example.accepted):
                offered = "" if example.right[-1] else " (offered)"
                print(f"    {example.name} {example.site}: {value!r} for {example.accepted}{offered}")
        if not wanted:
            print(f"{fact}, {kind}: empty on {len(chosen) - given} of {len(chosen)} pages")
            continue
        print(
            f"{fact}, {kind}: F1 {200 * right / (given + wanted):.1f}, precision {100 * right / given:.1f}, "
            f"on {len(chosen)} pages of {len({example.site for example in chosen})} sites"
        )


def write(fitted):
    path = Path(weights.__file__)
    values = iter(weight for fact in weights.PRIOR_AND_FITTED for weight in fitted[fact])
    text = re.sub(
        r"(: \(-?[\d.]+, )-?[\d.]+\)", lambda m: f"{m[1]}{next(values):.1f})", path.read_text("utf-8")
    )
    path.write_text(text, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--unlabelled", type=Path)
    parser.add_argument("--write", action="store_true", help="put the weights fitted to all pages in use")
    parser.add_argument("-v", "--verbose", action="store_true", help="name each miss")
    options = parser.parse_args()
    examples = gather(options.labelled, options.unlabelled)
    for fact in weights.PRIOR_AND_FITTED:
        report(fact, examples[fact], options.verbose)
    if options.write:
        write({fact: fit(fact, each) for fact, each in examples.items()})


if __name__ == "__main__":
    main()
