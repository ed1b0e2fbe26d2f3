"""What a signature costs through the server and through a worker, beside `verify` on a file.

pairlane has one CPU for all its threads, and its clients and the broker have another. All traffic
stays on loopback.
"""

import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rig import Record, Rig, children_cpu_s, output

RECORDS = 8192
LOAD_SCRIPT = Path(__file__).with_name("post_records.lua")
OWN_CPU, OTHER_CPU = 0, -1


def on_cpu(position: int, *command: str | Path) -> list[str | Path]:
    return ["taskset", "--cpu-list", str(sorted(os.sched_getaffinity(0))[position]), *command]


@dataclass(frozen=True)
class Daemon:
    pid: int
    address: str

    def cpu_s(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextmanager
def started(rig: Rig, announcement: str, command: list[str | Path]) -> Iterator[Daemon]:
    """Waits for the announcement, a pattern whose group is the daemon's address."""
    log = rig.scratch / f"{time.monotonic_ns()}.log"
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            while not (found := re.search(f"{announcement}\n", log.read_text())):
                if process.poll() is not None:
                    sys.exit(log.read_text())
                time.sleep(0.05)
            yield Daemon(process.pid, found[1])
        finally:
            process.terminate()


def records_begun(server: Daemon) -> float:
    """wrk's own count lacks the requests that are in flight when it stops."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{server.address}/metrics") as response:
        metrics = response.read().decode()
    return float(re.findall(r"^pairlane_lanes_filled_total (\S+)", metrics, re.MULTILINE)[0])


def load(server: Daemon, records: Path, clients: int, seconds: int) -> Record:
    options = f"--threads 1 --connections {clients} --duration {seconds} --timeout 10 --script"
    wrk = on_cpu(OTHER_CPU, "wrk", *options.split(), LOAD_SCRIPT, server.address, "--", records)
    begun, start_s = records_begun(server), server.cpu_s()
    summary = output(*wrk).splitlines()[-1]
    answered, refused, duration_s, p50_us, p99_us = map(float, summary.split())
    if refused or not answered:
        sys.exit(f"the server refused {refused:.0f} of {answered:.0f} requests")
    time.sleep(0.3)  # The last batch ends.
    return {
        "per_second": answered / duration_s,
        "cpu_us": (server.cpu_s() - start_s) * 1e6 / (records_begun(server) - begun),
        "p50_us": p50_us,
        "p99_us": p99_us,
    }


def judge_file(command: list[str | Path], count: int) -> Record:
    """The command fails unless all its records are valid."""
    start_cpu_s, start_s = children_cpu_s(), time.perf_counter()
    output(*command)
    return {
        "per_second": count / (time.perf_counter() - start_s),
        "cpu_us": (children_cpu_s() - start_cpu_s) * 1e6 / count,
    }


def submit(rig: Rig, records: Path, count: int, broker: Daemon, worker: Daemon) -> Record:
    command: list[str | Path] = [
        rig.program,
        "submit",
        "--json",
        "--nats",
        f"nats://{broker.address}",
    ]
    broker_s, worker_s = broker.cpu_s(), worker.cpu_s()
    submitter = judge_file(on_cpu(OTHER_CPU, *command, records), count)
    return {
        "worker": submitter | {"cpu_us": (worker.cpu_s() - worker_s) * 1e6 / count},
        "broker": {"cpu_us": (broker.cpu_s() - broker_s) * 1e6 / count},
        "submitter": {"cpu_us": submitter["cpu_us"]},
    }


def measure_service(rig: Rig) -> list[Record]:
    """For each turn, the figures of each way to verify."""
    count = rig.sized(RECORDS)
    records = rig.sample(f"--count {count}")

    def pairlane(arguments: str) -> list[str | Path]:
        return on_cpu(OWN_CPU, rig.program, *arguments.split(), "--threads", "1")

    nats_server = shutil.which("nats-server") or "/usr/sbin/nats-server"
    nats = on_cpu(OTHER_CPU, nats_server, "-js", "-a", "127.0.0.1", "-p", "-1", "-sd", rig.scratch)
    with (
        started(rig, r"listening on (\S+)", pairlane("serve --listen 127.0.0.1:0")) as server,
        started(rig, r"client connections on (\S+)", nats) as broker,
        started(rig, "(?m)^ready()", pairlane(f"worker --nats nats://{broker.address}")) as worker,
    ):
        return [
            {
                "file": judge_file([*pairlane("verify --json"), records], count),
                "many-clients": load(server, records, clients=256, seconds=2),
                "one-client": load(server, records, clients=1, seconds=1),
                **submit(rig, records, count, broker, worker),
            }
            for _ in range(rig.turns)
        ]
