import gc
import threading

import pytest

from pagepluck.core import Column, Fetch, Page, Recipe, suggest
from pagepluck.core.crawl.scraper.scraper import Scraper
from pagepluck.core.crawl.task_types import Task
from pagepluck.core.document import Element
from pagepluck.core.fetch import RunFetcher
from pagepluck.core.recipe import Request
from sites.server import Site

STYLE = "<style>.old { display: none } li:first-child i { color: white }</style>"
CARD = "<li class=card><a href=/{0}>Lamp {0}</a><p class=price><s>$9</s> ${0}.50<b class=old>1</b></p>"
LINE = "<tr><td><a href=# onclick=\"location='/{0}'\">Lamp {0}</a><td>{0} May 2026"
PAGES = {
    "cards": f"{STYLE}<ul>{''.join(map(CARD.format, range(1, 9)))}</ul>",
    "table": f"{STYLE}<table><tr><th>Name<th>Day{''.join(map(LINE.format, range(1, 9)))}</table>",
}
FACTS = Recipe(columns=(Column("Title", fact="title"), Column("Price", fact="price")))


@pytest.mark.parametrize(("name", "recipe"), [("cards", None), ("table", None), ("cards", FACTS)])
def test_reading_a_page_leaves_no_tree_for_the_garbage_collector(name, recipe):
    recipe = recipe or suggest(Page.from_bytes(PAGES[name].encode()))[0]
    with Site({"/": PAGES[name]}) as site:
        recipe = recipe.but(start=(site.url("/"),), fetch=Fetch(robots=False))
        scraper = Scraper(recipe, RunFetcher(recipe), None)
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            step = scraper.fetch(Task(Request(site.url("/")), 0), threading.Event(), print)
            while callable(step):
                step = step()
            gc.collect()
            assert step.batch.rows
            assert not [each for each in gc.garbage if isinstance(each, Element)]
        finally:
            gc.set_debug(0)
            gc.garbage.clear()
            scraper.close()
