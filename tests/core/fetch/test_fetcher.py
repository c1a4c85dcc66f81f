import gzip
import itertools
import pickle
import select
import socket
import threading
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import formatdate
from time import time

import brotli
import pytest
import trustme
from urllib3.response import zstd

from pagepluck.core import Recipe
from pagepluck.core.errors import FetchError, NotAPage, RequestCancelled
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http import tls
from pagepluck.core.fetch.http.proxies import Proxies
from pagepluck.core.fetch.run_fetcher import RunFetcher
from pagepluck.core.inputs.preview_client import open_page, save_address
from pagepluck.core.recipe.requests import FORM, Fetch, Pair, Request
from sites import programs
from sites.secure import SecureSite
from sites.server import RESET, Reply, Site, redirect

TEXT = b"".join(b"<p>%d" % (number * 7919 % 10007) for number in range(5000))
PACKERS = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "zstd": zstd.compress}


def get(url, cancel=None, **settings):
    return Fetcher(Fetch(**settings), [url]).send(Request(url), cancel)


def failure(url, **settings):
    with pytest.raises(FetchError) as caught:
        get(url, **settings)
    return caught.value


def drip(site):
    while not site.closing.wait(0.02):
        yield b"."


@pytest.fixture
def site():
    with Site({"/": "<p>Hello"}) as served:
        yield served


@pytest.fixture
def closed_port():
    with programs.closed_port() as port:
        yield port


def test_a_response_tells_its_status_headers_and_redirects(site):
    site.routes |= {"/a": redirect("b", 301), "/b": redirect("/#part")}
    response = get(site.url("/a"))
    assert (response.url, response.status, response.data) == (site.url("/"), 200, b"<p>Hello")
    assert response.redirects == ((301, site.url("/a")), (302, site.url("/b")))
    assert response.headers["content-type"] == "text/html; charset=utf-8"
    assert "PagePluck" in site.log[0].headers["User-Agent"]


@pytest.mark.parametrize(
    ("status", "retry", "words"),
    [(403, False, "Browse mode"), (404, False, "no page"), (429, True, "delay"), (503, True, "later")],
)
def test_an_http_error_names_the_cause_and_the_way_out(site, status, retry, words):
    site.routes["/"] = Reply("No", status)
    error = failure(site.url())
    assert (error.status, error.retry) == (status, retry)
    assert f"answered {status}" in str(error) and site.url() in str(error) and words in str(error)


def test_retry_after_is_read_as_seconds_or_as_a_date(site):
    for value, low, high in (("7", 7, 7), (formatdate(time() + 1000, usegmt=True), 500, 1000)):
        site.routes["/"] = Reply("", 429, {"Retry-After": value})
        assert low <= failure(site.url()).retry_after <= high
    site.routes["/"] = Reply("", 429, {"Retry-After": "soon"})
    assert failure(site.url()).retry_after is None


def test_a_refused_connection(closed_port):
    error = failure(f"http://127.0.0.1:{closed_port}/")
    assert error.retry and f"127.0.0.1:{closed_port} refused the connection" in str(error)


def test_an_unknown_host(monkeypatch):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    error = failure("http://localhost/")
    assert not error.retry and "localhost was not found" in str(error)


def test_a_reset_and_a_cut_body_may_be_retried(site):
    site.routes |= {"/reset": RESET, "/cut": Reply(iter([b"<p>half"]), headers={"Content-Length": "99"})}
    assert failure(site.url("/reset")).retry
    assert failure(site.url("/cut")).retry


