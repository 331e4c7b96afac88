"""Who may do what. An administrator is a superuser; everyone else gets their rights from a group."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

VIEWERS, REVIEWERS, EDITORS = "Viewers", "Reviewers", "Editors"

_READ = ("view_topic", "view_crawl", "view_page", "view_rejectedlink", "view_rule")
_REVIEW = (*_READ, "change_rejectedlink", "add_rule", "change_rule", "delete_rule")
PERMISSIONS = {VIEWERS: _READ, REVIEWERS: _REVIEW, EDITORS: (*_REVIEW, "change_crawl")}


def create_groups(app_config: AppConfig, **kwargs: Any) -> None:
    """Runs after every migration. It only adds, so what an administrator has granted a group stays."""
    create_permissions(app_config, **kwargs)  # Django's own receiver may come after this one
    ours = Permission.objects.filter(content_type__app_label=app_config.label)
    for name, codenames in PERMISSIONS.items():
        Group.objects.get_or_create(name=name)[0].permissions.add(*ours.filter(codename__in=codenames))
