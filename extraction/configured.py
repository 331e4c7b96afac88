"""The profile that Django's settings describe. Nothing else in this package needs Django."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from extraction.hooks import Hook
from extraction.profile import DEFAULT, Profile, Scheme


@cache
def configured_profile() -> Profile:
    hooks = _imported("CRAWLSITE_HOOKS", "a function decorated with @hook", lambda it: isinstance(it, Hook))
    rules = _imported("CRAWLSITE_RULES", "a function of a URL and a kind", callable)
    schemes = _imported("CRAWLSITE_SCHEMES", "a Scheme", lambda it: isinstance(it, Scheme))
    if not (hooks or rules or schemes or settings.CRAWLSITE_KEEP_APART or settings.CRAWLSITE_NESTED_COMMENTS):
        return DEFAULT
    try:
        return Profile(
            hooks=(*DEFAULT.hooks, *hooks),
            rules=(*DEFAULT.rules, *rules),
            schemes=(*DEFAULT.schemes, *schemes),
            keep_apart=frozenset(settings.CRAWLSITE_KEEP_APART),
            nested_comments=settings.CRAWLSITE_NESTED_COMMENTS,
        )
    except ValueError as error:
        raise ImproperlyConfigured(f"CRAWLSITE_KEEP_APART: {error}") from error


def _imported(setting: str, expected: str, fits: Callable[[object], bool]) -> list[Any]:
    imported = []
    for path in getattr(settings, setting):
        try:
            imported.append(import_string(path))
        except ImportError as error:
            raise ImproperlyConfigured(f"{setting} names {path!r}, which cannot be imported: {error}") from error
        if not fits(imported[-1]):
            raise ImproperlyConfigured(f"{setting} names {path!r}, which is not {expected}.")
    return imported
