"""The reader's own end: pickled calls on standard input, and their results on standard output."""

import faulthandler
import os
import pickle
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any

from frontier.garbage import starting_up
from frontier.relevance import chinese

LONGEST_CALL = 60  # seconds; the largest page that is downloaded takes a few


def serve() -> None:
    calls, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    answer: tuple[Any, Exception | None] = (None, None)  # a greeting, by which a failure to start is told from a crash
    while True:
        answers.write(pickle.dumps(answer, pickle.HIGHEST_PROTOCOL))
        answers.flush()
        faulthandler.cancel_dump_traceback_later()
        function, arguments = pickle.load(calls)
        faulthandler.dump_traceback_later(LONGEST_CALL, exit=True)
        try:
            answer = (function(*arguments), None)
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = (None, error)


if __name__ == "__main__":
    chinese.choose(sys.argv[1])
    with starting_up():
        import_module("frontier.reading.study")
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # its parent has ended
        serve()
    os._exit(0)
