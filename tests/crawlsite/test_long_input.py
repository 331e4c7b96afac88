import pytest
from django.contrib import admin
from django.urls import reverse

from crawlsite.adminsite import register_screens
from extraction.validation import MAX_URL_LENGTH
from frontier.admin.base import MOST_WORDS
from frontier.inputs.seeds import MOST_SEEDS
from frontier.models import Topic
from tests.reviewing import member_of


@pytest.fixture
def administrator(db):
    return member_of(None)


def test_the_most_seeds_of_the_greatest_length_are_saved_and_one_more_gets_a_message(administrator, make_topic):
    url = reverse("topic-edit", args=[make_topic("http://127.0.0.1:1/").pk])
    form = administrator.get(url).context["form"]
    fields = {field.name: field.value() for field in form if field.value() not in (None, False)} | {"delay": 0}
    seeds = [f"http://127.0.0.1:1/{number}/".ljust(MAX_URL_LENGTH, "a") for number in range(MOST_SEEDS + 1)]
    assert administrator.post(url, fields | {"seeds": "\n".join(seeds[1:])}).status_code == 302
    assert Topic.objects.get().seeds.split() == seeds[1:]
    assert (
        str(MOST_SEEDS)
        in administrator.post(url, fields | {"seeds": "\n".join(seeds)}).context["form"].errors["seeds"][0]
    )


@pytest.mark.parametrize(("unit", "most"), [("𠀀", MAX_URL_LENGTH), ("a ", MOST_WORDS)])
def test_every_admin_search_works_up_to_its_limit_and_says_so_past_it(administrator, make_topic, unit, most):
    make_topic("http://h.test/")
    register_screens()
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert administrator.get(url, {"q": unit * most}).status_code == 200
        assert "A search may have at most" in administrator.get(url, {"q": unit * 60_000}, follow=True).text
