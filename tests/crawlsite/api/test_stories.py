from tests.downloads import new_topic
from tests.stories import ORDER, ORDER_AGAIN, OTHER_ORDER, arrive


def test_a_program_weighs_parts_and_joins_stories(admin, django_capture_on_commit_callbacks):
    topic = new_topic()
    first, second, other = (
        arrive(topic, *each, host=f"h{n}.test") for n, each in enumerate([ORDER, ORDER_AGAIN, OTHER_ORDER])
    )

    def sources(**query):
        return [story["sources"] for story in admin.get("/stories", **query).json()["items"]]

    before = admin.get("/stories", order="weight", limit=1).json()["before"]
    assert sources() == sources(order="weight")[::-1] == [["h2.test"], ["h0.test", "h1.test"]]
    assert sources(order="weight", before=before) == [["h2.test"]]
    news = admin.get("/news").json()["items"]
    assert [(each["carried_by"], each["summary"]) for each in news[::2]] == [(2, ORDER[1]), (1, OTHER_ORDER[1])]

    path = f"/topics/{topic.pk}/documents/{second.document_id}"
    assert admin.send("post", f"{path}/part").status_code == 204
    with django_capture_on_commit_callbacks(execute=True):
        assert admin.send("patch", f"/library/{first.source_id}", {"is_key": True}).json()["is_key"]
    assert sources(order="weight") == [["h0.test"], ["h2.test"], ["h1.test"]]
    assert "no document 999" in admin.send("post", f"{path}/join", {"document_ids": [999]}).json()["detail"]
    admin.send("post", f"{path}/join", {"document_ids": [other.document_id]})
    assert sources() == [["h1.test", "h2.test"], ["h0.test"]]


def test_a_reprint_is_parted_from_its_original_only_if_that_is_asked_for(admin):
    topic = new_topic()
    _, reprint = (arrive(topic, *ORDER, host=host, duplicate_group=5) for host in ("a.test", "b.test"))
    for query, count in (("", 1), ("?no_reprint=true", 2)):
        admin.send("post", f"/topics/{topic.pk}/documents/{reprint.document_id}/part{query}")
        assert len({each["story"] for each in admin.get("/news").json()["items"]}) == count
