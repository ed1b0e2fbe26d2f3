"""What the clients saw, in the terms of the server's own counters."""

from collections import Counter

Metrics = dict[str, float]

RESPONSES = "pairlane_http_responses_total"
RECORDS = "pairlane_records_total"


class Fault(Exception):
    """The server did something that it must not."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Fault(complaint)


def responses_series(route: str, status: int) -> str:
    return f'{RESPONSES}{{route="{route}",status="{status}"}}'


def records_series(route: str, verdict: str) -> str:
    return f'{RECORDS}{{route="{route}",verdict="{verdict}"}}'


class Ledger:
    def __init__(self) -> None:
        self.certain: Counter[str] = Counter()
        # A client that resets its connection cannot know whether its answer was ready by then.
        self.possible: Counter[str] = Counter()
        self.unseen_responses = 0

    def total(self, family: str) -> int:
        return sum(count for series, count in self.certain.items() if series.startswith(family))

    def reconcile(self, metrics: Metrics) -> None:
        """Compares with an idle server, and then takes its word on what was in doubt."""
        counted = {series for series in metrics if series.startswith((RESPONSES, RECORDS))}
        for series in sorted(counted | self.certain.keys()):
            unseen = int(metrics.get(series, 0)) - self.certain[series]
            require(
                0 <= unseen <= self.possible[series],
                f"{series} is {metrics.get(series, 0):.0f}; the clients saw"
                f" {self.certain[series]}, and {self.possible[series]} more are possible",
            )
            self.certain[series] += unseen
            if series.startswith(RESPONSES):
                self.unseen_responses += unseen
        self.possible.clear()
