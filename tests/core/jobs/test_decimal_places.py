import openpyxl
import pytest

from pagepluck.core import Column
from sites.jobs import HandFedJob

COLUMNS = (Column("Name", "./a"), Column("Paid", "./b", type="number"))


def formats(job, *texts):
    job.refresh([(f"Payee {'abcdefgh'[place]}", text) for place, text in enumerate(texts)])
    return [cell.number_format for cell in openpyxl.load_workbook(job.path).worksheets[0]["B"][1:]]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (("10651.375", "7.5", "12", "3.25"), ["0.000"] * 4),
        (("1.234,5", "7,25"), ["0.00"] * 2),
        (("1,234", "12"), ["General"] * 2),
        (("$5", "$5.25", "¥500"), ['"$"#,##0.00', '"$"#,##0.00', '"¥"#,##0']),
        (("12%", "2.5%"), ["0.0%"] * 2),
        (("0.3000000000004", "1.5", "2"), ["0.0000000000000", "0.0", "0.0"]),
    ],
)
def test_a_column_s_numbers_show_as_many_places_as_the_one_with_most(tmp_path, texts, expected):
    assert formats(HandFedJob(tmp_path / "out.xlsx", COLUMNS), *texts) == expected


def test_an_edited_workbook_gains_places_in_all_rows_but_keeps_the_user_s_format(tmp_path):
    job = HandFedJob(tmp_path / "out.xlsx", COLUMNS)
    formats(job, "1.5", "2", "3.5", "4")
    with job.editing() as sheet:
        sheet["B5"].number_format = "0.0000"
    assert formats(job, "1.5", "2", "3.5", "4", "5.25") == ["0.00", "0.00", "0.00", "0.0000", "0.00"]


def test_the_user_s_format_for_a_whole_column_outlasts_more_places_and_reaches_new_rows(tmp_path):
    job = HandFedJob(tmp_path / "out.xlsx", COLUMNS)
    formats(job, "1", "2")
    with job.editing() as sheet:
        for cell in sheet["B"][1:]:
            cell.number_format = "#,##0.0"
    assert formats(job, "1", "2", "3.125") == ["#,##0.0"] * 3
