"""Requests in flight, and the watchdog that cuts them off.

A socket's timeout starts again with every byte, so a server that drips can hold a request for ever.
Shutting the socket down from another thread ends it in any phase.
"""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import TypeVar

from extraction.reasons import Reason
from frontier.fetching.reasons import CANCELLED, TIMED_OUT
from frontier.fetching.response import FetchError

Result = TypeVar("Result")


class Flight:
    """One request. A response that was cut can look complete, so ask `cut_by` before trusting it."""

    def __init__(self, timeout: float) -> None:
        self.deadline = time.monotonic() + timeout
        self.cut_by: Reason | None = None
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._wake: Callable[[], None] = lambda: None

    @property
    def remaining(self) -> float:
        return self.deadline - time.monotonic()

    def watch(self, connection: socket.socket) -> None:
        """Hold a duplicate of the socket, because a TLS handshake takes the original's descriptor away."""
        self.release()
        with self._lock:
            self.check()
            self._socket = socket.socket(fileno=socket.dup(connection.fileno()))

    def release(self) -> None:
        with self._lock:
            if self._socket:
                self._socket.close()
                self._socket = None

    def wait_for(self, call: Callable[[], Result]) -> Result:
        """Run a call that cannot be interrupted, such as a look-up, and abandon it if the flight is cut."""
        outcomes: SimpleQueue[Result | Exception] = SimpleQueue()

        def run() -> None:
            try:
                outcomes.put(call())
            except Exception as error:
                outcomes.put(error)

        self._wake = lambda: outcomes.put(InterruptedError())
        self.check()
        threading.Thread(target=run, daemon=True).start()
        if isinstance(outcome := outcomes.get(), Exception):
            raise outcome
        return outcome

    def cut(self, reason: Reason) -> None:
        with self._lock:
            self.cut_by = self.cut_by or reason
            self._wake()
            if self._socket:
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)

    def check(self) -> None:
        if self.cut_by:
            raise FetchError(self.cut_by, transient=True)


class Watchdog:
    """One thread that cuts every flight at its deadline."""

    def __init__(self, timeout: float) -> None:
        self.timed_out = TIMED_OUT(seconds=f"{timeout:g}")
        self.closed = threading.Event()
        self._timeout = timeout
        self._flights: set[Flight] = set()
        threading.Thread(target=self._patrol, name="watchdog", daemon=True).start()

    @contextmanager
    def flight(self) -> Iterator[Flight]:
        flight = Flight(self._timeout)
        self._flights.add(flight)
        if self.closed.is_set():
            flight.cut(CANCELLED())
        try:
            yield flight
        finally:
            self._flights.discard(flight)
            flight.release()

    def close(self) -> None:
        self.closed.set()
        for flight in self._flights.copy():
            flight.cut(CANCELLED())

    def _patrol(self) -> None:
        # All flights get the same time, so none that starts during a nap is due before the nap ends.
        nap = self._timeout
        while not self.closed.wait(nap):
            nap = self._timeout
            for flight in self._flights.copy():
                if (remaining := flight.remaining) > 0:
                    nap = min(nap, remaining)
                else:
                    flight.cut(self.timed_out)
