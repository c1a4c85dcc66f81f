import pytest

from pagepluck.core.infer import is_in_menu
from sites.lists import page_of

LINKS = "".join(f"<li><a href=/{name}>{name}</a> (12)</li>" for name in ("Saws", "Lamps", "Brushes"))
DISHES = "".join(f"<li><a href=/{name}>{name}</a> with rice and beans</li>" for name in ("Cod", "Lamps"))


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f"<aside><h4>Shop</h4><ul>{LINKS}</ul></aside>", True),
        (f"<div id=left-sidebar><ul>{LINKS}</ul></div>", True),
        (f"<ul class='nav flex-column'>{LINKS}</ul>", True),
        (f"<ul role=menu>{LINKS}</ul>", True),
        (f"<ul>{LINKS}</ul>", False),
        (f"<ul class=navy>{LINKS}</ul>", False),
        (f"<ul class=menu>{DISHES}</ul>", False),
        (f"<div class=has-sidebar><h1>All</h1><ul>{LINKS}</ul></div>", False),
    ],
)
def test_a_menu_is_marked_as_one_and_holds_little_but_links(markup, expected):
    assert is_in_menu(page_of(markup, []).xpath("//a[.='Lamps']")[0]) == expected
