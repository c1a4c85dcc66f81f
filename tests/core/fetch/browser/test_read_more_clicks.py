# ruff: noqa: E501  (pages are easier to read with a statement a line)
import pytest

from pagepluck.core.errors import FetchError
from pagepluck.core.recipe.browser_steps import Step
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.paging_rules import ClickPaging

OPEN_ALL = {"steps": (Step("click-all", "//li/a"),), "columns": (Column("Text", "b"),)}
TOGGLES = """<ul id=list></ul><button id=more>More</button><script>
let shown = 0;
function add() {
  for (const n of [++shown, ++shown]) list.insertAdjacentHTML("beforeend", `<li><b>${n}</b><a>+</a>`);
  more.hidden = shown > 2;
}
list.onclick = (event) => setTimeout((text) => (text.textContent = text.textContent.endsWith("!") ? "shut" : text.textContent + "!"), 30, event.target.previousSibling);
more.onclick = add; add();
</script>"""


def test_each_is_clicked_once_though_the_list_grows(read):
    assert read(TOGGLES, next=ClickPaging("//button"), **OPEN_ALL) == ["1!", "2!", "3!", "4!"]


def test_a_page_with_nothing_to_open_is_read(read):
    assert read("<li><b>1</b>", **OPEN_ALL) == ["1"]


def test_a_link_that_leaves_the_page_is_a_failure(read, site):
    site.routes["/whole"] = "<li><b>another page</b>"
    with pytest.raises(FetchError, match="leads to another page"):
        read("<li><b>1</b><a href=/whole>Read more</a>", **OPEN_ALL)
