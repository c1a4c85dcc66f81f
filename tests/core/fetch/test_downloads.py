import csv
import itertools
import tracemalloc
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Column, Recipe, run
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.download_names import file_name, name_after_page
from pagepluck.core.fetch.downloads import download
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.recipe.output_settings import Filter, Output
from pagepluck.core.recipe.requests import Fetch, Request
from sites.server import Reply, Site


def picture(seen):
    return Reply(b"\x89PNG" + seen.path.encode(), content_type="image/png")


def test_two_downloads_with_one_name_are_both_kept_and_each_cell_names_its_own(tmp_path):
    paths = ["/a/photo.png", "/b/photo.png", "/a/photo.png"]
    with Site({"/": "".join(f"<img src={path}>" for path in paths), "*": picture}) as site:
        column = Column("Photo", ".", take="image", download=True)
        run(
            Recipe(start=(site.url(),), rows="//img", columns=(column,), fetch=Fetch(delay=0)),
            tmp_path / "a.csv",
        )
    cells = [row[0] for row in csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())][1:]
    assert [(tmp_path / cell).read_bytes()[4:].decode() for cell in cells] == paths


def test_names_stay_distinct_between_threads_and_a_second_run_adds_nothing(tmp_path):
    with Site({"*": picture}) as site, ThreadPoolExecutor(8) as pool:
        client = Fetcher(Fetch(), [])
        requests = [Request(site.url(f"/{number}/photo")) for number in range(20)]
        first, second = (list(pool.map(lambda one: download(client, one, tmp_path), requests)) for _ in "12")
    assert first == second
    assert sorted(first) == sorted(path.name for path in tmp_path.iterdir())
    assert "photo.png" in first


@pytest.mark.parametrize(
    ("path", "disposition", "name"),
    [
        ("/%E4%B9%A6%20one.pdf?v=2", None, "书 one.pdf"),
        ("/get.php?id=1", None, "get.pdf"),
        ("/papers/2401.12345", None, "2401.12345.pdf"),
        ("/", 'attachment; filename="../../up.pdf"', "up.pdf"),
        ("/", "attachment; filename*=UTF-8''%C3%BC.pdf", "ü.pdf"),
        ("/CON.pdf", None, "_CON.pdf"),
        ("/..%5C..%5Ca%3Ab%E2%80%AE", None, "a_b.pdf"),
    ],
)
def test_file_names(path, disposition, name):
    assert file_name(f"https://a.example{path}", "application/pdf", disposition) == name


@given(st.text(max_size=300))
def test_any_name_is_safe(given_name):
    name = file_name("https://a.example/", None, f'attachment; filename="{given_name}"')
    assert 0 < len(name.encode()) < 200 and name == name.strip(". ") and not set(name) & set('/\\:*?"<>|\0')


def test_a_file_above_the_limit_for_pages_is_streamed(tmp_path):
    with Site({"/film.mp4": Reply(itertools.repeat(b"x" * 2**20, 60), content_type="video/mp4")}) as site:
        tracemalloc.start()
        name = download(Fetcher(Fetch(), []), Request(site.url("/film.mp4")), tmp_path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert (tmp_path / name).stat().st_size == 60 * 2**20
    assert peak < 20 * 2**20


@pytest.mark.parametrize(
    "answer",
    [Reply([b"\x89PNG"], headers={"Content-Length": "99"}), Reply("", 404), "<html>No hotlinking"],
    ids=["cut", "missing", "a page instead"],
)
def test_a_failed_download_leaves_no_file(tmp_path, answer):
    with Site({"/a.png": answer}) as site, pytest.raises(FetchError):
        download(Fetcher(Fetch(), []), Request(site.url("/a.png")), tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_picture_that_is_written_into_the_page(tmp_path):
    name = download(Fetcher(Fetch(), []), Request("data:image/gif;base64,R0lGODlh"), tmp_path)
    assert (name, (tmp_path / name).read_bytes()) == ("file.gif", b"GIF89a")


@pytest.mark.parametrize("name", ["图纸.pdf", "招标文件 (二).pdf", "淺水灣.pdf"])
@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize(
    "spell",
    [
        lambda data, _: f'filename="{data.decode("latin-1")}"',
        lambda data, _: f"filename={quote(data)}",
        lambda data, encoding: f"filename=plain.pdf; filename*={encoding}''{quote(data)}",
        lambda data, encoding: f'filename="=?{encoding}?B?{b64encode(data).decode()}?="',
    ],
)
def test_names_on_a_gbk_site(name, encoding, spell):
    disposition = f"attachment; {spell(name.encode(encoding), encoding)}"
    assert file_name("https://a.example/get", None, disposition, "gb18030") == name


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Plan.PDF (2 MB)", "Plan.pdf"),
        ("../Lot 1/2", "_Lot 1_2.pdf"),
        ("No. 3 St. Mary", "No. 3 St. Mary.pdf"),
    ],
)
def test_a_label_names_a_file_and_the_site_gives_its_ending(tmp_path, label, name):
    with Site({"/get": Reply(b"%PDF-1")}) as site:
        assert download(Fetcher(Fetch(), []), Request(site.url("/get")), tmp_path, label=label) == name


