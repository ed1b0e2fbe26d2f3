"""Replays the signatures that blst has judged, in ever new mixes."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial

from corpus import Corpus
from mixer import Mixer, Run
from program import Pairlane, Question
from tally import Tally

PROGRESS_EVERY = 100_000


def enough_of(runs: Iterator[Run], verdicts: int) -> Iterator[Run]:
    while verdicts > 0:
        run = next(runs)
        verdicts -= len(run.entries)
        yield run


def compare_run(pairlane: Pairlane, run: Run) -> None:
    table = ["--keys", str(pairlane.folder / run.table)]
    questions = [Question(one.family.kind, one.line, one.case.verdict) for one in run.entries]
    pairlane.compare(["verify", "--scheme", "any", *run.options.arguments(), *table], questions)


def compare_signatures(
    pairlane: Pairlane, corpora: dict[str, Corpus], verdicts: int, seed: int
) -> Counter[str]:
    for table in ("min-pk", "min-sig"):
        command = [pairlane.program, "keys", "add", str(pairlane.folder / table)]
        subprocess.check_output(command, input="\n".join(corpora[f"{table}-pop"].table), text=True)
    families = [family for corpus in corpora.values() for family in corpus.families]
    runs = enough_of(Mixer(families, pairlane.engines, pairlane.best, seed).runs(), verdicts)

    tally, agreed = Tally(), Counter[str]()
    for run in pairlane.agreeing(partial(compare_run, pairlane), runs):
        for entry in run.entries:
            agreed[entry.case.verdict] += 1
            tally.add(
                entry.case.verdict,
                suite=entry.family.suite,
                keys="by index" if entry.is_indexed else "inline",
                check="each" if run.options.each else "combined",
                engine=run.options.engine,
            )
        if agreed.total() % PROGRESS_EVERY < len(run.entries):
            print(f"{agreed.total()} verdicts agree so far", file=sys.stderr)
    tally.show("compared")
    return agreed
