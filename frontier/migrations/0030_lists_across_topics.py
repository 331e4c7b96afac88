from django.db import migrations, models

LISTED_BY = ["withheld", "moved_to_id", "relevant", "duplicate_group", "host", "kind", "joined"]
BY_ID = ["-id", *LISTED_BY, "published", "first_seen", "gone"]
BY_DATE = ["-published", *LISTED_BY, "id", "first_seen", "gone"]


class Migration(migrations.Migration):
    dependencies = [
        ("frontier", "0029_still_owed"),
    ]

    operations = [
        migrations.RemoveIndex("document", "documents_in_order"),
        migrations.RemoveIndex("document", "documents_by_date"),
        migrations.AddIndex("document", models.Index(fields=["topic", *BY_ID], name="documents_in_order")),
        migrations.AddIndex("document", models.Index(fields=["topic", *BY_DATE], name="documents_by_date")),
        migrations.AddIndex(
            "document", models.Index(fields=[*BY_ID, "topic", "digest"], name="all_documents_in_order")
        ),
        migrations.AddIndex(
            "document", models.Index(fields=[*BY_DATE, "topic", "digest"], name="all_documents_by_date")
        ),
        migrations.AddIndex("document", models.Index(fields=["digest"], name="documents_by_address")),
    ]
