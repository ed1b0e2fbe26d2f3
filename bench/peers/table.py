#!/usr/bin/env python3
"""Times pairlane and its peers in turns, and prints the comparison as Markdown."""

import argparse
import itertools
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]

HERE = Path(__file__).resolve().parent
TURNS = 3
BATCH = 1024
KERNELS = ["avx512", "avx512f", "avx2"]


@dataclass(frozen=True)
class Row:
    """`pin` goes to both `sample` and `command`. `workload` is the peers' name for that work."""

    title: str
    pin: str
    command: str
    workload: str
    count: int = 4096
    invalid: float = 0
    threads: int = 1
    headline: bool = False


MIN_PK, MIN_SIG = "--scheme min-pk-pop", "--scheme min-sig-pop"
GROTH16, KZG, EIP197 = "--scheme groth16", "--scheme kzg", "--scheme eip197"
BLS12, BN254 = "--curve bls12-381", "--curve bn254"
EACH, PAIR, ALONE = "verify --each", "pair --trusted", " --max-batch 1"
BLS_BATCH, BLS_EACH = "verify-batch/min-pk", "verify-each/min-pk"
PROOF = "verify/groth16-bn254"

# Neighbours with one workload share the peers' timings.
ROWS = [
    Row("BLS signatures, in a batch", MIN_PK, "verify", BLS_BATCH, headline=True),
    Row("BLS signatures, 1% bad; none bad for peers", MIN_PK, "verify", BLS_BATCH, invalid=0.01),
    Row("BLS signatures, in a batch, on two threads", MIN_PK, "verify", BLS_BATCH, threads=2),
    Row("BLS signatures, one check each", MIN_PK, EACH, BLS_EACH, 1024, headline=True),
    Row("BLS signatures, all bad; peers check each", MIN_PK, "verify", BLS_EACH, invalid=1),
    Row("One BLS signature alone", MIN_PK, "verify" + ALONE, BLS_EACH, 512, headline=True),
    Row("min-sig signatures, in a batch", MIN_SIG, "verify", "verify-batch/min-sig"),
    Row("Pairings on BLS12-381", BLS12, PAIR, "pair/bls12-381", headline=True),
    Row("One pairing alone, on BLS12-381", BLS12, PAIR + ALONE, "pair/bls12-381", 1024),
    Row("Pairings on bn254", BN254, PAIR, "pair/bn254", headline=True),
    Row("Pairings on bn254n", "--curve bn254n", PAIR, "pair/bn254n"),
    Row("Groth16 proofs, in a batch", GROTH16, "verify", f"{PROOF}-batch", headline=True),
    Row("Groth16 proofs, one check each", GROTH16, EACH, PROOF, 1024),
    Row("KZG openings, in a batch", KZG, "verify", "verify/kzg-batch", headline=True),
    Row("KZG openings, one check each", KZG, EACH, "verify/kzg", 1024),
    Row("EIP-197 calls, in a batch", EIP197, "verify", "check/eip197-batch", 2048),
    Row("EIP-197 calls, one check each", EIP197, EACH, "check/eip197", 1024),
]


@dataclass(frozen=True)
class Comparison:
    row: Row
    peer: str
    peer_us: float
    ours_us: list[float]  # By kernel.

    def ratios(self) -> list[str]:
        return [f"{self.peer_us / us:.1f}" for us in self.ours_us]

    def cells(self) -> list[str]:
        times = [f"{us:.1f}" for us in (self.peer_us, *self.ours_us)]
        return [self.row.title, self.peer, *times, *self.ratios()]


def output(*command: str | Path, stdin: str = "") -> str:
    """Exit status 1 means only that some records were invalid."""
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 1) or not done.stdout:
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


