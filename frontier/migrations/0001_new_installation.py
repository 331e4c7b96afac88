"""A new database is made in one step, which is several times quicker. An older one takes the numbered ones."""

# ruff: noqa: E501

import datetime
from importlib import import_module

import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.lookups
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import frontier.models.briefings
import frontier.models.encrypted
import frontier.models.options

search_index = import_module("frontier.migrations.0002_search_index")


class Migration(migrations.Migration):
    replaces = [
        ("frontier", "0001_initial"),
        ("frontier", "0002_search_index"),
        ("frontier", "0003_host_lease"),
        ("frontier", "0004_articles_files_and_news"),
        ("frontier", "0005_waivers"),
        ("frontier", "0006_encrypted_secrets"),
        ("frontier", "0007_no_clear_copies"),
        ("frontier", "0008_present_names"),
        ("frontier", "0009_clean_names_and_new_index"),
        ("frontier", "0010_one_verdict"),
        ("frontier", "0011_source_library"),
        ("frontier", "0012_merged_sources"),
        ("frontier", "0013_no_sources_of_topics"),
        ("frontier", "0014_translations"),
        ("frontier", "0015_scans_and_replaced_files"),
        ("frontier", "0016_briefing_after_each_check"),
        ("frontier", "0017_dictionary_senses"),
        ("frontier", "0018_events"),
        ("frontier", "0019_picks"),
        ("frontier", "0020_stars_of_articles"),
        ("frontier", "0021_preferences_and_account_links"),
        ("frontier", "0022_weights"),
        ("frontier", "0023_entrances"),
        ("frontier", "0024_learned_sites"),
        ("frontier", "0025_items_passed_over"),
        ("frontier", "0026_editions"),
        ("frontier", "0027_feed_tokens"),
        ("frontier", "0028_weights_by_topic"),
        ("frontier", "0029_still_owed"),
    ]

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "seeds",
                    models.TextField(
                        help_text="Where to start, one address a line. index_{1..50}.html stands for fifty pages, and search?q={keyword} for one search a keyword.",
                        validators=[frontier.models.options.validate_seeds],
                        verbose_name="seeds",
                    ),
                ),
                (
                    "keywords",
                    models.TextField(
                        blank=True,
                        help_text='Separated by commas. A "quoted phrase" counts only whole; a +word must occur; (a | b) is either of two.',
                        validators=[frontier.models.options.validate_keywords],
                        verbose_name="keywords",
                    ),
                ),
                (
                    "translate",
                    models.CharField(
                        choices=[
                            ("missing", "Into a language that has no keywords"),
                            ("always", "Always"),
                            ("never", "Never"),
                            ("offered", "Not decided yet"),
                        ],
                        default="missing",
                        max_length=10,
                        verbose_name="translate the keywords",
                    ),
                ),
                (
                    "translations",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="Each word of the keywords, with its senses in the other language.",
                        validators=[frontier.models.options.validate_translations],
                        verbose_name="translations",
                    ),
                ),
                ("dictionary_senses", models.JSONField(blank=True, default=dict, editable=False)),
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
                    "max_host_pages",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Empty lets each host earn its share.",
                        null=True,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="page limit per host",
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
                    "scripts",
                    models.BooleanField(
                        default=False,
                        help_text="Opens pages in a browser, where that shows more links or text.",
                        verbose_name="run scripts",
                    ),
                ),
                (
                    "files",
                    models.BooleanField(
                        default=False,
                        help_text="Downloads documents (PDF, Office, WPS, OpenDocument, OFD) and archives, and recognises the text of scans and pictures. Each file counts as a page.",
                        verbose_name="read attached files",
                    ),
                ),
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
                ("schedule", models.CharField(blank=True, max_length=200, verbose_name="schedule")),
                ("schedule_paused", models.BooleanField(default=False)),
                ("schedule_for_news", models.BooleanField(default=False)),
                ("full_every_days", models.PositiveIntegerField(blank=True, null=True)),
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
                (
                    "keep_news_runs",
                    models.PositiveIntegerField(
                        default=30,
                        help_text="Of those that downloaded something new. The news itself always stays.",
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="runs for news to keep",
                    ),
                ),
                ("feed_secret", frontier.models.encrypted.EncryptedField(blank=True)),
                ("disk_size", models.PositiveBigIntegerField(default=0, verbose_name="size on disk")),
                ("disk_parts", models.JSONField(blank=True, default=dict, editable=False)),
                ("deleting", models.BooleanField(default=False)),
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
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="skipped_runs", to="frontier.topic"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attached",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attached",
                        to="frontier.topic",
                    ),
                ),
                ("notice", models.BigIntegerField()),
                ("file", models.BigIntegerField()),
            ],
            options={
                "indexes": [models.Index(fields=["topic", "file"], name="notices_of_a_file")],
                "constraints": [models.UniqueConstraint(fields=("topic", "notice", "file"), name="attached_once")],
            },
        ),
        migrations.CreateModel(
            name="Body",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("size", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                ("text_data", models.BinaryField()),
                ("layout_data", models.BinaryField(blank=True, null=True)),
                ("rendered_data", models.BinaryField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(blank=True, max_length=3, verbose_name="language")),
                ("published", models.DateField(blank=True, null=True, verbose_name="published")),
                ("published_inferred", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("article", "Article"), ("list", "List"), ("file", "File"), ("other", "Other")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("headline", models.TextField(blank=True, verbose_name="headline")),
                ("author", models.TextField(blank=True, verbose_name="author")),
                ("credit", models.TextField(blank=True, verbose_name="credit")),
                ("document_number", models.TextField(blank=True, verbose_name="document number")),
                ("part", models.PositiveSmallIntegerField(default=1)),
                ("part_of", models.BigIntegerField(blank=True, null=True)),
                ("joined", models.BooleanField(default=False)),
                ("attachments", models.JSONField(blank=True, default=list, verbose_name="attachments")),
                ("file_name", models.TextField(blank=True, db_default="")),
                ("unread", models.JSONField(blank=True, null=True)),
                ("recognised", models.BooleanField(db_default=False, default=False)),
                ("notice", models.BigIntegerField(blank=True, null=True)),
                ("own_score", models.FloatField(blank=True, null=True)),
                ("duplicate_group", models.BigIntegerField(blank=True, null=True)),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="frontier.topic",
                    ),
                ),
                ("digest", models.BigIntegerField()),
                ("url", models.TextField(verbose_name="URL")),
                ("host", models.CharField(max_length=300, verbose_name="host")),
                ("title", models.TextField(blank=True, verbose_name="title")),
                (
                    "body",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="documents", to="frontier.body"
                    ),
                ),
                ("content_type", models.TextField(blank=True)),
                ("robots", models.JSONField(blank=True, default=list)),
                ("etag", models.TextField(blank=True)),
                ("last_modified", models.TextField(blank=True)),
                ("first_seen", models.DateTimeField(verbose_name="first seen")),
                ("last_seen", models.DateTimeField(verbose_name="last seen")),
                ("gone", models.BooleanField(default=False, verbose_name="gone")),
                (
                    "moved_to",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="frontier.document",
                    ),
                ),
                ("replaced_by", models.BigIntegerField(blank=True, null=True)),
                ("withheld", models.BooleanField(default=False)),
                ("reader", models.PositiveSmallIntegerField(default=1)),
                ("saved_reading", models.BinaryField(blank=True, null=True)),
                ("kind_as_read", models.CharField(blank=True, max_length=10, null=True)),
                ("depth", models.PositiveIntegerField(default=0)),
                ("parent", models.TextField(blank=True)),
                ("waiver", models.TextField(blank=True, db_default="")),
                ("visits", models.PositiveIntegerField(default=0)),
                ("changes", models.PositiveIntegerField(default=0)),
                ("revealed", models.PositiveIntegerField(default=0)),
                ("terms", models.BinaryField(blank=True, null=True)),
                ("score", models.FloatField(blank=True, null=True, verbose_name="score")),
                ("relevant", models.BooleanField(default=False, verbose_name="relevant")),
                ("nearness", models.FloatField(blank=True, null=True)),
                ("moved_by", models.BigIntegerField(blank=True, null=True)),
                ("mark", models.BooleanField(blank=True, null=True)),
                ("marked_at", models.DateTimeField(blank=True, null=True)),
                ("dismissed", models.BooleanField(db_default=False, default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("mark__isnull", False)), fields=["topic"], name="marked_documents"
                    ),
                    models.Index(
                        fields=[
                            "topic",
                            "-id",
                            "withheld",
                            "moved_to_id",
                            "relevant",
                            "duplicate_group",
                            "host",
                            "kind",
                            "joined",
                        ],
                        name="documents_in_order",
                    ),
                    models.Index(
                        fields=[
                            "topic",
                            "-published",
                            "withheld",
                            "moved_to_id",
                            "relevant",
                            "duplicate_group",
                            "host",
                            "kind",
                            "joined",
                        ],
                        name="documents_by_date",
                    ),
                    models.Index(
                        condition=models.Q(("part_of__isnull", False)), fields=["part_of", "topic"], name="later_parts"
                    ),
                    models.Index(
                        condition=models.Q(("moved_to__isnull", False)), fields=["moved_to"], name="moved_documents"
                    ),
                    models.Index(fields=["duplicate_group", "topic"], name="duplicate_documents"),
                    models.Index(
                        condition=models.Q(("moved_by__isnull", False)), fields=["moved_by"], name="moved_by_a_mark"
                    ),
                    models.Index(
                        condition=models.Q(("nearness__isnull", False)),
                        fields=["topic", "-nearness"],
                        name="near_misses",
                    ),
                    models.Index(
                        condition=models.Q(("replaced_by__isnull", False)),
                        fields=["replaced_by", "topic"],
                        name="replaced_files",
                    ),
                ],
                "constraints": [models.UniqueConstraint(fields=("topic", "digest"), name="one_document_per_key")],
            },
        ),
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fingerprints",
                        to="frontier.topic",
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("group", models.BigIntegerField()),
                ("sketch", models.BinaryField(blank=True, null=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("topic", "key"), name="one_group_per_key")],
            },
        ),
        migrations.CreateModel(
            name="SourceGroup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, unique=True, verbose_name="name")),
                ("topics", models.ManyToManyField(blank=True, related_name="source_groups", to="frontier.topic")),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                ("digest", models.BigIntegerField(primary_key=True, serialize=False)),
                ("event", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Destination",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "channel",
                    models.CharField(
                        choices=[
                            ("email", "E-mail"),
                            ("wecom", "WeCom"),
                            ("dingtalk", "DingTalk"),
                            ("feishu", "Feishu / Lark"),
                            ("slack", "Slack"),
                            ("webhook", "JSON webhook"),
                        ],
                        max_length=10,
                    ),
                ),
                ("secret_address", frontier.models.encrypted.EncryptedField(blank=True, editable=False)),
                ("secret_key", frontier.models.encrypted.EncryptedField(blank=True, editable=False)),
                ("ready_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("recipients", models.TextField(blank=True, verbose_name="recipients")),
                ("sender", models.EmailField(blank=True, max_length=254, verbose_name="sender")),
                ("server", models.CharField(blank=True, max_length=253, verbose_name="SMTP server")),
                (
                    "encryption",
                    models.CharField(
                        choices=[
                            ("starttls", "STARTTLS (port 587)"),
                            ("ssl", "TLS (port 465)"),
                            ("insecure", "None (port 25)"),
                        ],
                        default="starttls",
                        max_length=10,
                        verbose_name="encryption",
                    ),
                ),
                (
                    "port",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(65535),
                        ],
                        verbose_name="port",
                    ),
                ),
                ("username", models.CharField(blank=True, max_length=254, verbose_name="username")),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Briefing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("zh-hans", "简体中文")],
                        default="en",
                        max_length=10,
                        verbose_name="language",
                    ),
                ),
                (
                    "timing",
                    models.CharField(
                        choices=[("run", "After each check"), ("daily", "At a set time")],
                        default="daily",
                        max_length=10,
                        verbose_name="when to send",
                    ),
                ),
                ("at", models.TimeField(default=datetime.time(8, 0), verbose_name="time")),
                ("weekdays", models.JSONField(default=frontier.models.briefings.every_day)),
                ("waits", models.BooleanField(default=False)),
                ("deadline", models.TimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("composed_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "topics",
                    models.ManyToManyField(related_name="briefings", to="frontier.topic", verbose_name="topics"),
                ),
                (
                    "destinations",
                    models.ManyToManyField(
                        related_name="briefings", to="frontier.destination", verbose_name="destinations"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="ToldBacklog",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "destination",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="told_backlog",
                        to="frontier.destination",
                    ),
                ),
                ("original", models.BigIntegerField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("destination", "original"), name="backlog_told_once")],
            },
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="comparisons", to="frontier.topic"
                    ),
                ),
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
                        help_text="Where to start, one address a line. index_{1..50}.html stands for fifty pages, and search?q={keyword} for one search a keyword.",
                        validators=[frontier.models.options.validate_seeds],
                        verbose_name="seeds",
                    ),
                ),
                (
                    "keywords",
                    models.TextField(
                        blank=True,
                        help_text='Separated by commas. A "quoted phrase" counts only whole; a +word must occur; (a | b) is either of two.',
                        validators=[frontier.models.options.validate_keywords],
                        verbose_name="keywords",
                    ),
                ),
                (
                    "translate",
                    models.CharField(
                        choices=[
                            ("missing", "Into a language that has no keywords"),
                            ("always", "Always"),
                            ("never", "Never"),
                            ("offered", "Not decided yet"),
                        ],
                        default="missing",
                        max_length=10,
                        verbose_name="translate the keywords",
                    ),
                ),
                (
                    "translations",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="Each word of the keywords, with its senses in the other language.",
                        validators=[frontier.models.options.validate_translations],
                        verbose_name="translations",
                    ),
                ),
                ("dictionary_senses", models.JSONField(blank=True, default=dict, editable=False)),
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
                    "max_host_pages",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Empty lets each host earn its share.",
                        null=True,
                        validators=[
                            frontier.models.options.validate_number,
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="page limit per host",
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
                    "scripts",
                    models.BooleanField(
                        default=False,
                        help_text="Opens pages in a browser, where that shows more links or text.",
                        verbose_name="run scripts",
                    ),
                ),
                (
                    "files",
                    models.BooleanField(
                        default=False,
                        help_text="Downloads documents (PDF, Office, WPS, OpenDocument, OFD) and archives, and recognises the text of scans and pictures. Each file counts as a page.",
                        verbose_name="read attached files",
                    ),
                ),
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
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crawls",
                        to="frontier.topic",
                        verbose_name="topic",
                    ),
                ),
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
                ("is_recrawl", models.BooleanField(default=False)),
                ("for_news", models.BooleanField(default=False)),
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
                ("missed", models.PositiveIntegerField(default=0)),
                ("transferred", models.PositiveBigIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
            ],
            options={
                "verbose_name": "crawl",
                "verbose_name_plural": "crawls",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(
                            ("comparison", None), ("for_news", False), ("state__in", ["queued", "running"])
                        ),
                        fields=("topic",),
                        name="one_active_crawl_per_topic",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Example",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "crawl",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="example_pages", to="frontier.crawl"
                    ),
                ),
                ("url", models.TextField()),
                ("terms", models.BinaryField()),
            ],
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
            name="Candidate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="frontier.crawl",
                    ),
                ),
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
                ("text", models.TextField(blank=True, db_default="")),
                ("linked_as", models.TextField(blank=True, db_default="")),
                ("waiver", models.TextField(blank=True, db_default="")),
                ("listed_on", models.DateField(blank=True, null=True)),
                ("ancestor", models.TextField(blank=True)),
                ("priority", models.FloatField(default=0, verbose_name="priority")),
                ("lift", models.FloatField(default=0)),
                ("rank", models.FloatField(default=0)),
                ("evidence", models.JSONField(blank=True, default=dict)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("hops", models.PositiveSmallIntegerField(default=0)),
                ("strikes", models.PositiveSmallIntegerField(default=0)),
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
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="frontier.crawl",
                    ),
                ),
                ("name", models.TextField()),
                ("count", models.FloatField()),
                ("total", models.FloatField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("crawl", "name"), name="one_tally_per_name")],
            },
        ),
        migrations.CreateModel(
            name="Recording",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                (
                    "comparison",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recordings",
                        to="frontier.comparison",
                    ),
                ),
                ("digest", models.BigIntegerField()),
                ("status", models.PositiveSmallIntegerField()),
                ("content_type", models.TextField(blank=True)),
                ("location", models.TextField(blank=True)),
                ("robots", models.JSONField(default=list)),
                ("data", models.BinaryField()),
                ("rendered_data", models.BinaryField(blank=True, null=True)),
                ("seconds", models.FloatField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("comparison", "digest"), name="one_recording_per_url")],
            },
        ),
        migrations.CreateModel(
            name="HostCredential",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("origin", models.CharField(max_length=310, unique=True, verbose_name="site")),
                ("secret_cookie", frontier.models.encrypted.EncryptedField(blank=True, editable=False)),
                ("secret_headers", frontier.models.encrypted.EncryptedListField(default=list, editable=False)),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
                (
                    "given_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="given by",
                    ),
                ),
                ("given_at", models.DateTimeField(editable=False, verbose_name="given")),
                (
                    "topics",
                    models.ManyToManyField(related_name="credentials", to="frontier.topic", verbose_name="topics"),
                ),
            ],
            options={
                "verbose_name": "site login",
                "verbose_name_plural": "site logins",
            },
        ),
        migrations.CreateModel(
            name="CrawlCookies",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cookies",
                        to="frontier.crawl",
                    ),
                ),
                ("domain", models.CharField(max_length=300)),
                ("secret_cookies", frontier.models.encrypted.EncryptedListField()),
                ("as_of", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("crawl", "domain"), name="one_row_of_cookies_per_domain")
                ],
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "briefing",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="editions",
                        to="frontier.briefing",
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("language", models.CharField(max_length=10)),
                ("introduction", models.TextField(blank=True)),
                ("names_sources", models.BooleanField(default=True)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("is_due", models.BooleanField(default=False)),
                ("is_arranged", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("has_messages", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("closed_at", None)), fields=("briefing",), name="one_draft_at_a_time"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("subject", models.TextField()),
                ("text", models.TextField()),
                ("html", models.TextField(blank=True, default="")),
                ("lines", models.JSONField(blank=True, default=list)),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="messages", to="frontier.destination"
                    ),
                ),
                (
                    "briefing",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="messages",
                        to="frontier.briefing",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="messages",
                        to="frontier.edition",
                    ),
                ),
                ("recipient", models.CharField(blank=True, max_length=254)),
                ("public_id", models.BigIntegerField(default=frontier.models.briefings.new_public_id, editable=False)),
                ("is_test", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("data", models.JSONField(blank=True, default=dict)),
                ("contents", models.JSONField(blank=True, default=dict)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="EditionEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="frontier.edition",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="frontier.document"
                    ),
                ),
                ("original", models.BigIntegerField(db_index=True)),
                ("position", models.PositiveIntegerField(default=0)),
                ("included", models.BooleanField(default=True)),
                ("is_top", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                ("overruled", models.JSONField(blank=True, default=list)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("edition", "document"), name="once_in_an_edition")],
            },
        ),
        migrations.CreateModel(
            name="SentCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.TextField()),
                ("text", models.TextField()),
                ("html", models.TextField(blank=True, default="")),
                ("lines", models.JSONField(blank=True, default=list)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="copies", to="frontier.edition"
                    ),
                ),
                ("destination", models.CharField(max_length=100)),
                (
                    "channel",
                    models.CharField(
                        choices=[
                            ("email", "E-mail"),
                            ("wecom", "WeCom"),
                            ("dingtalk", "DingTalk"),
                            ("feishu", "Feishu / Lark"),
                            ("slack", "Slack"),
                            ("webhook", "JSON webhook"),
                        ],
                        max_length=10,
                    ),
                ),
                ("recipients", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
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
                ("published_inferred", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("article", "Article"), ("list", "List"), ("file", "File"), ("other", "Other")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("headline", models.TextField(blank=True, verbose_name="headline")),
                ("author", models.TextField(blank=True, verbose_name="author")),
                ("credit", models.TextField(blank=True, verbose_name="credit")),
                ("document_number", models.TextField(blank=True, verbose_name="document number")),
                ("part", models.PositiveSmallIntegerField(default=1)),
                ("part_of", models.BigIntegerField(blank=True, null=True)),
                ("joined", models.BooleanField(default=False)),
                ("attachments", models.JSONField(blank=True, default=list, verbose_name="attachments")),
                ("file_name", models.TextField(blank=True, db_default="")),
                ("unread", models.JSONField(blank=True, null=True)),
                ("recognised", models.BooleanField(db_default=False, default=False)),
                ("notice", models.BigIntegerField(blank=True, null=True)),
                ("own_score", models.FloatField(blank=True, null=True)),
                ("duplicate_group", models.BigIntegerField(blank=True, null=True)),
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
                ("number", models.PositiveIntegerField()),
                ("digest", models.BigIntegerField()),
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
                    "body",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pages", to="frontier.body"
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
            ],
            options={
                "verbose_name": "page",
                "verbose_name_plural": "pages",
                "indexes": [
                    models.Index(
                        fields=["crawl", "-score", "relevant", "duplicate_group", "host", "kind", "joined"],
                        name="results_by_score",
                    ),
                    models.Index(
                        fields=[
                            "crawl",
                            "-published",
                            "relevant",
                            "duplicate_group",
                            "host",
                            "kind",
                            "joined",
                            "document",
                        ],
                        name="results_by_date",
                    ),
                    models.Index(fields=["crawl", "change", "kind", "joined"], name="pages_by_change"),
                    models.Index(fields=["duplicate_group", "crawl"], name="duplicate_pages"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("crawl", "number"), name="pages_in_order"),
                    models.UniqueConstraint(fields=("crawl", "digest"), name="one_page_per_key"),
                ],
            },
        ),
        migrations.CreateModel(
            name="PastChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="past_changes",
                        to="frontier.topic",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="past_changes",
                        to="frontier.document",
                    ),
                ),
                ("fetched_at", models.DateTimeField()),
                (
                    "change",
                    models.CharField(
                        choices=[("new", "New"), ("changed", "Changed"), ("unchanged", "Unchanged"), ("gone", "Gone")],
                        max_length=10,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["topic", "-fetched_at"], name="past_changes_in_order")],
                "constraints": [
                    models.UniqueConstraint(fields=("document", "fetched_at"), name="one_change_at_a_time")
                ],
            },
        ),
        migrations.CreateModel(
            name="HostLease",
            fields=[
                ("host", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("next_at", models.DateTimeField()),
                ("holder", models.CharField(blank=True, max_length=50)),
            ],
        ),
        migrations.CreateModel(
            name="CrawlHost",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hosts",
                        to="frontier.crawl",
                    ),
                ),
                ("name", models.CharField(max_length=300, verbose_name="host")),
                ("pages", models.PositiveIntegerField(default=0, verbose_name="pages")),
                ("errors", models.PositiveIntegerField(default=0, verbose_name="errors")),
                (
                    "state",
                    models.CharField(
                        choices=[("fine", "Fine"), ("down", "Down"), ("given-up", "Given up")],
                        default="fine",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("failing", models.PositiveIntegerField(default=0)),
                ("health", models.JSONField(blank=True, default=dict)),
                ("response_seconds", models.FloatField(default=0)),
                ("delay", models.FloatField(default=0, verbose_name="delay")),
                ("wait_until", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("crawl", "name"), name="one_row_per_host")],
            },
        ),
        migrations.CreateModel(
            name="RobotsFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="robots_files",
                        to="frontier.crawl",
                    ),
                ),
                ("origin", models.CharField(db_index=True, max_length=310)),
                ("text", models.TextField(blank=True)),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("crawl", "origin"), name="one_robots_file_per_origin"),
                    models.UniqueConstraint(
                        condition=models.Q(("crawl", None)), fields=("origin",), name="one_for_all_checks"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="CertificateException",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hostname", models.CharField(max_length=253, unique=True, verbose_name="host")),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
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
                ("added_at", models.DateTimeField(auto_now_add=True, verbose_name="added")),
            ],
            options={
                "verbose_name": "certificate exception",
                "verbose_name_plural": "certificate exceptions",
            },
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
            name="ComparedPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="compared_pages",
                        to="frontier.crawl",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("url", models.TextField()),
                ("title", models.TextField(blank=True)),
                ("totals", models.JSONField()),
                ("differences", models.PositiveIntegerField()),
            ],
            options={
                "indexes": [models.Index(fields=["crawl", "-differences", "number"], name="pages_that_differ_most")],
                "constraints": [models.UniqueConstraint(fields=("crawl", "number"), name="one_comparison_per_page")],
            },
        ),
        migrations.CreateModel(
            name="WastedRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "crawl",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wasted_requests",
                        to="frontier.crawl",
                    ),
                ),
                ("digest", models.BigIntegerField()),
                ("url", models.TextField()),
                ("code", models.CharField(max_length=60)),
                ("found_on", models.PositiveIntegerField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("crawl", "digest"), name="one_wasted_request_per_key")],
            },
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key_fingerprint", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Preferences",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time_zone", models.CharField(max_length=64, null=True)),
                ("language", models.CharField(max_length=16, null=True)),
                ("contact", models.CharField(max_length=200, null=True)),
                ("backups", models.PositiveSmallIntegerField(null=True)),
            ],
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
            name="LoginAttempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("network", models.CharField(db_index=True, max_length=64)),
                ("username", models.CharField(max_length=150)),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Pick",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="picks", to="frontier.document"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PickAddress",
            fields=[
                ("digest", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "pick",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="addresses", to="frontier.pick"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Star",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "pick",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stars",
                        to="frontier.pick",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "star",
                "verbose_name_plural": "stars",
                "constraints": [models.UniqueConstraint(fields=("pick", "user"), name="one_star_each")],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "pick",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="frontier.pick"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("author_name", models.TextField()),
                ("text", models.TextField()),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Highlight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "pick",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="frontier.pick"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("author_name", models.TextField()),
                ("text", models.TextField()),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("before", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Folder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="FolderEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "pick",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="frontier.pick",
                    ),
                ),
                (
                    "folder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="frontier.folder"
                    ),
                ),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("pick", "folder"), name="once_in_a_folder")],
            },
        ),
        migrations.CreateModel(
            name="SavedSearch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_searches",
                        to="frontier.topic",
                    ),
                ),
                ("query", models.TextField()),
            ],
            options={
                "verbose_name": "saved search",
                "verbose_name_plural": "saved searches",
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Redirect",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "crawl",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="redirects", to="frontier.crawl"
                    ),
                ),
                ("url", models.TextField()),
                ("status", models.PositiveSmallIntegerField()),
                ("location", models.TextField()),
                ("fetched_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="RejectedLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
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
                ("decided_at", models.DateTimeField(blank=True, null=True, verbose_name="decided")),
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
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                ("decided_at", models.DateTimeField(blank=True, null=True, verbose_name="decided")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="frontier.topic",
                    ),
                ),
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
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("review", "overruled")), fields=["topic"], name="overruled_links")
                ],
                "constraints": [models.UniqueConstraint(fields=("topic", "digest"), name="one_decision_per_link")],
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                ("decided_at", models.DateTimeField(blank=True, null=True, verbose_name="decided")),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="frontier.topic",
                        verbose_name="topic",
                    ),
                ),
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
                    "action",
                    models.CharField(
                        choices=[("allow", "Always allow"), ("block", "Always block")],
                        max_length=10,
                        verbose_name="action",
                    ),
                ),
                ("pattern", models.CharField(max_length=2000, verbose_name="pattern")),
            ],
            options={
                "verbose_name": "rule",
                "verbose_name_plural": "rules",
            },
        ),
        migrations.CreateModel(
            name="ReviewJob",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("action", models.CharField(max_length=20)),
                (
                    "state",
                    models.CharField(
                        choices=[("running", "Running"), ("finished", "Finished"), ("failed", "Failed")],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("ids", models.BinaryField()),
                ("corrections", models.JSONField(default=list)),
                ("total", models.PositiveIntegerField()),
                ("done", models.PositiveIntegerField(default=0)),
                ("counts", models.JSONField(default=dict)),
                ("refusals", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Scan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("pages", models.PositiveIntegerField()),
                ("done", models.PositiveIntegerField(default=0)),
                ("finished", models.BooleanField(default=False)),
                ("claimed_until", models.DateTimeField(blank=True, null=True)),
                ("text_is_filed", models.BooleanField(default=True)),
                ("pages_data", models.BinaryField(blank=True, default=b"")),
                ("text_data", models.BinaryField(blank=True, default=b"")),
                ("bodies", models.ManyToManyField(related_name="scans", to="frontier.body")),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("finished", False)), fields=["done", "-id"], name="waiting_scans"),
                    models.Index(condition=models.Q(("text_is_filed", False)), fields=["id"], name="scans_to_file"),
                ],
            },
        ),
        migrations.CreateModel(
            name="UrlShape",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shapes",
                        to="frontier.topic",
                    ),
                ),
                ("host", models.CharField(max_length=300)),
                ("pattern", models.CharField(blank=True, max_length=210)),
                (
                    "choice",
                    models.CharField(
                        choices=[("learn", "Where it adds something"), ("always", "Always"), ("never", "Never")],
                        default="learn",
                        max_length=10,
                    ),
                ),
                ("tried", models.PositiveIntegerField(default=0)),
                ("paid", models.PositiveIntegerField(default=0)),
                ("misses", models.PositiveIntegerField(default=0)),
                ("entrance", models.TextField(blank=True, db_default="")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("topic", "host", "pattern"), name="one_row_per_shape")],
            },
        ),
        migrations.CreateModel(
            name="LearnedSite",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="learned_sites",
                        to="frontier.topic",
                    ),
                ),
                ("host", models.CharField(max_length=300)),
                ("data", models.BinaryField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("topic", "host"), name="one_row_per_site")],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret_hash", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("used_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="What will use it, such as “my notebook”.", max_length=100, verbose_name="name"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FeedToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret_hash", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                ("used_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feed_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("screen", models.TextField()),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("language", models.CharField(max_length=10)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="AccountLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret_hash", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=150)),
                ("role", models.CharField(blank=True, max_length=16)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("password_mark", models.CharField(blank=True, max_length=64)),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Judging",
            fields=[
                (
                    "topic",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="frontier.topic",
                    ),
                ),
                ("settings", models.CharField(blank=True, max_length=32)),
                (
                    "under_way",
                    models.CharField(
                        blank=True, choices=[("counting", "Counting"), ("judging", "Judging")], max_length=10
                    ),
                ),
                ("generation", models.PositiveIntegerField(default=0)),
                ("marked", models.BigIntegerField(blank=True, null=True)),
                ("position", models.BigIntegerField(default=0)),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveBigIntegerField(default=0)),
                ("counted_for", models.CharField(blank=True, max_length=32)),
                ("counted", models.PositiveBigIntegerField(default=0)),
                ("counted_through", models.BigIntegerField(default=0)),
                ("counts_key", models.CharField(blank=True, max_length=32)),
                ("counts", models.BinaryField(default=bytes)),
                ("draft", models.BinaryField(default=bytes)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                ("name", models.CharField(default="", max_length=200, verbose_name="name")),
                ("host", models.CharField(db_index=True, max_length=300, verbose_name="host")),
                ("addresses", models.JSONField(default=list, verbose_name="addresses")),
                ("ignored", models.JSONField(blank=True, default=list)),
                ("whole_site", models.BooleanField(default=True)),
                ("by_hand", models.BooleanField(default=False)),
                ("is_draft", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False, verbose_name="paused")),
                ("is_key", models.BooleanField(db_default=False, default=False, verbose_name="key source")),
                ("allow_private", models.BooleanField(default=False, verbose_name="allow private addresses")),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="added")),
                ("wanted_at", models.DateTimeField(blank=True, null=True)),
                ("again_at", models.DateTimeField(blank=True, null=True)),
                ("holder", models.CharField(blank=True, max_length=32)),
                ("held_until", models.DateTimeField(blank=True, null=True)),
                ("first_checked_at", models.DateTimeField(blank=True, null=True)),
                ("checked_at", models.DateTimeField(blank=True, null=True, verbose_name="last check")),
                ("last_success", models.DateTimeField(blank=True, null=True, verbose_name="last success")),
                ("days", models.JSONField(blank=True, default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("unchecked", "Not checked yet"),
                            ("fine", "Fine"),
                            ("behind", "Behind"),
                            ("quiet", "Unusually quiet"),
                            ("no-list", "No list found"),
                            ("unreachable", "Unreachable"),
                            ("blocked", "Blocked"),
                            ("login", "Behind a login"),
                            ("needs-scripts", "Needs scripts"),
                            ("scripts-failed", "Scripts failed"),
                            ("emptied", "List is empty"),
                        ],
                        default="unchecked",
                        max_length=20,
                        verbose_name="state",
                    ),
                ),
                ("state_since", models.DateTimeField(blank=True, null=True)),
                ("fault_url", models.TextField(blank=True)),
                ("faults", models.JSONField(blank=True, default=list)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True, related_name="sources", to="frontier.sourcegroup", verbose_name="groups"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("wanted_at__isnull", False)), fields=["wanted_at"], name="to_check"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="frontier.topic",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="subscriptions", to="frontier.source"
                    ),
                ),
                ("since", models.DateTimeField()),
                ("seeds", models.JSONField(blank=True, default=list)),
                ("chosen", models.BooleanField(default=False)),
                ("whole", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("topic", "source"), name="followed_once")],
            },
        ),
        migrations.CreateModel(
            name="NewsItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="news",
                        to="frontier.topic",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="news", to="frontier.source"
                    ),
                ),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="news_item", to="frontier.document"
                    ),
                ),
                ("found_at", models.DateTimeField(verbose_name="found")),
                ("original", models.BigIntegerField()),
                ("event", models.BigIntegerField()),
                ("weight", models.FloatField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["topic", "-id"], name="news_in_order"),
                    models.Index(fields=["original", "id"], name="news_by_original"),
                    models.Index(fields=["event", "id"], name="news_by_event"),
                    models.Index(fields=["-weight", "-id"], name="news_by_weight"),
                    models.Index(fields=["topic", "-weight", "-id"], name="news_in_topic_by_weight"),
                    models.Index(fields=["found_at"], name="news_by_time"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Clue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="clues", to="frontier.newsitem"
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("day", models.DateField()),
            ],
            options={
                "indexes": [models.Index(fields=["key", "day"], name="clues_by_key")],
            },
        ),
        migrations.CreateModel(
            name="ReadItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reads",
                        to="frontier.newsitem",
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("item", "user"), name="read_once")],
            },
        ),
        migrations.CreateModel(
            name="OutboxItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "destination",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outbox",
                        to="frontier.destination",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outbox",
                        to="frontier.newsitem",
                    ),
                ),
                ("briefed", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("briefed", False)), fields=["destination", "item"], name="still_owed"
                    )
                ],
                "constraints": [models.UniqueConstraint(fields=("item", "destination"), name="owed_once")],
            },
        ),
        migrations.CreateModel(
            name="ReportedFault",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "destination",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reported_faults",
                        to="frontier.destination",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="frontier.source"
                    ),
                ),
                ("state", models.CharField(max_length=20)),
                ("at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("destination", "source"), name="one_report_per_source")
                ],
            },
        ),
        migrations.CreateModel(
            name="SourceList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lists",
                        to="frontier.source",
                    ),
                ),
                ("access", models.CharField(blank=True, max_length=100)),
                ("digest", models.BigIntegerField()),
                ("url", models.TextField(verbose_name="URL")),
                ("lands_at", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("untried", "Not looked at yet"),
                            ("no-list", "Not a list"),
                            ("page", "List"),
                            ("feed", "Feed"),
                            ("sitemap", "Sitemap"),
                        ],
                        default="untried",
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("parent", models.BigIntegerField(blank=True, null=True)),
                ("depth", models.PositiveSmallIntegerField(default=0)),
                ("is_listing", models.BooleanField(default=False)),
                ("found_at", models.DateTimeField()),
                ("tried_at", models.DateTimeField(blank=True, null=True)),
                ("asked_at", models.DateTimeField(blank=True, null=True)),
                ("fetched_at", models.DateTimeField(blank=True, null=True)),
                ("etag", models.TextField(blank=True)),
                ("last_modified", models.TextField(blank=True)),
                ("body", models.CharField(blank=True, max_length=64)),
                ("modified", models.CharField(blank=True, max_length=40)),
                ("rendered", models.BinaryField(blank=True, null=True)),
                ("read_at", models.DateTimeField(blank=True, null=True)),
                ("rows", models.JSONField(blank=True, default=list)),
                ("asides", models.JSONField(blank=True, default=list)),
                ("headlines", models.JSONField(blank=True, default=list)),
                ("newest", models.DateField(blank=True, null=True)),
                ("has_pager", models.BooleanField(default=False)),
                ("has_news", models.BooleanField(default=False)),
                ("brought_at", models.DateTimeField(blank=True, null=True)),
                ("behind", models.PositiveSmallIntegerField(default=0)),
                ("failing_since", models.DateTimeField(blank=True, null=True)),
                ("overflowed_at", models.DateTimeField(blank=True, null=True)),
                ("interval", models.DurationField(blank=True, null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("source", "access", "digest"), name="one_list_per_source_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="KnownKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="known_keys",
                        to="frontier.source",
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("at", models.DateTimeField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("source", "key"), name="known_once")],
            },
        ),
        migrations.CreateModel(
            name="Row",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="frontier.source",
                    ),
                ),
                ("access", models.CharField(blank=True, max_length=100)),
                ("digest", models.BigIntegerField()),
                ("url", models.TextField(verbose_name="URL")),
                ("text", models.TextField(blank=True)),
                ("day", models.DateField(blank=True, null=True)),
                ("summary", models.TextField(blank=True)),
                ("has_page", models.BooleanField(default=True)),
                ("nofollow", models.BooleanField(default=False)),
                ("lists", models.JSONField(default=list)),
                ("found_at", models.DateTimeField(verbose_name="found")),
                ("after", models.DateTimeField()),
                (
                    "age",
                    models.CharField(choices=[("new", "New"), ("unsure", "Unsure"), ("old", "Old")], max_length=10),
                ),
                ("rule", models.CharField(max_length=60)),
                ("since", models.DateField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("tried_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["source", "-found_at"], name="rows_in_order"),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)), fields=["source", "due_at"], name="due_rows"
                    ),
                    models.Index(fields=["digest"], name="rows_by_key"),
                ],
                "constraints": [models.UniqueConstraint(fields=("source", "access", "digest"), name="one_row_per_key")],
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(blank=True, default="", max_length=60)),
                ("params", models.JSONField(blank=True, default=dict)),
                (
                    "row",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outcomes",
                        to="frontier.row",
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="outcomes", to="frontier.topic"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("judged", "Judged"),
                            ("waiting", "Waiting"),
                            ("not-read", "Not Read"),
                            ("copy", "Copy"),
                            ("old", "Old"),
                            ("no-article", "No Article"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="outcomes",
                        to="frontier.document",
                    ),
                ),
                ("is_wanted", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("row", "topic"), name="one_outcome_per_topic")],
            },
        ),
        migrations.CreateModel(
            name="SkippedItem",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="skipped",
                        serialize=False,
                        to="frontier.newsitem",
                    ),
                ),
                ("place", models.BigIntegerField(blank=True, null=True, unique=True)),
            ],
        ),
        migrations.AddField(
            model_name="source",
            name="topics",
            field=models.ManyToManyField(related_name="sources", through="frontier.Subscription", to="frontier.topic"),
        ),
        migrations.RunPython(search_index.create, search_index.drop),
    ]
