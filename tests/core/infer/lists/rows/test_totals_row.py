import pytest

from pagepluck.core.document.page import Page
from pagepluck.core.extract.record_finder import find_records
from pagepluck.core.infer.lists.rows.totals_row import find_totals_row
from pagepluck.core.infer.table_suggestions import suggest

BODY = "<tr><td>Ash<td>1,200<tr><td>Elm<td>300<tr><td>Oak<td>45"


def table(rows):
    return Page.from_bytes(
        f"<html lang=en><table><tr><th>Tree<th>Count{rows}</table>".encode(), "https://a.test/"
    )


@pytest.mark.parametrize(
    ("rows", "label", "is_taken"),
    [
        (BODY + "<tr><td>Total<td>1,550", "Total", True),
        (BODY + "<tr><td>The wood<td>1,545", "The wood", True),
        ("<tr><td>The wood<td>1,545" + BODY, "The wood", True),
        (BODY + "<tfoot><tr><th>Grand total:<th>1,545", "Grand total:", False),
    ],
)
def test_a_totals_row_is_found_and_can_be_turned_over_and_back(rows, label, is_taken):
    page = table(rows)
    found = find_totals_row(page, "//tr[td]")
    assert (found.label, found.is_taken) == (label, is_taken)
    assert len(find_records(page, found.other_rows)) == (3 if is_taken else 4)
    assert find_totals_row(page, found.other_rows).other_rows == "//tr[td]"


@pytest.mark.parametrize(
    "rows", [BODY + "<tr><td>Total Recall<td>1,990", "".join(f"<tr><td>Ash<td>{n}" for n in (1, 2, 3, 6))]
)
def test_an_ordinary_last_row_is_not(rows):
    assert find_totals_row(table(rows), "//tr[td]") is None


def test_a_table_has_no_column_of_footnotes_and_keeps_a_cells_lines():
    row = """<tr><td><a href=/{0}>{0}</a><sup><a href=#n>[{1}]</a></sup>
    <td><span class=sortkey>00{1}</span>{1}
    <td><a href=/x>North {0}</a><br><a href=/y>South {0}</a><td><ul><li>Big {0}<li>Small {0}</ul>"""
    page = table(
        "<th>Woods<th>Kinds" + "".join(row.format(*each) for each in (("Ash", 1), ("Elm", 2), ("Oak", 3)))
    )
    first = suggest(page)[0].extract(page)[0]
    assert {name: value for name, value in first.items() if "link" not in name} == {
        "Tree": "Ash",
        "Count": 1,
        "Woods": "North Ash\nSouth Ash",
        "Kinds": "Big Ash\nSmall Ash",
    }


def test_subtotals_are_found_by_their_sums_and_left_out_together():
    page = table(
        BODY + "<tr><td>North total<td>1,545<tr><td>Fir<td>7<tr><td>Yew<td>8<tr><td>Subtotal, South<td>15"
        "<tr><td>Box<td>2<tr><td>Total Garden Ltd<td>90"
    )
    found = find_totals_row(page, "//tr[td]")
    assert (found.label, found.is_taken) == ("North total", True)
    names = [record.element[0].text for record in find_records(page, found.other_rows)]
    assert names == ["Ash", "Elm", "Oak", "Fir", "Yew", "Box", "Total Garden Ltd"]
