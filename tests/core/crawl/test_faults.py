import random
import subprocess
import sys
import threading
import time
import zlib
from itertools import count, repeat

import pytest

from pagepluck.core.crawl.engine.throttle import HostThrottle
from pagepluck.core.crawl.executors.processes import WorkerProcess
from pagepluck.core.crawl.runner import Run
from pagepluck.core.crawl.store import past_runs
from pagepluck.core.crawl.task_types import Fault
from pagepluck.core.recipe.requests import Fetch, Pair, Send
from sites.catalogue import QUICK, all_rows, catalogue, detail_recipe, list_recipe, listing
from sites.saved import saved_rows
from sites.server import RESET, Reply, Site, redirect

CUT = Reply([b"<h1>Cut"], headers={"Content-Length": "500"})


def command(recipe, output, *options, prelude=""):
    """`pagepluck run`, with short waits between retries."""
    recipe.save(output.with_suffix(".toml"))
    imports = "import pagepluck.core.crawl.engine.throttle as pace, pagepluck.core.cli as cli"
    script = f"{prelude}{imports}; pace.FIRST_WAIT = 0.002; exit(cli.main())"
    return [sys.executable, "-c", script, "run", output.with_suffix(".toml"), "-o", output, *options]


@pytest.mark.parametrize("fault", [RESET, CUT, Reply("", 500), Reply("", 429)])
def test_a_passing_fault_is_retried(site, crawl, fault):
    answers = iter([fault, fault, listing("ab")])
    site.routes["/list/1"] = lambda _: next(answers)
    assert crawl(list_recipe(site))[0] == [("a",), ("b",)]


def test_a_lasting_fault_gets_the_recipes_retries_and_no_more(site, crawl):
    site.routes["/list/1"] = Reply("", 500)
    assert "500" in crawl(list_recipe(site, fetch=QUICK.but(retries=2)))[1].failures[0].reason
    assert len(site.log) == 3


def test_retry_after_holds_back_the_whole_site(site, crawl):
    times = []
    busy = Reply("", 429, {"Retry-After": "1"})
    site.routes["*"] = lambda _: times.append(time.monotonic()) or (busy if len(times) == 1 else listing("a"))
    crawl(list_recipe(site, "/list/[1-3]", fetch=QUICK.but(connections=1)))
    assert len(times) == 4
    assert times[1] - times[0] >= 1


def test_a_site_that_has_worked_for_long_is_waited_for_through_an_outage():
    host, down = HostThrottle(Fetch()), Fault("", unsent=True)
    host.answered(0, 1)
    host.answered(3600, 1)
    assert all(host.failed(3600 + 30 * tries, tries, down) is not None for tries in range(1, 59))
    assert host.failed(3600 + 1801, 60, down) is None


def test_a_post_that_may_change_something_is_repeated_only_when_asked(site, crawl):
    site.routes["/list/1"] = Reply("", 500)
    recipe = list_recipe(site, fetch=QUICK.but(send=Send(fields=(Pair("order", "1"),))))
    assert crawl(recipe)[1].failures
    assert len(site.log) == 1
    site.routes["/list/1"] = listing("a")
    assert crawl(recipe, resume=True)[0] == [("a",)]


def test_such_a_post_is_not_sent_again_after_a_stop(site, crawl, output):
    site.routes["/list/1"] = lambda _: site.closing.wait() and ""
    job = Run(list_recipe(site, fetch=QUICK.but(send=Send(fields=(Pair("order", "1"),)))), output)
    job.execute(lambda _: site.log and job.stop())
    assert "not sent again" in crawl(job.recipe, resume=True)[1].failures[0].reason
    assert len(site.log) == 1


def test_robots_txt_is_obeyed_with_its_delay_and_what_it_blocks_is_reported(site, crawl):
    rules = Reply("User-agent: *\nDisallow: /item/n1x1\nCrawl-delay: 0.3", content_type="text/plain")
    site.routes |= catalogue(1) | {"/robots.txt": rules}
    rows, summary = crawl(detail_recipe(site, fetch=QUICK.but(robots=True)))
    assert [about for _, about in rows] == ["About n1x0", None, "About n1x2"]
    assert "robots.txt" in summary.failures[0].reason
    assert (site.hits("/robots.txt"), site.hits("/item/n1x1")) == (1, 0)
    assert summary.seconds >= 0.6