@pytest.mark.parametrize(
    ("path", "body", "kind", "given", "is_file"),
    [
        ("/get.asp", "文件不存在", "text/html", None, False),
        ("/a.doc", "<html>Not found", "application/msword", None, False),
        ("/get", "<script>alert(1)</script>", "application/octet-stream", "a.zip", False),
        ("/get", "Rar!\x1a\x07\x00", "text/html", None, True),
        ("/get", "<html xmlns:o='urn:schemas-microsoft-com:office:office'>", "text/html", "a.doc", True),
        ("/terms.html", "<html>Terms", "text/html", None, True),
    ],
)
def test_a_page_in_place_of_a_file_is_a_failure(tmp_path, path, body, kind, given, is_file):
    headers = {"Content-Disposition": f"attachment; filename={given}"} if given else {}
    with Site({path: Reply(body, content_type=kind, headers=headers)}) as site, suppress(FetchError):
        download(Fetcher(Fetch(), []), Request(site.url(path)), tmp_path)
    assert len(list(tmp_path.iterdir())) == is_file


def test_common_types_keep_their_extension_with_no_system_table(monkeypatch):
    monkeypatch.setattr("mimetypes.guess_extension", lambda _: None)
    sheet = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    assert [file_name("http://127.0.0.1/get.php", kind) for kind in (sheet, "image/webp")] == [
        "get.xlsx",
        "get.webp",
    ]


def test_a_name_is_cut_to_fit_the_systems_longest_path(tmp_path, monkeypatch):
    monkeypatch.setattr("pagepluck.core.fetch.downloads.LONGEST_PATH", longest := len(str(tmp_path)) + 60)
    with Site({"*": picture}) as site:
        paths = (f"/{folder}/{'n' * 150}.png" for folder in "ab")
        names = {download(Fetcher(Fetch(), []), Request(site.url(path)), tmp_path) for path in paths}
    assert len(names) == 2 and all(len(str(tmp_path / n)) <= longest and n.endswith(".png") for n in names)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Tools | Shop -", "Tools Shop"),
        ("| Tools - Shop", "Tools Shop"),
        ("E-bikes", "E-bikes"),
        ("-", "a.test"),
    ],
)
def test_a_name_has_no_separator_from_a_title_s_empty_parts(title, name):
    assert name_after_page(title, "http://a.test/") == name


def test_files_of_one_site_with_no_title_get_different_names():
    names = [name_after_page("", f"http://www.a.test/{path}") for path in ("api/goods?n=5", "Q1%20sales.csv")]
    assert names == ["a.test goods", "a.test Q1 sales"]


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [(Filter("Name", "contains", "north"), ["north.png"]), (Filter("Size", "at least", "5"), ["south.png"])],
)
def test_the_files_of_rows_that_a_filter_leaves_out_are_not_downloaded(tmp_path, rule, wanted):
    rows = "<p><a href=/north.png>north</a> <b>2</b><p><a href=/south.png>south</a> <b>7</b>"
    columns = (
        Column("Name", "a"),
        Column("Size", "b", type="number"),
        Column("File", "a", "link", download=True),
    )
    with Site({"/": rows, "*": picture}) as site:
        recipe = Recipe(start=(site.url(),), rows="//p", columns=columns, fetch=Fetch(delay=0))
        assert run(recipe.but(output=Output(filters=(rule,))), tmp_path / "a.csv").complete
    assert [path.name for path in (tmp_path / "a_files").iterdir()] == wanted
