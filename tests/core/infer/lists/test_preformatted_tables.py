from datetime import datetime

from pagepluck.core import LineRows, Page, learn, pick, suggest

LONG = "a-very-long-name-for-a-report.csv"
FILES = [("a.csv", 22), ("b c.csv", 94000), (LONG, 166), ("d.csv", 7)]


def listing(head=""):
    def line(number, name, size):
        shown = name if len(name) < 20 else f"{name[:17]}..&gt;"
        return (
            f'<a href="{name}">{shown}</a>{" " * max(21 - len(name), 1)}0{number}-Feb-2021 09:00 {size:>10}\n'
        )

    lines = "".join(line(number, *file) for number, file in enumerate(FILES, 1))
    return Page.from_bytes(
        f'<h1>Index</h1><pre>{head}<a href="../">../</a>\n{lines}</pre>'.encode(), "http://a/"
    )


def test_a_listing_has_a_column_for_each_aligned_part():
    page = listing(f"{'Name':21}{'Last modified':24}Size\n")
    assert suggest(page)[0].extract(page)[2] == {
        "Name": LONG,
        "Link": f"http://a/{LONG}",
        "Last modified": datetime(2021, 2, 3, 9),
        "Size": 166,
    }


def test_clicks_in_lines_give_each_lines_own_values():
    page = listing()
    link, rest = page.xpath("//a")[1], page.xpath("//a[2]/following-sibling::text()")[0]
    recipe = learn(page, [pick(page, link, "File"), pick(page, rest, "Changed")])
    assert recipe.rows == LineRows("//pre")
    assert [(row["File"], row["Number"]) for row in recipe.extract(page)] == FILES


def test_a_programs_source_is_no_table():
    source = "def f(a):\n    total  = 0\n    for b in a:\n        total += b  # add\n    return total\n"
    page = Page.from_bytes(f"<pre>{source * 3}</pre>".encode())
    assert not any(isinstance(recipe.rows, LineRows) for recipe in suggest(page))
