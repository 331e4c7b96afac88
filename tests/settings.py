"""The product's settings, with a data folder that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

os.environ["CRAWLSITE_HOME"] = _home = tempfile.mkdtemp(prefix="crawlsite-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from crawlsite.settings import *  # noqa: E402, F403
from crawlsite.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Threads and child processes cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/crawlsite.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
