"""From clicks to a recipe."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.walks import closest, holder
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.records import WholePage
from pagepluck.core.extract.table import read_column
from pagepluck.core.infer.columns.flat_grids import flat_grid
from pagepluck.core.infer.columns.lists import Settled, learn_column, records_of, rule_for, settle_rows, typed
from pagepluck.core.infer.columns.sampling import Rows
from pagepluck.core.infer.columns.search import Search
from pagepluck.core.infer.data.learning import data_repeats, has_data_rows, learn_data
from pagepluck.core.infer.details.learning import learn_details
from pagepluck.core.infer.keeping import gives, merged, with_example
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.rows.search import amended_rows, best_rows
from pagepluck.core.infer.rows.tables import sideways_rows, sideways_table_around, width_of
from pagepluck.core.infer.survey.outline import outline_of
from pagepluck.core.infer.targets import Target, gather, target_at
from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level
from pagepluck.core.model.rows import RegexRows, SiblingRows
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.values.guess import guess_type, question_for
from pagepluck.core.words import tr


def learn(
    page: Page,
    picks: Sequence[Pick],
    *,
    single: bool = False,
    similar: Sequence[Page] = (),
    keep: Level | None = None,
) -> Recipe:
    """A recipe with a row for each record, or with `single` one row a page.

    `similar` are other pages of the same template. `keep` is the level so far: what the picks do not speak of
    stays. Raises `LearnError` if no rule satisfies every pick.
    """
    base = keep or Level()
    if not picks and not base.columns:
        raise LearnError(tr("Nothing has been picked. Click a value in the page."))
    if not picks:
        learned = base
    elif has_data_rows(base) or any(is_data(pick.node) for pick in picks):
        learned = _learn_data(page, picks, single, similar, base)
    elif single:
        learned = _learn_single(page, picks, similar)
    else:
        learned = _learn_list(page, picks, base) or _learn_single(page, picks, similar)
    fields = msgspec.structs.asdict(merged(page, base, learned))
    fields["start"] = fields.get("start") or (page.url,)
    return Recipe(**fields)


def repeats(page: Page, node: Any) -> bool:
    """Whether a value is in a list, as against something that the page says once."""
    if is_data(node):
        return data_repeats(page, node)
    target = target_at(page, node)
    if _sideways_list(page, target) is not None:
        return True
    found = best_rows(outline_of(page), [target])
    if found is None or not found.is_list:
        return False
    if len(found.members) > 4 and found.likeness > 0.85:
        return True
    if _names_the_page(page, target.element):
        return False
    # The panels of a page may be built alike without having the same fields.
    rows = settle_rows(page, found).rows
    way = Search(rows, target).best()
    return way is not None and sum(bool(rows.matches(row, way.column())) for row in rows.sample) > 1


def _sideways_list(page: Page, target: Target) -> Element | None:
    """The table that the click is in, if it has its headers down the side and several records."""
    table = sideways_table_around(page, target.element)
    return table if table is not None and width_of(table) > 2 else None


def _names_the_page(page: Page, element: Element) -> bool:
    """Whether this is the main heading, though some panel has one of the same build."""
    is_top = closest(element, "h1") is not None
    text = outline_of(page).text(element)
    return is_top and bool(text) and text in page.title


def _learn_data(
    page: Page, picks: Sequence[Pick], single: bool, similar: Sequence[Page], base: Level
) -> Level:
    """Picks in the page itself settle the rows; those in its embedded JSON then add columns."""
    in_data = [pick for pick in picks if is_data(pick.node)]
    if len(in_data) == len(picks):
        return learn_data(page, picks, single=single, base=base)
    if has_data_rows(base):
        raise LearnError(
            tr("These rows are in the page's data, so their columns must be too. Click one in the tree.")
        )
    own = learn(page, [p for p in picks if not is_data(p.node)], single=single, similar=similar, keep=base)
    added = learn_data(page, in_data, own.rows is None, own).columns
    columns = {column.name: column for column in (*own.columns, *added)}
    return Level(rows=own.rows, columns=tuple(columns[name] for name in dict.fromkeys(p.name for p in picks)))


def _learn_single(page: Page, picks: Sequence[Pick], similar: Sequence[Page]) -> Level:
    def with_type(column: Column) -> Column:
        """The other pages may settle what this one leaves open, as 1,064,500 does for 282,000."""
        texts = [read_column(one, [WholePage(one.root)], column)[0] for one in (page, *similar)]
        is_open = question_for(column, texts[:1], page.language) is not None
        return guess_type(column, texts if is_open else texts[:1], page.language)

    return Level(columns=tuple(map(with_type, learn_details(page, picks, similar))))


def _learn_list(page: Page, picks: Sequence[Pick], base: Level) -> Level | None:
    """None if nothing around the clicks repeats."""
    if isinstance(base.rows, RegexRows):
        raise LearnError(
            tr("These rows come from a regex, so a click cannot add to them. Add a group to the regex.")
        )
    targets = gather(page, picks)
    if base.rows is not None and _stands_by_itself(page, picks, base):
        held = records_of(page, base.rows)
        old = {column.name: column for column in base.columns}
        targets = [with_example(held.rows, old.get(target.name), target) for target in targets]
        if held.rows.records and (level := _amended(held, _checked(targets), base)):
            return level
    found = _fresh_rows(page, _checked(targets))
    if found is None and (several := [t.name for t in targets if len(t.wanted) > 1 and t.join is None]):
        raise LearnError(
            tr(
                'The values clicked for "{}" are not in records of one list. Give each a column of its own.'
            ).format(several[0])
        )
    return found and _level(*found, targets, {})


def _checked(targets: list[Target]) -> list[Target]:
    for target in targets:
        if not target.wanted:
            raise LearnError(
                tr('"{}" has only values that are not wanted. Click one that is.').format(target.name)
            )
    return targets


def _stands_by_itself(page: Page, picks: Sequence[Pick], base: Level) -> bool:
    """Whether the level's rows came from a file, a suggestion or the keyboard, and not from these clicks."""
    earlier = [target for target in gather(page, picks[:-1]) if target.wanted]
    if not {target.name for target in earlier} >= {column.name for column in base.columns} or not earlier:
        return True
    try:
        found = _fresh_rows(page, earlier)
    except LearnError:
        return True
    return found is None or rule_for(found[0].rule, base.columns) != base.rows