@pytest.mark.parametrize("name", PACKERS)
def test_a_compressed_body_is_whole_or_refused_even_with_no_length(site, name):
    packed = PACKERS[name](TEXT)
    site.routes["/"] = Reply([packed], headers={"Content-Encoding": name})
    assert get(site.url()).data == TEXT
    assert name in site.log[0].headers["Accept-Encoding"]
    site.routes["/"] = Reply([packed[: len(packed) // 2]], headers={"Content-Encoding": name})
    assert failure(site.url()).retry


def test_stray_bytes_after_gzip_do_no_harm(site):
    site.routes["/"] = Reply(gzip.compress(TEXT) + b"\n<!-- 0.2 s -->", headers={"Content-Encoding": "gzip"})
    assert get(site.url()).data == TEXT


def test_a_bomb_and_an_endless_body_stop_at_the_limit(site):
    bomb = gzip.compress(b" " * 2**24) * 64
    site.routes["/bomb"] = Reply(bomb, headers={"Content-Encoding": "gzip"})
    site.routes["/endless"] = Reply(itertools.repeat(b"x" * 2**20))
    tracemalloc.start()
    errors = [str(failure(site.url(path))) for path in ("/bomb", "/endless")]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert all("larger than 50 MB" in error for error in errors)
    assert peak < 70 * 2**20


def test_the_body_of_a_redirect_is_not_read(site):
    site.routes["/a"] = Reply(drip(site), 302, {"Location": "/"})
    assert get(site.url("/a")).data == b"<p>Hello"


def test_twenty_redirects_arrive_and_a_loop_fails(site):
    site.routes["*"] = lambda seen: redirect("/" + (str(int(seen.path[1:]) - 1).lstrip("0")))
    assert len(get(site.url("/20")).redirects) == 20
    assert "more than 20 times" in str(failure(site.url("/21")))


def test_bytes_in_a_location_go_back_unchanged(site):
    site.routes |= {"/a": redirect("/?q=" + "中文".encode("gbk").decode("latin-1"))}
    assert get(site.url("/a")).url == site.url("/?q=%D6%D0%CE%C4")


def test_a_drip_ends_at_the_deadline(site):
    site.routes["/"] = Reply(drip(site))
    error = failure(site.url(), timeout=0.3)
    assert error.retry and "within 0.3 seconds" in str(error)


def test_dripping_headers_end_at_the_deadline():
    def serve(listener):
        with listener.accept()[0] as peer, pytest.raises(OSError):
            peer.sendall(b"HTTP/1.1 200 OK\r\nX: ")
            while not threading.Event().wait(0.02):
                peer.sendall(b".")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, args=(listener,), daemon=True).start()
        assert failure(f"http://127.0.0.1:{listener.getsockname()[1]}/", timeout=0.3).retry


@pytest.mark.parametrize("stalls_in", ["headers", "body"])
def test_stop_ends_a_wait(site, stalls_in):
    cancel = threading.Event()

    def stall(_):
        cancel.set()
        return Reply(drip(site)) if stalls_in == "body" else site.closing.wait() and RESET

    site.routes["/"] = stall
    with pytest.raises(RequestCancelled):
        get(site.url(), cancel, timeout=600)


@pytest.mark.parametrize(("status", "method"), [(302, "GET"), (303, "GET"), (307, "POST")])
def test_a_redirected_post(site, status, method):
    site.routes["/a"] = redirect("/", status)
    Fetcher(Fetch(), []).send(Request(site.url("/a"), "POST", b"a=1", FORM))
    assert (site.log[1].method, site.log[1].body) == (method, b"a=1" if method == "POST" else b"")


def test_a_post_that_may_change_something_is_not_offered_for_retry(site, closed_port):
    site.routes["/"] = Reply("", 500)
    for url, retry in ((site.url(), False), (f"http://127.0.0.1:{closed_port}/", True)):
        with pytest.raises(FetchError) as caught:
            Fetcher(Fetch(), []).send(Request(url, "POST", b"order=1", FORM, once=True))
        assert caught.value.retry is retry


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        (b"%PDF-1.7", "text/html", "a PDF"),
        (b"\x89PNG\r\n", None, "an image"),
        (b"abc", "video/mp4", "a video"),
    ],
)
def test_a_file_is_not_parsed_and_can_be_saved(site, tmp_path, body, kind, words):
    site.routes["/"] = Reply(body, content_type=kind)
    with pytest.raises(NotAPage, match=words):
        open_page(site.url())
    save_address(site.url(), tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == body


def test_netrc_is_not_read(site, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ann password pw")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    get(site.url())
    assert "Authorization" not in site.log[0].headers


def test_the_recipes_proxy_and_the_systems(site, closed_port, monkeypatch):
    target = f"http://127.0.0.1:{closed_port}/"
    assert get(target, proxy=f"127.0.0.1:{site.port}").data == b"<p>Hello"
    monkeypatch.setenv("http_proxy", site.base)
    monkeypatch.setenv("no_proxy", "")
    get("http://shop.example/")
    get(site.url())
    assert [seen.target for seen in site.log] == [target, "http://shop.example/", "/"]
    assert "proxy" in str(failure(site.url(), proxy=target))


def test_a_header_with_a_line_break_is_refused(site):
    assert "X-A" in str(failure(site.url(), headers=(Pair("X-A", "1\r\nX-B: 2"),)))
    assert not site.log


def test_one_client_serves_many_threads_and_a_worker_gets_its_cookies(site):
    site.routes["*"] = lambda seen: Reply(seen.path, headers={"Set-Cookie": "id=7; Path=/; HttpOnly"})
    client = RunFetcher(Recipe(start=(site.url(),)))
    paths = [f"/{number}" for number in range(100)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda path: client.send(Request(site.url(path))).data.decode(), paths)) == paths
    worker = pickle.loads(pickle.dumps(client))
    worker.send(Request(site.url()))
    assert site.log[-1].headers["Cookie"] == "id=7"
    assert worker.jar.snapshot()[0].http_only


class TestCertificates:
    @pytest.fixture
    def serve(self, tmp_path, monkeypatch):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")

        def secure(name, trusted):
            if trusted:
                monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
            return SecureSite({"/": "<p>Safe"}, authority.issue_cert(name))

        tls._load_roots.cache_clear()
        yield secure
        tls._load_roots.cache_clear()

    def test_the_systems_roots_are_trusted_and_the_deadline_holds(self, serve):
        with serve("127.0.0.1", trusted=True) as site:
            assert get(site.url()).data == b"<p>Safe"
            site.routes["/"] = Reply(drip(site))
            assert "did not arrive" in str(failure(site.url(), timeout=1))

    @pytest.mark.parametrize(("name", "trusted"), [("127.0.0.1", False), ("other.example", True)])
    def test_a_bad_certificate(self, serve, name, trusted):
        with serve(name, trusted) as site:
            error = failure(site.url())
        assert not error.retry and "certificate of 127.0.0.1" in str(error)
        assert not site.log

    def test_through_a_proxys_tunnel(self, serve):
        def tunnel(listener, port):
            with listener.accept()[0] as near, socket.create_connection(("127.0.0.1", port)) as far:
                asked.append(near.recv(4096))
                near.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                with suppress(OSError):
                    while data := (ready := select.select([near, far], [], [])[0][0]).recv(4096):
                        (far if ready is near else near).sendall(data)

        asked = []
        with serve("127.0.0.1", trusted=True) as site, socket.create_server(("127.0.0.1", 0)) as listener:
            threading.Thread(target=tunnel, args=(listener, site.port), daemon=True).start()
            assert get(site.url(), proxy=f"127.0.0.1:{listener.getsockname()[1]}").data == b"<p>Safe"
        assert asked[0].startswith(b"CONNECT 127.0.0.1:%d" % site.port)

    def test_https_to_a_plain_site(self, site):
        assert "http://" in str(failure(site.url().replace("http:", "https:"), timeout=10))


def test_the_systems_proxy_script_is_followed(site, monkeypatch):
    site.routes["/proxy.pac"] = Reply(
        f"""function FindProxyForURL(url, host) {{
            if (dnsDomainIs(host, "old.example")) return "SOCKS 127.0.0.1:{site.port}";
            return dnsDomainIs(host, "shop.example") ? "PROXY 127.0.0.1:{site.port}; DIRECT" : "DIRECT";
        }}""",
        content_type="text/plain",
    )
    monkeypatch.setenv("auto_proxy", site.url("/proxy.pac"))
    proxies = Proxies(None)
    assert (proxies.for_url("http://shop.example/a"), proxies.for_url("http://intranet/")) == (
        site.base,
        None,
    )
    with pytest.raises(FetchError, match="SOCKS"):
        proxies.for_url("http://old.example/")


def test_many_headers_are_read_and_any_language_is_accepted(site):
    site.routes["/"] = Reply("<p>Hello", headers=[("Link", f"</{number}>") for number in range(300)])
    assert get(site.url()).data == b"<p>Hello"
    get(site.url(), headers=(Pair("accept-language", "de"),))
    assert [seen.headers.get_all("Accept-Language") for seen in site.log] == [["*"], ["de"]]
