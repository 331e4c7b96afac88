"""Everything about extraction that a user can change."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from extraction.elements import HOOKS
from extraction.equivalence import EQUIVALENCES, Equivalence, key_of
from extraction.filters import Rule
from extraction.hooks import Hook
from extraction.reasons import Reason
from extraction.report import Kind
from extraction.resolving import resolve
from extraction.validation import UNRESOLVABLE, UNSUPPORTED_SCHEME, VALIDATORS, Validator

# Keeps a reason short when what stands before the colon is not really a scheme.
_LONGEST_SCHEME = 40


@dataclass(frozen=True, slots=True)
class Scheme:
    """A scheme whose links are accepted, and what they must pass. The default validators expect a host."""

    name: str
    validators: Sequence[Validator] = VALIDATORS


@dataclass(frozen=True, eq=False)
class Profile:
    """Make one and keep it: what has been worked out for a profile is remembered from page to page."""

    hooks: Sequence[Hook] = HOOKS
    rules: Sequence[Rule] = ()
    schemes: Sequence[Scheme] = (Scheme("http"), Scheme("https"))
    # The names of the equivalences that are switched off.
    keep_apart: Collection[str] = ()
    nested_comments: bool = False

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.keep_apart) - set(EQUIVALENCES)):
            raise ValueError(f"There is no equivalence {unknown[0]!r}. Choose from: {', '.join(EQUIVALENCES)}.")

    def key(self, url: str) -> str:
        """An absolute URL's key. It looks like a URL, and its own key is itself."""
        return key_of(url, self._equivalences)

    def check(self, url: str, kind: str = Kind.PAGE) -> Reason | None:
        """Why this absolute URL would be turned away, if it would."""
        resolved = resolve(url, "")
        if resolved is None:
            return UNRESOLVABLE()
        return self.validate(resolved) or self.apply_rules(resolved, kind)

    def validate(self, resolved: str) -> Reason | None:
        scheme = resolved[: resolved.find(":")]
        if scheme not in self._validators:
            return UNSUPPORTED_SCHEME(scheme=scheme[:_LONGEST_SCHEME])
        for validator in self._validators[scheme]:
            if reason := validator(resolved):
                return reason
        return None

    def apply_rules(self, resolved: str, kind: str) -> Reason | None:
        for rule in self.rules:
            if reason := rule(resolved, kind):
                return reason
        return None

    @cached_property
    def has_usual_schemes(self) -> bool:
        """Whether http and https are accepted with the validators that ship."""
        return self._validators.get("http") is self._validators.get("https") is VALIDATORS

    @cached_property
    def _equivalences(self) -> list[Equivalence]:
        return [equivalence for name, equivalence in EQUIVALENCES.items() if name not in self.keep_apart]

    @cached_property
    def _validators(self) -> dict[str, Sequence[Validator]]:
        return {scheme.name.lower(): scheme.validators for scheme in self.schemes}


DEFAULT = Profile()
