# ruff: noqa: E501  (pages are easier to read with a statement a line)
import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pagepluck.core.errors import FetchError, NotAPage, RequestCancelled
from pagepluck.core.fetch.browser.downloader import BrowserDownloader
from pagepluck.core.fetch.browser.needs_js import render_if_needed
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.inputs.preview_client import PreviewClient
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch, Pair, Request
from sites.server import Reply, Site, redirect

LIST = Level(rows="//li", columns=(Column("Text", "."),))


def own_renderer(start, **settings):
    return BrowserDownloader(Fetcher(Fetch(**settings), [start], CookieJar()))


def test_shadow_roots_read_in_the_order_shown(read):
    html = """<p id=host><b slot=last>light</b></p><script>
      host.attachShadow({ mode: "open" }).innerHTML = "<style>li { color: red }</style><li>dark <slot name=last>";
    </script>"""
    assert read(html) == ["dark light"]


def test_frames_are_part_of_the_page_and_keep_their_own_links(read, site):
    site.routes["/inner"] = "<li><a href=b>b</a></li>"
    with Site({"/in/": "<li><a href=a>a</a></li>"}, host="127.0.0.2") as other:
        html = f"<frameset cols='*,*'><frame src={other.url('/in/')}><frame src=/inner></frameset>"
        assert read(html, columns=(Column("Link", "a", "link"),)) == [other.url("/in/a"), site.url("/b")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Äpfel – 5 €", "utf-8"),
        ("关于公开招标采购办公设备的公告，请各单位按时报名", "gbk"),
        ("Äpfel für die Küche, schön süß", "cp1252"),
    ],
)
def test_undeclared_encoding(read, text, encoding):
    assert read(lambda seen: Reply(f"<li>{text}</li>".encode(encoding), content_type="text/html")) == [text]


def test_json_of_fetch_and_xhr_is_captured(renderer, site):
    site.routes["/data"] = '{"n": 12345678901234567890}'
    site.routes["/"] = """<script>
      fetch("/data", { method: "POST", body: "q=1", headers: { "X-Token": "t" } }).then(() => {
        const xhr = new XMLHttpRequest();
        xhr.open("GET", "/data?page=2");
        xhr.onload = () => (document.body.innerHTML = "<li>done");
        xhr.send();
      });</script>"""
    [rendered] = renderer.render(Request(site.url("/")), LIST)
    post, get = sorted(rendered.responses, key=lambda captured: captured.request.url)
    assert (post.request.method, post.request.body, post.headers) == ("POST", b"q=1", {"x-token": "t"})
    assert (get.request.url, get.data) == (site.url("/data?page=2"), b'{"n": 12345678901234567890}')


def test_several_at_once_and_each_gets_its_own_page(renderer, site):
    site.routes["*"] = "<body><script>document.body.innerHTML = `<li>${location.pathname}`</script>"
    paths = [f"/{number}" for number in range(12)]
    with ThreadPoolExecutor(3) as pool:
        pages = pool.map(lambda path: [*renderer.render(Request(site.url(path)), LIST)][0].page, paths)  # noqa: RUF015
        assert [page.xpath("string(//li)") for page in pages] == paths


def test_cookies_pass_both_ways_and_stay_hidden_from_scripts(read, renderer, site):
    site.routes["/in"] = lambda seen: Reply("", headers={"Set-Cookie": "session=1; HttpOnly"})
    renderer.fetcher.send(Request(site.url("/in")))
    html = (
        "<body><script>document.cookie = 'own=2'; document.body.innerHTML = `<li>${document.cookie}`</script>"
    )
    assert read(html) == read(html) == ["own=2"]
    assert "session=1" in site.log[1].headers["Cookie"]
    assert set(renderer.fetcher.jar.header(site.url("/")).split("; ")) == {"session=1", "own=2"}


def test_images_fonts_and_media_are_skipped(read, site):
    style = "<style>@font-face { font-family: f; src: url(/font) } li { font-family: f }</style>"
    assert read(f"{style}<li>a</li><img src=/image><video src=/video autoplay></video>") == ["a"]
    assert [seen.path for seen in site.log] == ["/"]


def test_page_cannot_block_open_download_or_reach_out(read, site, tmp_path):
    (private := tmp_path / "private.html").write_text("<li>private</li>")
    site.routes["/file"] = lambda seen: Reply(b"PK", headers={"Content-Disposition": "attachment"})
    html = f"""<iframe src="{private.as_uri()}"></iframe><a id=save href=/file download></a><ul id=list></ul><script>
      alert(1); print(); save.click();
      list.innerHTML = [confirm("?"), prompt("?"), open("/popup"), typeof pluck, typeof qt].map((x) => `<li>${{x}}`).join("");
    </script>"""
    assert read(html) == ["false", "null", "null", "undefined", "undefined"]
    assert not site.hits("/popup")


