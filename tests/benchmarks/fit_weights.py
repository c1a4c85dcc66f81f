"""Fits the weights of list inference to labelled pages: `python tests/benchmarks/fit_weights.py FOLDER`.

The folder has, for each page, NAME.html or NAME.html.gz and NAME.json with its `url`, `encoding`, `source`
(`repo`), `rows` (an XPath), `count`, and `columns` (an `xpath` and a `take` each).

Each table is a linear model with a softmax over the options of one decision. It is pulled towards
starting_weights.json, which settles the signals that few pages show.
"""

import argparse
import gzip
import json
import math
import pickle
import re
import zlib
from collections import Counter, defaultdict
from pathlib import Path

from pagepluck.core import Page, Pick
from pagepluck.core.document import self_and_ancestors
from pagepluck.core.infer.features import weights as tables
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.lists.columns.learn_columns import resolve_rule
from pagepluck.core.infer.lists.columns.same_field_scoring import FieldMatcher, describe_pair
from pagepluck.core.infer.lists.rows.list_discovery import describe_lists
from pagepluck.core.infer.lists.rows.row_choice import rank_row_sets
from pagepluck.core.infer.lists.rows.similar_rows import describe_similar_rows
from pagepluck.core.infer.picks_by_column import gather_targets

STARTING = json.loads(Path(__file__).with_name("starting_weights.json").read_bytes())
FOLDS = 5
SHARPNESS = {"SIMILAR_ROW": 1.3, "ROW_CHOICE": 1.6, "SAME_FIELD": 1.0, "MAIN_LIST": 1.5}
"""Log odds for each point. Thresholds rely on the size of a point, so the fit is not to change it."""
PULL = 5.0
"""The cost of moving a weight by 1 is half this, where a page that is wholly wrong costs about 1."""
SAME_FIELD_BAR = 1.5
"""About the score at which a node starts to count as the clicked field."""


def read_page(path):
    case = json.loads(path.read_bytes())
    saved = next(path.parent.glob(f"{path.stem}.html*"))
    data = gzip.decompress(saved.read_bytes()) if saved.suffix == ".gz" else saved.read_bytes()
    text = data.decode(case["encoding"], "replace")
    return Page.from_bytes(text.encode(), url=case["url"], content_type="text/html; charset=utf-8"), case


