"""Leaves out the rows in which a table's columns find nothing: placeholders, teasers and separators."""

from collections.abc import Sequence
from dataclasses import replace

from pagepluck.core.infer.features.page_index import usual_traits
from pagepluck.core.infer.lists.columns.learn_columns import ElementRows, ResolvedRows
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.row_xpath import build_row_xpath
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW
from pagepluck.core.recipe import Column, SiblingRows

_THRESHOLDS = {
    "share of rows in a main column": 0.6,
    "traits of one value": 3,
    "share of traits that a record may lack": 0.4,
    "rows beyond checking": 2000,
}


def without_blank_rows(found: RowSet, resolved: ResolvedRows, columns: Sequence[Column]) -> ElementRows:
    """Return the rows' rule, less the rows that lack all of `columns`.

    A record may lack any one value. So where there is only one, a blank row stays if it is built as usual.
    """
    rule, rows = resolved
    blank = rows.records if len(rows.records) < _THRESHOLDS["rows beyond checking"] else []
    filled: list[Column] = []
    for column in columns:
        if not blank:
            return rule
        texts = rows.read(rows.records, column)
        empty = {record for record, value in zip(rows.records, texts, strict=True) if not value}
        blank = [record for record in blank if record in empty]
        if 1 - len(empty) / len(texts) >= _THRESHOLDS["share of rows in a main column"]:
            filled.append(column)
    strays = {record.element for record in blank}.difference(found.row_of.values())
    if len({(column.xpath, column.cell) for column in columns}) == 1:
        usual = usual_traits(found.index, found.members)
        lacking = {row: len(usual - found.index.traits(row)) for row in strays}
        most = max(
            _THRESHOLDS["traits of one value"],
            _THRESHOLDS["share of traits that a record may lack"] * len(usual),
        )
        strays = {row for row in strays if lacking[row] > most}
    if not strays or not filled:
        return rule
    taken = {record.element for record in rows.records}
    # What the rule left out stays out, whether it was doubted or refused.
    scores = {row: score if row in taken else -CERTAIN_ROW for row, score in found.scores.items()}
    kept = replace(found, scores=scores | dict.fromkeys(strays, -CERTAIN_ROW))
    model = next(row for row in (*found.models, *kept.members) if row in taken and row not in strays)
    values = [
        column.xpath
        for column in filled
        if column.xpath and not column.cell and "following" not in column.xpath
    ]
    xpath = build_row_xpath(rows.page, kept.scores, model, values=values)
    if not set(rows.page.xpath(xpath)) < taken:
        return rule
    return SiblingRows(xpath) if found.siblings else xpath
