"""Django settings. Operators change them through the environment; see docs/settings.md."""

import os
from pathlib import Path

import dj_database_url
import django_stubs_ext
import platformdirs
import tzlocal
from django.core.management.utils import get_random_secret_key

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
CRAWLSITE_HOME = Path(os.environ.get("CRAWLSITE_HOME") or platformdirs.user_data_dir("crawlsite")).resolve()
CRAWLSITE_HOME.mkdir(parents=True, exist_ok=True, mode=0o700)


def _listed(name: str) -> list[str]:
    return [item.strip() for item in os.environ.get(name, "").split(",") if item.strip()]


def _kept_secret() -> str:
    path = CRAWLSITE_HOME / "secret-key"
    if not path.exists():
        path.write_text(get_random_secret_key())
    return path.read_text().strip()


SECRET_KEY = os.environ.get("CRAWLSITE_SECRET_KEY") or _kept_secret()
DEBUG = os.environ.get("CRAWLSITE_DEBUG") == "1"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_listed("CRAWLSITE_HOSTS")]

CRAWLSITE_CONTACT = os.environ.get("CRAWLSITE_CONTACT", "")
CRAWLSITE_PROXY = os.environ.get("CRAWLSITE_PROXY", "")
CRAWLSITE_CA_BUNDLE = os.environ.get("CRAWLSITE_CA_BUNDLE", "")
CRAWLSITE_ALLOWED_RANGES = _listed("CRAWLSITE_ALLOWED_RANGES")
CRAWLSITE_HOOKS = _listed("CRAWLSITE_HOOKS")
CRAWLSITE_RULES = _listed("CRAWLSITE_RULES")
CRAWLSITE_SCHEMES = _listed("CRAWLSITE_SCHEMES")
CRAWLSITE_KEEP_APART = _listed("CRAWLSITE_KEEP_APART")
CRAWLSITE_NESTED_COMMENTS = os.environ.get("CRAWLSITE_NESTED_COMMENTS") == "1"
CRAWLSITE_SEGMENTER = os.environ.get("CRAWLSITE_SEGMENTER", "jieba")

INSTALLED_APPS = [
    "crawlsite",
    "crawlsite.dashboard",
    "frontier",
    "extraction",
    "django_q",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "crawlsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout keeps its templates at the top; a wheel carries them inside the package.
        "DIRS": [PACKAGE.parent / "templates"] if (PACKAGE.parent / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dict(dj_database_url.config(conn_max_age=600, conn_health_checks=True))}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": CRAWLSITE_HOME / "crawlsite.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

Q_CLUSTER = {
    "name": "crawlsite",
    "orm": "default",
    "timeout": 900,
    "retry": 1200,
    "queue_limit": 1,
    "max_attempts": 1,
    "ack_failures": True,
    "catch_up": False,
    "save_limit": -1,
    "log_level": "WARNING",
}

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = os.environ.get("CRAWLSITE_TIME_ZONE") or tzlocal.get_localzone_name() or "UTC"
USE_TZ = True

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
