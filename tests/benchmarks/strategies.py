"""The strategies on real sites, replayed from their files. Needs CRAWLSITE_TEST_DATA.

topics     each strategy's recall at a budget of twice the topic's size and at half of it, and its verdicts' F1
features   what adaptive loses without each of its features, site by site
target     the paper's experiment: the work done before one page of the topic is reached
marks      the verdicts' F1 on the unmarked pages, before and after ten marks
"""

import argparse
import gc
import os
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean, median

from frontier.strategies import STRATEGIES
from frontier.strategies.adaptive import Adaptive
from tests import realsites
from tests.benchmarks import unseen
from tests.replay import Replay, Shelf, f1, marked_verdicts, terms_of, verdicts

SMALL = 200  # features are compared on the topics with no larger a budget, which keeps twelve runs short
TARGET_LIMIT = 600  # downloads
# A topic, where the crawl starts, and the directory whose pages are each taken as the target.
TARGETS = [
    ("cpp-time", "en/cpp/chrono.html", "en/cpp/chrono/"),
    ("oi-graph", "graph/index.html", "graph/"),
    ("oi-graph", "index.html", "graph/"),
]


def crawl(topic, strategy):
    replay = Replay(topic, strategy)
    files = list(islice(replay, topic.budget))
    return replay, files, {file: terms_of(topic)[file] for file in replay.scored}


def measure(topic, strategy):
    replay, files, terms = crawl(topic, strategy)
    size = len(topic.relevant)
    recall, half = (len(topic.relevant.intersection(files[:budget])) / size for budget in (2 * size, size))
    return recall, half, f1(dict.fromkeys(files, True) | verdicts(replay.judge, terms), topic)


def row(*cells):
    print(
        "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def table(topics, strategies):
    sites = list(dict.fromkeys(topic.site for topic in topics))
    row("", "recall", "half", "F1", *sites)
    for name, strategy in strategies.items():
        results = {topic: measure(topic, strategy) for topic in topics}
        by_site = [[result for topic, result in results.items() if topic.site == site] for site in sites]
        means = (f"{mean(column):.3f}" for column in zip(*results.values(), strict=True))
        row(name, *means, *(f"{mean(r[0] for r in each):.2f} / {mean(r[1] for r in each):.2f}" for each in by_site))


def compare(topics):
    table(topics, STRATEGIES)


def features(topics):
    variants = {
        f"no {cause.code.removeprefix('by-')}": type("Without", (Adaptive,), {"weights": Adaptive.weights | {cause: 0}})
        for cause in Adaptive.weights
    }
    table([topic for topic in topics if topic.budget <= SMALL], {"all": Adaptive} | variants)


def target(topics):
    """Medians over the targets. One that is not reached within the limit counts as infinitely far."""
    row("topic", "seed", "strategy", "reached", "downloads", "scorings")
    for name, seed, directory in TARGETS:
        for topic in (replace(each, seed=seed) for each in topics if each.name == name):
            goals = {file for file in topic.relevant if file.startswith(directory)} - {seed}
            for label, strategy in STRATEGIES.items():
                replay, costs = Replay(topic, strategy), {}
                for file in islice(replay, TARGET_LIMIT):
                    if file in goals:
                        costs.setdefault(file, (len(replay.downloads), len(replay.scored)))
                    if len(costs) == len(goals):
                        break
                every = [costs.get(file, (float("inf"),) * 2) for file in goals]
                medians = (f"{median(column):.0f}" for column in zip(*every, strict=True))
                row(name, seed, label, f"{len(costs)} of {len(goals)}", *medians)


def marks(topics):
    row("site", "before", "after")
    for site in dict.fromkeys(topic.site for topic in topics):
        pairs = []
        for topic in (each for each in topics if each.site == site):
            replay, _, terms = crawl(topic, Adaptive)
            pairs.append([f1(each, topic) for each in marked_verdicts(replay, terms)])
        row(site, *map(mean, zip(*pairs, strict=True)))


def main():
    reports = {"topics": compare, "features": features, "target": target, "marks": marks}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", nargs="+", choices=reports)
    parser.add_argument("--unseen", action="store_true", help="on three sites that the design was not tuned on")
    arguments = parser.parse_args()
    if not arguments.unseen and not os.environ.get("CRAWLSITE_TEST_DATA"):
        parser.error("set CRAWLSITE_TEST_DATA to the folder of real sites, or pass --unseen")
    topics = unseen.topics() if arguments.unseen else realsites.topics(Path(os.environ["CRAWLSITE_TEST_DATA"]))
    gc.disable()  # it would spend its time walking the cached pages
    for report in arguments.reports:
        reports[report](topics)
        Shelf.save_all()


if __name__ == "__main__":
    main()
