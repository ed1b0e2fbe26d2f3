"""The program that is measured, and the means of running and timing it."""

import json
import resource
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Record = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
COMPARED_KERNELS = ["avx512", "avx512f", "avx2"]


def output(*command: str | Path, statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(map(str, command))}: status {done.returncode}\n{done.stderr}")
    return done.stdout


def parse(text: str) -> list[Record]:
    return [json.loads(line) for line in text.splitlines()]


def children_cpu_s() -> float:
    """The CPU time of all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Rig:
    build: Path
    scratch: Path
    quick: bool = False

    @property
    def program(self) -> Path:
        return self.build / "pairlane"

    @property
    def turns(self) -> int:
        return 1 if self.quick else 3

    @cached_property
    def kernels(self) -> list[str]:
        """The compared kernels that run here, or else the one that `auto` picks."""
        info = json.loads(self.run("info --json"))
        return [name for name in COMPARED_KERNELS if name in info["kernels"]] or [info["kernel"]]

    def sized(self, count: int) -> int:
        return max(count // 256, 1) if self.quick else count

    def run(self, arguments: str, *files: Path) -> str:
        """Status 1 means only that some records were invalid."""
        return output(self.program, *arguments.split(), *files, statuses=(0, 1))

    def sample(self, options: str) -> Path:
        """A file of records. It is made once for the same options."""
        file = self.scratch / f"{''.join(options.split())}.jsonl"
        if not file.exists():
            file.write_text(self.run(f"sample {options}"))
        return file

    def bench(self, filters: str, repetitions: int) -> list[Record]:
        """The rows that `pairlane bench` timed. It checks every result itself."""
        rounds = 1 if self.quick else repetitions
        rows = parse(self.run(f"bench {filters} --threads 1 --repetitions {rounds} --json"))
        return [row for row in rows if "best_ns_per_item" in row]
