"""The CPU time of a request beside a requests Session's, and of robots.txt beside protego's.

python -m tests.benchmarks.fetching
"""

import time

import requests
from protego import Protego

from frontier.fetching.http import Fetcher, Policy
from frontier.fetching.robots import Robots
from tests.site import Site

REQUESTS = 2000
RULES = 1000


def milliseconds(work, times):
    """This thread's CPU time for one call, in the best of three rounds. The server's threads are not counted."""

    def one_round():
        started = time.thread_time()
        for _ in range(times):
            work()
        return (time.thread_time() - started) / times * 1000

    return min(one_round() for _ in range(3))


def compare(task, ours, peer_name, peer, times):
    print(f"{task:52}{milliseconds(ours, times):9.3f} ms   {peer_name} {milliseconds(peer, times):9.3f} ms", flush=True)


def main():
    with Site() as site, Fetcher(Policy(allowed_ranges=(site.address,))) as fetcher, requests.Session() as session:
        url = site.page("/", "x" * 20_000)
        session.trust_env = False
        assert fetcher.get(url).body == session.get(url).content
        compare("A request for 20 kB", lambda: fetcher.get(url), "requests", lambda: session.get(url), REQUESTS)

    text = "User-agent: *\n" + "".join(f"Disallow: /d{n}/\nDisallow: /*?p{n}=\n" for n in range(50))
    ours, theirs, url = Robots(text), Protego.parse(text), "http://h.test/news/2024/17.html?page=2"
    compare("A URL against 100 rules", lambda: ours.refusal(url), "protego", lambda: theirs.can_fetch(url, "a"), 5000)

    text = "".join(f"User-agent: a{n}\n" for n in range(RULES)) + "".join(f"Disallow: /{n}\n" for n in range(RULES))
    task = f"Reading {RULES} rules addressed to {RULES} agents"
    compare(task, lambda: Robots(text, "a"), "protego", lambda: Protego.parse(text), 1)


if __name__ == "__main__":
    main()
