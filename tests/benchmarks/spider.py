"""The peer in the speed benchmark: Scrapy following every link on one host, and keeping nothing."""

import sys
from urllib.parse import urlsplit

from scrapy import Spider
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor


class Follower(Spider):
    name = "follower"
    custom_settings = {
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
        "DOWNLOAD_DELAY": 0,
        # Nothing but requests to the benchmark's own server.
        **{f"{feature}_ENABLED": False for feature in ("METAREFRESH", "HTTPPROXY", "TELNETCONSOLE", "REMOTE_CONTROL")},
    }

    def __init__(self, seed):
        super().__init__(start_urls=[seed])
        self.links = LinkExtractor(allow_domains=[urlsplit(seed).netloc])

    def parse(self, response):
        if isinstance(response, HtmlResponse):
            yield from response.follow_all(self.links.extract_links(response))


if __name__ == "__main__":
    runner = CrawlerProcess({"LOG_ENABLED": False})
    runner.crawl(Follower, sys.argv[1])
    runner.start()
