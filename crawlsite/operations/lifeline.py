"""Both ends of starting a cluster in a process group of its own, tied to its supervisor by a socket."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import uuid
from contextlib import suppress

import django

from frontier.startup import starting_up, wake_gently

GRACE_SECONDS = 3  # a slice hands over within one; a task that takes longer is run again later
START_SECONDS = 60  # about one is needed, unless the machine is swapping
NICENESS = 10  # where cores are short, the dashboard goes first
READY = b"!"


class ClusterProcess:
    """The supervisor's end."""

    def __init__(self, workers: int) -> None:
        self.name = uuid.uuid4().hex
        self._ready = False
        self._lifeline, far_end = socket.socketpair()
        with far_end:
            self._leader = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, self.name, str(workers), str(far_end.fileno())],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                start_new_session=True,
            )

    @property
    def pid(self) -> int:
        return self._leader.pid

    def wait_until_ready(self) -> bool:
        """False if the cluster ends, or hangs, while it loads."""
        self._lifeline.settimeout(START_SECONDS)
        with suppress(TimeoutError):
            self._ready = self._lifeline.recv(1) == READY
        return self._ready

    def is_running(self) -> bool:
        return self._leader.poll() is None

    def stop(self) -> None:
        """Returns when every process of the cluster has ended, which is when the far end closes."""
        if not self._ready:
            self._leader.kill()  # it has no work to hand over yet
        with self._lifeline, suppress(OSError):  # some systems refuse to shut down a socket whose peer has left
            self._lifeline.shutdown(socket.SHUT_WR)
            self._lifeline.settimeout(GRACE_SECONDS + 1)
            try:
                while self._lifeline.recv(1):
                    pass
            except TimeoutError:
                os.killpg(self.pid, signal.SIGKILL)
        self._leader.wait()


def lead_cluster(name: str, workers: str, lifeline: str) -> None:
    """The cluster's end."""
    os.nice(NICENESS)
    wake_gently()
    multiprocessing.set_start_method("fork")  # django-q2 forks, but makes its queues in the default manner
    with starting_up():
        django.setup()
        from crawlsite.operations.cluster import Cluster  # needs the apps to be loaded

    Cluster(name, int(workers), socket.socket(fileno=int(lifeline))).run()


if __name__ == "__main__":
    lead_cluster(*sys.argv[1:])
