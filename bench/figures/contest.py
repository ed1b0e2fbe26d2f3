"""Times pairlane and its peers in turns, so that a change in the machine's pace meets both."""

import itertools
import sys
import time
from collections.abc import Callable
from functools import partial

from rig import ROOT, Record, Rig, children_cpu_s, output, parse
from workloads import Call, Process, Rivals, Row

# Takes one turn, and gives the microseconds of an item by kernel.
Timer = Callable[[], dict[str, float]]

# A peer whose first turn takes this many times as long as the fastest peer's gets no other.
OUT_OF_REACH = 1.2


def process_timer(rig: Rig, process: Process, threads: int) -> Timer:
    count = rig.sized(process.count)
    file = rig.sample(f"{process.pin} --count {count} {process.sample}")
    if process.command.startswith("verify"):
        expected = [record.get("expect", "valid") for record in parse(file.read_text())]
    else:  # The pairings, by other formulas.
        expected = [r["gt"] for r in parse(rig.run("pair --json --coordinates jacobian", file))]
    command = f"{process.command} {process.pin} --json --threads {threads}"
    clock = children_cpu_s if threads == 1 else time.perf_counter

    def time_us(kernel: str) -> float:
        start = clock()
        text = rig.run(f"{command} --kernel {kernel}", file)
        elapsed_s = clock() - start
        if [result.get("gt") or result["verdict"] for result in parse(text)] != expected:
            sys.exit(f"wrong results from {command} on {kernel}")
        return elapsed_s * 1e6 / (count * process.items_per_record)

    return lambda: {kernel: time_us(kernel) for kernel in rig.kernels}


def time_call(rig: Rig, call: Call) -> dict[str, float]:
    case = f"--operation {call.operation} --curve {call.curve} --batch {rig.sized(call.batch)}"
    rows = rig.bench(f"{case} --kernel {','.join(rig.kernels)}", repetitions=3)
    return {row["kernel"]: row["best_ns_per_item"] / 1e3 for row in rows}


def timer_for(rig: Rig, row: Row) -> Timer:
    if isinstance(row.ours, Call):
        return partial(time_call, rig, row.ours)
    return process_timer(rig, row.ours, row.rivals.threads)


def time_peer(rig: Rig, rivals: Rivals, peer: str) -> Record:
    options = f"--peer {peer} --batch {rig.sized(rivals.batch)} --threads {rivals.threads}"
    return parse(
        output(ROOT / "bench/peers/run", *options.split(), "--seconds", "0.2", rivals.workload)
    )[0]


def take_turns(rig: Rig, rivals: Rivals, rows: list[Row]) -> Record:
    timers = {row.key: timer_for(rig, row) for row in rows}
    ours: Record = {key: {kernel: [] for kernel in rig.kernels} for key in timers}
    peers: Record = {}
    contenders = rivals.peers.split()[: 1 if rig.quick else None]
    for _ in range(rig.turns):
        for peer in contenders:
            timing = time_peer(rig, rivals, peer)
            known = peers.setdefault(peer, {"version": timing["version"], "us": []})
            known["us"].append(timing["ns_per_item"] / 1e3)
        best_us = {peer: min(known["us"]) for peer, known in peers.items()}
        contenders = [p for p, us in best_us.items() if us < OUT_OF_REACH * min(best_us.values())]
        for key, timer in timers.items():
            for kernel, us in timer().items():
                ours[key][kernel].append(us)
    return {key: {"peers": peers, "us": by_kernel} for key, by_kernel in ours.items()}


def compare(rows: list[Row], rig: Rig) -> Record:
    """By row, the microseconds of an item in each turn, for each peer and each kernel."""
    results: Record = {}
    for rivals, group in itertools.groupby(rows, lambda row: row.rivals):
        results |= take_turns(rig, rivals, list(group))
    return results