def test_local_page_cannot_read_its_neighbours(tmp_path):
    (tmp_path / "private.html").write_text("<li>private</li>")
    (tmp_path / "private.js").write_text("document.write('<li>private</li>')")
    (page := tmp_path / "my page.html").write_text(
        "<script>document.write('<li>own</li>')</script><iframe src=private.html></iframe>"
        "<script src=private.js></script>"
        "<script>fetch('private.html').then((r) => r.text()).then((t) => (document.body.innerHTML = t))</script>"
    )
    with own_renderer(str(page)) as renderer:
        [rendered] = renderer.render(Request(page.as_uri()), LIST)
        assert rendered.page.xpath("//li/text()") == ["own"]
        with pytest.raises(FetchError):
            list(renderer.render(Request((tmp_path / "private.html").as_uri()), LIST))


def test_headers_go_to_their_own_site_only(read, site, monkeypatch):
    monkeypatch.setenv("PAGEPLUCK_SECRET_KEY", "hush")
    monkeypatch.setenv("PAGEPLUCK_SECRET_KEY_SITE", site.base)
    headers = (Pair("X-Key", "{secret:key}"), Pair("X-Plain", "1"))
    with (
        Site({"*": "<li>there</li>"}, host="127.0.0.2") as other,
        own_renderer(site.base, headers=headers, user_agent="Tester") as renderer,
    ):
        site.routes["/away"] = lambda seen: redirect(other.url("/"))
        assert read("<script src=/away></script><script>location = '/away'</script>", by=renderer) == [
            "there"
        ]
    first, script = site.log[0].headers, site.log[1].headers
    assert (first["X-Key"], first["User-Agent"], script["X-Plain"]) == ("hush", "Tester", "1")
    assert [seen.headers.get("X-Key") for seen in other.log] == [None, None]


def test_proxy_is_used(read, site):
    with Site({"*": "<li>by proxy</li>"}) as proxy, own_renderer(site.base, proxy=proxy.base) as renderer:
        assert read("<li>direct</li>", by=renderer) == ["by proxy"]
    assert not site.log


@pytest.mark.parametrize(("status", "body", "retry"), [(404, "<li>gone</li>", False), (503, "", True)])
def test_error_status(read, status, body, retry):
    with pytest.raises(FetchError, match=f"answered {status}") as caught:
        read(lambda seen: Reply(body, status))
    assert caught.value.retry is retry


def test_file_is_not_a_page(read):
    with pytest.raises(NotAPage):
        read(lambda seen: Reply(b"PK\3\4", content_type="application/zip"))


def test_hung_page_fails_and_the_next_one_works(read, site):
    with own_renderer(site.base, timeout=2) as renderer:
        with pytest.raises(FetchError, match="did not finish") as caught:
            read("<script>for (;;);</script>", by=renderer)
        assert caught.value.retry
        renderer.fetcher.fetch = Fetch(timeout=60)
        assert read("<li>fine</li>", by=renderer) == ["fine"]


@pytest.mark.parametrize("whole", [False, True])
def test_crash_costs_one_retry(read, site, whole):
    def crash(seen):
        browser = psutil.Process(renderer.tabs.process.pid)
        # With Chromium's sandbox on, helpers stand between the browser and its tabs.
        below = browser.children(recursive=True)
        tabs = [child for child in below if child.ppid() != browser.pid and not child.children()]
        for process in [browser] if whole else tabs:
            process.kill()
        return ""

    site.routes["/crash"] = crash
    with own_renderer(site.base, timeout=60) as renderer:
        with pytest.raises(FetchError, match=r"crashed|stopped unexpectedly") as caught:
            read("<script>fetch('/crash')</script>", by=renderer)
        assert caught.value.retry
        assert read("<li>fine</li>", by=renderer) == ["fine"]


def test_stop_ends_a_wait(renderer, site):
    cancel = threading.Event()
    site.routes["/"] = lambda seen: cancel.set() or (site.closing.wait() and "")
    with pytest.raises(RequestCancelled):
        list(renderer.render(Request(site.url("/")), LIST, cancel))


@pytest.mark.parametrize(
    ("added", "needed"),
    [
        ("<p>A row that a script built</p>".join("12345"), True),
        ("<p role=dialog>We use a great many cookies", False),
    ],
)
def test_browser_is_needed_for_rows_but_not_for_a_banner(renderer, site, added, needed):
    site.routes["/"] = f"<h1>The little shop</h1><script>document.body.innerHTML += '{added}'</script>"
    page = renderer.fetcher.send(Request(site.url("/"))).page()
    assert (render_if_needed(renderer, page) is not None) is needed


def test_another_site_that_is_opened_to_look_at_gets_none_of_the_recipes_headers(site):
    site.routes["/"] = "<p>Elsewhere"
    fetch = Fetch(headers=(Pair("Authorization", "Bearer hush"),), cookies="sid=hush", timeout=60)
    PreviewClient(fetch, ["http://127.0.0.1:1/"]).open(site.url(), Level(render=True), 0)
    assert site.log and not any("hush" in str(seen.headers) for seen in site.log)


def test_a_page_is_freed_without_the_garbage_collector(renderer, site):
    site.routes["/"] = "<ul><li>One</ul>"
    level = Level(rows="//li", columns=(Column("Text", "."),))
    gc.disable()
    try:
        page = weakref.ref(renderer.sample(Request(site.url("/")), level, 1)[0].page)
        assert page() is None
    finally:
        gc.enable()
