"""What a source has shown before, and the record of the rows that it had not."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from frontier.inputs.digests import digest
from frontier.models import Age, Document, KnownKey, OutcomeKind, Row, SourceList
from frontier.sources.audiences import Audience
from frontier.sources.listpages import ShownRow
from frontier.sources.newness import Placed
from frontier.storage import bulk

SETTLED = timedelta(days=3)  # after which a site adds no second row with the same headline and day
KEPT_DAYS = 30  # with articles; enough for a pace, and for the longest usual gap
SLACK = timedelta(days=1)  # a row dated later than that announces an event


def day_of(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())


class Memory:
    def __init__(self, audience: Audience) -> None:
        self._audience, self._source = audience, audience.source
        self._salt = digest(audience.access) if audience.access else 0

    def had(self, shown: Sequence[ShownRow], by: datetime) -> set[int]:
        """The digests of those that the source had shown by then, or that a follower had collected.

        What another list has shown only since then does not count: there it may have stood in a place that says less.
        """
        if not shown:
            return set()
        settled, present = day_of(by) - SETTLED, {row.digest for row in shown}
        keys = {row.digest: [key ^ self._salt for key in row.keys(settled)] for row in shown}
        asked = bulk.listed({key for each in keys.values() for key in each})
        known = set(self._source.known_keys.filter(key__in=asked, at__lte=by).values_list("key", flat=True))
        had = {own for own, each in keys.items() if each[0] in known}
        # A mark stands for the row that it was made from only if that row is no longer there itself.
        taken = {key for own in had for key in keys[own]}
        had |= {own for own, each in keys.items() if known.intersection(each) - taken}
        backlog = Q(first_seen__lte=max(by, self._source.first_checked_at or by), outcomes=None, news_item=None)
        if rest := present - had:
            collected = Document.objects.filter(backlog, topic__in=self._audience.topics, digest__in=bulk.listed(rest))
            had.update(collected.filter(withheld=False).values_list("digest", flat=True))
        return had

    def learn(self, shown: Collection[ShownRow], at: datetime) -> None:
        """Within a commit."""
        source, moment = self._source, bulk.moment(at)
        own = [row.digest ^ self._salt for row in shown]
        known = {key for (key,) in bulk.select(KnownKey, ["key"], ("source_id", source.pk), "key", own)}
        unseen = [row for row in shown if row.digest ^ self._salt not in known]
        rows = [(source.pk, key ^ self._salt, moment) for row in unseen for key in row.keys(date.max)]
        bulk.upsert_values(KnownKey, ("source_id", "key", "at"), rows, unique=("source_id", "key"))
        if days := [row.day for row in unseen if row.day and row.day <= day_of(at) + SLACK]:
            self.count(days)

    def count(self, days: Collection[date]) -> None:
        """An article on each of these, for the source's pace."""
        source = self._source
        for day in map(date.isoformat, days):
            source.days[day] = source.days.get(day, 0) + 1
        source.days = dict(sorted(source.days.items())[-KEPT_DAYS:])
        source.save(update_fields=["days"])

    def record(self, placed: Sequence[Placed], listed: SourceList | None, after: datetime) -> None:
        """Within a commit. A row that several lists show keeps the strongest claim to be new that any gave it."""
        now, ranks = timezone.now(), [Age.OLD, Age.UNSURE, Age.NEW]
        earlier = {row.digest: row for row in self._rows([one.row for one in placed])}
        rows = []
        for shown, age, rule, since in placed:
            claim = {"age": age, "rule": rule.code, "since": since, "after": after, "due_at": now}
            if row := earlier.get(shown.digest):
                if ranks.index(age) > ranks.index(Age(row.age)):
                    named = {"text": shown.text, "day": shown.day} if shown.text else {}
                    Row.objects.filter(pk=row.pk).update(**claim, **named, found_at=now, tries=0)
                    row.outcomes.filter(kind__in=(OutcomeKind.OLD, OutcomeKind.NO_ARTICLE)).delete()
                elif shown.text and not row.text:  # a sitemap was first
                    Row.objects.filter(pk=row.pk).update(text=shown.text, day=shown.day, summary=shown.summary)
                continue
            said = {name: getattr(shown, name) for name in ("digest", "url", "text", "day", "summary", "has_page")}
            row = Row(source=self._source, access=self._audience.access, found_at=now, **said, **claim)
            row.nofollow, row.lists = shown.nofollow, [listed.digest] if listed else []
            rows.append(row)
        Row.objects.bulk_create(rows, batch_size=200)

    def note_list(self, shown: Sequence[ShownRow], listed: SourceList) -> None:
        """Within a commit. A row that another list brought may reach further topics through this one."""
        for row in self._rows(shown):
            if listed.digest not in row.lists:
                row.lists, row.due_at = [*row.lists, listed.digest], row.due_at or timezone.now()
                row.save(update_fields=["lists", "due_at"])

    def _rows(self, shown: Collection[ShownRow]) -> list[Row]:
        if not shown:
            return []
        digests = bulk.listed(row.digest for row in shown)
        return list(self._source.rows.filter(access=self._audience.access, digest__in=digests).defer("summary"))
