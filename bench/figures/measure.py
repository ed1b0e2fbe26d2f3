#!/usr/bin/env python3
"""Measures every figure of the manual on this machine, and writes them to docs/figures/CPU.json.

It builds first, and then needs an idle machine with two CPUs for under ten minutes. The file is
saved after each section. publish.py turns the files into the manual's tables and plot.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rig import ROOT, Record, Rig
from sections import SECTIONS


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cpu", metavar="CPU", help='its name in the manual, such as "Intel Ice Lake"')
    add(
        "--only",
        nargs="+",
        choices=SECTIONS,
        metavar="SECTION",
        help=f"keep the file's other sections, if it is of the same build: {', '.join(SECTIONS)}",
    )
    add(
        "--built",
        type=Path,
        metavar="FOLDER",
        help="build nothing: build.sh has run, and this folder has the program",
    )
    add(
        "--quick",
        type=Path,
        metavar="FOLDER",
        help="only try the steps, on tiny inputs, and write the meaningless figures there",
    )
    return parser.parse_args()


def describe(rig: Rig, cpu: str) -> Record:
    """All that the sections of one file must have in common."""
    row = rig.bench("--operation field-product --curve bn254 --kernel scalar --batch 1", 1)[0]
    return {
        "cpu": cpu,
        "model": row["cpu"],
        "kernels": rig.kernels,
        "version": row["version"],
        "commit": row.get("commit", ""),
        "compiler": row["compiler"],
        "quick": rig.quick,
    }


def sections_to_keep(file: Path, build: Record) -> Record:
    if not file.exists():
        return {}
    saved = json.loads(file.read_text())
    for field, value in build.items():
        if saved[field] != value:
            sys.exit(f"{file} has the {field} {saved[field]}, not {value}: measure every section")
    return dict(saved["sections"])


def save(file: Path, data: Record) -> None:
    """With five significant digits, and each list of times on one line."""
    rounded = json.loads(json.dumps(data), parse_float=lambda text: float(f"{float(text):.5g}"))
    text = json.dumps(rounded, indent=1, ensure_ascii=False)
    text = re.sub(r"\[[\d\s.,]+\]", lambda times: json.dumps(json.loads(times[0])), text)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text + "\n", encoding="utf-8")


def measure(rig: Rig, cpu: str, folder: Path, only: list[str] | None) -> None:
    build = describe(rig, cpu)
    if not rig.quick and not re.fullmatch("[0-9a-f]+", build["commit"]):
        sys.exit(f"{rig.program} was not built from a clean commit: {build['commit']}")
    file = folder / f"{'-'.join(re.findall('[a-z0-9]+', cpu.lower()))}.json"
    sections = sections_to_keep(file, build) if only else {}
    for name in only or SECTIONS:
        start_s = time.monotonic()
        sections[name] = SECTIONS[name](rig)
        save(file, build | {"sections": sections})
        print(f"{name}: {time.monotonic() - start_s:.0f} s", file=sys.stderr)
    print(file)


def main() -> None:
    arguments = parse_arguments()
    if arguments.built is None:
        subprocess.run([ROOT / "bench/figures/build.sh"], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        build = (arguments.built or ROOT / "build").resolve()
        rig = Rig(build, Path(scratch), quick=arguments.quick is not None)
        measure(rig, arguments.cpu, arguments.quick or ROOT / "docs/figures", arguments.only)


if __name__ == "__main__":
    main()
