#!/usr/bin/env python3
"""Compares two saved runs of `pairlane bench --json`, and flags the changes beyond noise.

Exit status: 0 if nothing got slower, 1 if something did, 2 if the runs cannot be compared.
"""

import argparse
import json
import math
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

CASE_FIELDS = ("operation", "curve", "scheme", "kernel", "mode", "variant", "batch", "threads")


@dataclass(frozen=True)
class Timing:
    median_ns: float
    best_ns: float
    spread: float | None


@dataclass
class Run:
    timings: dict[str, Timing]
    hosts: set[str]


def fail(message: str) -> NoReturn:
    print(f"diff_runs: {message}", file=sys.stderr)
    sys.exit(2)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def case_name(row: dict[str, object]) -> str:
    words = [str(row[field]) for field in CASE_FIELDS[:-2] if row.get(field, "auto") != "auto"]
    return printable(f"{' '.join(words)}, batch {row['batch']}, threads {row['threads']}")


def read_run(path: Path) -> Run:
    """Rows that were not run are left out."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        fail(f"cannot read {path}: {error}")
    run = Run({}, set())
    for number, line in enumerate(lines, 1):
        try:
            if not line.strip() or "not_run" in (row := json.loads(line)):
                continue
            spread = float(row["spread"]) if "spread" in row else None
            timing = Timing(float(row["ns_per_item"]), float(row["best_ns_per_item"]), spread)
            if not 0 < timing.best_ns <= timing.median_ns < math.inf:
                raise ValueError
            name = case_name(row)
            run.hosts.add(printable(f"{row['cpu']}, {row['compiler']}"))
        except (ValueError, KeyError, TypeError):
            fail(f"{path}:{number}: this is not a row of `pairlane bench --json`")
        if name in run.timings:
            fail(f"{path}:{number}: a second row for {name}")
        run.timings[name] = timing
    return run


def verdict(old: Timing, new: Timing, least_change: float) -> str:
    """The medians must differ by more than the spreads together, and the best times must agree."""
    if old.spread is None or new.spread is None:
        return "too few repetitions"
    noise = 1 + max(old.spread + new.spread, least_change)
    ratios = (new.median_ns / old.median_ns, new.best_ns / old.best_ns)
    if min(ratios) > noise:
        return "SLOWER"
    return "faster" if max(ratios) < 1 / noise else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument(
        "--least", type=float, default=2, metavar="PERCENT", help="ignore less (default: 2)"
    )
    arguments = parser.parse_args()
    if not arguments.least >= 0:
        parser.error("--least takes a percentage that is not negative")
    old, new = read_run(arguments.old), read_run(arguments.new)
    shared = [name for name in old.timings if name in new.timings]
    if not shared:
        fail("the runs have no timed case in common")

    width = max(map(len, shared))
    print(f"{'Case':{width}}  {'Old, ns':>13}  {'New, ns':>13}  {'Change':>8}")
    verdicts = []
    for name in shared:
        before, after = old.timings[name], new.timings[name]
        verdicts.append(verdict(before, after, arguments.least / 100))
        times = f"{before.median_ns:13,.1f}  {after.median_ns:13,.1f}"
        change = after.median_ns / before.median_ns - 1
        print(f"{name:{width}}  {times}  {change:+8.1%}  {verdicts[-1]}".rstrip())
    slower, faster, level = (verdicts.count(word) for word in ("SLOWER", "faster", ""))
    print(f"\n{slower} slower, {faster} faster, {level} within noise, of {len(shared)} cases.")
    if unmatched := len(old.timings.keys() ^ new.timings.keys()):
        print(f"Timed in only one of the runs: {unmatched}.")
    if old.hosts != new.hosts:
        print("The CPU or compiler differs: " + "; ".join(sorted(old.hosts | new.hosts)))
    if slower + faster + level == 0:
        fail("the noise is unknown; run with at least three repetitions")
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main())
