"""A worker that is short of memory, and records that are too large for it."""

import contextlib
import json
import os
import re
import resource
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ledger import require
from stock import Fields

MIB = 1 << 20
SPARE_BYTES = 24 * MIB


@contextlib.contextmanager
def running(*command: str | Path, until: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """Gives the process, and the first line of its output that has the text."""
    pipe, both = subprocess.PIPE, subprocess.STDOUT
    with subprocess.Popen(command, stdout=pipe, stderr=both, text=True) as process:
        try:
            assert process.stdout
            line = next((line for line in process.stdout if until in line), "")
            require(bool(line), f"{command[0]} did not start")
            yield process, line
        finally:
            process.kill()


def starve(program: Path, signer: Fields, folder: Path) -> bool:
    """Each large record is unprocessed or right, and the others are right. False with no broker."""
    nats = shutil.which("nats-server", path=f"{os.environ['PATH']}:/usr/sbin")
    if nats is None:
        return False
    notes: list[object] = ["x" * (size * MIB) for size in (2, 12, 30, 60)]
    notes += [[0] * 1_000_000, [0] * 300_000, [""] * 200_000]
    small = json.dumps(signer) + "\n"
    text = "".join(small * 40 + json.dumps(signer | {"note": note}) + "\n" for note in notes)

    options = ["-js", "--addr", "127.0.0.1", "--port", "-1", "--store_dir", str(folder)]
    with running(nats, *options, until="client connections on") as (_, line):
        url = "--nats=nats://" + re.findall(r"127\.0\.0\.1:\d+", line)[0]

        def submit(records: str) -> list[str]:
            command = [str(program), "submit", url, "--json"]
            done = subprocess.run(
                command, input=records, capture_output=True, text=True, check=False
            )
            return [json.loads(result)["verdict"] for result in done.stdout.splitlines()]

        with running(program, "worker", url, "--threads=2", until="ready") as (worker, _):
            require(
                submit(small * 3000) == ["valid"] * 3000, "the worker fails with memory to spare"
            )
            pages = int(Path(f"/proc/{worker.pid}/statm").read_text().split()[0])
            limit = pages * resource.getpagesize() + SPARE_BYTES
            resource.prlimit(worker.pid, resource.RLIMIT_AS, (limit, limit))
            verdicts = submit(text + small)
            large = verdicts[40::41]
            del verdicts[40::41]
            require(
                verdicts == ["valid"] * (40 * len(notes) + 1), f"small ones: {Counter(verdicts)}"
            )
            require("unprocessed" in large, "the worker was never short of memory")
            require(set(large) <= {"valid", "unprocessed"}, f"large records got {large}")
            require(worker.poll() is None, "the worker has ended")
    return True
