"""CPU time for one request of a 47 KB page on loopback, beside a plain requests Session.

Run: python tests/benchmarks/request_cost.py
"""

import sys
import time
from pathlib import Path

import requests

from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.recipe.requests import Fetch, Request

sys.path.insert(0, str(Path(__file__).parents[1]))
from sites.server import Reply, Site

PAGE = "<title>Books</title>" + "<p>A book.</p>" * 3360
TIMES, ROUNDS = 1000, 5


def cost(get, url):
    """The best round, in milliseconds of this thread's time, which leaves the server's out."""
    rounds = []
    for _ in range(ROUNDS):
        start = time.thread_time()
        for number in range(TIMES):
            get(f"{url}?page={number}")
        rounds.append((time.thread_time() - start) / TIMES * 1000)
    return min(rounds)


def main():
    with Site({"/": PAGE, "/in": Reply("", headers={"Set-Cookie": "sid=1"})}) as site:
        client, session = Fetcher(Fetch(), [site.url()]), requests.Session()
        ways = {"requests.Session": session.get, "PagePluck": lambda url: client.send(Request(url))}
        for label in ("no cookies", "one cookie"):
            for name, get in ways.items():
                print(f"{name:18}{label:12}{cost(get, site.url()):.2f} ms")
                get(site.url("/in"))


if __name__ == "__main__":
    main()
