"""Aids for watching: the practice site's market, and reading a watch's workbook."""

from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from pagepluck.core import demo
from sites.saved import sheets_in


def market_recipe(url):
    return demo.shop_recipe(urljoin(url, "/market")).but(follow=None)


def go_to_day(url, day):
    build_opener(ProxyHandler({})).open(urljoin(url, "/market/day"), f"day={day}".encode()).close()


def sheet(path, name):
    """Its rows, each by its headers."""
    header, *rows = sheets_in(path)[name]
    return [dict(zip(header, row, strict=True)) for row in rows]


def changes_in(path, label, name="Changes"):
    fields = ("Change", label, "Column", "Old value", "New value")
    return [tuple(row[field] for field in fields) for row in sheet(path, name)]
