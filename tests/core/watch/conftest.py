import zlib

import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.watch_settings import Watch
from pagepluck.core.watch.refresh import Refresh
from sites.catalogue import QUICK, next_link
from sites.server import Reply, Site
from sites.watched import changes_in


class Shop:
    """Goods as (name, price), five a page. `overrides` replaces a page's answer."""

    def __init__(self, site, output):
        self.site, self.output = site, output
        self.goods = [(f"item-{letter}", f"£{n}.50") for n, letter in enumerate("abcdefghijklmno", 1)]
        self.overrides, self.stock, self.statuses = {}, {}, []
        self.row = '<li><a href="/item/{0}">{0}</a><b>{1}</b>'
        self.next_link = next_link
        columns = (Column("Name", "./a"), Column("Price", "./b", type="number"))
        self.recipe = Recipe(
            start=(site.url("/list/1"),), rows="//li", next="//a[@rel='next']", columns=columns, fetch=QUICK
        )
        site.routes["*"] = self._answer

    def with_details(self):
        self.recipe = self.recipe.but(follow=Level(link="./a", columns=(Column("Stock", "//p"),)))

    def watch(self, **terms):
        self.recipe = self.recipe.but(watch=Watch(**terms))

    def check(self, **options):
        return self.refresh(**options).check()

    def refresh(self, **options):
        recipe = self.recipe.but(watch=self.recipe.watch.but(changes=True))
        return Refresh(recipe, self.output, unattended=True, **options)

    def changes(self, label="Name", sheet="Changes"):
        return changes_in(self.output, label, sheet)

    def _answer(self, seen):
        if seen.path in self.overrides:
            return self.overrides[seen.path]
        _, kind, name = seen.path.split("/")
        page = (
            self._list(int(name)) if kind == "list" else f"<p>{self.stock.get(name, f'Stock of {name}')}</p>"
        )
        tag = f'"{zlib.crc32(page.encode())}"'
        self.statuses.append(304 if seen.headers.get("If-None-Match") == tag else 200)
        return Reply(page if self.statuses[-1] == 200 else "", self.statuses[-1], {"ETag": tag})

    def _list(self, page):
        more = self.next_link(f"/list/{page + 1}") if len(self.goods) > 5 * page else ""
        rows = "".join(self.row.format(*good) for good in self.goods[5 * page - 5 : 5 * page])
        return f"<ul>{rows}</ul>{more}"


@pytest.fixture
def shop(tmp_path):
    with Site({}) as site:
        yield Shop(site, tmp_path / "out.xlsx")
