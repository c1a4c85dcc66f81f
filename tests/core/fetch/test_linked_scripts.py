import pytest

from pagepluck.core import Column, run
from pagepluck.core.recipe.requests import Fetch
from sites.catalogue import list_recipe, next_link
from sites.saved import saved_rows
from sites.server import Reply, Site

SCRIPT = Reply("var viewItem = function (id) { open('/item/' + id) }", content_type="text/javascript")


def linked(site, output, click, *others):
    head = "".join(f"<script src={address}></script>" for address in (*others, "/gone.js", "/a.js", "/b.js"))
    site.routes["/list/1"] = f'{head}<li onclick="{click}(1)">One</li>{next_link("/list/2")}'
    site.routes["/list/2"] = f'{head}<li onclick="{click}(2)">Two</li>'
    columns = (Column("Link", ".", "link"), Column("Name", "."))
    assert run(list_recipe(site, columns=columns, fetch=Fetch(delay=0)), output).complete
    return [link for link, _ in saved_rows(output)]


def test_a_function_is_found_in_the_sites_own_script_file_which_is_fetched_once(tmp_path):
    with Site({"/a.js": SCRIPT}) as site, Site() as other:
        links = linked(site, tmp_path / "a.jsonl", "viewItem", other.url("/a.js"))
    assert links == [site.url("/item/1"), site.url("/item/2")]
    assert (site.hits("/a.js"), site.hits("/b.js"), other.log) == (1, 0, [])


@pytest.mark.parametrize(
    ("click", "robots"), [("toggle", ""), ("viewItem", "User-agent: *\nDisallow: /a.js")]
)
def test_no_script_is_fetched_without_need_or_leave(tmp_path, click, robots):
    with Site({"/a.js": SCRIPT, "/robots.txt": robots}) as site:
        assert linked(site, tmp_path / "a.jsonl", click) == [None, None]
    assert not site.hits("/a.js")
