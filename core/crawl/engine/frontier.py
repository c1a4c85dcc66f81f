"""The tasks that are next in line, and which of them may start now. The rest wait in the run store."""

import heapq
import math

from pagepluck.core.crawl.engine.throttle import HostThrottle
from pagepluck.core.crawl.task_types import Fault, Task
from pagepluck.core.document import WEB, origin_of
from pagepluck.core.recipe import Fetch

AT_ONCE = 64
"""Requests to all sites together, unless one site alone is allowed more."""
_HOSTS_REMEMBERED = 5000
_LOCAL_FILES = Fetch(delay=0, connections=16, robots=False)


class Frontier:
    """The queued and running tasks, by host."""

    def __init__(self, fetch: Fetch) -> None:
        self.running: dict[int, Task] = {}
        self.size = 0
        """Tasks that were added and have not ended, whether waiting or running."""
        self._fetch = fetch
        self._hosts: dict[str, HostThrottle] = {}
        self._queued: dict[str, HostThrottle] = {}
        self._later: list[tuple[float, int, Task]] = []
        self._tries: dict[int, int] = {}

    def host(self, task: Task) -> HostThrottle:
        """Return the throttle of a task's host."""
        origin = origin_of(task.request.url)
        if origin not in self._hosts:
            self._forget_idle_hosts()
            fetch = self._fetch if origin.startswith(WEB) else _LOCAL_FILES
            self._hosts[origin] = HostThrottle(fetch)
        return self._hosts[origin]

    def add(self, task: Task) -> None:
        self.size += 1
        host = self.host(task)
        # Pages of a list come one after another, so the next one goes first while connections could run dry.
        self._queue(task, first=task.is_later_page and len(host.queue) < 4 * host.connections)

    def due(self, now: float) -> tuple[list[tuple[Task, bool]], float]:
        """Return the tasks to start now, each with whether robots.txt allows it, and when more are due."""
        while self._later and self._later[0][0] <= now:
            self._queue(heapq.heappop(self._later)[2], first=True)
        wake = self._later[0][0] if self._later else math.inf
        room = max(AT_ONCE, self._fetch.connections) - len(self.running)
        tasks: list[tuple[Task, bool]] = []
        for origin, host in list(self._queued.items()) if room > 0 else ():
            while host.queue and host.has_room and host.opens <= now and len(tasks) < room:
                tasks.append(host.take(now))
            if not host.queue:
                del self._queued[origin]
            elif host.has_room and host.opens > now:
                wake = min(wake, host.opens)
            if len(tasks) == room:
                break
        self.running.update((task.id, task) for task, _ in tasks)
        return tasks, wake

    def is_backing_off(self, now: float) -> bool:
        """Whether nothing will happen for a while, because of faults rather than the recipe's delay."""
        if self.running or not self.size:
            return False
        return all(host.opens > now + host.delay + 1 for host in self._queued.values())

    def end(self, task: Task, now: float, *, answered: bool) -> None:
        """Remove a finished task, and tell its throttle if the site answered."""
        host = self._release(task)
        self.size -= 1
        tries = self._tries.pop(task.id, 0) + 1
        if answered:
            host.answered(now, tries)

    def retry(self, task: Task, now: float, fault: Fault) -> bool:
        """Queue a failed task for later, if it has tries left."""
        tries = self._tries[task.id] = self._tries.get(task.id, 0) + 1
        wait = self.host(task).failed(now, tries, fault)
        if wait is not None:
            self._release(task)
            heapq.heappush(self._later, (now + wait, task.id, task))
        return wait is not None

    def put_back(self, task: Task) -> None:
        """Return a task that was due but could not be done, at no cost in tries."""
        self._release(task)
        self._queue(task, first=True)

    def _release(self, task: Task) -> HostThrottle:
        del self.running[task.id]
        host = self.host(task)
        host.busy -= 1
        return host

    def _queue(self, task: Task, *, first: bool) -> None:
        host = self._queued[origin_of(task.request.url)] = self.host(task)
        (host.queue.appendleft if first else host.queue.append)(task)

    def _forget_idle_hosts(self) -> None:
        if len(self._hosts) > _HOSTS_REMEMBERED + self.size:
            self._hosts = {origin: host for origin, host in self._hosts.items() if host.busy or host.queue}
