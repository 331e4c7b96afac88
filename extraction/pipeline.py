"""The four stages of extraction: acquire the tags, resolve their values, analyse the URLs, store them in order."""

from collections.abc import Collection
from functools import lru_cache, partial

from w3lib.encoding import html_to_unicode

from extraction import elements, metadata
from extraction.characters import attribute_value
from extraction.lazy import LazyLink, Lookups, SkimmedLink
from extraction.lexer import SKIMMED, Lexer, Token
from extraction.memo import Memo, Room
from extraction.profile import DEFAULT, Profile
from extraction.reading import Source, finders_by_element, run_hooks, wanted_elements
from extraction.reasons import define, gettext_noop
from extraction.report import Kind, Link, Rejection, Report
from extraction.resolving import directory_of, resolve
from extraction.validation import UNSUPPORTED_SCHEME
from extraction.verdicts import USUAL_VALUE, Directory, Verdict, judge, usable_base

MAX_PAGE_BYTES = 10 * 2**20
PAGE_TOO_LARGE = define("page-too-large", gettext_noop("The page is larger than %(limit)s MiB, so it was not read."))


def extract(
    body: bytes,
    url: str,
    content_type: str = "",
    *,
    kinds: Collection[str] | None = None,
    profile: Profile = DEFAULT,
) -> Report:
    """The links of the page that was served from `url`: all of them, or only those of some `kinds`.

    No bytes make it raise. A page over MAX_PAGE_BYTES is not read, and its report has a `refusal`.
    """
    if len(body) > MAX_PAGE_BYTES:
        return Report(refusal=PAGE_TOO_LARGE(limit=MAX_PAGE_BYTES // 2**20))
    url = resolve(url, "") or ""
    encoding, html = html_to_unicode(content_type, body, url=url or None)
    return _pipeline(profile, None if kinds is None else frozenset(kinds)).run(html, url, encoding)


class Pipeline:
    """A profile made ready for some kinds. It remembers tags, values and keys, which a site's pages repeat."""

    def __init__(self, profile: Profile, kinds: frozenset[str] | None) -> None:
        hooks = [hook for hook in profile.hooks if hook.serves(kinds)]
        self._profile = profile
        self._run_hooks = partial(run_hooks, finders_by_element(hooks), kinds)
        self._lexer = Lexer(
            wanted_elements(hooks),
            nested_comments=profile.nested_comments,
            skim=[hook for hook in hooks if "a" in hook.elements] == [elements.anchor],
        )
        self._forget()

    def _forget(self) -> None:
        self._room = Room()
        self._tags = Memo(self._run_hooks, _size, self._room)
        self._keys = Memo(self._profile.key, len, self._room)
        self._directories = Memo(self._enter, lambda place: len(place[0]), self._room)

    def run(self, html: str, url: str, encoding: str) -> Report:
        if self._room.left <= 0:
            self._forget()
        tokens = self._lexer.tokens(html)
        about = metadata.Metadata([self._tags[token[:3]][0] for token in tokens if token[0] in metadata.ELEMENTS])
        base = _base(about.base, url, encoding)
        links, rejected = self._sort(tokens, html, base, encoding)
        return Report(
            links=links,
            rejected=rejected,
            title=about.title,
            encoding=encoding,
            language=about.language,
            description=about.description,
            keywords=about.keywords,
            robots=about.robots,
            base=base,
            html=html,
        )

    def _sort(self, tokens: list[Token], html: str, base: str, encoding: str) -> tuple[list[Link], list[Rejection]]:
        links: list[Link] = []
        rejected: list[Rejection] = []
        profile, lookups = self._profile, Lookups(html, self._tags, self._keys)
        directory, shared = self._directories[directory_of(base), encoding]
        own = Memo(partial(judge, base, encoding, profile), len, Room())
        origin, longest_usual = directory.origin, 0 if profile.rules else directory.longest_usual

        def accepted(raw: str, kind: str, element: str, attribute: str, offset: int) -> str:
            """The value's URL; or "", once its rejection is recorded."""
            url, fault = own["#"] if raw[:1] == "#" else shared[raw] or own[raw]
            if reason := fault or (profile.rules and profile.apply_rules(url, kind)):
                filtered = fault is None or fault.code == UNSUPPORTED_SCHEME.code
                rejected.append(Rejection(raw, url or None, kind, element, attribute, reason, offset, filtered))
                return ""
            return url

        for name, source, content, offset in tokens:
            if name is SKIMMED:
                raw = attribute_value(source) if "&" in source else source
                # Most links end here, so this is `Directory.judge` without the calls.
                if len(raw) < longest_usual and (usual := USUAL_VALUE.match(raw)):
                    links.append(SkimmedLink((usual[1] or origin) + (usual[2] or "/"), source, offset, lookups))
                elif url := accepted(attribute_value(source), Kind.PAGE, "a", "href", offset):
                    links.append(SkimmedLink(url, source, offset, lookups))
                continue
            for written in self._tags[name, source, content][1]:
                if url := accepted(written.raw, written.kind, name, written.attribute, offset):
                    links.append(LazyLink(url, name, written, offset, lookups))
        return links, rejected

    def _enter(self, place: tuple[str, str]) -> tuple[Directory, Memo[str, Verdict | None]]:
        url, encoding = place
        directory = Directory(url, encoding, self._profile)
        return directory, Memo(directory.judge, lambda raw: 2 * len(raw) + len(url), self._room)


_pipeline = lru_cache(maxsize=8)(Pipeline)


def _base(href: str, url: str, encoding: str) -> str:
    base = resolve(href, url, encoding) if href else url
    return usable_base(base if base and not base.startswith(("data:", "javascript:")) else url)


def _size(source: Source) -> int:
    """Twice the source, for what is read from it."""
    return 2 * (len(source[1]) + len(source[2]))
