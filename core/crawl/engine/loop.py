"""The engine's loop. It alone touches the frontier, the throttles and the run store."""

import threading
import time
from collections.abc import Callable
from functools import partial

from pagepluck.core.crawl.engine.event_queue import Inbox
from pagepluck.core.crawl.engine.frontier import Frontier
from pagepluck.core.crawl.engine.pause_policy import Halt, PauseMode, PausePolicy
from pagepluck.core.crawl.engine.render_policy import RenderPolicy
from pagepluck.core.crawl.engine.result_recorder import RunRecorder
from pagepluck.core.crawl.engine.scheduler import Scheduler
from pagepluck.core.crawl.scraper.scraper import Scraper, fault_of
from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.task_types import Executor, Fault, Task, TaskReport
from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import RobotsRules
from pagepluck.core.inputs import start_requests

TICK = 0.1
"""Seconds between commits, and between calls of `on_tick`."""


class EngineControls:
    """Pause and Stop, for other threads to call."""

    def __init__(self) -> None:
        self.paused = False
        self.stopped = threading.Event()
        self.inbox = Inbox()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.inbox.post(None)

    def stop(self) -> None:
        self.stopped.set()
        self.inbox.post(None)


class Engine:
    """Hands due tasks to an executor, and records what it reports."""

    def __init__(
        self,
        store: RunStore,
        scraper: Scraper,
        controls: EngineControls,
        max_pages: int | None,
        pause_mode: PauseMode,
    ) -> None:
        recipe = scraper.recipe
        self.controls = controls
        self.recorder = RunRecorder(store, recipe, max_pages)
        self.frontier = Frontier(recipe.fetch)
        self.missing_secret: tuple[str, str] | None = None
        self.problem: str | None = None
        """Why the run could not go on."""
        self.halt: Halt | None = None
        self._store = store
        self._pause_policy = PausePolicy(store, recipe, pause_mode)
        self._client = scraper.client
        self._render_policy = RenderPolicy()
        self._inbox = controls.inbox
        starts = partial(start_requests, scraper.client, recipe, controls.stopped, store.start_addresses())
        self.scheduler = Scheduler(
            store, self.recorder, self.frontier, self._inbox, recipe, starts, max_pages
        )

    def crawl(self, executor: Executor, on_tick: Callable[[], None]) -> bool:
        """Crawl until nothing is left, and return True, or until stopped. `executor` reports to the inbox."""
        tick = 0.0
        while not self.controls.stopped.is_set() and self.problem is None:
            more = self.scheduler.fill()
            if not (more or self.frontier.size or self._inbox.pending_calls):
                if self.recorder.review():
                    continue
                self.recorder.commit()
                return True
            now = time.monotonic()
            wake = tick if self.controls.paused else self._dispatch(executor, now)
            if now >= tick:
                self.recorder.commit()
                on_tick()
                tick = now + TICK
            for report in self._inbox.reports(0 if more else min(wake, tick) - time.monotonic()):
                self._receive(report)
        self.recorder.commit()
        return False

    def _dispatch(self, executor: Executor, now: float) -> float:
        due, wake = self.frontier.due(now)
        tasks = []
        for task, allowed in due:
            host = self.frontier.host(task)
            if host.needs_robots:
                self._inbox.start(partial(self._read_robots, task), partial(self._apply_robots, task))
            elif host.robots and not allowed:
                self._inbox.post([TaskReport(task.id, fault=Fault(host.robots.refusal(task.request.url)))])
            else:
                self._render_policy.prepare(task)
                self.recorder.begin(task)
                tasks.append(task)
        if tasks:
            executor.submit(tasks, self.recorder.waiting)
        return wake

    def _read_robots(self, task: Task) -> RobotsRules | Fault:
        try:
            return self._client.robots.rules_for(task.request.url, self.controls.stopped)
        except PluckError as error:
            return fault_of(error, task)

    def _apply_robots(self, task: Task, robots: RobotsRules | Fault) -> None:
        if isinstance(robots, Fault):
            self._receive(TaskReport(task.id, fault=robots))
        else:
            self.frontier.host(task).obey(robots)
            self.frontier.put_back(task)

    def _receive(self, report: TaskReport) -> None:
        task = self.frontier.running[report.task]
        if (reviewed := self._render_policy.review(task, report)) is None:
            self.frontier.put_back(task)
            return
        report, fault = reviewed, reviewed.fault
        if report.batch:
            fault = self.recorder.keep(task, report.batch) or fault
        # After Stop, a fault may only be the cancelled request's. It stays in the queue for the next time.
        if not report.last or (fault and (self.halt or self.controls.stopped.is_set())):
            return
        if fault and not fault.is_transient and self.recorder.lists.may_have_ended(task, fault):
            fault = None
        self._pause_policy.note(task, fault)
        if fault and fault.missing_secret:
            self.missing_secret = fault.missing_secret
        if fault and fault.fatal:
            self.problem = fault.reason
            self._halt(task, fault)
            return
        if fault and self._schedule_retry(task, fault):
            return
        if fault and fault.is_transient and self.recorder.lists.may_have_ended(task, fault):
            fault = None
        if self._pause_policy.halts(task, fault, site_has_answered=self.frontier.host(task).has_answered):
            self._halt(task, fault)
        else:
            answered = fault is None or (fault.status is not None and not (fault.retry or fault.block_kind))
            self.frontier.end(task, time.monotonic(), answered=answered)
            self.recorder.finish(task, fault.reason if fault else None)
            self.scheduler.ended(task)

    def _halt(self, task: Task, fault: Fault | None) -> None:
        if fault and fault.block_kind:
            self.halt = Halt(fault.block_kind, task.request, fault.heading)
            self.problem = self.problem or str(self.halt)
            self._store.set_facts(halted=task.chain)

    def _schedule_retry(self, task: Task, fault: Fault) -> bool:
        safe = not (fault.ours and task.request.once)
        return (fault.retry or fault.unsent) and safe and self.frontier.retry(task, time.monotonic(), fault)
