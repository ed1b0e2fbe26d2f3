"""Deals the records of products, precompiles and KZG into runs, so that each meets each kernel."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from program import Engine, Options, Pairlane, Question
from tally import Tally

CALL, VERIFY = ("call",), ("verify", "--scheme", "any")
MAX_BATCHES = [2, 3, 7, 8, 9, 17, 64, 129, 1024]
WHOLE_FILE = 65536
# The share of the families that meet a mode other than `auto`, which runs mostly the same code.
OTHER_MODES_SHARE = 0.3


@dataclass(frozen=True)
class Record:
    command: tuple[str, ...]
    subject: str  # The precompile or the scheme.
    line: str
    answer: str  # The peer's: a verdict, or the output of a call in hex.
    verdict: str  # For the counts alone, in which a pairing check that gives 0 is invalid.


@dataclass(frozen=True)
class Family:
    """Records of one command that are most dangerous together."""

    intent: str  # "honest", "spoiled" or "cancelling"; or "large", to run only once and alone.
    kind: str
    records: list[Record]

    @property
    def name(self) -> str:
        return f"{self.intent}: {self.kind}"


@dataclass(frozen=True)
class Run:
    options: Options
    families: list[Family]


def is_good(family: Family) -> bool:
    return all(record.verdict == "valid" for record in family.records)


def runs_on(engine: Engine, families: list[Family], rng: random.Random) -> Iterator[Run]:
    """All families have the same command."""

    def run(max_batch: int, some: list[Family], each: bool = False) -> Run:
        return Run(Options(engine, each, rng.choice([1, 1, 2, 3]), max_batch), some)

    large = [family for family in families if family.intent == "large"]
    deck = [family for family in families if family.intent != "large"]
    rng.shuffle(deck)
    if engine.mode == "auto":
        yield from (run(WHOLE_FILE, [family]) for family in large)
    else:
        deck = deck[: round(OTHER_MODES_SHARE * len(deck))]
    good = [family for family in deck if is_good(family)]
    bad = [family for family in deck if not is_good(family)]

    # A record alone decides the method by its own length. The good come first, since a failure
    # turns the screen off for a while.
    yield run(1, good + bad)

    for start, max_batch in enumerate(rng.sample(MAX_BATCHES, 4)):
        yield run(max_batch, deck[start::4], each=rng.random() < 0.15)

    # With only one bad family in a batch, no other makes the batch fail for it.
    one_of_each_kind = {(f.records[0].subject, f.kind): f for f in bad if f.intent == "spoiled"}
    for family in [*one_of_each_kind.values(), *(f for f in bad if f.intent == "cancelling")]:
        alike = [f for f in good if f.records[0].subject == family.records[0].subject]
        mix = [family, *rng.sample(alike, min(len(alike), rng.choice([0, 1, 2, 8])))]
        yield run(WHOLE_FILE, rng.sample(mix, len(mix)))


def runs(engines: list[Engine], families: list[Family], seed: int) -> Iterator[Run]:
    rng = random.Random(f"dealer {seed}")
    for engine, command in itertools.product(engines, [CALL, VERIFY]):
        some = [family for family in families if family.records[0].command == command]
        yield from (run for run in runs_on(engine, some, rng) if run.families)


def compare_run(pairlane: Pairlane, run: Run) -> None:
    questions = [Question(f.name, one.line, one.answer) for f in run.families for one in f.records]
    command = run.families[0].records[0].command
    pairlane.compare([*command, *run.options.arguments()], questions)


def compare_families(pairlane: Pairlane, families: list[Family], seed: int) -> Counter[str]:
    judged = Tally()
    for family in families:
        for record in family.records:
            judged.add(record.verdict, kind=family.name, subject=record.subject)
    judged.show("judged by the peer")

    tally, agreed = Tally(), Counter[str]()
    dealt = runs(pairlane.engines, families, seed)
    for run in pairlane.agreeing(partial(compare_run, pairlane), dealt):
        for record in (record for family in run.families for record in family.records):
            agreed[record.verdict] += 1
            tally.add(record.verdict, subject=record.subject, engine=run.options.engine)
    tally.show("compared")
    return agreed
