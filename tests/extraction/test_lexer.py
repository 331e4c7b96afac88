import pytest

from extraction import Profile
from tests.extraction.pages import paths, report


@pytest.mark.parametrize(
    "html",
    [
        "<a href=/x>",
        "<A HREF = '/x'>",
        '<a title="a>b" href="/x">',
        '<a/href="/x"/>',
        '<a id="y"href=/x href="/no">',
        '<a HREF=/x href="/no">',
        '<a data-href="/no" hreflang="en" href="/x">',
        '<a title= href="/no" href="/x">',
        '<a href="\n/x\t ">',
        '<a href="&#47;&#x78;">',
        '<p title=\'<a href="/no">\'><a href="/x">',
        '<div class="a" <a href="/no"><a href="/x">',
        '</p title=">"<a href="/no"><a href="/x">',
        '< a href="/no"><a href="/x">',
        '<a href="/x"><a href="/no"',
        '<a href="/x"><a href="/no>',
        '<!-- <a href="/no"> --!><a href="/x">',
        '<!--><a href="/x">',
        '<!---><a href="/x">',
        '<a href="/x"><!-- <a href="/no">',
        '<?php <a href="/no"><a href="/x">',
        '<![CDATA[><a href="/x">]]>',
        '<script>"</scripts><a href="/no">"</SCRIPT ><a href="/x">',
        '<script><!-- <script></script><a href="/no"> --></script><a href="/x">',
        '<script><!-- </script><a href="/x">',
        '<script><!--><script></script><a href="/x">',
        '<style><a href="/no"></style><textarea><a href="/no"></textarea><title><a href="/no"></title><a href="/x">',
        '<a href="/x"><plaintext></plaintext><a href="/no">',
        '<noscript><a href="/x"></a></noscript><noembed><a href="/no"></noembed>',
        '<template><template></template><a href="/no"></template><a href="/x">',
        '<template><script></template></script><a href="/no"></template><a href="/x">',
        '</template><a href="/x">',
        '<svg><style/><title/></svg><a href="/x">',
        '<svg><![CDATA[><a href="/no">]]></svg><a href="/x">',
        '<div><svg><path></div><style><a href="/no"></style><a href="/x">',
        '<svg><foreignObject><style><a href="/no"></style><a href="/x"></foreignObject></svg>',
        '<title>T</title><frameset><frame src="/x"><a href="/no"><noframes><a href="/no"></noframes>',
        'text<frameset><frame src="/no"></frameset><a href="/x">',
        '<lin\N{KELVIN SIGN} rel=next href="/no"><a href="/x">',
    ],
)
@pytest.mark.parametrize("kinds", [None, {"page"}])
def test_markup_is_read_as_a_browser_reads_it(html, kinds):
    assert paths(html, kinds=kinds) == ["/x"]


def test_a_raw_value_is_what_the_dom_holds():
    assert report('<a href=" /a\r\nb\0&amp;&notit;&#128;">').links[0].raw == " /a\nb\ufffd&&notit;€"


def test_a_reference_with_thousands_of_digits_is_a_replacement_character():
    assert report(f'<a href="/&#{"9" * 5000};">').links[0].raw == "/\ufffd"


def test_an_offset_points_at_the_element():
    found = report('中文 <a href="/x">x</a><IMG src=y><iframe src=z></iframe>')
    assert [found.html[link.offset :][:4] for link in found.links] == ["<a h", "<IMG", "<ifr"]


def test_comments_nest_only_on_request():
    html = '<!-- <!-- inner --> <a href="/outer"> --> <a href="/x">'
    assert paths(html) == ["/outer", "/x"]
    assert paths(html, profile=Profile(nested_comments=True)) == ["/x"]


def test_a_link_in_a_drawing_is_named_by_its_namespace():
    links = report('<svg><a xlink:href="/x"><text>Label</text></a></svg><a href="/y">').links
    assert [(link.element, link.attribute, link.text) for link in links] == [
        ("svg:a", "xlink:href", "Label"),
        ("a", "href", ""),
    ]
