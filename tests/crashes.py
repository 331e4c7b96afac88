"""Calls that crash the reader process, which can import this module without Django."""

import os
import signal

from frontier.reading.pages import read_page


def kill_own_process(*arguments):
    os.kill(os.getpid(), signal.SIGKILL)


def dies_over_page_3(markup, *arguments):
    return kill_own_process() if markup.url.endswith("/3") else read_page(markup, *arguments)
