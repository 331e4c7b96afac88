"""A call that crashes the reader process, which can import this module without Django."""

import os
import signal


def kill_own_process(*arguments):
    os.kill(os.getpid(), signal.SIGKILL)
