"""The hooks for HTML's own elements."""

import re
from collections.abc import Iterator

from extraction.anchors import anchor_text, one_line
from extraction.grammar import SPACE
from extraction.hooks import Found, Tag, hook
from extraction.report import Kind

_KIND_BY_REL = {
    "next": Kind.PAGE,
    "prev": Kind.PAGE,
    "canonical": Kind.CANONICAL,
    "stylesheet": Kind.STYLE,
    "feed": Kind.FEED,
    "icon": Kind.IMAGE,
    "apple-touch-icon": Kind.IMAGE,
    "modulepreload": Kind.SCRIPT,
    "alternate": Kind.ALTERNATE,
}
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")

# The standard's "shared declarative refresh steps": a delay, a separator, an optional "url=", an optional quote.
_REFRESH = re.compile(
    rf"[{SPACE}]*+[0-9.]++(?=[{SPACE};,])[{SPACE}]*+[;,]?+[{SPACE}]*+(?:url[{SPACE}]*+=[{SPACE}]*+)?"
    r"""(?:'([^']*+)|"([^"]*+)|(.*))""",
    re.IGNORECASE | re.DOTALL,
)
# The standard's "parse a srcset attribute": an address runs to a space, and its descriptors to the next comma.
_SRCSET_CANDIDATE = re.compile(rf"([^{SPACE},][^{SPACE}]*+)(?:(?<=,)|(?>(?:[^,(]++|\([^)]*+)*))")


@hook("a", kinds=[Kind.PAGE])
def anchor(tag: Tag) -> Iterator[Found]:
    if "href" in tag.attributes:
        yield Found(tag, "href", Kind.PAGE, anchor_text(tag.content) or _label(tag))


@hook("area", "svg:a", kinds=[Kind.PAGE])
def region(tag: Tag) -> Iterator[Found]:
    """A clickable part of an image map or a drawing."""
    attribute = "xlink:href" if tag.name == "svg:a" and "href" not in tag.attributes else "href"
    if attribute in tag.attributes:
        yield Found(tag, attribute, Kind.PAGE, _label(tag) or anchor_text(tag.content))


@hook("frame", "iframe", kinds=[Kind.PAGE])
def frame(tag: Tag) -> Iterator[Found]:
    return _loaded(tag, "src", Kind.PAGE)


@hook("meta", kinds=[Kind.PAGE])
def refresh(tag: Tag) -> Iterator[Found]:
    if tag.attributes.get("http-equiv", "").lower() == "refresh":
        parts = _REFRESH.match(tag.attributes.get("content", ""))
        if parts and (address := parts[1] or parts[2] or parts[3]):
            yield Found(tag, "content", Kind.PAGE, value=address)


@hook("link", kinds=_KIND_BY_REL.values())
def related(tag: Tag) -> Iterator[Found]:
    """A `link`, whose kind its `rel` decides. Hints such as `preconnect` name nothing to read."""
    rel = tag.attributes.get("rel", "").lower().split()
    kind = next((kind for token, kind in _KIND_BY_REL.items() if token in rel), None)
    if kind is Kind.ALTERNATE and tag.attributes.get("type", "").strip().lower().startswith(_FEED_TYPES):
        kind = Kind.FEED
    if kind:
        yield from _loaded(tag, "href", kind)


@hook("img", "image", kinds=[Kind.IMAGE])
def image(tag: Tag) -> Iterator[Found]:
    """Browsers read `image` as `img`."""
    return _loaded(tag, "src", Kind.IMAGE)


@hook("img", "source", kinds=[Kind.IMAGE])
def srcset(tag: Tag) -> Iterator[Found]:
    for address in _SRCSET_CANDIDATE.findall(tag.attributes.get("srcset", "")):
        yield Found(tag, "srcset", Kind.IMAGE, value=address.rstrip(","))


@hook("video", kinds=[Kind.IMAGE])
def poster(tag: Tag) -> Iterator[Found]:
    """The still image shown before a video plays."""
    return _loaded(tag, "poster", Kind.IMAGE)


@hook("audio", "video", "source", "track", kinds=[Kind.MEDIA])
def media(tag: Tag) -> Iterator[Found]:
    return _loaded(tag, "src", Kind.MEDIA)


@hook("script", kinds=[Kind.SCRIPT])
def script(tag: Tag) -> Iterator[Found]:
    return _loaded(tag, "src", Kind.SCRIPT)


@hook("embed", "object", kinds=[Kind.OBJECT])
def embedded(tag: Tag) -> Iterator[Found]:
    return _loaded(tag, "data" if tag.name == "object" else "src", Kind.OBJECT)


@hook("form", kinds=[Kind.FORM])
def form(tag: Tag) -> Iterator[Found]:
    """Where a form is sent. It has a kind of its own so that nobody follows it as a page."""
    return _loaded(tag, "action", Kind.FORM)


def _loaded(tag: Tag, attribute: str, kind: Kind) -> Iterator[Found]:
    """An empty `src` loads nothing, whereas an empty `href` on an anchor leads to the page itself."""
    if tag.attributes.get(attribute):
        yield Found(tag, attribute, kind, _label(tag))


def _label(tag: Tag) -> str:
    attributes = tag.attributes
    return one_line(attributes.get("alt") or attributes.get("aria-label") or attributes.get("title") or "")


HOOKS = (anchor, region, frame, refresh, related, image, srcset, poster, media, script, embedded, form)
