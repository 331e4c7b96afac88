"""Reasons: a stable code plus parameters, put into words only for display.

TOO_DEEP = define("too-deep", gettext_noop("It lies more than %(limit)s links from a seed."))
str(TOO_DEEP(limit=3))
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

Parameter = str | int | float
SENTENCES: dict[str, str] = {}


def gettext_noop(sentence: str) -> str:
    """Mark a sentence for translation. Django's own marker needs Django to be configured."""
    return sentence


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    params: Mapping[str, Parameter] = field(default_factory=dict, hash=False)

    def words(self, translate: Callable[[str], str] = str) -> str:
        """The sentence, or the bare code if the module that defined it is no longer loaded."""
        return translate(SENTENCES[self.code]) % self.params if self.code in SENTENCES else self.code

    def __str__(self) -> str:
        return self.words()


@dataclass(frozen=True, slots=True)
class Cause:
    """A kind of reason. Call it with the parameters that its sentence names."""

    code: str

    def __call__(self, **params: Parameter) -> Reason:
        return Reason(self.code, params)


def define(code: str, sentence: str) -> Cause:
    if SENTENCES.setdefault(code, sentence) != sentence:
        raise ValueError(f"The reason code {code!r} is already taken.")
    return Cause(code)


class RefusedError(ValueError):
    """Input that cannot be used, and why."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
