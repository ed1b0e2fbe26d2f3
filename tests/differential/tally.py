"""Counts of verdicts, to show what a comparison has covered."""

from collections import Counter, defaultdict

VERDICTS = ["valid", "invalid", "malformed"]


class Tally:
    def __init__(self) -> None:
        self._tables: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )

    def add(self, verdict: str, **rows: object) -> None:
        """Counts the verdict in one row of each named table."""
        for table, row in rows.items():
            self._tables[table][str(row)][verdict] += 1

    def show(self, title: str) -> None:
        for table, rows in self._tables.items():
            print(f"{f'{title}, by {table}':56}", *(f"{verdict:>9}" for verdict in VERDICTS))
            for row, counts in sorted(rows.items()):
                print(f"  {row:54}", *(f"{counts[verdict]:9}" for verdict in VERDICTS))