def test_no_more_connections_are_used_than_allowed(site, crawl):
    now, seen = set(), []

    def page(request):
        now.add(request.target)
        time.sleep(0.02)
        seen.append(len(now))
        now.remove(request.target)
        return listing("a")

    site.routes["*"] = page
    crawl(list_recipe(site, "/list/[1-20]", fetch=QUICK.but(connections=3)))
    assert 1 < max(seen) <= 3


def test_a_worker_that_dies_costs_a_retry_and_cookies_reach_every_process(site, output, monkeypatch):
    routes, killed, cookies, given, take = catalogue(1, 40), [], [], {}, WorkerProcess.take

    def note_and_take(worker, tasks):
        given.update({task.request.url: worker for task in tasks})
        return take(worker, tasks)

    monkeypatch.setattr(WorkerProcess, "take", note_and_take)

    def item(seen):
        if not killed and (worker := given.get(site.url(seen.path))):
            killed.append(worker)
            worker.process.kill()
        time.sleep(0 if killed else 0.5)
        cookies.append(seen.headers["Cookie"])
        return routes[seen.path]

    site.routes |= {"*": item, "/list/1": Reply(routes["/list/1"], headers={"Set-Cookie": "a=1; Path=/"})}
    assert Run(detail_recipe(site, fetch=QUICK.but(connections=2)), output, workers=2).execute().complete
    assert saved_rows(output) == all_rows(1, 40)
    assert killed
    assert set(cookies) == {"a=1"}


def test_2000_pages_with_a_fifth_failing_and_ten_kills_give_the_rows_of_a_clean_run(output):
    routes, tries, rng = catalogue(100, 19), {}, random.Random(4)
    moments, served, kill = sorted(rng.sample(range(1900), 10)), count(), threading.Event()

    def answer(seen):
        if moments and next(served) >= moments[0]:
            kill.set()
        luck = random.Random(f"{seen.path} {next(tries.setdefault(seen.path, count()))}")
        if luck.random() >= 0.2:
            return routes[seen.path]
        fault = luck.choice([RESET, CUT, Reply("", 500), Reply("", 429, {"Retry-After": "0"}), None])
        return fault or (site.closing.wait(2) and RESET) or RESET

    with Site({"*": answer}) as site:
        recipe = detail_recipe(site, fetch=QUICK.but(connections=32, timeout=0.5, retries=10))
        while moments:
            with subprocess.Popen(command(recipe, output, "--resume")) as process:
                assert kill.wait(100)
                time.sleep(rng.random() / 20)
                process.kill()
            del moments[0]
            kill.clear()
        assert subprocess.run(command(recipe, output, "--resume")).returncode == 0
    assert saved_rows(output) == all_rows(100, 19)
    assert len(past_runs.past_runs()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_oversized_bomb_looping_and_endless_pages_fail_under_a_memory_cap(site, output):
    packer, block = zlib.compressobj(1, wbits=31), b" " * 2**20
    first, again = (packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    site.routes |= catalogue(1) | {
        "/list/1": listing(["large", "bomb", "loop", "endless", "drip", "n1x0"]),
        "/item/large": Reply(repeat(block, 1000), headers={"Content-Length": str(1000 * 2**20)}),
        "/item/bomb": Reply(first + again * 2000, headers={"Content-Encoding": "gzip"}),
        "/item/loop": redirect("/item/loop"),
        "/item/endless": Reply(repeat(block)),
        "/item/drip": Reply(time.sleep(0.1) or b" " for _ in count()),
    }
    recipe = detail_recipe(site, fetch=QUICK.but(timeout=5, retries=0))
    cap = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2); "
    done = subprocess.run(command(recipe, output, prelude=cap), capture_output=True, text=True)
    assert done.returncode == 1
    assert saved_rows(output)[-1] == ("n1x0", "About n1x0")
    assert [done.stderr.count(words) for words in ("larger than 50 MB", "redirects more", "within 5 s")] == [
        3,
        1,
        1,
    ]
