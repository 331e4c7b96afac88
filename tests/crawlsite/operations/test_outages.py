"""The database fails under a running crawl."""

import random
import resource
import sys

import pytest
import requests

from tests.drills import Installation, plant_tree
from tests.serving import MANAGE, running, wait_for

OPTIONS = ["--keywords", "solar", "--delay", 0, "--concurrency", 4, "--allow-private"]
DISK_BYTES = 3_000_000
# A limit on the size of files stands in for the disk. It can be lifted from outside, as if room had been made.
ON_A_SMALL_DISK = [
    sys.executable,
    "-c",
    f"import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, ({DISK_BYTES}, -1)); "
    "os.execv(sys.argv[1], sys.argv[1:])",
    *MANAGE,
]


@pytest.fixture
def bulky_urls(site):
    urls = plant_tree(site, 120)
    page = site.fallback

    def padded(request):
        answer = page(request)
        return f"{answer}<!-- {random.randbytes(30_000).hex()} -->" if isinstance(answer, str) else answer

    site.fallback = padded
    return urls


def test_a_full_disk_ends_the_crawl_command_with_a_message_and_it_can_be_resumed(installation, bulky_urls):
    with running(installation.home, "crawl", bulky_urls[0], *OPTIONS, program=ON_A_SMALL_DISK) as crawl:
        assert crawl.process.wait(60) != 0
        assert "Traceback" not in crawl.output
        assert "disk" in crawl.output
        assert "--resume 1" in crawl.output
    assert installation.manage("crawl", "--resume", 1).returncode == 0
    installation.assert_whole(bulky_urls)


def resume_to_the_end(installation, server):
    server.wait_until(lambda: installation.read("state") == "paused")
    assert installation.read("code")
    installation.run("from frontier.engine.control import resume; resume(Crawl.objects.get())")
    server.wait_until(lambda: installation.read("state") == "finished")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can lift another process's limit")
def test_a_full_disk_pauses_a_workers_crawl_with_a_message(tmp_path, bulky_urls):
    installation = Installation(tmp_path, CRAWLSITE_HEARTBEAT_LIMIT=3600)
    installation.launch(bulky_urls[:1])
    with running(installation.home, "worker", program=ON_A_SMALL_DISK, **installation.variables) as worker:
        worker.wait_until(lambda: "disk" in worker.output)
        for pid in (worker.pid, *worker.cluster_processes()):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (-1, -1))
        resume_to_the_end(installation, worker)
    installation.assert_whole(bulky_urls)


def test_serve_outlives_a_lost_database_and_the_crawl_is_paused_with_a_message(tmp_path, urls, gate, postgres):
    installation = Installation(tmp_path, DATABASE_URL=postgres.url, CRAWLSITE_HEARTBEAT_LIMIT=3600)
    installation.launch(urls[:1], concurrency=4)
    with installation.serving() as server, requests.Session() as http:
        http.trust_env = False
        server.wait_until(gate.reached.is_set)
        postgres.stop()
        gate.open()
        server.wait_until(lambda: "The database cannot be used" in server.output)
        health = http.get(f"{server.url}/health")
        assert (health.status_code, health.json()) == (503, {"status": "no database"})
        postgres.start()
        wait_for(lambda: http.get(f"{server.url}/health").ok)
        resume_to_the_end(installation, server)
    installation.assert_whole(urls)
