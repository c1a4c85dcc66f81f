"""Paging that ends at a date or at rows already collected, and the table that grows."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings, strategies as st

from pagepluck.core import Column, Recipe, run
from pagepluck.core.errors import OutputError, RecipeError
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.output_settings import Output
from pagepluck.core.recipe.paging_rules import ClickPaging
from sites.catalogue import QUICK, list_recipe, next_link
from sites.saved import saved_rows
from sites.server import Reply, Site

NAME, DAY = Column("Name", ".//a"), Column("Day", ".//i", type="date")
GROWING = Output(add_new=True, key=("Name",))


def day(number):
    return date.today() - timedelta(days=100 - number)


def items(numbers):
    return "".join(f'<li><a href="/item/{n}">n{n}</a><i>{day(n)}</i>' for n in numbers)


def publish(site, numbers, pinned=()):
    numbers = list(numbers)
    site.log.clear()
    site.routes = {"*": lambda seen: f"<h1>{seen.path}</h1>"}
    for page, first in enumerate(range(0, len(numbers), 3), 1):
        more = next_link(f"/list/{page + 1}") if numbers[first + 3 :] else ""
        site.routes[f"/list/{page}"] = f"<ul>{items([*pinned, *numbers[first : first + 3]])}</ul>{more}"


def recipe(site, since=None, **changes):
    follow = Level(link=".//a", columns=(Column("About", "//h1"),))
    return list_recipe(site, **{"columns": (NAME, DAY.but(since=since)), "follow": follow, **changes})


def numbers(output):
    return [int(row[0][1:]) for row in saved_rows(output)]


def asked(site, kind):
    return sorted(int(seen.path.rpartition("/")[2]) for seen in site.log if kind in seen.path)


@pytest.mark.parametrize("since", [day(26), 74])
def test_paging_ends_at_a_date_whatever_is_pinned(site, output, since):
    publish(site, range(30, 0, -1), pinned=(2, 27))
    summary = run(recipe(site, since, total="'30'"), output)
    assert numbers(output) == [27, 30, 29, 28, 26]
    assert (asked(site, "list"), asked(site, "item")) == ([1, 2, 3], [26, 27, 28, 29, 30])
    assert summary.complete and f"before {day(26)}" in summary.remarks[-1]


@pytest.mark.parametrize(
    "order", [[1, 2, 3, 30, 29, 28], list(range(1, 31))], ids=["all pinned", "oldest first"]
)
def test_old_rows_at_the_start_do_not_end_it(site, output, order):
    publish(site, order)
    run(recipe(site, day(28)), output)
    assert sorted(numbers(output)) == [28, 29, 30]


def test_a_category_with_only_old_rows_gives_none(site, output):
    site.routes = {"/": "<a href=/a>n1</a><a href=/b>n2</a>", "/a": items([3]), "/b": items([30])}
    below = Level(link=".", rows="//li", columns=(DAY.but(since=day(9)),))
    run(
        Recipe(start=(site.url(),), rows="//a", columns=(NAME.but(xpath="."),), follow=below, fetch=QUICK),
        output,
    )
    assert numbers(output) == [2]


@pytest.mark.browser
def test_a_button_that_loads_more_is_not_pressed_past_the_date(site, output):
    more = f"list.insertAdjacentHTML('beforeend', `{items([9])}`.replace('n9', 'n' + ++count))"
    script = f"<script>count = 100; function more() {{ {more} }}</script>"
    site.routes = {
        "/list/1": f"<ul id=list>{items([30, 29])}</ul><button onclick='more()'>More</button>{script}"
    }
    summary = run(recipe(site, day(20), next=ClickPaging("//button"), follow=None), output, max_pages=9)
    assert (numbers(output), summary.pages) == ([30, 29], 2)


def test_only_a_date_column_stops_paging(site, output):
    with pytest.raises(RecipeError, match="stops at a date"):
        run(list_recipe(site, columns=(NAME.but(since=3),)), output)


def test_a_later_run_fetches_only_what_is_new(site, output):
    for last, workers in ((20, 1), (24, 2)):
        publish(site, range(last, 0, -1), pinned=(2,))
        summary = run(recipe(site, output=GROWING), output, workers=workers)
    assert numbers(output) == [2, *range(20, 2, -1), 1, 24, 23, 22, 21]
    assert (asked(site, "list"), asked(site, "item")) == ([1, 2, 3], [21, 22, 23, 24])
    assert (summary.rows, summary.saved.rows) == (4, 24)


@pytest.mark.parametrize("broken", ["/list/4", "/item/2", "limit", "date"])
def test_what_one_run_missed_is_made_up_by_the_next(site, output, broken):
    publish(site, range(15, 0, -1))
    site.routes[broken] = Reply("", 404)
    first = recipe(site, day(7) if broken == "date" else None, output=GROWING)
    run(first, output, max_pages=3 if broken == "limit" else None)
    publish(site, range(15, 0, -1))
    assert run(recipe(site, output=GROWING), output).complete
    assert saved_rows(output) == [(f"n{n}", str(day(n)), f"/item/{n}") for n in range(15, 0, -1)]


@settings(max_examples=8)
@given(st.lists(st.integers(0, 8), min_size=2, max_size=4), st.lists(st.integers(1, 5), max_size=3))
def test_every_row_comes_once_however_the_list_grows(tmp_path_factory, news, pinned):
    output, last = tmp_path_factory.mktemp("grown") / "rows.jsonl", 5
    with Site() as site:
        for count in news:
            publish(site, range(last := last + count, 0, -1), pinned)
            assert run(recipe(site, output=GROWING, follow=None), output).complete
            assert sorted(numbers(output)) == list(range(1, last + 1))


def test_a_row_that_changed_is_read_again_and_updated(site, output):
    publish(site, [2, 1])
    run(recipe(site, output=GROWING), output)
    site.routes["/list/1"] = items([2, 1]).replace(str(day(1)), str(day(9)))
    site.routes["*"] = "<h1>Corrected</h1>"
    assert run(recipe(site, output=GROWING), output).rows == 0
    assert saved_rows(output) == [("n2", str(day(2)), "/item/2"), ("n1", str(day(9)), "Corrected")]
    run(recipe(site, output=GROWING.but(stop_at_known=False)), output)
    assert [row[2] for row in saved_rows(output)] == ["Corrected"] * 2


def test_columns_may_be_renamed_added_and_deleted(site, output):
    publish(site, [1])
    run(recipe(site, output=GROWING), output)
    publish(site, [2, 1])
    columns = (Column("Link", ".//a", "@href"), NAME.but(name="Title"))
    run(recipe(site, columns=columns, output=GROWING.but(key=("Title",))), output)
    assert saved_rows(output) == [
        ("/item/1", "n1", "/item/1", str(day(1))),
        ("/item/2", "n2", "/item/2", None),
    ]
    with pytest.raises(OutputError, match="have no “Other”"):
        run(
            recipe(site, columns=(Column("Other", "."),), follow=None, output=GROWING.but(key=("Other",))),
            output,
        )


def test_rows_that_share_a_key_are_all_kept_and_pointed_out(site, output):
    site.routes = {"/list/1": items([1, 2]).replace(str(day(1)), str(day(2)))}
    summary = run(recipe(site, output=GROWING.but(key=("Day",)), follow=None), output)
    assert numbers(output) == [1, 2]
    assert "Choose more columns" in " ".join(summary.notes)


def test_a_file_that_is_not_as_it_was_left_is_kept_as_a_copy(site, output):
    publish(site, [1])
    output.write_text("mine")
    run(recipe(site, output=GROWING), output)
    publish(site, [2])
    site.routes["/item/2"] = lambda _: output.write_text("edited meanwhile") and "<h1>Two</h1>"
    run(recipe(site, output=GROWING), output)
    assert numbers(output) == [1, 2]
    assert {path.read_text() for path in output.parent.glob("*(kept)*")} == {"mine", "edited meanwhile"}


@pytest.mark.parametrize(
    ("naming", "names"),
    [
        ({}, [["a.pdf", "b.pdf"]] * 2),
        ({"name_from_link": True}, [["Plan.pdf", "Terms.pdf"]] * 2),
        ({"name_column": "Name"}, [["n1.pdf", "n1 (2).pdf"], ["n2.pdf", "n2 (2).pdf"]]),
    ],
)
def test_every_file_of_a_row_is_downloaded_and_named(site, output, naming, names):
    publish(site, [1, 2])
    site.routes |= {f"/{name}.pdf": Reply(f"%PDF-{name}") for name in "ab"}
    site.routes["*"] = "<p><a href=/a.pdf>Plan</a><a href=/b.pdf>Terms</a><a href=/a.pdf>Download</a>"
    files = Column("Files", "//p/a", "link", join="\n", download=True, **naming)
    run(recipe(site, follow=Level(link=".//a", columns=(files,))), output)
    cells = [[output.parent / name for name in row[-1].split("\n")] for row in saved_rows(output)]
    assert [[path.name for path in cell] for cell in cells] == names
    assert [[path.read_text() for path in cell] for cell in cells] == [["%PDF-a", "%PDF-b"]] * 2
