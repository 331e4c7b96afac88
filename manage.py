#!/usr/bin/env python
"""The `crawlsite` command, run from a checkout."""

from crawlsite.cli import main

if __name__ == "__main__":
    main()
