import zipfile

import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.cli import main
from pagepluck.core.crawl.store.past_runs import runs_folder
from pagepluck.core.recipe.requests import Fetch, Pair, Send
from sites.server import Reply, Site


@pytest.mark.parametrize("workers", ["1", "2"])
def test_tokens_that_are_spelled_out_reach_their_sites_and_nothing_else(tmp_path, capsys, workers):
    headers = (Pair("Authorization", "Bearer sesame-1"), Pair("Cookie", "id=sesame-2"))
    send = Send(body='{"password": "sesame-3"}', repeat=True)
    fetch = Fetch(delay=0, robots=False, headers=headers, send=send)
    Recipe(start=("a.example",), columns=(Column("Title", "//h1"),), fetch=fetch).save(tmp_path / "r.toml")
    with Site({"/": "<h1>Hi"}) as site, Site({"/": Reply("", 404)}, host="127.0.0.2") as other:
        urls = [word for each in (site, other) for word in ("--url", each.url("/?api_key=sesame-4"))]
        words = ["run", str(tmp_path / "r.toml"), "-o", str(tmp_path / "o.xlsx"), "--workers", workers, *urls]
        assert main(words) == 1
        assert main([*words, "--resume"]) == 1
    assert len(site.log) == 1 and len(other.log) == 2
    for seen in (*site.log, *other.log):
        sent = seen.headers["Authorization"], seen.headers["Cookie"], seen.body, seen.query
        assert sent == ("Bearer sesame-1", "id=sesame-2", send.body.encode(), {"api_key": "sesame-4"})
    with zipfile.ZipFile(tmp_path / "o.xlsx") as book:
        written = [*map(book.read, book.namelist()), *(path.read_bytes() for path in runs_folder().iterdir())]
    said = capsys.readouterr().err
    assert "404" in said and "sesame" not in said and not any(b"sesame" in data for data in written)
