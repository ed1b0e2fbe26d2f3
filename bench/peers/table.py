#!/usr/bin/env python3
"""Times pairlane and its peers back to back, and prints the comparison as Markdown."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]

HERE = Path(__file__).resolve().parent
RUNS = 5
BATCH = 1024
LIBRARIES = {"blst": "blst", "mcl": "mcl", "gnark": "gnark-crypto", "ark": "arkworks"}


@dataclass(frozen=True)
class Row:
    """One workload: the options of `sample`, pairlane's command, and the peers' name for it."""

    title: str
    sample: str
    command: str
    workload: str
    kernel: str = "auto"
    threads: int = 1
    count: int = 4096


BLS = "--scheme min-pk-pop"
PAIR = "pair --trusted"
BATCHED = "verify-batch/min-pk"
EACH = "verify-each/min-pk"
HEADLINE = [
    Row("BLS signatures, in a batch", BLS, "verify", BATCHED),
    Row("BLS signatures, one check each", BLS, "verify --each", EACH),
    Row("Pairings on BLS12-381", "--curve bls12-381", PAIR, "pair/bls12-381"),
    Row("Pairings on bn254", "--curve bn254", PAIR, "pair/bn254"),
]
OTHERS = [
    Row("Pairings on bn254n", "--curve bn254n", PAIR, "pair/bn254n"),
    Row("min-sig signatures, in a batch", "--scheme min-sig-pop", "verify", "verify-batch/min-sig"),
    Row("Signatures, 1% bad; none bad for peers", f"{BLS} --invalid 0.01", "verify", BATCHED),
    Row("Signatures, all bad; peers check each", f"{BLS} --invalid 1", "verify", EACH),
    Row("Signatures, in a batch, on two threads", BLS, "verify", BATCHED, threads=2),
    Row("EIP-197 checks of four pairs", "--scheme eip197", "verify", "check/eip197", count=1024),
    Row("Groth16 proofs on bn254", "--scheme groth16", "verify", "verify/groth16-bn254"),
    Row("KZG openings", "--scheme kzg", "verify", "verify/kzg", count=1024),
    Row("One signature alone", BLS, "verify --max-batch 1", EACH, count=512),
    Row("One pairing alone", "--curve bls12-381", f"{PAIR} --max-batch 1", "pair/bls12-381"),
    Row("BLS signatures, in a batch", BLS, "verify", BATCHED, "avx2", count=1024),
    Row("BLS signatures, one check each", BLS, "verify --each", EACH, "avx2", count=1024),
    Row("Pairings on BLS12-381", "--curve bls12-381", PAIR, "pair/bls12-381", "avx2", count=1024),
    Row("Pairings on BLS12-381", "--curve bls12-381", PAIR, "pair/bls12-381", "scalar", count=512),
]


def output(*command: str | Path, stdin: str = "") -> str:
    """Exit status 1 means only that some records were invalid."""
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"table: {command[0]} failed with status {done.returncode}")
    return done.stdout


def parse(text: str) -> list[Record]:
    return [json.loads(line) for line in text.splitlines()]


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def expected_results(program: Path, row: Row, records: str) -> list[Any]:
    """The samples' own verdicts, or the pairings by other formulas."""
    if row.command.startswith("verify"):
        return [record.get("expect", "valid") for record in parse(records)]
    results = output(program, "pair", "--json", "--coordinates", "jacobian", stdin=records)
    return [result["gt"] for result in parse(results)]


def time_pairlane_us(program: Path, row: Row, kernel: str) -> float:
    records = output(program, "sample", *row.sample.split(), "--count", str(row.count))
    expected = expected_results(program, row, records)
    options = [*row.command.split(), "--json", "--kernel", kernel, "--threads", str(row.threads)]
    clock = children_cpu_s if row.threads == 1 else time.perf_counter
    times_s = []
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.write(records)
        file.flush()
        for _ in range(RUNS):
            start = clock()
            text = output(program, *options, file.name)
            times_s.append(clock() - start)
            results = [result.get("gt") or result["verdict"] for result in parse(text)]
            if len(results) != row.count or results != expected:
                sys.exit(f"table: wrong results for: {row.title}")
    return min(times_s) / row.count * 1e6


def time_peers(row: Row, seconds: float) -> list[Record]:
    options = ["--seconds", f"{seconds:f}", "--threads", str(row.threads), "--batch", str(BATCH)]
    timings = parse(output(HERE / "run", *options, row.workload))
    if not timings:
        sys.exit(f"table: no peer ran {row.workload}")
    return timings


def markdown_row(row: Row, kernel: str, ours_us: float, timings: list[Record]) -> str:
    """A library that has two entries, such as blst and blst-stock, shows the faster."""
    cells = [row.title, f"`{kernel}`", f"{ours_us:.1f}"]
    for peer in LIBRARIES:
        times = [t["ns_per_item"] for t in timings if t["peer"].removesuffix("-stock") == peer]
        cells.append(f"{min(times) / 1e3:.0f}" if times else "-")
    best = min(timings, key=lambda timing: timing["ns_per_item"])
    cells += [best["peer"], f"{best['ns_per_item'] / 1e3 / ours_us:.1f}"]
    return f"| {' | '.join(cells)} |"


def by_title_and_kernel(rows: list[Row], best_kernel: str) -> dict[tuple[str, str], Row]:
    """Where `auto` is a kernel that has rows of its own, the first of each two stays."""
    distinct: dict[tuple[str, str], Row] = {}
    for row in rows:
        distinct.setdefault((row.title, best_kernel if row.kernel == "auto" else row.kernel), row)
    return distinct


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=HERE.parents[1] / "build/pairlane")
    parser.add_argument("--all", action="store_true", help="add the other workloads and kernels")
    parser.add_argument("--only", default="", metavar="TEXT", help="rows whose titles contain it")
    parser.add_argument("--seconds", type=float, default=1, help="for each peer (default: 1)")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    if not program.is_file():
        parser.error(f"there is no program {program}; build it first")
    offered = HEADLINE + OTHERS if arguments.all else HEADLINE
    rows = [row for row in offered if arguments.only in row.title]
    if not rows:
        parser.error("--only matches none of: " + "; ".join(row.title for row in offered))

    info = json.loads(output(program, "info", "--json"))
    headings = ["Workload", "Kernel", "pairlane", *LIBRARIES.values(), "Fastest peer", "Ratio"]
    print(f"| {' | '.join(headings)} |\n|{' --- |' * len(headings)}")
    versions = {}
    for (_, kernel), row in by_title_and_kernel(rows, info["kernel"]).items():
        if kernel not in info["kernels"]:
            print(f"| {row.title} | `{kernel}` | not run |{' |' * (len(headings) - 3)}")
            continue
        timings = time_peers(row, arguments.seconds)
        versions.update({t["peer"].removesuffix("-stock"): t["version"] for t in timings})
        ours_us = time_pairlane_us(program, row, kernel)
        print(markdown_row(row, kernel, ours_us, timings), flush=True)
    peers = ", ".join(f"{LIBRARIES.get(peer, peer)} {number}" for peer, number in versions.items())
    print(f"\nMicroseconds a record on {info['cpu']}: pairlane {info['version']}, {peers}.")


if __name__ == "__main__":
    main()
