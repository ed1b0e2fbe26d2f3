"""Deals the judged records into runs of `pairlane verify`, each with its own mix and options."""

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from corpus import Case, JudgedFamily
from forge import Theme
from program import Engine, Options

THEMES = [theme.value for theme in Theme]
LARGEST_RUN = 6000
BAD_SHARES = [0, 0.0003, 0.001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.5, 1]
MAX_BATCHES = [1, 2, 3, 7, 8, 9, 16, 17, 63, 64, 65, 129, 256, 500, 1024, 1024, 1024, 4096]


@dataclass(frozen=True)
class Entry:
    family: JudgedFamily
    case: Case
    line: str

    @property
    def is_indexed(self) -> bool:
        return self.line != self.case.with_keys


@dataclass(frozen=True)
class Run:
    options: Options
    table: str  # "min-pk" or "min-sig".
    entries: list[Entry]


def is_good(family: JudgedFamily) -> bool:
    return all(case.verdict == "valid" for case in family.cases)


class Mixer:
    def __init__(
        self, families: list[JudgedFamily], engines: list[Engine], best: Engine, seed: int
    ) -> None:
        self._families = families
        self._good = [family for family in families if is_good(family)]
        self._bad = [family for family in families if not is_good(family)]
        self._suites = sorted({family.suite for family in families})
        self._shelves: defaultdict[tuple[bool, str, str], list[JudgedFamily]] = defaultdict(list)
        for family in families:
            self._shelves[is_good(family), family.suite, family.theme].append(family)
        self._engines = engines
        self._best = best
        self._rng = random.Random(f"mixer {seed}")

    def runs(self) -> Iterator[Run]:
        """Deals every record once, and then draws mixes for ever."""
        rng = self._rng
        deck = rng.sample(self._families, len(self._families))
        for start in range(0, len(deck), 1000):
            yield self._run(self._best, False, 1024, deck[start : start + 1000])
        for engine in itertools.cycle(self._engines):
            for chosen in (engine, self._best):
                each, max_batch = rng.random() < 0.15, rng.choice(MAX_BATCHES)
                bad_share = rng.choice(BAD_SHARES)
                size = self._size(chosen, max_batch, one_by_one=each or bad_share > 0.01)
                yield self._run(chosen, each, max_batch, self._mix(size, bad_share))

    def _size(self, engine: Engine, max_batch: int, one_by_one: bool) -> int:
        """A run has a few batches at most, and is shorter where records take longer."""
        most = min(LARGEST_RUN, 30 + 6 * max_batch)
        if engine.mode in ("horizontal", "rns"):
            most = min(most, 60)
        elif engine.kernel != self._best.kernel:
            most = min(most, 100 if one_by_one else 600)
        elif one_by_one:
            most = min(most, 500)
        if self._rng.random() < 0.2:
            return round(math.exp(self._rng.uniform(0, math.log(most))))
        return self._rng.randint(most // 2, most)

    def _mix(self, size: int, bad_share: float) -> list[JudgedFamily]:
        """Where all bad records are of one kind, no other makes their batch fail for them."""
        rng = self._rng
        suites = rng.sample(self._suites, rng.choice([1, 1, 1, 2, len(self._suites)]))
        themes = rng.choice([THEMES, *([f.theme] for f in rng.choices(self._good, k=4))])

        def fitting(good: bool) -> list[JudgedFamily]:
            shelves = (self._shelves[good, suite, theme] for suite in suites for theme in themes)
            return list(itertools.chain(*shelves))

        good, bad = fitting(True) or self._good, fitting(False) or self._bad
        one_kind = rng.choice(sorted({family.kind for family in bad}))
        cancelling = [family for family in bad if family.intent == "cancelling"]
        bad = rng.choice([bad, cancelling or bad, [f for f in bad if f.kind == one_kind]])

        bad_count = math.ceil(size * bad_share)
        mix = self._draw(bad, bad_count) + self._draw(good, size - bad_count)
        rng.shuffle(mix)
        return mix

    def _draw(self, families: list[JudgedFamily], records: int) -> list[JudgedFamily]:
        """Now and then from a handful, so that the same records come again and again."""
        if self._rng.random() < 0.1:
            families = self._rng.choices(families, k=self._rng.choice([1, 2, 20]))
        drawn = []
        while records > 0:
            drawn.append(self._rng.choice(families))
            records -= len(drawn[-1].cases)
        return drawn

    def _run(self, engine: Engine, each: bool, max_batch: int, mix: list[JudgedFamily]) -> Run:
        """A family stays together, and so mostly in one block, unless the run is scattered."""
        rng = self._rng
        table = rng.choice(mix).suite.rsplit("-", 1)[0]
        indexed_share = rng.choice([0, 0.5, 1, 1])
        entries = []
        for family in mix:
            for case in family.cases:
                indexed = family.suite.startswith(table) and rng.random() < indexed_share
                line = case.with_indices if indexed and case.with_indices else case.with_keys
                entries.append(Entry(family, case, line))
        if rng.random() < 0.3:
            rng.shuffle(entries)
        return Run(Options(engine, each, rng.choice([1, 1, 2, 3, 8]), max_batch), table, entries)