def _fresh_rows(page: Page, targets: list[Target]) -> tuple[Settled, list[str]] | None:
    """The rows, and the names of the columns that are outside them."""
    if (table := _sideways_list(page, targets[0])) is not None:
        settled = records_of(page, sideways_rows(page, table))
        if _one_a_line(settled.rows, targets):
            return settled, _outside(settled.rows, targets)
    if grid := flat_grid(page, targets[0].element):
        settled = records_of(page, grid.rows)
        if all(map(settled.rows.around, targets[0].wanted)):
            return settled, _outside(settled.rows, targets)
    found = best_rows(outline_of(page), targets)
    if found is None or len(found.models) > 1:
        _refuse_two_in_a_row(page, targets)
    return None if found is None else (settle_rows(page, found, targets, targets[0].name), found.outer)


def _refuse_two_in_a_row(page: Page, targets: list[Target]) -> None:
    """Two unlike values of one record could only be one column if the rows were cut to pieces."""
    outline = outline_of(page)
    several = [target for target in targets if len(target.wanted) > 1 and target.join is None]
    plain = several and best_rows(outline, [replace(target, wanted=target.wanted[:1]) for target in targets])
    if not plain or len(plain.members) < 3 or not plain.is_list:
        return
    for target in several:
        rows = [row for node in target.wanted for row in plain.members if outline.holds(row, holder(node))]
        if len(set(rows)) < len(rows):
            raise LearnError(
                tr(
                    'Two values for "{}" are in the same row, and a cell holds one. '
                    "Give the second a column of its own, or join all the matches."
                ).format(target.name)
            )


def _one_a_line(rows: Rows, targets: list[Target]) -> bool:
    """Whether the clicks read a table sideways: none on its headers, and no two columns in one line."""
    lines = [next(t.element.iterancestors("tr"), None) for t in targets if t.take == "text"]
    inside = all(rows.around(node) for node in targets[0].wanted)
    return inside and len(set(lines)) == len(lines) and not any(target.unwanted for target in targets)


def _outside(rows: Rows, targets: list[Target]) -> list[str]:
    return [target.name for target in targets if not any(map(rows.around, target.wanted))]


def _amended(held: Settled, targets: list[Target], base: Level) -> Level | None:
    page, old = held.rows.page, {column.name: column for column in base.columns}
    if getattr(held.rule, "sideways", False):
        return _level(held, _outside(held.rows, targets), targets, old)
    elements = [record.element for record in held.rows.records]
    siblings = isinstance(held.rule, SiblingRows)
    found = amended_rows(outline_of(page), elements, siblings, targets)
    if found is None:
        return None
    if found.members != elements or found.siblings != siblings or any(target.unwanted for target in targets):
        settled = settle_rows(page, found, targets, base.columns[0].name if base.columns else "")
        if [record.element for record in settled.rows.records] != elements or found.siblings != siblings:
            held = settled
    return _level(held, found.outer, targets, old)


def _level(settled: Settled, outer: list[str], targets: list[Target], old: dict[str, Column]) -> Level:
    rows = settled.rows
    columns = tuple(
        old[target.name]
        if target.name in old and gives(rows, old[target.name], target)
        else typed(rows, learn_column(rows, target, target.name in outer))
        for target in targets
    )
    return Level(rows=rule_for(settled.rule, columns), columns=columns)