def pairlane_timer(program: Path, row: Row) -> Callable[[str], float]:
    """Gives the microseconds a record of one whole process on a kernel."""
    spoiled = f"--invalid {row.invalid}" if row.invalid else ""
    records = output(program, *f"sample {row.pin} --count {row.count} {spoiled}".split())
    expected = expected_results(program, row, records)
    options = f"{row.command} {row.pin} --json --threads {row.threads}".split()
    clock = children_cpu_s if row.threads == 1 else time.perf_counter

    def time_us(kernel: str) -> float:
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
            file.write(records)
            file.flush()
            start = clock()
            text = output(program, *options, "--kernel", kernel, file.name)
            elapsed_s = clock() - start
        results = [result.get("gt") or result["verdict"] for result in parse(text)]
        if len(results) != row.count or results != expected:
            sys.exit(f"table: wrong results for: {row.title}")
        return elapsed_s / row.count * 1e6

    return time_us


def time_peers(row: Row, seconds: float, peers: list[str]) -> list[Record]:
    """The fastest first. With no `peers`, all that have the workload."""
    options = f"--seconds {seconds:f} --threads {row.threads} --batch {BATCH} {row.workload}"
    choices = [f"--peer {peer}" for peer in peers] or [""]
    text = "".join(output(HERE / "run", *f"{choice} {options}".split()) for choice in choices)
    return sorted(parse(text), key=lambda timing: timing["ns_per_item"])


def compare(
    program: Path, rows: list[Row], kernels: list[str], seconds: float
) -> Iterator[Comparison]:
    """Each side's best time over the turns, for rows of one workload."""
    timers = [pairlane_timer(program, row) for row in rows]
    ours_us: list[list[list[float]]] = [[[] for _ in kernels] for _ in rows]
    timings: list[Record] = []
    rivals: list[str] = []  # All at first, and then the fastest two.
    for _ in range(TURNS):
        turn = time_peers(rows[0], seconds, rivals)
        timings += turn
        rivals = [timing["peer"] for timing in turn[:2]]
        for timer, by_kernel in zip(timers, ours_us, strict=True):
            for kernel, times_us in zip(kernels, by_kernel, strict=True):
                times_us.append(timer(kernel))
    best = min(timings, key=lambda timing: timing["ns_per_item"])
    for row, by_kernel in zip(rows, ours_us, strict=True):
        yield Comparison(row, best["peer"], best["ns_per_item"] / 1e3, [*map(min, by_kernel)])


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_headings(*headings: str) -> None:
    print_row(*headings)
    print_row(*["---"] * len(headings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--program", type=Path, default=HERE.parents[1] / "build/pairlane")
    add(
        "--kernel", nargs="+", help="default: the x86 ones with FMA that run here, or else the best"
    )
    add("--only", default="", metavar="TEXT", help="rows whose titles contain it")
    add("--seconds", type=float, default=0.3, help="the least for a peer's turn; default: 0.3")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    if not program.is_file():
        parser.error(f"there is no program {program}; build it first")
    rows = [row for row in ROWS if arguments.only in row.title]
    if not rows:
        parser.error("--only matches none of: " + "; ".join(row.title for row in ROWS))
    info = json.loads(output(program, "info", "--json"))
    kernels = arguments.kernel or [k for k in KERNELS if k in info["kernels"]] or [info["kernel"]]
    if not set(kernels) <= set(info["kernels"]):
        parser.error("the kernels that run here are " + ", ".join(info["kernels"]))

    names = [f"`{kernel}`" for kernel in kernels]
    times = [f"{name}, µs" for name in ("Peer", *names)]
    print_headings("Workload", "Fastest peer", *times, *(f"{name}, ratio" for name in names))
    headlines = []
    for _, group in itertools.groupby(rows, lambda row: (row.workload, row.threads)):
        for comparison in compare(program, list(group), kernels, arguments.seconds):
            print_row(*comparison.cells())
            if comparison.row.headline:
                headlines.append(comparison)

    if headlines:
        print("\nFor the README:\n")
        print_headings("Workload", "Fastest peer", *names)
    for comparison in headlines:
        print_row(comparison.row.title, comparison.peer, *comparison.ratios())
    print(f"\npairlane {info['version']} on {info['cpu']}.")


if __name__ == "__main__":
    main()
