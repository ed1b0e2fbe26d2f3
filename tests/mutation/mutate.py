#!/usr/bin/env python3
"""Removes each security check in turn, in build-mutation/, and requires that a test fails.

Exit status: 0 if every mutant met its expected end, 1 if one did not, 2 if they could not be tried.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NoReturn

from catalogue import (
    ROOT,
    CatalogueError,
    Mutant,
    Tests,
    patched_sources,
    read_mutants,
    require_named_tests,
)
from scratch import Run, Scratch

EXPECTED_ENDS = ("killed", "equivalent")


def fail(message: str) -> NoReturn:
    print(f"mutate: {message}", file=sys.stderr)
    sys.exit(2)


def require_passing_tests(scratch: Scratch, mutants: list[Mutant]) -> None:
    """With no mutant on, every test that is named must exist and pass."""
    patterns: dict[str, set[str]] = defaultdict(set)
    for mutant in mutants:
        patterns[mutant.tests.suite].update(mutant.tests.filter.split(":"))
    for suite, named in sorted(patterns.items()):
        run = scratch.run(Tests(suite, ":".join(sorted(named))))
        if not run.succeeded:
            fail(f"{suite}_test fails without a mutant:\n{run.output}")
        for pattern in sorted(named):
            if not any(fnmatchcase(test, pattern) for test in run.passed):
                fail(f"{suite}_test ran no test {pattern}")
        print(f"{suite}_test: {len(run.passed)} tests pass without a mutant", flush=True)


def end_of(mutant: Mutant, run: Run) -> tuple[str, str]:
    """What became of the mutant, in a word and in detail."""
    if run.failed:
        killer = f"{mutant.tests.suite}_test {run.failed}" + (" (a crash)" if run.crashed else "")
        return "NOT EQUIVALENT" if mutant.why_equivalent else "killed", killer
    if not run.succeeded:
        return "UNDECIDED", f"no test failed, but the run ended with {run.output[-200:]!r}"
    if mutant.why_equivalent:
        return "equivalent", mutant.why_equivalent
    return "SURVIVED", f"{mutant.tests.suite}_test {mutant.tests.filter}"


def try_mutants(scratch: Scratch, mutants: list[Mutant], jobs: int) -> Counter[str]:
    ends: Counter[str] = Counter()
    with ThreadPoolExecutor(jobs) as pool:
        runs = pool.map(lambda mutant: scratch.run(mutant.tests, mutant.name), mutants)
        for mutant, run in zip(mutants, runs, strict=True):
            end, detail = end_of(mutant, run)
            ends[end] += 1
            print(f"{end:<10} {mutant.name:<44} {detail}", flush=True)
    return ends


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="the mutants to try, as 'bls/*'")
    parser.add_argument("--check", action="store_true", help="only see that the list fits the code")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    try:
        mutants = read_mutants()
        patched = patched_sources(mutants)
        require_named_tests(mutants)
    except CatalogueError as error:
        fail(f"tests/mutation/ does not fit the code:\n{error}")
    if arguments.check:
        print(f"{len(mutants)} mutants fit the code")
        return 0

    for name in arguments.names:
        if not any(fnmatchcase(mutant.name, name) for mutant in mutants):
            fail(f"there is no mutant {name}")
    chosen = [m for m in mutants if any(fnmatchcase(m.name, name) for name in arguments.names)]
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        fail("the mutants are built for the avx2 kernel, which this CPU cannot run")

    scratch = Scratch(ROOT / "build-mutation")
    try:
        scratch.update(patched)
        scratch.build({mutant.tests.suite for mutant in chosen}, arguments.jobs)
    except (OSError, subprocess.CalledProcessError) as error:
        fail(f"the scratch copy could not be built: {error}")
    require_passing_tests(scratch, chosen)
    ends = try_mutants(scratch, chosen, arguments.jobs)
    print(f"{len(chosen)} mutants: " + ", ".join(f"{n} {end}" for end, n in ends.most_common()))
    return 0 if all(end in EXPECTED_ENDS for end in ends) else 1


if __name__ == "__main__":
    sys.exit(main())
