"""A topic's rules. Every change is applied at once to its list to review and to its unfinished crawls."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import AdminTextInputWidget
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from frontier.admin.base import ListAdmin
from frontier.models import Rule, Topic
from frontier.review.fields import PatternField
from frontier.review.rules import WHAT_ALLOWING_DOES, apply_rules


class RuleForm(forms.ModelForm[Rule]):
    pattern = PatternField(widget=AdminTextInputWidget)

    class Meta:
        help_texts = {"action": _("Where several rules match, the longest pattern decides.")}


@admin.register(Rule)
class RuleAdmin(ListAdmin[Rule]):
    form = RuleForm
    list_display = ["pattern", "action", "topic", "decided_by", "decided_at"]
    list_filter = ["action", ("topic", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["topic", "decided_by"]
    search_fields = ["pattern", "topic__name"]
    fields = ["topic", "action", "pattern", "decided_by", "decided_at"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rule]:
        """One crawl's exclusions belong to its queue page, and to those who may steer it."""
        return super().get_queryset(request).filter(crawl=None, topic__deleting=False)

    def get_readonly_fields(self, request: HttpRequest, obj: Rule | None = None) -> list[str]:
        return ["decided_by", "decided_at", *(["topic"] if obj else [])]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=Topic.objects.filter(deleting=False))

    def save_model(self, request: HttpRequest, obj: Rule, form: RuleForm, change: bool) -> None:
        obj.decided_by_id, obj.decided_at = request.user.pk, timezone.now()
        obj.save()
        _apply(obj.topic_id, {obj.pattern, form.initial.get("pattern", obj.pattern)})
        if obj.action == Rule.Action.ALLOW:
            messages.info(request, WHAT_ALLOWING_DOES)

    def delete_model(self, request: HttpRequest, obj: Rule) -> None:
        obj.delete()
        _apply(obj.topic_id, {obj.pattern})

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Rule]) -> None:
        patterns = defaultdict(set)
        for rule in queryset:
            patterns[rule.topic_id].add(rule.pattern)
        queryset.delete()
        for topic_id, deleted in patterns.items():
            _apply(topic_id, deleted)


def _apply(topic_id: int, patterns: set[str]) -> None:
    """Outside the admin's transaction, which would keep crawls from writing while a long list is gone through."""
    transaction.on_commit(lambda: apply_rules(topic_id, patterns))
