#!/usr/bin/env python3
"""Prints the time of each stage on BLS12-381 beside its floor, as Markdown.

The floor is the time that the stage's multiplications alone would take, with the multipliers never
idle. It needs a build with -DPAIRLANE_BUILD_BENCH=ON.
"""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CURVE = "bls12-381"
BATCH = 1024  # That of operation_counts.
KERNELS = ("avx512", "avx2", "scalar")
STAGES = (
    *("decompress-g1", "decompress-g2", "subgroup-g1", "subgroup-g2", "screen-g1", "screen-g2"),
    *("hash-to-g1", "hash-to-g2", "weigh-g1", "weighted-sum-g1", "weighted-sum-g2"),
    *("miller-loop", "miller-product", "final-exponentiation", "pairing", "verify-each", "verify"),
    *("verify-same-message", "verify-one-percent-bad"),
)


@dataclass(frozen=True)
class Counts:
    """For one item."""

    ifma: float
    other: float
    products: float
    squares: float
    reductions: float

    def floor_cycles(self, kernel: str, ifma_per_cycle: float) -> float:
        if kernel == "avx512":
            return self.ifma / ifma_per_cycle
        if kernel == "avx2":  # Fused multiply-adds: two a cycle, for four items.
            return (96 * self.products + 72 * self.squares + 92 * self.reductions) / 8
        return 36 * (self.products + self.squares) + 42 * self.reductions  # One mulx a cycle.


def lines_of(*command: str | Path) -> list[str]:
    try:
        return subprocess.check_output(command, text=True).splitlines()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"floors: {error}")


def read_counts(lines: list[str]) -> dict[str, Counts]:
    rows = [line.split() for line in lines[1:]]
    return {name.split("/")[1]: Counts(*map(float, figures)) for name, *figures in rows}


def read_times_us(lines: list[str]) -> dict[tuple[str, str], float]:
    rows = [row for row in map(json.loads, lines) if "best_ns_per_item" in row]
    return {(row["operation"], row["kernel"]): row["best_ns_per_item"] / 1e3 for row in rows}


def table(
    counts: dict[str, Counts], times: dict[tuple[str, str], float], ghz: float, ifma_rate: float
) -> str:
    header = ["Stage", "IFMA", "Other", *(f"`{kernel}`" for kernel in KERNELS)]
    rows = [header, ["---"] * len(header)]
    for stage in filter(counts.__contains__, STAGES):
        count = counts[stage]
        rows.append([f"`{stage}`", f"{count.ifma / 1e3:.1f}", f"{count.other / 1e3:.1f}"])
        for kernel in KERNELS:
            floor = count.floor_cycles(kernel, ifma_rate) / ghz / 1e3
            time = times.get((stage, kernel))
            rows[-1].append(f"{'not run' if time is None else f'{time:.1f}'} / {floor:.1f}")
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ghz", type=float, help="the clock rate under load")
    parser.add_argument("--ifma-per-cycle", type=float, default=1, help="2 on Zen 5; default: 1")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    options = parser.parse_args()
    if not (options.ghz > 0 and options.ifma_per_cycle > 0):
        parser.error("the rates must be above 0")

    filters = [f"{CURVE}/{stage}/auto" for stage in STAGES]
    counts = read_counts(lines_of(options.build / "bench/operation_counts", *filters))
    program = options.build / "pairlane"
    here = json.loads(lines_of(program, "info", "--json")[0])["kernels"]
    kernels = ",".join(kernel for kernel in KERNELS if kernel in here)
    cases = f"--curve {CURVE} --operation {','.join(STAGES)} --kernel {kernels}"
    method = f"--batch {BATCH} --threads 1 --repetitions 7 --json"
    times = read_times_us(lines_of(program, *f"bench {cases} {method}".split()))
    print(table(counts, times, options.ghz, options.ifma_per_cycle))


if __name__ == "__main__":
    main()
