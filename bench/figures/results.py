"""Reads the data files that measure.py writes."""

import json
from dataclasses import dataclass
from pathlib import Path

from rig import Record
from workloads import ROWS

PEER_NAMES = {"gnark": "gnark-crypto", "ark": "arkworks"}


@dataclass(frozen=True)
class Comparison:
    """Each side's best microseconds for an item."""

    peer: str
    peer_us: float
    ours_us: dict[str, float]

    def ratio(self, kernel: str) -> float:
        return self.peer_us / self.ours_us[kernel]


@dataclass(frozen=True)
class Machine:
    cpu: str
    model: str
    kernels: list[str]
    version: str
    commit: str
    compiler: str
    quick: bool
    sections: Record

    def contests(self) -> Record:
        return {key: row for name in ROWS for key, row in self.sections.get(name, {}).items()}

    def comparisons(self) -> dict[str, Comparison]:
        found = {}
        for key, row in self.contests().items():
            peer_us, peer = min((min(turns["us"]), name) for name, turns in row["peers"].items())
            ours_us = {kernel: min(turns) for kernel, turns in row["us"].items()}
            found[key] = Comparison(PEER_NAMES.get(peer, peer), peer_us, ours_us)
        return found

    def peer_versions(self) -> dict[str, str]:
        return {
            PEER_NAMES.get(peer, peer): turns["version"]
            for row in self.contests().values()
            for peer, turns in row["peers"].items()
        }


def read_machines(folder: Path) -> list[Machine]:
    """Those with the most kernels first."""
    files = sorted(folder.glob("*.json"))
    machines = [Machine(**json.loads(file.read_text(encoding="utf-8"))) for file in files]
    return sorted(machines, key=lambda machine: -len(machine.kernels))
