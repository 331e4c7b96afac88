"""What a comparison found, as the judge stores it and the dashboard shows it."""

from dataclasses import dataclass

from frontier.models import Comparison, StrategyName


@dataclass(frozen=True, slots=True)
class Result:
    """One strategy's run. Its time is that of its pages' downloads and processing, as if they came one by one."""

    crawl: int
    strategy: str
    downloads: int
    scored: int  # relevance computations
    relevant: int
    hosts: int
    seconds: float
    seconds_to_stop: float | None  # None if it never met the stop text
    curve: list[list[int]]  # pairs of downloads and relevant pages so far

    @property
    def label(self) -> str:
        return str(StrategyName(self.strategy).label)


def results_of(comparison: Comparison) -> list[Result]:
    return [Result(**fields) for fields in comparison.results or ()]
