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
        yield (lambda path: fetcher.send_raw(Request(base + path))), peers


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
