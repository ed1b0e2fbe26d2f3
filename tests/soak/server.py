"""The server under test, as a process on a free loopback port."""

import json
import os
import secrets
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ledger import require

MAX_HEADER_BYTES = 16 << 10
MAX_BODY_BYTES = 1 << 20
MAX_RECORDS = 512
MAX_QUEUE = 64  # Small enough for a burst to overload it.


@dataclass(frozen=True)
class Footprint:
    resident_kib: int
    descriptors: int
    threads: int


class Server:
    def __init__(
        self, program: Path, io: str, keys: list[str], timeout_s: float, folder: Path, **limits: int
    ):
        self.timeout_s = timeout_s
        self.token = secrets.token_hex(16)
        self._log = folder / "log"
        table, token_file = folder / "table", folder / "token"
        token_file.write_text(self.token)
        subprocess.check_output([program, "keys", "add", table], input="\n".join(keys), text=True)
        options = {
            "listen": "127.0.0.1:0",
            "io": io,
            "scheme": "any",
            "threads": 2,
            "keys": table,
            "token-file": token_file,
            "max-header": MAX_HEADER_BYTES,
            "max-body": MAX_BODY_BYTES,
            "max-records": MAX_RECORDS,
            "max-queue": MAX_QUEUE,
            "read-timeout": timeout_s,
            "idle-timeout": timeout_s,
        } | {name.replace("_", "-"): value for name, value in limits.items()}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [str(program), "serve", *(f"--{name}={value}" for name, value in options.items())],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        greeting = self.process.stdout.readline()
        require(greeting.startswith("listening on"), f"no server: {self._log.read_text()}")
        self.port = int(greeting.rsplit(":", 1)[1])
        self._proc = Path(f"/proc/{self.process.pid}")

    def cpu_s(self) -> float:
        after_name = (self._proc / "stat").read_text().rsplit(")", 1)[1].split()
        user, system = int(after_name[11]), int(after_name[12])
        return (user + system) / os.sysconf("SC_CLK_TCK")

    def footprint(self) -> Footprint:
        # Unlike `status`, this file is exact.
        lines = (self._proc / "smaps_rollup").read_text().splitlines()
        return Footprint(
            resident_kib=next(int(line.split()[1]) for line in lines if line.startswith("Rss:")),
            descriptors=len(os.listdir(self._proc / "fd")),
            threads=len(os.listdir(self._proc / "task")),
        )

    def peak_resident_kib(self) -> int:
        lines = (self._proc / "status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM:"))

    def require_clean_exit(self) -> None:
        status = self.process.wait(timeout=30)
        require(status == 0, f"the exit status is {status}")
        events = [json.loads(line) for line in self._log.read_text().splitlines()]
        errors = [event for event in events if event["level"] == "error"]
        require(not errors, f"the log has errors: {errors[:3]}")
        require(events[-1]["event"] == "stopped", f"the log ends with {events[-1]}")

    def end(self) -> str | None:
        """Kills the server if it still runs. If it failed by itself, returns its last words."""
        status = self.process.poll()
        self.process.kill()
        self.process.wait()
        return f"exit status {status}, after {self._log.read_text()[-4000:]}" if status else None
