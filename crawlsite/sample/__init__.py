"""A small site in English and Chinese, served on loopback, so that a first crawl needs no internet."""

from crawlsite.sample.server import start

__all__ = ["start"]
