import pytest

from frontier.review.addresses import likely_correction


@pytest.mark.parametrize(
    ("raw", "correction"),
    [
        ("http://http://h.test/a", "http://h.test/a"),
        ("http://https://h.test/", "https://h.test/"),
        ("http://www.h,test/a,b", "http://www.h.test/a,b"),
        ("http://www..h.test/", "http://www.h.test/"),
        ("http：//h．test/", "http://h.test/"),
        ("/{{item.url}}", ""),
        ("http://[oops", ""),
    ],
)
def test_a_correction_is_offered_only_where_the_slip_is_plain(raw, correction):
    assert likely_correction(raw) == correction
