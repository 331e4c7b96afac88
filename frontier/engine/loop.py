"""One thread runs all of a worker's slices, each whenever it has work. They end together."""

import math
import threading
import time
from collections.abc import Callable
from typing import Protocol

from frontier.engine.lifecycle.heartbeat import HeartbeatThread
from frontier.engine.limits import Limits
from frontier.models import Crawl
from frontier.storage.pragmas import scratch_in_memory

LOAD_SECONDS = 1.0  # over which the load is averaged

shutdown = threading.Event()  # set to make this process's slices commit and hand on at once


class Steppable(Protocol):
    """What the loop needs of a slice."""

    crawl: Crawl

    @property
    def held(self) -> int: ...

    @property
    def due_at(self) -> float: ...

    def awaits_answer_from(self, moment: float) -> bool: ...

    def step(self) -> bool: ...


class Loop:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.slices: list[Steppable] = []
        self.wake = threading.Event()  # set by a thread that has an answer for one of them
        self.deadline = math.inf  # on the monotonic clock
        self.load = 0.0  # the share of its time, lately, that the thread has not been waiting
        self._most_held = limits.most_held
        self._heartbeat = HeartbeatThread()

    @property
    def held(self) -> int:
        return sum(each.held for each in self.slices)

    @property
    def is_spent(self) -> bool:
        return time.monotonic() >= self.deadline

    @property
    def is_draining(self) -> bool:
        """Whether it is spent, but kept open by a request from before then."""
        return self.is_spent and any(each.awaits_answer_from(self.deadline) for each in self.slices)

    def add(self, new: Steppable) -> None:
        self._heartbeat.watch(new.crawl)
        self.slices.append(new)
        self.deadline = min(self.deadline, time.monotonic() + self.limits.slice_seconds)
        self._most_held = max(self._most_held, new.held)  # or it would never get past its start

    def end_soon(self) -> None:
        self.deadline = min(self.deadline, time.monotonic())

    def run(self, between_rounds: Callable[[], None] = lambda: None) -> None:
        with self._heartbeat, scratch_in_memory():
            while self.slices:
                began = time.monotonic()
                self.wake.clear()
                for each in list(self.slices):
                    if (each.due_at <= began or shutdown.is_set()) and not each.step():
                        self.slices.remove(each)
                self._heartbeat.note_round()
                if self.held > self._most_held:
                    self.end_soon()
                if self.slices:
                    between_rounds()
                    self._wait(worked=time.monotonic() - began)

    def _wait(self, worked: float) -> None:
        began = time.monotonic()
        self.wake.wait(min(each.due_at for each in self.slices) - began)
        waited = time.monotonic() - began
        self.load = (1 - (1 - self.load) * math.exp(-worked / LOAD_SECONDS)) * math.exp(-waited / LOAD_SECONDS)
