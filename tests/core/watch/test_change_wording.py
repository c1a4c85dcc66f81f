import pytest

from pagepluck.core import Column
from pagepluck.core.jobs.change_types import Change

LONG = "Volumes reached a new height in the report.\nIts second paragraph has more to say about copper"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (None, "Refund,\nsee letter", "nothing to “Refund, see letter”"),
        ("2026-01-02", "2026-01-03 12:00:00", "2026-01-02 to 2026-01-03 12:00:00"),
        (["4.5"], "Sold out", "4.5 to “Sold out”"),
        (
            LONG,
            "No",
            "“Volumes reached a new height in the report. Its second paragraph has more to say…” to “No”",
        ),
        (LONG, f"{LONG} ore", "“…to say about copper” to “…to say about copper ore”"),
        ("铜" * 90, "铁", f"“{'铜' * 80}…” to “铁”"),
    ],
)
def test_texts_are_quoted_on_one_line_and_cut_to_where_they_differ(old, new, said):
    assert str(Change("changed", "Oak", "1", "Note", old, new)) == f"Oak: Note went from {said}"


def test_a_row_whose_name_others_share_is_given_its_key(shop):
    shop.row = "<li><i>{0}</i><b>{1}</b>"
    shop.recipe = shop.recipe.but(columns=(Column("id", "i", type="number"), Column("Supplier", "b")))
    shop.goods = list(enumerate(("Acme", "Borg", "Acme", "Delta", "Echo"), 1))
    shop.check()
    del shop.goods[:2]
    assert shop.check().details == ["Acme (id: 1) is gone", "Borg is gone"]


def test_warnings_come_before_the_changes(shop):
    shop.check()
    shop.goods[0] = ("item-a", "Sold out")
    warning, change = shop.check().details
    assert "kept as text" in warning and change == "item-a: Price went from £1.50 to “Sold out”"
