"""The reader's own end: pickled calls on standard input, and their results on standard output."""

import os
import pickle
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

from frontier.startup import starting_up


def serve(calls: IO[bytes], answers: IO[bytes]) -> None:
    answer: tuple[Any, Exception | None] = (None, None)  # a greeting, by which a failure to start is told from a crash
    while True:
        answers.write(pickle.dumps(answer, pickle.HIGHEST_PROTOCOL))
        answers.flush()
        function, arguments = pickle.load(calls)
        try:
            answer = (function(*arguments), None)
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = (None, error)


if __name__ == "__main__":
    to_parent = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever a library prints must not pass for an answer
    with starting_up():
        import_module("extraction.article.reader")
        import_module("frontier.reading.trees")
        import_module("frontier.relevance.chinese").choose(*sys.argv[1:])
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # its parent has ended
        serve(sys.stdin.buffer, to_parent)
    os._exit(0)
