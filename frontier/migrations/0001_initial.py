import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.lookups
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import frontier.models.options


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Body",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("size", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                ("text_data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("results", models.JSONField(blank=True, null=True)),
                ("heartbeat", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Crawl",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "seeds",
                    models.TextField(
                        help_text="Where to start, one address a line. index_{1..50}.html stands for fifty pages.",
                        validators=[frontier.models.options.validate_seeds],
                        verbose_name="seeds",
                    ),
                ),
                (
                    "keywords",
                    models.TextField(
                        help_text='Separated by commas. A "quoted phrase" counts only whole; a +word must occur.',
                        validators=[frontier.models.options.validate_keywords],
                        verbose_name="keywords",
                    ),
                ),
                (
                    "excluded_words",
                    models.TextField(
                        blank=True,
                        help_text="A page that holds one of these is not relevant.",
                        validators=[frontier.models.options.validate_keywords],
                        verbose_name="words to exclude",
                    ),
                ),
                (
                    "examples",
                    models.TextField(
                        blank=True,
                        help_text="Addresses of pages like those you want, one a line.",
                        validators=[frontier.models.options.validate_examples],
                        verbose_name="example pages",
                    ),
                ),
                (
                    "strategy",
                    models.CharField(
                        choices=[
                            ("adaptive", "Adaptive"),
                            ("chains", "Directory chains"),
                            ("best-first", "Best first"),
                            ("bfs", "Breadth first"),
                        ],
                        default="adaptive",
                        max_length=20,
                        verbose_name="strategy",
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("directory", "The seeds' directories"),
                            ("host", "The seeds' hosts"),
                            ("domain", "The seeds' domains"),
                            ("web", "The whole web"),
                        ],
                        default="domain",
                        max_length=20,
                        verbose_name="scope",
                    ),
                ),
                (
                    "max_pages",
                    models.PositiveIntegerField(
                        default=1000,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="page limit",
                    ),
                ),
                (
                    "max_depth",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Links from a seed. Empty means no limit.",
                        null=True,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="depth limit",
                    ),
                ),
                (
                    "threshold",
                    models.FloatField(
                        default=0.02,
                        help_text="The least score of a relevant page.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="threshold",
                    ),
                ),
                (
                    "stop_at",
                    models.CharField(
                        blank=True,
                        help_text="End at the first page that holds this text.",
                        max_length=500,
                        verbose_name="stop at text",
                    ),
                ),
                ("stop_when_dry", models.BooleanField(default=False, verbose_name="stop when the harvest dries up")),
                ("sitemaps", models.BooleanField(default=False, verbose_name="read sitemaps and feeds")),
                (
                    "delay",
                    models.FloatField(
                        default=1,
                        help_text="Seconds between two requests to one host.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="delay",
                    ),
                ),
                (
                    "concurrency",
                    models.PositiveIntegerField(
                        default=8,
                        help_text="The most requests in flight.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(256),
                        ],
                        verbose_name="concurrency",
                    ),
                ),
                (
                    "timeout",
                    models.FloatField(
                        default=30,
                        help_text="Seconds for one whole request.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0.1),
                            django.core.validators.MaxValueValidator(120),
                        ],
                        verbose_name="timeout",
                    ),
                ),
                (
                    "allow_private",
                    models.BooleanField(
                        default=False,
                        help_text="Opens the seeds' own hosts and ports on a private network, and nothing else.",
                        verbose_name="allow private addresses",
                    ),
                ),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("is_recrawl", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("finished", "Finished"),
                            ("stopped", "Stopped"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                ("joined", models.JSONField(blank=True, default=list)),
                ("generation", models.PositiveIntegerField(default=0)),
                ("claimed", models.BooleanField(default=False)),
                ("runner", models.CharField(blank=True, max_length=32)),
                ("heartbeat", models.DateTimeField(blank=True, null=True)),
                ("wake_at", models.DateTimeField(blank=True, null=True)),
                ("progress", models.JSONField(blank=True, default=dict)),
                ("downloaded", models.PositiveIntegerField(default=0, verbose_name="pages")),
                ("relevant", models.PositiveIntegerField(default=0, verbose_name="relevant")),
                ("scored", models.PositiveIntegerField(default=0)),
                ("found", models.PositiveBigIntegerField(default=0)),
                ("queued", models.PositiveBigIntegerField(default=0, verbose_name="queued")),
                ("errors", models.PositiveIntegerField(default=0, verbose_name="errors")),
                ("transferred", models.PositiveBigIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                (
                    "comparison",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crawls",
                        to="frontier.comparison",
                    ),
                ),
            ],
            options={
                "verbose_name": "crawl",
                "verbose_name_plural": "crawls",
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("cluster", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("machine", models.CharField(max_length=255)),
                ("workers", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key_fingerprint", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="LoginAttempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("network", models.CharField(db_index=True, max_length=64)),
                ("username", models.CharField(max_length=150)),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("host", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("next_at", models.DateTimeField()),
                ("holder", models.CharField(blank=True, max_length=50)),
            ],
        ),
        migrations.CreateModel(
            name="CertificateException",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hostname", models.CharField(max_length=253, unique=True, verbose_name="host")),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
                ("added_at", models.DateTimeField(auto_now_add=True, verbose_name="added")),
                (
                    "added_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="added by",
                    ),
                ),
            ],
            options={
                "verbose_name": "certificate exception",
                "verbose_name_plural": "certificate exceptions",
            },
        ),
        migrations.CreateModel(
            name="Frequencies",
            fields=[
                (
                    "crawl",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="frontier.crawl",
                    ),
                ),
                ("through", models.PositiveIntegerField(default=0)),
                ("state", models.BinaryField(default=bytes)),
            ],
        ),
        migrations.CreateModel(
            name="LegacyStatistics",
            fields=[
                (
                    "crawl",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="legacy_statistics",
                        serialize=False,
                        to="frontier.crawl",
                    ),
                ),
                ("through", models.PositiveIntegerField(default=0)),
                ("running", models.BooleanField(default=False)),
                ("totals", models.JSONField(default=dict)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Example",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.TextField()),
                ("terms", models.BinaryField()),
                (
                    "crawl",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="example_pages", to="frontier.crawl"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "seeds",
                    models.TextField(
                        help_text="Where to start, one address a line. index_{1..50}.html stands for fifty pages.",
                        validators=[frontier.models.options.validate_seeds],
                        verbose_name="seeds",
                    ),
                ),
                (
                    "keywords",
                    models.TextField(
                        help_text='Separated by commas. A "quoted phrase" counts only whole; a +word must occur.',
                        validators=[frontier.models.options.validate_keywords],
                        verbose_name="keywords",
                    ),
                ),
                (
                    "excluded_words",
                    models.TextField(
                        blank=True,
                        help_text="A page that holds one of these is not relevant.",
                        validators=[frontier.models.options.validate_keywords],
                        verbose_name="words to exclude",
                    ),
                ),
                (
                    "examples",
                    models.TextField(
                        blank=True,
                        help_text="Addresses of pages like those you want, one a line.",
                        validators=[frontier.models.options.validate_examples],
                        verbose_name="example pages",
                    ),
                ),
                (
                    "strategy",
                    models.CharField(
                        choices=[
                            ("adaptive", "Adaptive"),
                            ("chains", "Directory chains"),
                            ("best-first", "Best first"),
                            ("bfs", "Breadth first"),
                        ],
                        default="adaptive",
                        max_length=20,
                        verbose_name="strategy",
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("directory", "The seeds' directories"),
                            ("host", "The seeds' hosts"),
                            ("domain", "The seeds' domains"),
                            ("web", "The whole web"),
                        ],
                        default="domain",
                        max_length=20,
                        verbose_name="scope",
                    ),
                ),
                (
                    "max_pages",
                    models.PositiveIntegerField(
                        default=1000,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="page limit",
                    ),
                ),
                (
                    "max_depth",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Links from a seed. Empty means no limit.",
                        null=True,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="depth limit",
                    ),
                ),
                (
                    "threshold",
                    models.FloatField(
                        default=0.02,
                        help_text="The least score of a relevant page.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="threshold",
                    ),
                ),
                (
                    "stop_at",
                    models.CharField(
                        blank=True,
                        help_text="End at the first page that holds this text.",
                        max_length=500,
                        verbose_name="stop at text",
                    ),
                ),
                ("stop_when_dry", models.BooleanField(default=False, verbose_name="stop when the harvest dries up")),
                ("sitemaps", models.BooleanField(default=False, verbose_name="read sitemaps and feeds")),
                (
                    "delay",
                    models.FloatField(
                        default=1,
                        help_text="Seconds between two requests to one host.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="delay",
                    ),
                ),
                (
                    "concurrency",
                    models.PositiveIntegerField(
                        default=8,
                        help_text="The most requests in flight.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(256),
                        ],
                        verbose_name="concurrency",
                    ),
                ),
                (
                    "timeout",
                    models.FloatField(
                        default=30,
                        help_text="Seconds for one whole request.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(0.1),
                            django.core.validators.MaxValueValidator(120),
                        ],
                        verbose_name="timeout",
                    ),
                ),
                (
                    "allow_private",
                    models.BooleanField(
                        default=False,
                        help_text="Opens the seeds' own hosts and ports on a private network, and nothing else.",
                        verbose_name="allow private addresses",
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("schedule", models.CharField(blank=True, max_length=200, verbose_name="schedule")),
                ("schedule_paused", models.BooleanField(default=False)),
                (
                    "keep_crawls",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Empty keeps all.",
                        null=True,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="crawls to keep",
                    ),
                ),
                ("feed_secret", models.CharField(blank=True, max_length=64)),
                ("disk_size", models.PositiveBigIntegerField(default=0, verbose_name="size on disk")),
                ("disk_parts", models.JSONField(blank=True, default=dict, editable=False)),
                ("deleting", models.BooleanField(default=False)),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "topic",
                "verbose_name_plural": "topics",
            },
        ),
        migrations.CreateModel(
            name="SkippedRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="skipped_runs", to="frontier.topic"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("decided_at", models.DateTimeField(blank=True, null=True, verbose_name="decided")),
                (
                    "action",
                    models.CharField(
                        choices=[("allow", "Always allow"), ("block", "Always block")],
                        max_length=10,
                        verbose_name="action",
                    ),
                ),
                ("pattern", models.CharField(max_length=2000, verbose_name="pattern")),
                (
                    "crawl",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="frontier.crawl",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="decided by",
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="frontier.topic",
                        verbose_name="topic",
                    ),
                ),
            ],
            options={
                "verbose_name": "rule",
                "verbose_name_plural": "rules",
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(blank=True, max_length=3, verbose_name="language")),
                ("published", models.DateField(blank=True, null=True, verbose_name="published")),
                ("attachments", models.JSONField(blank=True, default=list, verbose_name="attachments")),
                ("duplicate_group", models.BigIntegerField(blank=True, null=True)),
                ("digest", models.BigIntegerField()),
                ("url", models.TextField(verbose_name="URL")),
                ("host", models.CharField(max_length=300, verbose_name="host")),
                ("title", models.TextField(blank=True, verbose_name="title")),
                ("content_type", models.TextField(blank=True)),
                ("robots", models.JSONField(blank=True, default=list)),
                ("etag", models.TextField(blank=True)),
                ("last_modified", models.TextField(blank=True)),
                ("first_seen", models.DateTimeField(verbose_name="first seen")),
                ("last_seen", models.DateTimeField(verbose_name="last seen")),
                ("gone", models.BooleanField(default=False, verbose_name="gone")),
                ("withheld", models.BooleanField(default=False)),
                ("depth", models.PositiveIntegerField(default=0)),
                ("parent", models.TextField(blank=True)),
                ("visits", models.PositiveIntegerField(default=0)),
                ("changes", models.PositiveIntegerField(default=0)),
                ("revealed", models.PositiveIntegerField(default=0)),
                ("score", models.FloatField(blank=True, null=True, verbose_name="score")),
                ("relevant", models.BooleanField(default=False, verbose_name="relevant")),
                ("mark", models.BooleanField(blank=True, null=True)),
                ("marked_at", models.DateTimeField(blank=True, null=True)),
                ("lesson", models.BinaryField(blank=True, null=True)),
                (
                    "body",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="documents", to="frontier.body"
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="frontier.topic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("decided_at", models.DateTimeField(blank=True, null=True, verbose_name="decided")),
                ("digest", models.BigIntegerField()),
                (
                    "review",
                    models.CharField(
                        choices=[
                            ("open", "To review"),
                            ("confirmed", "Confirmed"),
                            ("overruled", "Crawled anyway"),
                            ("ruled", "Settled by a rule"),
                        ],
                        max_length=10,
                    ),
                ),
                ("url", models.TextField(blank=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="decided by",
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="frontier.topic",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="crawl",
            name="topic",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="crawls",
                to="frontier.topic",
                verbose_name="topic",
            ),
        ),
        migrations.AddField(
            model_name="comparison",
            name="topic",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="comparisons", to="frontier.topic"
            ),
        ),
        migrations.CreateModel(
            name="WastedRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BigIntegerField()),
                ("url", models.TextField()),
                ("code", models.CharField(max_length=60)),
                ("found_on", models.PositiveIntegerField()),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wasted_requests",
                        to="frontier.crawl",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ComparedPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("url", models.TextField()),
                ("title", models.TextField(blank=True)),
                ("totals", models.JSONField()),
                ("differences", models.PositiveIntegerField()),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="compared_pages",
                        to="frontier.crawl",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["crawl", "-differences", "number"], name="pages_that_differ_most")],
                "constraints": [models.UniqueConstraint(fields=("crawl", "number"), name="one_comparison_per_page")],
            },
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("digest", models.BigIntegerField()),
                ("number", models.PositiveBigIntegerField()),
                ("url", models.TextField(verbose_name="URL")),
                ("host", models.CharField(max_length=300, verbose_name="host")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("page", "Page"),
                            ("seed", "Seed"),
                            ("example", "Example page"),
                            ("listing", "Sitemap or feed"),
                            ("forced", "Crawled on request"),
                        ],
                        default="page",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("done", "Downloaded"),
                            ("redirected", "Redirected"),
                            ("failed", "Failed"),
                            ("rejected", "Rejected"),
                        ],
                        default="queued",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("depth", models.PositiveIntegerField(default=0, verbose_name="depth")),
                ("parent", models.TextField(blank=True)),
                ("found_on", models.PositiveIntegerField(blank=True, null=True)),
                ("ancestor", models.TextField(blank=True)),
                ("priority", models.FloatField(default=0, verbose_name="priority")),
                ("lift", models.FloatField(default=0)),
                ("rank", models.FloatField(default=0)),
                ("evidence", models.JSONField(blank=True, default=dict)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("hops", models.PositiveSmallIntegerField(default=0)),
                ("strikes", models.PositiveSmallIntegerField(default=0)),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="frontier.crawl",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("state", "queued")),
                        fields=["crawl", "host", "-rank", "number"],
                        name="host_queue",
                    ),
                    models.Index(
                        condition=models.Q(("state", "queued")), fields=["crawl", "-rank", "number"], name="crawl_queue"
                    ),
                    models.Index(fields=["crawl", "number"], name="candidates_in_order"),
                ],
                "constraints": [models.UniqueConstraint(fields=("crawl", "digest"), name="one_candidate_per_key")],
            },
        ),
        migrations.CreateModel(
            name="CrawlHost",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("name", models.CharField(max_length=300, verbose_name="host")),
                ("pages", models.PositiveIntegerField(default=0, verbose_name="pages")),
                ("errors", models.PositiveIntegerField(default=0, verbose_name="errors")),
                ("failing", models.PositiveIntegerField(default=0)),
                ("response_seconds", models.FloatField(default=0)),
                ("delay", models.FloatField(default=0, verbose_name="delay")),
                ("wait_until", models.DateTimeField(blank=True, null=True)),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hosts",
                        to="frontier.crawl",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("crawl", "name"), name="one_row_per_host")],
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("language", models.CharField(blank=True, max_length=3, verbose_name="language")),
                ("published", models.DateField(blank=True, null=True, verbose_name="published")),
                ("attachments", models.JSONField(blank=True, default=list, verbose_name="attachments")),
                ("duplicate_group", models.BigIntegerField(blank=True, null=True)),
                ("number", models.PositiveIntegerField()),
                ("digest", models.BigIntegerField()),
                ("url", models.TextField(verbose_name="URL")),
                ("host", models.CharField(max_length=300, verbose_name="host")),
                ("title", models.TextField(blank=True, verbose_name="title")),
                ("status", models.PositiveSmallIntegerField(verbose_name="status")),
                ("content_type", models.TextField(blank=True)),
                ("headers", models.JSONField(blank=True, default=list)),
                (
                    "change",
                    models.CharField(
                        choices=[("new", "New"), ("changed", "Changed"), ("unchanged", "Unchanged"), ("gone", "Gone")],
                        default="new",
                        max_length=10,
                        verbose_name="change",
                    ),
                ),
                ("terms", models.BinaryField(blank=True, null=True)),
                ("score", models.FloatField(blank=True, null=True, verbose_name="score")),
                ("mark", models.BooleanField(blank=True, null=True)),
                ("relevant", models.BooleanField(default=False, verbose_name="relevant")),
                ("depth", models.PositiveIntegerField(default=0, verbose_name="depth")),
                ("found_on", models.PositiveIntegerField(blank=True, null=True)),
                ("links", models.PositiveIntegerField(default=0)),
                ("needs_javascript", models.BooleanField(default=False)),
                ("fetched_at", models.DateTimeField(verbose_name="downloaded")),
                ("seconds", models.FloatField(default=0)),
                ("work_seconds", models.FloatField(default=0)),
                ("transferred", models.PositiveIntegerField(default=0)),
                (
                    "body",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pages", to="frontier.body"
                    ),
                ),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="frontier.crawl",
                        verbose_name="crawl",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="pages",
                        to="frontier.document",
                    ),
                ),
                (
                    "previous_body",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="frontier.body",
                    ),
                ),
            ],
            options={
                "verbose_name": "page",
                "verbose_name_plural": "pages",
                "indexes": [
                    models.Index(
                        fields=["crawl", "-score", "relevant", "duplicate_group", "host"], name="results_by_score"
                    ),
                    models.Index(fields=["crawl", "change"], name="pages_by_change"),
                    models.Index(fields=["duplicate_group", "crawl"], name="duplicate_pages"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("crawl", "number"), name="pages_in_order"),
                    models.UniqueConstraint(fields=("crawl", "digest"), name="one_page_per_key"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Recording",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("digest", models.BigIntegerField()),
                ("status", models.PositiveSmallIntegerField()),
                ("content_type", models.TextField(blank=True)),
                ("location", models.TextField(blank=True)),
                ("robots", models.JSONField(default=list)),
                ("data", models.BinaryField()),
                ("seconds", models.FloatField()),
                (
                    "comparison",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recordings",
                        to="frontier.comparison",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("comparison", "digest"), name="one_recording_per_url")],
            },
        ),
        migrations.CreateModel(
            name="RejectedLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("decided_at", models.DateTimeField(blank=True, null=True, verbose_name="decided")),
                ("digest", models.BigIntegerField()),
                ("raw", models.TextField(verbose_name="raw value")),
                ("url", models.TextField(blank=True, verbose_name="URL")),
                ("host", models.CharField(blank=True, max_length=300, verbose_name="host")),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("malformed", "Malformed"),
                            ("filtered", "Filtered"),
                            ("rule", "Blocked by a rule"),
                            ("scope", "Out of scope"),
                            ("robots", "robots.txt"),
                            ("guard", "Private address"),
                            ("nofollow", "Nofollow"),
                            ("trap", "Trap"),
                            ("depth", "Too deep"),
                            ("threshold", "Page below the threshold"),
                            ("fetch", "Download failed"),
                        ],
                        max_length=10,
                        verbose_name="stage",
                    ),
                ),
                ("count", models.PositiveIntegerField(default=1, verbose_name="times seen")),
                ("found_on", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "review",
                    models.CharField(
                        choices=[
                            ("open", "To review"),
                            ("confirmed", "Confirmed"),
                            ("overruled", "Crawled anyway"),
                            ("ruled", "Settled by a rule"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="review",
                    ),
                ),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rejected_links",
                        to="frontier.crawl",
                        verbose_name="crawl",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="decided by",
                    ),
                ),
            ],
            options={
                "verbose_name": "rejected link",
                "verbose_name_plural": "rejected links",
                "indexes": [
                    models.Index(fields=["crawl_id", "review", "stage", "code", "host"], name="links_to_review"),
                    models.Index(
                        condition=models.Q(
                            django.db.models.lookups.Exact(
                                django.db.models.expressions.CombinedExpression(models.F("id"), "%%", models.Value(53)),
                                0,
                            )
                        ),
                        fields=["crawl_id", "review", "stage", "code", "host"],
                        name="sampled_links",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("crawl", "digest", "code"), name="one_row_per_link_and_reason")
                ],
            },
        ),
        migrations.CreateModel(
            name="RobotsFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("origin", models.CharField(max_length=310)),
                ("text", models.TextField(blank=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="robots_files",
                        to="frontier.crawl",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("crawl", "origin"), name="one_robots_file_per_origin")],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("count", models.FloatField()),
                ("total", models.FloatField()),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="frontier.crawl",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("crawl", "name"), name="one_tally_per_name")],
            },
        ),
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.BigIntegerField()),
                ("group", models.BigIntegerField()),
                ("sketch", models.BinaryField(blank=True, null=True)),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fingerprints",
                        to="frontier.topic",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("topic", "key"), name="one_group_per_key")],
            },
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(condition=models.Q(("mark__isnull", False)), fields=["topic"], name="marked_documents"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=["topic", "-id", "withheld", "relevant", "duplicate_group"], name="documents_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["duplicate_group", "topic"], name="duplicate_documents"),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("topic", "digest"), name="one_document_per_key"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(condition=models.Q(("review", "overruled")), fields=["topic"], name="overruled_links"),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(fields=("topic", "digest"), name="one_decision_per_link"),
        ),
        migrations.AddConstraint(
            model_name="crawl",
            constraint=models.UniqueConstraint(
                condition=models.Q(("comparison", None), ("state__in", ["queued", "running"])),
                fields=("topic",),
                name="one_active_crawl_per_topic",
            ),
        ),
        migrations.AddConstraint(
            model_name="wastedrequest",
            constraint=models.UniqueConstraint(fields=("crawl", "digest"), name="one_wasted_request_per_key"),
        ),
    ]
