import socket
import threading
from contextlib import closing, contextmanager, suppress

import pytest

from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.recipe.requests import Fetch, Request


def page(path):
    return b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(path), path)


@contextmanager
def serving(answer):
    """`answer(peer, path)` writes raw bytes. Gives a function that gets a path, and the connections made."""

    def talk(peer):
        with peer, suppress(OSError):
            while asked := peer.recv(4096):
                answer(peer, asked.split()[1])

    def accept():
        with suppress(OSError):
            while True:
                peers.append(listener.accept()[0])
                threading.Thread(target=talk, args=(peers[-1],), daemon=True).start()

    peers = []
    with socket.create_server(("127.0.0.1", 0)) as listener, closing(Fetcher(Fetch(), [])) as fetcher:
        threading.Thread(target=accept, daemon=True).start()
        base = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield (lambda path, **more: fetcher.send_raw(Request(base + path, **more))), peers


@pytest.mark.parametrize("statuses", [(103,), (102, 100, 103, 103), (199,)])
def test_interim_responses_are_skipped_and_each_request_gets_its_own_page(statuses):
    def answer(peer, path):
        for status in statuses:
            peer.sendall(b"HTTP/1.1 %d Early Hints\r\nLink: </a.css>; rel=preload\r\n\r\n" % status)
        threading.Event().wait(0.01)
        peer.sendall(page(path))

    with serving(answer) as (get, peers):
        responses = [get(f"/{number}") for number in range(5)]
    assert [(each.status, each.data) for each in responses] == [(200, b"/%d" % n) for n in range(5)]
    assert "Link" not in responses[0].headers and len(peers) == 1


@pytest.mark.parametrize(
    "head",
    [
        b"204 No Content\r\nContent-Length: 45\r\n\r\n",
        b"304 Not Modified\r\nTransfer-Encoding: chunked\r\n\r\n",
        b"200 OK\r\nTransfer-Encoding: chunked\r\nContent-Length: 50\r\n\r\n0\r\n\r\n",
        b"101 Switching Protocols\r\n\r\n",
    ],
)
def test_a_connection_that_may_have_more_to_say_is_not_used_again(head):
    def answer(peer, path):
        if path == b"/odd":
            peer.sendall(b"HTTP/1.1 " + head)
        else:
            peer.sendall(page(b"/left-over" if peer is peers[0] else path))

    with serving(answer) as (get, peers):
        with suppress(FetchError):
            get("/odd")
        assert get("/next").data == b"/next"


@pytest.mark.parametrize("odd", [b"X Y: 1", b"no colon", b": 1", b"\xc3\xa9: 1", b"X-Long: a\r\n\tb"])
def test_the_headers_after_a_malformed_one_still_count(odd):
    head = b"HTTP/1.1 200 OK\r\n%b\r\nContent-Type : text/html\r\nTransfer-Encoding: chunked\r\n\r\n" % odd
    with serving(lambda peer, path: peer.sendall(head + b"2\r\n%b\r\n0\r\n\r\n" % path)) as (get, peers):
        responses = [get("/a"), get("/b")]
    assert [(each.data, each.content_type) for each in responses] == [
        (b"/a", "text/html"),
        (b"/b", "text/html"),
    ]
    assert responses[0].headers.get("X-Long", "a b") == "a b" and len(peers) == 1


@pytest.mark.parametrize(
    "head",
    [b"HTTP/1.1 200 OK\r\nA: 1\r\n", b"HTTP/1.1 200 OK\r\n" + b"A: 1\r\n" * 50_000],
    ids=["cut", "endless"],
)
def test_a_head_that_is_cut_short_or_endless_is_no_page(head):
    def answer(peer, path):
        peer.sendall(head)
        peer.shutdown(socket.SHUT_WR)

    with serving(answer) as (get, _), pytest.raises(FetchError, match="connection broke"):
        get("/")


@pytest.mark.parametrize("etag", ["a\r\nX-Added: 1", "a\nb", "a\rb"])
def test_a_line_break_in_a_header_is_never_sent(etag):
    with serving(lambda peer, path: peer.sendall(page(path))) as (get, peers), pytest.raises(FetchError):
        get("/", etag=etag)
    assert not peers


@contextmanager
def recording():
    """Answers two requests on one connection. Gives its host and port, and the requests' bytes."""

    def answer():
        with listener.accept()[0] as peer:
            for _ in range(2):
                asked.append(peer.recv(4096))
                peer.sendall(page(b"/"))

    asked = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}", asked


def test_each_request_to_a_proxy_has_the_whole_address_and_the_password():
    with recording() as (host, asked), closing(Fetcher(Fetch(proxy=f"http://a:b@{host}"), [])) as fetcher:
        for _ in range(2):
            fetcher.send_raw(Request("http://shop.example/a"))
    assert asked[0] == asked[1] and b"\r\nProxy-Authorization: Basic YTpi\r\n" in asked[1]
    assert asked[1].startswith(b"GET http://shop.example/a HTTP/1.1\r\nHost: shop.example\r\n")


def test_a_request_names_its_host_and_the_length_of_its_body():
    with recording() as (host, asked), closing(Fetcher(Fetch(), [])) as fetcher:
        fetcher.send_raw(Request(f"http://{host}/a", "POST"))
        fetcher.send_raw(Request(f"http://{host}/b", "POST", b"q=1"))
    assert asked[0].startswith(f"POST /a HTTP/1.1\r\nHost: {host}\r\n".encode())
    assert asked[0].endswith(b"Content-Length: 0\r\n\r\n")
    assert asked[1].endswith(b"Content-Length: 3\r\n\r\nq=1")


@pytest.mark.parametrize("path", ["/a[1]|b?c[]={d}^`", "/%c3%a9?x=%e9", "/100%?a=5%", "/a?b=/c?d'"])
def test_an_address_is_spelled_alike_on_a_new_and_an_open_connection(path):
    with serving(lambda peer, path: peer.sendall(page(path))) as (get, peers):
        first, second = get(path).data, get(path).data
    assert first == second and not set(first) & set(b"[]{}|") and len(peers) == 1


def test_a_connection_that_the_site_has_closed_is_not_used_again():
    closed = threading.Event()

    def answer(peer, path):
        peer.sendall(page(path))
        peer.shutdown(socket.SHUT_WR)
        closed.set()

    with serving(answer) as (get, peers):
        assert get("/a").data == b"/a" and closed.wait(10)
        assert get("/b").data == b"/b" and len(peers) == 2
