"""URLs of one shape that all turn out to be copies of other pages, or soft 404s."""

from extraction.reasons import Reason
from frontier.traps.evidence import Detector, Visit, shape_of
from frontier.traps.reasons import RUN_OF_DUPLICATES, RUN_OF_SOFT_404S

RUN = 30  # useless pages in a row, for a shape that has given nothing
PER_GOOD_PAGE = 10  # and this many more for each good page: real articles come with stretches of deleted ones


class Duplicates(Detector):
    def observe(self, visit: Visit) -> None:
        if visit.missing or visit.text:  # pages without text, such as a gallery's, cannot be compared
            self._count(visit)
        if self.evidence.alarmed:
            self.evidence.load(map(shape_of, visit.new_urls))

    def refusal(self, url: str) -> Reason | None:
        shape = shape_of(url)
        if not self._is_exhausted(shape):
            return None
        cause = RUN_OF_SOFT_404S if self.evidence[f"missing {shape}"][0] else RUN_OF_DUPLICATES
        return cause(count=RUN)

    def _count(self, visit: Visit) -> None:
        useless = visit.missing or (self.evidence.seen_lately(visit.title, visit.text) and not visit.leads_elsewhere)
        run, good = self.evidence[visit.shape]
        self.evidence[visit.shape] = (run + 1, good) if useless else (0, good + 1)
        if useless and self._is_exhausted(visit.shape):
            self.evidence[f"missing {visit.shape}"] = (visit.missing, 0)
            self.evidence.raise_alarm()

    def _is_exhausted(self, shape: str) -> bool:
        run, good = self.evidence[shape]
        return run >= RUN + PER_GOOD_PAGE * good
