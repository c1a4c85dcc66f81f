"""Prints the best candidates for some clicks on a saved page, with their signals. For developers.

python -m pagepluck.core.infer.show_candidates page.html "//h3/a" "(//span[@class='price'])[2]"
"""

import argparse
import gzip
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from pagepluck.core.document import Element, Page
from pagepluck.core.errors import PluckError
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.features.weights import MAIN_LIST, ROW_CHOICE
from pagepluck.core.infer.lists.columns.learn_columns import resolve_row_set
from pagepluck.core.infer.lists.columns.path_search import ColumnPathSearch
from pagepluck.core.infer.lists.rows.list_discovery import describe_lists
from pagepluck.core.infer.lists.rows.row_choice import rank_row_sets
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.row_xpath import rank_row_xpaths
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.picks_by_column import gather_targets
from pagepluck.core.infer.selectors.absolute_paths import paths_by_name
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, rate
from pagepluck.core.infer.selectors.label_paths import paths_by_label


def rank_candidates(page: Page, picks: Sequence[Pick]) -> Iterator[tuple[str, Iterable[Candidate]]]:
    """Yield each decision that the picks lead to, with its candidates. With none, the page's lists."""
    index, targets = index_page(page), gather_targets(page, picks)
    if not targets:
        yield "The main list", _row_sets(MAIN_LIST, describe_lists(index).items())
    elif ranked := rank_row_sets(index, targets):
        found = ranked[0][0]
        yield "What a row is", _row_sets(ROW_CHOICE, ranked)
        yield "The rows' XPath", rank_row_xpaths(page, found.scores, found.models[0])
        rows = resolve_row_set(page, found).rows
        for target in targets:
            if not found.is_outer(target):
                yield f"Column {target.name}", ColumnPathSearch(rows, target).ranked()
    else:
        for target in targets:
            node = target.wanted[0]
            by_label = paths_by_label(page, node, lambda label: label.confidence)
            yield f"Value {target.name}, in no list", [*paths_by_name(page, node), *by_label]


def _row_sets(
    weights: Mapping[str, float], described: Iterable[tuple[RowSet, Mapping[str, float]]]
) -> list[Candidate]:
    return [
        rate(f"{len(rows.members)} like {_start_tag(rows.models[0])}", weights, *signals.items())
        for rows, signals in described
    ]


def _start_tag(element: Element) -> str:
    return f'<{element.tag!s} class="{element.get("class", "")}">'


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a saved page, which may be gzipped")
    parser.add_argument("clicks", nargs="*", metavar="XPATH", help="one click a column, on the first match")
    parser.add_argument("--top", type=int, default=5, help="how many candidates to print for each decision")
    options = parser.parse_args(arguments)
    try:
        data = options.file.read_bytes()
        page = Page.from_bytes(gzip.decompress(data) if options.file.suffix == ".gz" else data)
        found = {xpath: page.xpath(xpath) for xpath in options.clicks}
        if missing := [xpath for xpath, nodes in found.items() if not isinstance(nodes, list) or not nodes]:
            sys.exit(f"{missing[0]} matches no node of the page")
        for title, candidates in rank_candidates(
            page, [Pick(xpath, nodes[0]) for xpath, nodes in found.items()]
        ):
            print(title)
            for candidate in best_first(candidates)[: options.top]:
                print(f"{candidate.score:9.2f}  {candidate.xpath}\n{'':13}{candidate.explain()}")
    except (OSError, PluckError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
