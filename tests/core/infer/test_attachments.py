"""One click on one attachment gives all of them, on pages that have more than the clicked one had."""

import pytest

from pagepluck.core import Page, Pick, learn

LAYOUTS = {
    "lines": ("<div class=fj>附件：<br>{}</div>", "{}<br>"),
    "label": ("<p><b>Attachments:</b> {}</p>", "{} "),
    "list": ("<h3>Documents</h3><ul>{}</ul>", "<li>{} (2 MB)"),
    "paragraphs": ("<div class=text><p>Bids are invited.<p>附件：{}</div>", "<p>{}</p>"),
    "cell": ("<table><tr><td>Buyer:<td><a href=/buyer>Council</a><tr><td>Files:<td>{}</table>", "{}<br>"),
    "rows": ("<table id=files><tr><th>File<th>Size{}</table>", "<tr><td>{}<td>2 MB"),
}


def notice(layout, count):
    around, each = LAYOUTS[layout]
    files = "".join(
        each.format(f"<a href=/files/{count}-{n}.pdf>Lot {count}{n}.pdf</a>") for n in range(count)
    )
    body = f"<p><a href=/>Home</a><h1>Notice {count}</h1>{around.format(files)}<p><a href=/print>Print</a>"
    return Page.from_bytes(f"<meta charset=utf-8>{body}".encode(), f"http://a.example/{count}")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("clicked", "others"), [(1, ()), (1, (2, 3)), (2, ()), (3, (1,))])
def test_every_attachment(layout, clicked, others):
    page = notice(layout, clicked)
    pick = Pick("Files", page.xpath("//a[contains(@href, 'pdf')]")[0], take="link", join="\n")
    recipe = learn(page, [pick], single=True, similar=[notice(layout, count) for count in others])
    assert recipe.extract(notice(layout, 4)) == [
        {"Files": "\n".join(f"http://a.example/files/4-{n}.pdf" for n in range(4))}
    ], recipe.columns[0].xpath
