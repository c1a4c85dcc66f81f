"""The least that the shop can cost with PagePluck's libraries: python crawl_floor.py URL LIST_PAGES OUTPUT

Two forked processes each read half of the list pages, which they are told in advance. There is no frontier,
run store, retry, limit, cookie or check, and the rows are in no order.
"""

import csv
import gc
import os
import sys

import turbohtml
from lxml import etree
from requests import PreparedRequest
from requests.adapters import HTTPAdapter
from w3lib.encoding import html_to_unicode

CARDS = etree.XPath("//article[@class='product']")
LISTED = [etree.XPath(f"string(.//{path})") for path in ("h3/a", "span[1]", "span[2]", "h3/a/@href")]
DETAILS = [etree.XPath(f"string(//{path})") for path in ("dd[1]", "dd[2]", "dd[3]", "p[@id='description']")]
AS_XML = turbohtml.Html(xml=True)


def rows(url, numbers):
    request = PreparedRequest()
    request.url = url
    pool = HTTPAdapter().get_connection_with_tls_context(request, verify=True)

    def tree(path, keep):
        text = html_to_unicode("text/html", pool.urlopen("GET", path).data)[1]
        root = turbohtml.parse(text, positions=False).root.prune(keep)
        return etree.fromstring(root.encode(options=AS_XML))

    for number in numbers:
        for card in CARDS(tree(f"/list/{number}.html", "article")):
            *values, link = (read(card) for read in LISTED)
            page = tree(link, "dd, #description")
            yield *values, *(read(page) for read in DETAILS)


if __name__ == "__main__":
    gc.disable()
    url, pages, output = sys.argv[1:]
    is_parent = bool(os.fork())
    with open(f"{output}.{is_parent:d}", "w", encoding="utf-8", newline="") as file:  # noqa: PTH123
        csv.writer(file).writerows(rows(url, range(1 + is_parent, int(pages) + 1, 2)))
    if is_parent:
        os.wait()
