# ruff: noqa: E501  (pages are easier to read with a statement a line)
"""Paging by click and scroll: every row comes once, however the page treats its elements."""

import json

import pytest

from pagepluck.core import Column, Recipe, run
from pagepluck.core.errors import FetchError
from pagepluck.core.recipe.paging_rules import ClickPaging, ScrollPaging
from pagepluck.core.recipe.requests import Fetch
from sites.server import Reply

CLICK = ClickPaging("//button")
ITEMS = [f"Item {number}" for number in range(23)]


def page(script, items=ITEMS, style="li { height: 200px }"):
    return f"""<!doctype html><style>{style}</style><div id=box><ul id=list></ul></div><button id=more>More</button>
    <script>
      const items = {json.dumps(items)};
      const row = (text) => Object.assign(document.createElement("li"), {{ textContent: text }});
      {script}
    </script>"""


def test_load_more_keeps_equal_rows(read):
    items = ["same"] * 7 + ["other"] + ["same"] * 4
    script = """let at = 0;
      const add = () => { list.append(...items.slice(at, at += 5).map(row)); more.hidden = at >= items.length };
      more.onclick = () => setTimeout(add, 150); add();"""
    assert read(page(script, items), next=CLICK) == items


def test_load_more_that_rebuilds_the_whole_list(read):
    script = """let n = 0;
      (more.onclick = () => { list.replaceChildren(...items.slice(0, n += 10).map(row)); more.disabled = n > 23 })();"""
    assert read(page(script), next=CLICK) == ITEMS


def test_next_that_reuses_elements_and_leads_back_to_the_start_under_a_ticking_clock(read):
    items = [*ITEMS[:7], "Item 6", *ITEMS[7:20]]
    script = """let at = 0;
      list.append(...items.slice(0, 7).map(row));
      setInterval(() => (document.title = Date.now()), 20);
      more.onclick = () => { at = (at + 7) % 21; [...list.children].forEach((li, i) => (li.textContent = items[at + i])) };"""
    assert read(page(script, items), next=CLICK) == items


def test_next_that_loads_another_document(read, site):
    site.routes["/2"] = "<li>b</li><li>c</li><button class='next disabled'>Next</button>"
    assert read("<li>a</li><button onclick=\"location='/2'\">Next</button>", next=CLICK) == ["a", "b", "c"]


def test_endless_scroll_where_old_rows_leave(read):
    script = """let at = 0;
      const add = () => {
        list.append(...items.slice(at, at += 6).map(row));
        while (list.children.length > 10) list.firstChild.remove();
      };
      onscroll = () => innerHeight + scrollY > document.body.offsetHeight - 50 && add(); add();"""
    assert read(page(script), next=ScrollPaging()) == ITEMS


def test_virtual_list_in_a_box_that_reuses_its_elements(read):
    items = [f"Item {number}" for number in range(60)]
    style = "#box { height: 300px; overflow: auto } ul { height: 1800px; margin: 0; position: relative }"
    script = """list.append(...items.slice(0, 12).map(row));
      (box.onscroll = () => {
        const first = Math.min(48, Math.floor(box.scrollTop / 30));
        [...list.children].forEach((li, i) => {
          li.textContent = items[first + i];
          li.style = `position: absolute; top: ${(first + i) * 30}px`;
        });
      })();"""
    assert read(page(script, items, style), next=ScrollPaging()) == items


def test_long_growing_list_is_read_through_short_snapshots(read):
    items = [f"Item {number}" for number in range(1000)]
    script = """let at = 0;
      (more.onclick = () => { list.append(...items.slice(at, at += 125).map(row)); more.disabled = at >= 1000 })();"""
    assert read(page(script, items, ""), next=CLICK) == items


def test_failed_request_is_not_the_end_of_the_list(read, site):
    site.routes["/more"] = lambda seen: Reply("down", 503)
    got = []
    with pytest.raises(FetchError, match="503") as caught:
        read(page("list.append(row('a')); more.onclick = () => fetch('/more')"), got, next=CLICK)
    assert got == ["a"]
    assert caught.value.retry


def test_failure_of_rows_fetched_ahead_is_told_but_one_that_never_mattered_is_not(read, site):
    site.routes["/rows"] = lambda seen: Reply("[]", 200 if seen.query["page"] == "1" else 500)
    site.routes["/account"] = lambda seen: Reply("", 401)
    script = "list.append(row('a')); fetch('/account'); onwheel = () => fetch('/account');"
    assert read(page(script), next=ScrollPaging()) == ["a"]
    with pytest.raises(FetchError, match="500"):
        read(page(script + "fetch('/rows?page=1').then(() => fetch('/rows?page=2'))"), next=ScrollPaging())


def test_waits_for_values_behind_placeholders(read):
    script = """list.innerHTML = "<li><b>Loading…</b></li>";
      setTimeout(() => (list.innerHTML = "<li><b>late</b></li>"), 1300);"""
    assert read(page(script), columns=(Column("Text", "b"),)) == ["late"]


def test_advert_that_never_loads_does_not_hold_up_the_rows(read, site):
    site.routes["/advert"] = lambda seen: site.closing.wait() and Reply("")
    assert read("<li>a</li><iframe src=/advert></iframe><script async src=/advert></script>") == ["a"]


@pytest.mark.parametrize(("faults", "price"), [(1, "9"), (2, "")])
def test_a_cell_that_a_failed_request_left_empty_is_tried_again_and_then_told(site, tmp_path, faults, price):
    site.routes["/"] = """<h1>Tea</h1><p id=price></p>
      <script>fetch("/price").then((answer) => answer.json()).then((n) => (price.textContent = n))</script>"""
    site.routes["/price"] = lambda seen: Reply("Busy", 503) if site.hits("/price") <= faults else "9"
    columns = (Column("Name", "//h1"), Column("Price", "//p"))
    recipe = Recipe(start=(site.url(),), columns=columns, render=True, fetch=Fetch(robots=False, timeout=60))
    notes = run(recipe, tmp_path / "rows.csv").notes
    assert (tmp_path / "rows.csv").read_text("utf-8-sig").split()[1:] == [f"Tea,{price}"]
    assert any("a cell stayed empty" in note and site.url() in note for note in notes) == (not price)
