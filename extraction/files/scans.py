"""The pages and pictures of one file whose text has to be recognised.

A reader asks for the text of each as it comes to it, so they are known by their order. A file is read once with none
of them known, which is quick, and then again for each, until none waits.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PIL.Image import Image

from extraction.files import limits, reasons
from extraction.files.runs import TextRun
from extraction.reasons import Reason, RefusedError

Recognised = list[TextRun] | Reason  # a picture's lines, measured in its own width, or why there are none


@dataclass
class Scans:
    known: list[Recognised] = field(default_factory=list)
    recognise: Callable[[Image], list[TextRun]] | None = None  # for the first that is not known, and no other
    met: int = 0
    icons: int = 0  # pictures that were passed over as too small
    _outcomes: list[Recognised | None] = field(default_factory=list)  # None while it waits

    @property
    def wanted(self) -> int:
        return min(self.met, limits.MOST_SCANS)

    @property
    def place(self) -> int:
        """To ask later about those that come from here on."""
        return len(self._outcomes)

    def text(self, draw: Callable[[], Image]) -> list[TextRun] | None:
        """Of the next picture, if that is known."""
        number, self.met = self.met, self.met + 1
        if number >= limits.MOST_SCANS:
            self.refuse(reasons.TOO_MANY_SCANS(limit=limits.MOST_SCANS))
            return None
        if number == len(self.known) and (recognise := self.recognise):
            self.recognise = None
            self.known.append(_recognised(draw, recognise))
        outcome = self.known[number] if number < len(self.known) else None
        self._outcomes.append(outcome)
        return [replace(run) for run in outcome] if isinstance(outcome, list) else None

    def refuse(self, reason: Reason) -> None:
        """Count a picture that need not wait to be turned down."""
        self._outcomes.append(reason)

    def gave_text(self) -> bool:
        return any(isinstance(outcome, list) and outcome for outcome in self._outcomes)

    def fault(self, since: int) -> Reason | None:
        outcomes: Sequence[Recognised | None] = self._outcomes[since:]
        if waiting := outcomes.count(None):
            return reasons.WAITING(pages=waiting)
        failures = [outcome for outcome in outcomes if isinstance(outcome, Reason)]
        if failures and (len(outcomes) == 1 or failures[-1].code == reasons.TOO_MANY_SCANS.code):
            return failures[-1]
        return reasons.PAGES_UNREAD(unread=len(failures), pages=len(outcomes)) if failures else None


def _recognised(draw: Callable[[], Image], recognise: Callable[[Image], list[TextRun]]) -> Recognised:
    try:
        picture = draw()
    except RefusedError as error:
        return error.reason
    except MemoryError:
        raise
    except Exception:  # each decoder has its own ways to stumble over damaged bytes
        return reasons.BAD_PICTURE()
    try:
        return recognise(picture)
    except Exception:  # OpenCV and ONNX Runtime have errors of their own, also for memory that is refused
        return reasons.NOT_RECOGNISED()
