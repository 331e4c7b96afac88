"""The four stages of extraction: acquire the tags, resolve their values, analyse the URLs, store them in order."""

from collections.abc import Collection
from functools import lru_cache

from w3lib.encoding import html_to_unicode

from extraction import metadata
from extraction.attributes import read_attributes
from extraction.hooks import Finder, Tag
from extraction.lexer import Lexer, Token
from extraction.memo import Memo
from extraction.profile import DEFAULT, Profile
from extraction.reasons import Reason, define, gettext_noop
from extraction.report import Link, Rejection, Report
from extraction.resolving import directory_of, needs_whole_base, resolve
from extraction.validation import UNRESOLVABLE, UNSUPPORTED_SCHEME

MAX_PAGE_BYTES = 10 * 2**20
PAGE_TOO_LARGE = define("page-too-large", gettext_noop("The page is larger than %(limit)s MiB, so it was not read."))

# The fields of a Link that its tag decides: kind, element, attribute, text, raw, rel, hreflang, charset.
Written = tuple[str, str, str, str, str, frozenset[str], str, str]
# A value's URL ("" if it has none), its key, and what is wrong with it.
Verdict = tuple[str, str, Reason | None]

_NO_REL: frozenset[str] = frozenset()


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
    """A profile made ready for some kinds. It remembers tags and values, since a site's pages repeat most of both."""

    def __init__(self, profile: Profile, kinds: frozenset[str] | None) -> None:
        self._profile = profile
        self._kinds = kinds
        self._finders: dict[str, list[Finder]] = {}
        for hook in profile.hooks:
            for element in hook.elements if hook.serves(kinds) else ():
                self._finders.setdefault(element, []).append(hook.find)
        self._lexer = Lexer(metadata.ELEMENTS.union(self._finders), nested_comments=profile.nested_comments)
        self._written = Memo(self._run_hooks)
        self._verdicts = Memo(self._judge_in_directory)

    def run(self, html: str, url: str, encoding: str) -> Report:
        tokens = list(self._lexer.tokens(html))
        about = metadata.Metadata(token for token in tokens if token[0] in metadata.ELEMENTS)
        base = resolve(about.base, url, encoding) if about.base else url
        if not base or base.startswith(("data:", "javascript:")):
            base = url
        links, rejected = self._sort(tokens, base, encoding)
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

    def _sort(self, tokens: list[Token], base: str, encoding: str) -> tuple[list[Link], list[Rejection]]:
        links: list[Link] = []
        rejected: list[Rejection] = []
        directory, has_rules = directory_of(base), bool(self._profile.rules)
        for name, source, content, offset in tokens:
            for kind, element, attribute, text, raw, rel, hreflang, charset in self._written[name, source, content]:
                url, key, fault = self._verdicts[raw, directory, encoding] or self._judge(raw, base, encoding)
                reason = fault or (self._profile.apply_rules(url, kind) if has_rules else None)
                if reason is None:
                    fields = url, key, kind, element, attribute, text, raw, rel, hreflang, charset, offset
                    links.append(tuple.__new__(Link, fields))  # Half the cost of Link(...), on the hottest line.
                else:
                    filtered = fault is None or fault.code == UNSUPPORTED_SCHEME.code
                    rejected.append(
                        Rejection(raw, url or None, kind, element, attribute, reason, offset, filtered, text)
                    )
        return links, rejected

    def _run_hooks(self, name: str, source: str, content: str) -> list[Written]:
        attributes = read_attributes(source)
        tag = Tag(name, attributes, content)
        rel = frozenset(attributes["rel"].lower().split()) if "rel" in attributes else _NO_REL
        hreflang, charset = attributes.get("hreflang", ""), attributes.get("charset", "")
        written = []
        for find in self._finders.get(name, ()):
            for _, attribute, kind, text, value in find(tag):
                if self._kinds is None or kind in self._kinds:
                    raw = attributes[attribute] if value is None else value
                    written.append((kind, name, attribute, text, raw, rel, hreflang, charset))
        return written

    def _judge_in_directory(self, raw: str, directory: str, encoding: str) -> Verdict | None:
        """The verdict that holds on every page of a directory, if one does."""
        return None if needs_whole_base(raw) else self._judge(raw, directory, encoding)

    def _judge(self, raw: str, base: str, encoding: str) -> Verdict:
        url = resolve(raw, base, encoding)
        if url is None:
            return "", "", UNRESOLVABLE()
        fault = self._profile.validate(url)
        return url, "" if fault else self._profile.key(url), fault


_pipeline = lru_cache(maxsize=8)(Pipeline)
