from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("frontier", "0029_still_owed"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=[
                    "-id",
                    "withheld",
                    "moved_to_id",
                    "relevant",
                    "duplicate_group",
                    "host",
                    "kind",
                    "joined",
                    "published",
                    "topic",
                    "digest",
                    "gone",
                ],
                name="all_documents_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=[
                    "-published",
                    "withheld",
                    "moved_to_id",
                    "relevant",
                    "duplicate_group",
                    "host",
                    "kind",
                    "joined",
                    "id",
                    "topic",
                    "digest",
                    "gone",
                ],
                name="all_documents_by_date",
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["digest"], name="documents_by_address"),
        ),
    ]
