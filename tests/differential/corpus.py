"""Distinct records with blst's verdicts. They are kept in a folder, since blst's side is slow."""

import json
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from forge import Forge, Theme
from oracle import SUITES, Calculator, judge
from tally import Tally


@dataclass(frozen=True)
class Case:
    with_keys: str
    with_indices: str | None  # The same record, if the table has all its keys.
    verdict: str


@dataclass(frozen=True)
class JudgedFamily:
    suite: str
    theme: str
    intent: str
    kind: str
    cases: list[Case]


@dataclass(frozen=True)
class Corpus:
    table: list[str]
    families: list[JudgedFamily]


def forge_and_judge(suite: str, distinct: int, seed: int) -> Corpus:
    drafts = []
    lines: dict[str, None] = {}  # A set that keeps its order.
    with closing(Calculator(suite)) as blst:
        forge = Forge(suite, blst, seed)
        kinds = [(intent, *kind) for intent, some in forge.kinds().items() for kind in some.items()]
        weights = [weight for _, _, weight in kinds]
        while len(lines) < distinct:
            forge.theme = forge.rng.choice(list(Theme))
            intent, make, _ = forge.rng.choices(kinds, weights)[0]
            spellings = [
                (claim.with_keys(suite), claim.with_indices(suite, forge.table, forge.rng))
                for claim in make()
            ]
            lines |= dict.fromkeys(line for line, _ in spellings)
            drafts.append((forge.theme.value, intent, make.__name__, spellings))

    verdicts = dict(zip(lines, judge(suite, list(lines)), strict=True))
    families = [
        JudgedFamily(
            suite, theme, intent, kind, [Case(*two, verdicts[two[0]]) for two in spellings]
        )
        for theme, intent, kind, spellings in drafts
    ]
    return Corpus([key.hex() for key in forge.table], families)


def corpus_of(suite: str, distinct: int, seed: int, folder: Path) -> Corpus:
    path = folder / f"{suite}-{distinct}-{seed}.json"
    if not path.exists():
        draft = path.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(forge_and_judge(suite, distinct, seed))))
        draft.rename(path)
    stored = json.loads(path.read_text())
    families = [
        JudgedFamily(**family | {"cases": [Case(**case) for case in family["cases"]]})
        for family in stored["families"]
    ]
    return Corpus(stored["table"], families)


def corpora_of(distinct: int, seed: int, folder: Path, jobs: int) -> dict[str, Corpus]:
    folder.mkdir(parents=True, exist_ok=True)
    prepare = partial(corpus_of, distinct=-(-distinct // len(SUITES)), seed=seed, folder=folder)
    with ProcessPoolExecutor(jobs) as pool:
        corpora = dict(zip(SUITES, pool.map(prepare, SUITES), strict=True))
    judged = Tally()
    for family in (family for corpus in corpora.values() for family in corpus.families):
        for case in family.cases:
            judged.add(case.verdict, kind=f"{family.intent}: {family.kind.replace('_', ' ')}")
    judged.show("judged by the peer")
    return corpora
