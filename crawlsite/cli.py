"""The entry point shared by `manage.py` and the installed `crawlsite` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crawlsite.settings")
    execute_from_command_line(sys.argv)
