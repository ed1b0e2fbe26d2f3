"""The sections of a data file, each with the function that measures it."""

import itertools
import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial

from contest import compare
from rig import ROOT, Record, Rig, output, parse
from serving import measure_service
from workloads import ROWS

STUDY_SUBJECTS = [
    ("bls12-381", "auto"),
    ("eta2-1223", "comb"),
    ("eta2-1223", "clmul"),
    ("eta3-509", "comb"),
]
STUDY_BATCH = 64

# Rows of bench/urgency.cpp.
BULK = [
    "1,024 good signatures",
    "1,024 bad signatures",
    "An aggregate of 10,000",
    "64 blobs, half bad",
    "A million terms in G1",
]


def measure_study(rig: Rig) -> list[Record]:
    """One pairing alone in every mode, and a batch of them in vertical lanes."""
    kernels = ",".join(dict.fromkeys(["scalar", rig.kernels[0], rig.kernels[-1]]))
    rows = []
    for curve, variant in STUDY_SUBJECTS:
        case = f"--operation pairing --curve {curve} --variant {variant} --kernel {kernels}"
        rows += rig.bench(f"{case} --mode all --batch 1", repetitions=15)
        rows += rig.bench(f"{case} --mode vertical --batch {STUDY_BATCH}", repetitions=5)
    case_fields = ["curve", "variant", "kernel", "mode", "batch"]
    return [
        {field: row[field] for field in case_fields} | {"us": row["best_ns_per_item"] / 1e3}
        for row in rows
    ]


def measure_urgency(rig: Rig) -> list[Record]:
    return parse(output(rig.build / "bench/urgency", *BULK[: 1 if rig.quick else None]))


def measure_bindings(rig: Rig) -> Record:
    """Microseconds: of a signature by language, and of each work by blst or kernel."""
    script = ROOT / "bindings/overhead/run"
    languages: Record = {}
    for _ in range(rig.turns):
        for line in output(script, "languages").splitlines():
            language, us = line.split("\t")
            languages.setdefault(language, []).append(float(us))
    adapter: Record = {}
    for line in output(script, "blst").splitlines():
        work, contender, us = line.split("\t")
        adapter.setdefault(work, {})[contender] = float(us)
    return {"languages": languages, "adapter": adapter}


def peak_mib(rig: Rig, arguments: str, pieces: Iterable[bytes]) -> float:
    """Of a command that reads the pieces from a pipe.

    GNU time starts it, because a process inherits the peak of its parent, and Python's is large.
    """
    report = rig.scratch / "peak"
    command = ["time", "--format=%M", f"--output={report}", str(rig.program), *arguments.split()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin is not None
        process.stdin.writelines(pieces)
    if process.returncode != 0:
        sys.exit(f"pairlane {arguments}: status {process.returncode}")
    return int(report.read_text()) / 1024


def signature_stream(rig: Rig, count: int) -> Iterable[bytes]:
    """The records repeat, but not within a batch."""
    lines = rig.sample(f"--count {rig.sized(4096)}").read_bytes().splitlines(keepends=True)
    return itertools.islice(itertools.cycle(lines), count)


def multi_scalar_call(rig: Rig, count: int) -> Iterable[bytes]:
    """EIP-2537's input, in hex."""
    pairs = parse(rig.sample(f"--curve bls12-381 --count {rig.sized(2048)}").read_text())
    scalars = random.Random(count)
    for pair in itertools.islice(itertools.cycle(pairs), count):
        x, y = (int(coordinate, 16) for coordinate in pair["g1"])
        yield f"{x:0128x}{y:0128x}{scalars.getrandbits(255):064x}".encode()


def pairing_call(rig: Rig, count: int) -> Iterable[bytes]:
    return [rig.sample(f"--scheme eip197 --count 1 --pairs {max(count, 2)}").read_bytes()]


def measure_memory(rig: Rig) -> Record:
    """Peak MiB by the input's size."""
    cases = {
        "stream": ("verify", signature_stream, 200_000),
        "multi-scalar": ("call --precompile bls12-g1-msm", multi_scalar_call, 100_000),
        "pairs": ("verify --scheme eip197", pairing_call, 30_000),
    }
    return {
        key: {
            str(size): peak_mib(rig, f"{command} --json --threads 2", make_input(rig, size))
            for size in (rig.sized(largest) // 10, rig.sized(largest))
        }
        for key, (command, make_input, largest) in cases.items()
    }


SECTIONS: dict[str, Callable[[Rig], object]] = {
    **{name: partial(compare, rows) for name, rows in ROWS.items()},
    "study": measure_study,
    "service": measure_service,
    "urgency": measure_urgency,
    "bindings": measure_bindings,
    "memory": measure_memory,
}
