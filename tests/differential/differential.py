#!/usr/bin/env python3
"""Compares pairlane's answers with those of other libraries, on every kernel and mode of this CPU.

  signatures   BLS signatures and aggregates, against blst
  products     Multi-scalar products in G1 and G2, against blst
  precompiles  The calls of EIP-2537 against blst, and those of EIP-196 against arkworks
  kzg          Blobs, cells, columns, openings and the precompile of EIP-4844, against c-kzg

Records are honest, spoiled, or have errors that cancel. The peer judges each distinct record once.
pairlane meets it many times, among other neighbours and under other options. Needs Rust, for the
oracle of bench/peers.

Exit status: 0 if all answers agree, 1 if not, and 2 if the comparison could not be made.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import kzg
import precompiles
import products
from corpus import corpora_of
from dealer import compare_families
from oracle import Calculator
from program import Disagreement, Pairlane
from signatures import compare_signatures
from tally import VERDICTS

ROOT = Path(__file__).resolve().parents[2]
FAMILIES = {"products": products.families, "precompiles": precompiles.families, "kzg": kzg.families}
PARTS = ["signatures", *FAMILIES]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", default=PARTS, metavar="PART", help="default: all four")
    add("--program", type=Path, default=ROOT / "build/pairlane")
    add("--seed", type=int, default=1, help="of the records")
    add("--mix-seed", type=int, default=1, help="of the runs")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="processes at a time")
    add = parser.add_argument_group("signatures").add_argument
    add("--verdicts", type=int, default=1_000_000, help="0 only prepares; default: %(default)s")
    add("--distinct", type=int, default=100_000, help="records for blst; default: %(default)s")
    add("--cache", type=Path, default=ROOT / ".cache/differential", help="keeps blst's side")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if options.distinct < 600 or options.verdicts < 0 or options.jobs < 1:
        parser.error("the least values are --distinct 600, --verdicts 0 and --jobs 1")
    if not options.program.is_file():
        parser.error(f"there is no {options.program}; build it, or give --program")
    return options


def compare(part: str, pairlane: Pairlane, options: argparse.Namespace) -> Counter[str]:
    if part == "signatures":
        corpora = corpora_of(options.distinct, options.seed, options.cache, options.jobs)
        return compare_signatures(pairlane, corpora, options.verdicts, options.mix_seed)
    with closing(Calculator("min-pk-pop")) as peer:
        families = list(FAMILIES[part](peer, random.Random(f"{part} {options.seed}")))
    return compare_families(pairlane, families, options.mix_seed)


def main() -> None:
    options = parse_options()
    # After a failure the folder stays, so that the command can be run again.
    folder = Path(tempfile.mkdtemp(prefix="pairlane-differential-"))
    pairlane = Pairlane(options.program.resolve(), folder, options.jobs)
    for part in dict.fromkeys(options.parts):
        agreed = compare(part, pairlane, options)
        by_verdict = ", ".join(f"{agreed[verdict]} {verdict}" for verdict in VERDICTS)
        print(f"{part}: all {agreed.total()} answers agree: {by_verdict}\n", flush=True)
    shutil.rmtree(folder)


if __name__ == "__main__":
    try:
        main()
    except Disagreement as disagreement:
        print(f"FAILED\n{disagreement}")
        sys.exit(1)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"differential: {error}", file=sys.stderr)
        sys.exit(2)
