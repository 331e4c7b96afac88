import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User
from django.urls import reverse

from crawlsite.adminsite import register_screens
from frontier.models import CertificateException, Rule, Topic
from frontier.roles import EDITORS, REVIEWERS
from tests.reviewing import AGREED, LIST, act, listed, member_of


@pytest.fixture
def administrator(db):
    return member_of(None)


def test_a_typed_rule_is_cleaned_signed_and_applied_and_deleting_it_reopens_its_rows(
    reviewer, crawl, django_capture_on_commit_callbacks
):
    fields = {"topic": crawl.topic_id, "action": "block", "pattern": " HTTP://Elsewhere.test/ "}
    with django_capture_on_commit_callbacks(execute=True):
        reviewer.post(reverse("admin:frontier_rule_add"), fields)
    rule = Rule.objects.get()
    assert (rule.pattern, rule.decided_by) == ("elsewhere.test/", reviewer.user)
    assert [row.decided_by for row in listed(reviewer, review="ruled").result_list] == [reviewer.user]
    with django_capture_on_commit_callbacks(execute=True):
        reviewer.post(reverse("admin:frontier_rule_delete", args=[rule.pk]), {"post": "yes"})
    assert listed(reviewer, host="elsewhere.test").result_count == 1


def test_editing_a_rule_reopens_what_it_no_longer_matches(reviewer, crawl, site, django_capture_on_commit_callbacks):
    act(reviewer, "block_host", AGREED, host="elsewhere.test")
    url = reverse("admin:frontier_rule_change", args=[Rule.objects.get().pk])
    for pattern, settled in ((f"{site.host}/other/", "/other/c"), ("*/out/b", "/out/b")):
        with django_capture_on_commit_callbacks(execute=True):
            reviewer.post(url, {"action": "block", "pattern": pattern})
        assert [row.raw for row in listed(reviewer, review="ruled").result_list] == [settled]


def test_a_bad_pattern_is_named_beside_its_field(reviewer, crawl):
    fields = {"topic": crawl.topic_id, "action": "block", "pattern": "two words"}
    assert "two words" in reviewer.post(reverse("admin:frontier_rule_add"), fields).context["errors"][0][0]


def test_a_reviewer_cannot_reach_one_crawls_exclusions(reviewer, crawl):
    rule = Rule.objects.create(topic=crawl.topic, crawl=crawl, action="block", pattern="/x/")
    reviewer.post(reverse("admin:frontier_rule_delete", args=[rule.pk]), {"post": "yes"})
    assert Rule.objects.exists()


@pytest.mark.parametrize("model", ["topic", "crawl", "page", "rejectedlink"])
def test_what_the_engine_owns_is_read_only_even_for_an_administrator(administrator, crawl, model):
    row = administrator.get(reverse(f"admin:frontier_{model}_changelist")).context["cl"].result_list[0]
    change, delete = (reverse(f"admin:frontier_{model}_{verb}", args=[row.pk]) for verb in ("change", "delete"))
    assert administrator.get(change).status_code == 200
    for url in (change, delete, reverse(f"admin:frontier_{model}_add")):
        assert administrator.post(url, {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(("model", "word"), [("topic", "solar"), ("crawl", "solar"), ("page", "/in/")])
def test_lists_are_searchable(reviewer, crawl, model, word):
    url = reverse(f"admin:frontier_{model}_changelist")
    assert [reviewer.get(url, {"q": text}).context["cl"].result_count for text in (word, "absent")] == [1, 0]


def test_a_feeds_secret_cannot_be_probed_with_a_filter(reviewer):
    assert reviewer.get(reverse("admin:frontier_topic_changelist"), {"feed_secret__startswith": "a"}).status_code == 400


def test_a_certificate_exception_records_who_added_it_and_spells_the_host_as_urls_do(administrator):
    administrator.post(reverse("admin:frontier_certificateexception_add"), {"hostname": "https://例子.Test:8443/a"})
    added = CertificateException.objects.get()
    assert (added.hostname, added.added_by) == ("xn--fsqu00a.test", administrator.user)


def test_no_permission_lets_anyone_else_add_a_certificate_exception(db):
    editor = member_of(EDITORS)
    editor.user.user_permissions.set(Permission.objects.all())
    assert editor.post(reverse("admin:frontier_certificateexception_add"), {"hostname": "h.test"}).status_code == 403


def test_the_admin_passes_djangos_checks_and_leaves_out_the_task_queue():
    register_screens()
    assert admin.site.check(None) == []
    assert {model._meta.app_label for model in admin.site._registry} == {"auth", "frontier"}


def test_the_admin_and_the_dashboard_link_to_each_other(reviewer):
    assert f'href="{reverse("home")}">Dashboard' in reviewer.get(reverse("admin:index")).text
    assert f'href="{reverse("admin:index")}"' in reviewer.get(reverse("home")).text


def test_a_user_is_given_their_group_on_being_added_and_can_then_log_in_and_review(administrator, client):
    password = "a long pass phrase"
    fields = {"username": "li", "password1": password, "password2": password}
    administrator.post(reverse("admin:auth_user_add"), fields | {"groups": Group.objects.get(name=REVIEWERS).pk})
    login, _ = client.get(reverse(LIST), follow=True).redirect_chain[-1]
    arrived = client.post(login, {"username": "li", "password": password}, follow=True)
    assert arrived.resolver_match.view_name == LIST


def test_a_topic_names_who_created_it(administrator, crawl):
    Topic.objects.update(created_by=User.objects.create_user("founder"))
    for url in (
        reverse("admin:frontier_topic_changelist"),
        reverse("admin:frontier_topic_change", args=[crawl.topic_id]),
    ):
        assert "founder" in administrator.get(url).text
