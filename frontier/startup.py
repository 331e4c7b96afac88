"""How a command and the processes that it starts are set up. They make many objects and few cycles, on many threads."""

import atexit
import ctypes
import gc
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

YOUNG_OBJECTS = 50_000  # between two collections; at the default of 700, every page causes several
YOUNG_COLLECTIONS = 50  # between two looks at their survivors, which are mostly a slice's frontier
M_ARENA_MAX = -8  # in glibc's malloc.h


@contextmanager
def starting_up() -> Iterator[None]:
    """What is imported here lives for ever, so the collector need not look at it, now or later."""
    atexit.register(gc.freeze)  # nor at anything on the way out
    _share_heaps()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, YOUNG_COLLECTIONS)
        gc.enable()


def _share_heaps() -> None:
    """glibc gives threads heaps of their own, and each would keep the memory of the largest page that it has read."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def wake_gently() -> None:
    """Or a woken thread takes the core from the one that woke it, only to wait for that one's GIL.

    For processes that crawl, and what they start. A web server would answer later for it.
    """
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox may forbid it
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
