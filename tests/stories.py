"""Reports of events, as documents and as news, with no crawl."""

import itertools
import zlib
from datetime import date

from django.db import transaction
from django.utils import timezone

from frontier.corpus import arrivals
from frontier.models import Body, Document, NewsItem
from frontier.news.stories import stories_of
from tests.briefings import source_of

DAY = date(2025, 3, 5)
ORDER = "宇通拿下郑州318台纯电动订单", "近日，郑州公交采购结果公布，宇通中标318台纯电动公交车，总金额4.77亿元。"
ORDER_AGAIN = "4.77亿！郑州新能源大单揭晓", "郑州市公交总公司昨天宣布，将以47700万元向宇通购买一批电动客车，年内交付。"
ORDER_IN_ENGLISH = (
    "Yutong wins ¥477m bus order",
    "Yutong will supply electric buses worth 477 million yuan to Zhengzhou.",
)
OTHER_ORDER = "比亚迪获安阳2.7亿元大单", "安阳公交采购结果公布，比亚迪以2.7亿元中标。"
RULING = (
    "The Harbour Authority has {0} the bid of Acme Solar for {1} of the quay, priced at $127,500. "
    "The file may be seen at the harbour office, and any party may appeal in writing within 60 days."
)

_numbers = itertools.count(1)


def article(topic, headline, text, host="h.test", digest=None, **fields):
    number, data, now = next(_numbers), zlib.compress(text.encode()), timezone.now()
    body = Body.objects.create(digest=f"told-{number}", size=len(data), data=data, text_data=data)
    fields = {"published": DAY, "kind": "article", "score": 0.5, "relevant": True, "headline": headline} | fields
    address = {"digest": digest or number, "url": f"http://{host}/{digest or number}", "host": host}
    return Document.objects.create(topic=topic, body=body, first_seen=now, last_seen=now, **address, **fields)


@transaction.atomic
def arrive(topic, headline, text, host="h.test", **fields):
    item = NewsItem(topic=topic, source=source_of(topic, host), document=article(topic, headline, text, host, **fields))
    arrivals._save([item])
    return item


def told(headline, text, **fields):
    return {"headline": headline, "text": text, **fields}


def grouped(add, topic, articles):
    """Each story as the places of its articles."""
    rows = [add(topic, **{"host": f"h{place}.test"} | each) for place, each in articles]
    places = {getattr(row, "document", row).pk: place for row, (place, _) in zip(rows, articles, strict=True)}
    stories = stories_of(Document.objects.filter(pk__in=places))
    topic.documents.all().delete()
    return sorted(sorted(places[each.document.pk] for each in story.members) for story in stories)