def decisions_in(page, case):
    """Yield (table, options), where each option is its signals and whether it is right."""
    index, rows = index_page(page), page.xpath(case["rows"])
    cells = [[next(iter(row.xpath(column["xpath"])), None) for row in rows] for column in case["columns"]]
    if len(rows) != case["count"] or not all(any(cell is not None for cell in column) for column in cells):
        return
    yield (
        "MAIN_LIST",
        [(signals, are_the_rows(found, rows)) for found, signals in describe_lists(index).items()],
    )
    for start in (0, len(rows) // 2, len(rows) - 1):
        clicks = [next(cell for cell in column[start:] + column if cell is not None) for column in cells]
        for row, signals in describe_similar_rows(index, rows[start], clicks[0]).items():
            if row is not rows[start]:
                yield "SIMILAR_ROW", yes_or_no(signals, row in rows, 0)
        picks = [Pick(str(n), node, case["columns"][n]["take"]) for n, node in enumerate(clicks)]
        for some in (picks, picks[:1]):
            ranked = rank_row_sets(index, gather_targets(page, some))
            yield "ROW_CHOICE", [(signals, are_the_rows(found, rows)) for found, signals in ranked]
    yield from field_decisions(resolve_rule(page, case["rows"]).rows, rows, cells)


def field_decisions(sample, rows, cells):
    for column in cells:
        values = dict(zip(rows, column, strict=True))
        inside = [r for r in sample.sample if values[r.element] in sample.features.elements_in(r)]
        for home in inside[:1] + inside[-1:]:
            clicked = values[home.element]
            matcher, example = (
                FieldMatcher(sample, [(home, clicked)], [], "text", False),
                sample.features.of(home, clicked),
            )
            for record in sample.sample:
                right = values[record.element]
                for node in matcher.undecided_nodes(record):
                    if node is right or right is None or sample.index.text(node) != sample.index.text(right):
                        signals = describe_pair(sample.features.of(record, node), example)
                        yield "SAME_FIELD", yes_or_no(signals, node is right, SAME_FIELD_BAR)


def yes_or_no(signals, is_right, bar):
    return [(signals, is_right), ({"": bar}, not is_right)]


def are_the_rows(found, rows):
    """Tell whether a set has about one member for each labelled row: itself, or in or around it."""
    members, labelled = set(found.members), set(rows)
    pairs = {(above, row) for row in rows for above in self_and_ancestors(row) if above in members}
    pairs |= {(member, above) for member in members for above in member.iterancestors() if above in labelled}
    matched = min(len({member for member, _ in pairs}), len({row for _, row in pairs}))
    weight = sum(found.index.weight(row) for row in rows)
    return matched > 0.85 * max(len(rows), len(members)) and found.weight > 0.6 * weight


def collect(path):
    """Return a page's source, and its distinct decisions by table, each with how much it counts."""
    page, case = read_page(path)
    distinct = defaultdict(set)
    for table, options in decisions_in(page, case):
        if len({right for _, right in options}) == 2:
            rounded = (
                (tuple((k, round(v, 1) * SHARPNESS[table]) for k, v in s.items() if v), right)
                for s, right in options
            )
            distinct[table].add(tuple(rounded))
    weighted = {table: [(len(each) ** -0.5, one) for one in sorted(each)] for table, each in distinct.items()}
    return case["source"]["repo"], weighted


def score(weights, signals):
    return sum(weights.get(name, 1) * strength for name, strength in signals)


def loss_of(weights, decisions):
    total = 0
    for share, options in decisions:
        odds = relative_odds([score(weights, signals) for signals, _ in options])
        total -= share * math.log(
            sum(odd for odd, (_, right) in zip(odds, options, strict=True) if right) / sum(odds)
        )
    return total


def relative_odds(scores):
    top = max(scores)
    return [math.exp(max(each - top, -50)) for each in scores]


def fit(start, decisions, rounds=60):
    """Minimise the loss by resilient backpropagation. A weight keeps its sign, or becomes 0."""
    weights, steps, before = dict(start), dict.fromkeys(start, 0.1), dict.fromkeys(start, 0.0)
    for _ in range(rounds):
        slopes = Counter({name: PULL * (weights[name] - start[name]) for name in start})
        for share, options in decisions:
            odds = relative_odds([score(weights, signals) for signals, _ in options])
            total, good = sum(odds), sum(odd for odd, (_, right) in zip(odds, options, strict=True) if right)
            for odd, (signals, right) in zip(odds, options, strict=True):
                if abs(error := odd / total - right * odd / good) > 1e-3:
                    for name, strength in signals:
                        slopes[name] += share * error * strength
        for name in start:
            steps[name] *= (
                1.2 if slopes[name] * before[name] > 0 else 0.5 if slopes[name] * before[name] else 1
            )
            moved = weights[name] - math.copysign(steps[name], slopes[name]) * bool(slopes[name])
            weights[name], before[name] = moved if moved * start[name] > 0 else 0.0, slopes[name]
    return {name: round(weight, 1) for name, weight in weights.items()}


def count_wrong(weights, decisions):
    return sum(not max(options, key=lambda option: score(weights, option[0]))[1] for _, options in decisions)


def write_tables(fitted):
    path = Path(tables.__file__)
    text = path.read_text(encoding="utf-8")
    for table, weights in fitted.items():
        lines = "".join(f'    "{name}": {weight},\n' for name, weight in weights.items())
        text = re.sub(rf"(?ms)^{table} = {{\n.*?^}}", f"{table} = {{\n{lines}}}", text)
    path.write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path, help="keep the signals in this file, and use them if it exists")
    parser.add_argument("--write", action="store_true", help="put the weights in features/weights.py")
    parser.add_argument(
        "--held-out", type=Path, help="write, for each page, weights fitted without its source"
    )
    options = parser.parse_args()
    if options.cache and options.cache.exists():
        pages = pickle.loads(options.cache.read_bytes())
    else:
        # The signals of later decisions depend on earlier ones, which must not have seen the pages.
        for table, weights in STARTING.items():
            getattr(tables, table).update(weights)
        pages = {path.stem: collect(path) for path in sorted(options.folder.glob("*.json"))}
        if options.cache:
            options.cache.write_bytes(pickle.dumps(pages))
    fold_of = {name: zlib.crc32(source.encode()) % FOLDS for name, (source, _) in pages.items()}
    fitted, held_out = {}, [{} for _ in range(FOLDS)]
    for table, start in STARTING.items():
        folds = [
            [d for name in pages if fold_of[name] == n for d in pages[name][1].get(table, ())]
            for n in range(FOLDS)
        ]
        every = [decision for fold in folds for decision in fold]
        for number in range(FOLDS):
            held_out[number][table] = fit(
                start, [d for fold in folds if fold is not folds[number] for d in fold]
            )
        wrong = sum(count_wrong(each[table], fold) for each, fold in zip(held_out, folds, strict=True))
        print(
            f"{table}: {len(every)} decisions; wrong: {count_wrong(start, every)} unfitted, {wrong} held out"
        )
        weights = fitted[table] = fit(start, every)
        loss = loss_of(weights, every)
        for name, weight in weights.items():
            earned = loss_of(weights | {name: 0}, every) - loss
            print(f"  {start[name]:6.1f} -> {weight:5.1f}, earns {earned:6.1f}  {name}")
    if options.write:
        write_tables(fitted)
    if options.held_out:
        options.held_out.write_text(json.dumps({name: held_out[fold] for name, fold in fold_of.items()}))


if __name__ == "__main__":
    main()
