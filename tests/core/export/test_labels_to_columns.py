from pagepluck.core import Column
from pagepluck.core.export import labels_to_columns
from pagepluck.core.export.labels_to_columns import spread_labels
from pagepluck.core.export.table_types import RowOrigin, Table

COLUMNS = (Column("Name"), Column("Other", label="*"), Column("Below"))
ROWS = [("a", "Mayor: Ann\nName: Wick: old", "x"), ("b", None, "y"), ("c", "MAYOR: Bo", "z")]


def spread(rows=ROWS, **keep):
    origins = [RowOrigin("", 1, 0, (1, 2))]
    return spread_labels(
        Table(COLUMNS, lambda: iter(rows), origins=lambda: iter(origins), level_starts=(2,)), **keep
    )


def test_each_label_gets_a_column_in_the_place_of_the_one_that_held_it():
    table = spread()
    assert [column.name for column in table.columns] == ["Name", "Mayor", "Name 2", "Below"]
    assert list(table.rows()) == [
        ("a", "Ann", "Wick: old", "x"),
        ("b", None, None, "y"),
        ("c", "Bo", None, "z"),
    ]
    assert (table.level_starts, next(table.origins()).unread) == ((3,), (1, 2, 3))


def test_the_rarest_labels_stay_together_past_the_limit(monkeypatch):
    monkeypatch.setattr(labels_to_columns, "MOST_LABELS", 1)
    assert next(spread().rows()) == ("a", "Ann", "Name: Wick: old", "x")


def test_with_no_labels_the_column_goes_unless_a_setting_names_it():
    assert [len(spread(ROWS[1:2], keep=keep).columns) for keep in ((), ("Other",))] == [2, 3]


def test_cells_that_are_no_longer_pairs_are_left_whole():
    rows = [("a", "Mayor: Ann\ncut short", "x")]
    assert list(spread(rows).rows()) == rows
