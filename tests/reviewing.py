"""People in their roles, and the admin's list of rejected links as they use it."""

from django.contrib.auth.models import Group, User
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from frontier.engine.control import launch
from frontier.inputs.digests import digest
from frontier.models import RejectedLink

LIST = "admin:frontier_rejectedlink_changelist"
AGREED = {"post": "yes"}  # to the question that comes before a block


def member_of(group):
    """A client for a new user, who has nothing but that group. With None, an administrator."""
    user = User.objects.create(username=f"user{User.objects.count()}", is_superuser=group is None)
    user.groups.set(Group.objects.filter(name=group))
    client = Client()
    client.force_login(user)
    client.user = user
    return client


def listed(client, **query):
    return client.get(reverse(LIST, query=query)).context["cl"]


def act(client, action, data=(), **query):
    """Run an action on "all N selected" of the list as `query` filters it."""
    fields = {"action": action, "select_across": 1, "index": 0, "_selected_action": 0, **dict(data)}
    return client.post(reverse(LIST, query=query), fields)


def said(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


def crawl_again(crawl, work):
    later = launch(crawl.topic)
    work()
    later.refresh_from_db()
    return later


def reject_many(crawl, urls, stage="scope", code="out-of-scope"):
    RejectedLink.objects.bulk_create(
        RejectedLink(crawl=crawl, digest=digest(url), raw=url, url=url, host=url.split("/")[2], stage=stage, code=code)
        for url in urls
    )
