"""What to fetch next. One file per strategy; no database, no network."""

from frontier.strategies.adaptive import Adaptive
from frontier.strategies.base import Strategy
from frontier.strategies.best_first import BestFirst
from frontier.strategies.bfs import BreadthFirst
from frontier.strategies.chains import Chains

STRATEGIES: dict[str, type[Strategy]] = {
    "adaptive": Adaptive,
    "chains": Chains,
    "best-first": BestFirst,
    "bfs": BreadthFirst,
}
