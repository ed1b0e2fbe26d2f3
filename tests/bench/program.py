"""Runs the built program, which CTest names in PAIRLANE_PROGRAM."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("PAIRLANE_PROGRAM", str(ROOT / "build/pairlane"))
SKIPPED = 77


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def bench(arguments: str) -> subprocess.CompletedProcess[str]:
    return run(PROGRAM, "bench", *arguments.split())


def objects(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.splitlines()]


def best_kernel() -> str:
    return str(objects(run(PROGRAM, "info", "--json").stdout)[0]["kernel"])
